// The library's refusals advise someone with options and files at hand. Each of these has its counterpart in the app.

const ADVICE: readonly (readonly [library: RegExp, app: string])[] = [
  [/; write one like B3\/S23.*(?= \(if it is a rule table)/, ""],
  [
    /\(if it is a rule table, no (.*\.rule) is in .*; put its text after the pattern\)/,
    "(if it is a rule table, drop $1 on this page first)",
  ],
  [/give it with --rule, or put it after a pattern/, "drop it on this page as a file whose name ends in .rule"],
  [
    /give the board a size|(?<=use a smaller radius or )a bounded board|use a bounded board/,
    "set a board size in the World panel",
  ],
  [/give it open edges or a taller board/, "choose Infinite or a taller board in the World panel"],
  [/give a size such as 32x32x32/, "choose the dimensions in the Rule panel"],
  [/, or give a rule with more states/, " in the file"],
  [/raise the memory ceiling( \(--memory\))?/, "save it, and run it from the command line, which can use more"],
  [/one thread \(--threads 1\) needs no workers/, "reload the page"],
  [/choose a smaller scale or region/, "make the window smaller"],
  [/use fewer frames or a smaller scale/, "make the animation shorter"],
  [/, or give its own bytes/, " first"],
  [/^steps must/, "the generations must"],
];

export function adviceForApp(message: string): string {
  return ADVICE.reduce((text, [library, app]) => text.replace(library, app), message);
}
