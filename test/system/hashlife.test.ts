import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProgram, scratchFolder } from "../support/program.js";

const PATTERNS = "/usr/share/golly/Patterns";

function run(file, steps, ...flags) {
  const { stdout, stderr } = runProgram("polylife", ["run", file, "--steps", steps, "--engine", "hashlife", ...flags]);
  expect(stderr).toBe("");
  return stdout;
}

/** Population and bounds as text, since they are too large for numbers. */
const cellsOf = (json) => /"population":\d+,"bounds":\{.*?\}/.exec(json)[0];

// bgolly takes one jump for each unit of the odd factor of a step count, so those are small.
test.each([
  ["HashLife/gotts-dots.mc", 3n << 18n, "HashLife", "4M"],
  ["HashLife/metapixel-galaxy.mc.gz", 5n << 10n, "HashLife", "6M"],
  ["Life/Breeders/breeder.lif", 7n << 60n, "HashLife", "4M"],
  ["Non-Totalistic/Sierpinski-builder.rle", 1n << 50n, "HashLife", "4M"],
  ["Generations/Delta.rle", 3n << 8n, "Generations", "2M"],
])("%s after %s generations is as in Golly, in little memory too", (name, steps, algorithm, memory) => {
  const folder = scratchFolder();
  const [start, theirs] = ["start.mc", "golly.mc"].map((file) => join(folder, file));
  run(join(PATTERNS, name), 0, "--out", start);
  const flags = ["-q", "-q", "-a", algorithm, "-m", steps, "-i", steps, "-o", theirs, start];
  execFileSync("bgolly", flags.map(String), { stdio: "pipe" });
  const expected = cellsOf(run(theirs, 0, "--json"));
  expect(cellsOf(run(start, steps, "--json"))).toBe(expected);
  expect(cellsOf(run(start, steps, "--json", "--memory", memory))).toBe(expected);
});
