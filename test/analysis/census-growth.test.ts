import { expect, test } from "vitest";
import { analyze } from "../../src/analysis/analyze.js";
import { runnerFor } from "../../src/analysis/census/batch.js";
import { census, checkCensus } from "../../src/analysis/census/census.js";
import { steadyGrowth } from "../../src/analysis/census/growing.js";
import { range } from "../../src/base/numbers.js";
import { readPattern } from "../../src/index.js";
import { loadPattern } from "../../src/pattern/catalog.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { Board } from "../../src/space/board.js";
import { picture } from "../support/picture.js";

const PLAIN = { shape: [16, 16], density: 0.5, symmetry: "C1" };
const codesOf = (cells) =>
  runnerFor("B3/S23", PLAIN)
    .runBoard(Board.from(cells))
    .map(({ apgcode }) => apgcode)
    .sort();

const BLOCK_LAYER = picture`
  OOO.O
  O....
  ...OO
  .OO.O
  O.O.O`;

test("a switch engine is one object, and its blocks are not counted with the ash", async () => {
  const { objects } = await analyze({ start: Pattern.from(BLOCK_LAYER) });
  const ash = objects.flatMap(({ code, count }) => range(count).map(() => code));
  const expected = [...ash, "yl288_32_24-24"].sort();
  expect(codesOf(BLOCK_LAYER)).toEqual(expected);
});

test("a switch engine that makes gliders is not cut off from the debris that it will use up", () => {
  const board = new Board([24, 26]);
  const engine = [
    [18, 19],
    [18, 21],
    [19, 18],
    [20, 19],
    [20, 22],
    [21, 21],
    [21, 22],
    [21, 23],
  ];
  for (const place of [...engine, [2, 24], [2, 25], [3, 24], [3, 25]]) board.set(place, 1);
  expect(codesOf(board).filter((code) => code.startsWith("yl"))).toEqual(["yl384_59_32-32"]);
});

test("the code of a switch engine opens as that engine", async () => {
  const objects = runnerFor("B3/S23", PLAIN).runBoard(Board.from(BLOCK_LAYER));
  const { code, displacement } = objects.find(({ apgcode }) => apgcode.startsWith("yl"));
  expect(await analyze({ start: readPattern(code) })).toMatchObject({
    fate: "puffer",
    period: 288n,
    displacement: displacement.map(BigInt),
    growth: 32,
  });
});

test("a gun is counted without its gliders", () => {
  expect(codesOf(loadPattern("gosper-glider-gun").pattern.toBoard())).toEqual(["yl30_5_0-0"]);
});

test("puffers come after the ships, whichever way they fly, and a census with them can be read again", async () => {
  const result = await census({ rule: "brians-brain", size: "4x4", soups: 12, seed: 1 });
  expect(result.objects[0].code).toMatch(/^xq/);
  expect(result.objects.at(-1)).toMatchObject({
    apgcode: expect.stringMatching(/^yl/),
  });
  expect(checkCensus(JSON.parse(JSON.stringify(result)))).toEqual(result);
});

test("growth is steady only if every period gains the same, and more than nothing", () => {
  const wobbling = (gain) => range(40).map((look) => gain * look + [0, 7, 2][look % 3]);
  expect(steadyGrowth(wobbling(1))).toBe(36);
  expect(steadyGrowth(wobbling(0))).toBeUndefined();
  expect(steadyGrowth(range(40).map((look) => look * look))).toBeUndefined();
});
