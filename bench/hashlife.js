// Times long jumps against bgolly's HashLife, whole process, with peak memory, and checks that populations agree.
//
//   node bench/hashlife.js [TEXT]
//
// TEXT picks the patterns whose names contain it. It needs Debian's golly and time packages.
import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

const PATTERNS = "/usr/share/golly/Patterns";
const POLYLIFE = fileURLToPath(new URL("../dist/polylife.cjs", import.meta.url));
const RUNS = Number(process.env.RUNS ?? 3);

/** A file, the power of two to jump by, and Golly's algorithm for its rule. */
const JUMPS = [
  ["HashLife/metacatacryst.mc", 32, "HashLife"],
  ["HashLife/catacryst.mc", 24, "HashLife"],
  ["HashLife/gotts-dots.mc", 36, "HashLife"],
  ["HashLife/mosquito5.mc", 24, "HashLife"],
  ["HashLife/metapixel-galaxy.mc.gz", 20, "HashLife"],
  ["Non-Totalistic/Sierpinski-builder.rle", 60, "HashLife"],
  ["Generations/Delta.rle", 11, "Generations"],
];

function measure(command) {
  const begun = performance.now();
  const { error, status, stdout, stderr } = spawnSync("/usr/bin/time", ["-f", "%M", ...command], { encoding: "utf8" });
  if (error || status !== 0) throw new Error(`${command.join(" ")} failed: ${error?.message ?? stderr}`);
  const megabytes = Number(stderr.trim().split("\n").at(-1)) / 1024;
  return { seconds: (performance.now() - begun) / 1000, megabytes, stdout };
}

const best = (runs) => runs.reduce((a, b) => (b.seconds < a.seconds ? b : a));
const describe = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s ${megabytes.toFixed(0).padStart(4)} MB`;

console.log(`${`best of ${RUNS}`.padEnd(34)}${"polylife".padStart(15)}${"Golly".padStart(17)}`);
for (const [name, power, algorithm] of JUMPS.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const [file, steps] = [`${PATTERNS}/${name}`, String(1n << BigInt(power))];
  const [ourRuns, theirRuns] = [[], []];
  // They take turns, so that a slow spell of the machine falls on both.
  for (let round = 0; round < RUNS; round++) {
    ourRuns.push(
      measure([process.execPath, POLYLIFE, "run", file, "--steps", steps, "--engine", "hashlife", "--json"]),
    );
    theirRuns.push(measure(["bgolly", "-a", algorithm, "-M", "2000", "-m", steps, "-i", steps, file]));
  }
  const [ours, theirs] = [best(ourRuns), best(theirRuns)];
  const population = theirs.stdout.trim().split(" ").at(-1).replaceAll(",", "");
  if (!ours.stdout.includes(`"population":${population},`)) throw new Error(`${name}: Golly has ${population} cells`);
  const label = `${basename(name)} 2^${power}`.padEnd(34);
  console.log(`${label} ${describe(ours)}   ${describe(theirs)}  ${(theirs.seconds / ours.seconds).toFixed(1)}x`);
}
