// Times whole processes side by side. It needs GNU time (Debian's time package) for their peak memory.
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

/** With SMOKE set, benchmarks run at tiny sizes, to show that they still work. The figures then mean nothing. */
export const sized = (full, tiny) => (process.env.SMOKE ? tiny : full);

const RUNS = Number(process.env.RUNS ?? sized(3, 1));
export const POLYLIFE = [process.execPath, fileURLToPath(new URL("../dist/polylife.cjs", import.meta.url))];

export function measure(command) {
  const begun = performance.now();
  const words = command.map(String);
  const { error, status, stdout, stderr } = spawnSync("/usr/bin/time", ["-f", "%M", ...words], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error || status !== 0) throw new Error(`${words.join(" ")} failed: ${error?.message ?? stderr}`);
  const megabytes = Number(stderr.trim().split("\n").at(-1)) / 1024;
  return { seconds: (performance.now() - begun) / 1000, megabytes, stdout };
}

/** The best run of each command. They take turns, so that a slow spell of the machine falls on all. */
export function race(commands, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => commands.map(measure));
  return commands.map((_, index) =>
    rounds.map((round) => round[index]).reduce((a, b) => (b.seconds < a.seconds ? b : a)),
  );
}

export const polylife = (file, steps, ...flags) => [...POLYLIFE, "run", file, "--steps", steps, "--json", ...flags];
export const golly = (file, steps, algorithm, ...flags) => [
  "bgolly",
  "-a",
  algorithm,
  "-M",
  2000,
  "-m",
  steps,
  "-i",
  steps,
  ...flags,
  file,
];

/** Our summary names the population; a peer prints it last. */
export function checkAgreement(label, ours, theirs) {
  const population = theirs.stdout.trim().split(/\s/).at(-1).replaceAll(",", "");
  if (!ours.stdout.includes(`"population":${population},`))
    throw new Error(`${label}: the peer has ${population} cells`);
}

const printRow = (label, cells) => console.log(label.padEnd(44) + cells.map((cell) => cell.padStart(24)).join(""));

export function printHeading(title) {
  console.log();
  printRow(`${title}, best of ${RUNS}`, ["one thread", `all ${availableParallelism()}`, "peer, one thread"]);
}

/** Prints a row of results: ours on one thread and as it chooses, and the peer's. `check` throws unless they agree. */
export function compare(label, ourCommand, theirCommand, check = checkAgreement) {
  const [alone, together, theirs] = race([[...ourCommand, "--threads", 1], ourCommand, theirCommand]);
  for (const ours of [alone, together]) check(label, ours, theirs);
  const describe = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s ${megabytes.toFixed(0).padStart(4)} MB`;
  const withRatio = (ours) => `${describe(ours)} ${(theirs.seconds / ours.seconds).toFixed(1).padStart(4)}x`;
  printRow(label, [withRatio(alone), withRatio(together), describe(theirs)]);
}
