import { expect, test } from "vitest";
import { CATALOG } from "../../src/pattern/catalog.js";
import { runProgram } from "../support/program.js";

const patterns = (...args) => runProgram("polylife", ["patterns", ...args]);
const namesIn = ({ stdout }) => stdout.match(/^\S+/gm).slice(1);

test("the table lists every pattern", () => {
  expect(namesIn(patterns())).toEqual(CATALOG.map((entry) => entry.name));
});

test("a word picks the patterns that mention it", () => {
  expect(namesIn(patterns("guns"))).toEqual(["gosper-glider-gun", "simkin-glider-gun"]);
  expect(namesIn(patterns("simon", "norton"))).toEqual(["toad", "clock", "figure-eight"]);
});

test("a name shows that pattern in full", () => {
  const { stdout } = patterns("glider");
  expect(stdout).toContain("Glider: spaceship, period 4, 5 cells, rule B3/S23");
  expect(stdout).toContain("Found by Richard Guy, 1970.\n\n.O.\n..O\nOOO\n");
});

test("--json gives the claims and the canonical rule", () => {
  expect(JSON.parse(patterns("glider-5766", "--json").stdout).patterns).toMatchObject([
    { name: "bays-glider-5766", rule: "3D5..7/6", shape: [2, 3, 3], population: 10, displacement: [0, 1, 1] },
  ]);
});

test("a filter that matches nothing is refused with a suggestion", () => {
  expect(patterns("pulsra")).toMatchObject({ status: 2, stderr: expect.stringContaining('did you mean "pulsar"?') });
});

test("a pattern's name can be run", () => {
  const { stdout } = runProgram("polylife", ["run", "diehard", "--steps", 500, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ generation: 130, stopped: "extinct" });
});
