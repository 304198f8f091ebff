import { expect, test } from "vitest";
import { analyze } from "../../src/analysis/analyze.js";
import { range } from "../../src/base/numbers.js";
import { advancePattern } from "../../src/building/advance.js";
import { splitPattern } from "../../src/building/split.js";
import { loadPattern } from "../../src/pattern/catalog.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { randomBoard } from "../../src/space/soup.js";
import { liveCells } from "../support/cells.js";

const at = (name, ...offset) => loadPattern(name).pattern.translate(offset);
const byText = (a, b) => a.localeCompare(b);
const together = (patterns) => patterns.reduce((all, pattern) => all.union(pattern));

test("a pattern advances under its own rule or another, by any number of generations", () => {
  const far = 2n ** 80n;
  expect(advancePattern("glider", 4n * far).equals(at("glider", far, far))).toBe(true);
  expect(advancePattern("diehard", 1000).population).toBe(0n);
  expect(advancePattern(at("block", 5, 5), 1, { rule: "B2/S" }).population).toBe(8n);
  expect(() => advancePattern("glider", -1)).toThrow(/generations/);
});

test("objects keep their places, and are told apart as in a census", () => {
  const objects = [
    at("block", 0, 0),
    at("block", 0, 3),
    at("pulsar", 10, 0),
    at("beacon", 40, 1),
    advancePattern(at("pentadecathlon", 60, 0), 7),
    at("queen-bee-shuttle", 90, 0),
    at("glider", 120, 50),
  ].map((object) => object.translate([-(2n ** 70n), 7]));
  expect(splitPattern(together(objects)).map(liveCells)).toEqual(objects.map(liveCells));
});

test("ships that will meet, and cells that have not settled, are objects too", () => {
  const objects = [at("glider", 0, 0), at("glider", 5, 5).rotate(2), at("r-pentomino", 9, 20), at("pulsar", 14, 0)];
  expect(splitPattern(together(objects)).map(liveCells)).toEqual(objects.map(liveCells));
  expect(splitPattern(Pattern.empty(3))).toEqual([]);
});

test.each([
  ["B3/S23", [16, 16], 150],
  ["B2/S345/C4", [6, 6], 6],
  ["B5/S45", [7, 7, 7], 8],
  ["R1,C2,S3-5,B4,NL", [9, 9], 8],
])("under %s the objects of a soup have each of its cells once", (rule, shape, generations) => {
  for (const seed of range(3)) {
    const whole = advancePattern(Pattern.from(randomBoard(shape, { seed, density: 0.3 })), generations, { rule });
    expect(splitPattern(whole, { rule }).flatMap(liveCells).sort(byText)).toEqual(liveCells(whole).sort(byText));
  }
});

test("the ash of the R-pentomino has the objects that analyze counts", async () => {
  const { objects } = await analyze({ start: "r-pentomino" });
  const found = await Promise.all(splitPattern(advancePattern("r-pentomino", 1103)).map((start) => analyze({ start })));
  expect(found.map(({ code }) => code).sort(byText)).toEqual(
    objects.flatMap(({ code, count }) => range(count).map(() => code)).sort(byText),
  );
});
