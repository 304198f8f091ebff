import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { programPath, scratchFolder } from "./program.js";

const quoted = (word) => `'${String(word).replaceAll("'", "'\\''")}'`;

/** A shell command line that runs a built program. */
export const commandLine = (name, args = []) => [process.execPath, programPath(name), ...args].map(quoted).join(" ");

/**
 * Types `command` into a shell in a real terminal, on a tmux server of its own that ends with the test. When the
 * command ends, the shell's prompt shows its status: "exit 0>".
 */
export function startInTmux(command, { columns = 80, rows = 24, cwd = scratchFolder(), env = {} } = {}) {
  const server = ["-u", "-f", "/dev/null", "-S", join(scratchFolder(), "tmux")];
  const { NO_COLOR: _plain, FORCE_COLOR: _forced, CI: _ci, TMUX: _outer, ...inherited } = process.env;
  const options = { encoding: "utf8", env: { ...inherited, LC_ALL: "C.UTF-8", ...env } };
  const tmux = (...args) => execFileSync("tmux", [...server, ...args.map(String)], options);
  onTestFinished(() => {
    // The job is killed first: a program that saves as its terminal closes would write into a folder being removed.
    const shell = spawnSync("tmux", [...server, "display-message", "-p", "#{pane_pid}"], options).stdout.trim();
    if (shell === "") return;
    spawnSync("bash", ["-c", `read -ra stat < /proc/${shell}/stat && ((stat[7] > 1)) && kill -KILL -- -$((stat[7]))`]);
    spawnSync("tmux", [...server, "kill-server"]);
  });
  // The first prompt has no status, so that waiting for "exit 0" waits for the command.
  const prompt = ["PS1=", "HISTFILE=", "PROMPT_COMMAND=PS1=${started:+'exit $?> '}; started=1"];
  tmux("new-session", "-d", "-x", columns, "-y", rows, "-c", cwd, "env", ...prompt, "bash", "--norc", "--noprofile");

  const terminal = {
    cwd,
    /** Presses keys, by tmux's names: "q", "Enter", "Up", "C-c". */
    press: (...keys) => void tmux("send-keys", "--", ...keys),
    /** Sends text as it is. */
    type: (text) => void tmux("send-keys", "-H", ...Array.from(Buffer.from(text), (byte) => byte.toString(16))),
    /** Types a line and presses Enter. */
    enter: (line) => terminal.type(`${line}\r`),
    /** Sends an SGR mouse report. Flags: 0 left, 2 right, 32 more for a drag, 64 and 65 the wheel. */
    mouse: (flags, column, row, ending = "M") => terminal.type(`\u001b[<${flags};${column + 1};${row + 1}${ending}`),
    resize: (newColumns, newRows) => void tmux("resize-window", "-x", newColumns, "-y", newRows),
    /** The text on the screen, with its color codes if `styled`. */
    screen: ({ styled = false } = {}) => tmux("capture-pane", "-p", ...(styled ? ["-e"] : [])),
    /** Waits until the screen holds a string or matches a regular expression, and returns the screen. */
    waitFor: (expected, how) =>
      vi.waitFor(
        () => {
          const screen = terminal.screen(how);
          expect(screen).toMatch(expected);
          return screen;
        },
        { timeout: 30_000, interval: 25 },
      ),
    /** The modes that a full-screen program must put back. */
    modes() {
      const flags = tmux("display-message", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}#{mouse_any_flag}");
      const [alternate, cursor, wrap, mouse] = Array.from(flags, (flag) => flag === "1");
      return { alternate, cursor, wrap, mouse };
    },
    /** Closes the terminal under the program, as closing its window would. */
    hangUp: () => void tmux("kill-server"),
  };
  terminal.enter(command);
  return terminal;
}

/** What modes() gives for a terminal in its ordinary state. */
export const ORDINARY_MODES = { alternate: false, cursor: true, wrap: true, mouse: false };
