import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError, LimitError } from "../../src/base/errors.js";
import { readPattern } from "../../src/formats/read.js";
import { checkFormatHolds, formatOfPath, writePattern } from "../../src/formats/write.js";
import { readPatternFile, writePatternFile } from "../../src/node/pattern-files.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { Runs } from "../../src/pattern/runs.js";
import { formatRule } from "../../src/rule/format.js";
import { parseRuleText } from "../../src/rule/parse.js";
import { countingRule } from "../../src/rule/rule.js";
import { bounded, EDGES, isOpen, makeTopology, openSpace } from "../../src/space/topology.js";
import { anyBoard, anyPosition, liveCells } from "../support/cells.js";
import { picture } from "../support/picture.js";

const SEEDED = { seed: 1, numRuns: 120 };
const textOf = (source, format) => new TextDecoder().decode(writePattern(source, { format }).bytes);
const reread = (source, format) => readPattern(writePattern(source, { format }).bytes);

/** Everything in a source, with the defaults filled in. */
const contents = ({ pattern, rule = countingRule({}), topology, generation = 0n, comments = [] }) => ({
  position: liveCells(pattern),
  rule: formatRule(rule, pattern.dimensions),
  edges: topology && !isOpen(topology) ? topology : "open",
  generation,
  comments,
});

function anyWorld(dimensions, states) {
  const edges = fc.oneof(
    fc.constantFrom(...EDGES).map((kind) => Array(dimensions).fill(kind)),
    fc.array(fc.constantFrom(...EDGES), { minLength: dimensions, maxLength: dimensions }),
  );
  return fc
    .record({
      board: anyBoard({ dimensions, states, side: [0, 0, 90, 9, 5, 4][dimensions] }),
      origin: anyPosition(dimensions),
      edges,
      rule: fc.constantFrom({}, { birth: [3, 6] }, { radius: 2, birth: [[7, 9]] }),
      generation: fc.constantFrom(0n, 12n, 2n ** 100n),
      comments: fc.subarray(["Name: Über", "", "x = 1, y = 1", " 2o$2o! [code] > ```", "R 23/3", ".O."]),
    })
    .map(({ board, origin, edges: kinds, rule, ...rest }) => {
      const axes = kinds.map((kind, axis) =>
        kind === "open" ? { edges: kind } : { edges: kind, size: board.shape[axis] },
      );
      const corner = origin.map((start, axis) => (kinds[axis] === "open" ? start : 0n));
      const topology = makeTopology(axes);
      return { pattern: Pattern.from(board, corner), rule: countingRule({ ...rule, states }), topology, ...rest };
    });
}

test.each([
  ["rle", 2, 2],
  ["rle", 2, 256],
  ["mc", 2, 2],
  ["mc", 2, 256],
  ["cells", 2, 2],
  ["life106", 2, 2],
  ["rle3", 3, 2],
  ["npy", 4, 256],
  ["csv", 2, 256],
  ["json", 2, 2],
  ["json", 2, 256],
  ["json", 5, 3],
])("%s in %i-D with %i states gives back the cells, and every part that no warning names", (format, ...kind) => {
  fc.assert(
    fc.property(anyWorld(...kind), (world) => {
      const { bytes, warnings } = writePattern(world, { format });
      const back = readPattern(bytes);
      expect(back.pattern.toBoard().data.join()).toBe(world.pattern.toBoard().data.join());
      const [before, after] = [contents(world), contents(back)];
      for (const part of Object.keys(before)) {
        if (!warnings.join().includes(`the ${part}`)) expect(after[part], part).toEqual(before[part]);
      }
      if (format === "json") expect(warnings).toEqual([]);
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test.each([":T12+3,10", ":K12*+1,10", ":K12,10*", ":C12,10", ":S12", ":T0,9", ":P7,0"])(
  "the grid %s is kept",
  (grid) => {
    const world = { ...parseRuleText(`B3/S23${grid}`), pattern: Pattern.from(picture`OO.O`, [2, 1]) };
    for (const format of ["rle", "mc", "json"]) expect(contents(reread(world, format))).toEqual(contents(world));
  },
);

test("RLE is written as Golly writes it", () => {
  const pattern = Pattern.from(picture`
    .OO
    ...
    O..`);
  expect(textOf({ pattern, topology: bounded([5, 8], "wrap"), generation: 3n, comments: ["Name: a\nb"] }, "rle")).toBe(
    "#CXRLE Pos=-4,-2 Gen=3\n#N a\n#C b\nx = 3, y = 3, rule = B3/S23:T8,5\nb2o2$o!\n",
  );
  const stripes = Pattern.from([Array.from({ length: 999 }, (_, x) => x % 3 && 1)]);
  expect(textOf({ pattern: stripes }, "rle")).not.toMatch(/^.{71}|^[^#x].*\d$/m);
});

test("10^22 cells are moved, saved and read without being expanded", () => {
  const levels = Array.from({ length: 37 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}`);
  const pattern = readPattern(["[M2]", "$.**$.**$", ...levels].join("\n")).pattern.translate([
    12_345n,
    -(2n ** 60n) - 3n,
  ]);
  const view = { origin: pattern.bounds.origin, shape: [20, 20] };
  for (const format of ["mc", "json"]) {
    const back = reread({ pattern }, format).pattern;
    expect([back.population, back.bounds, back.read(view)]).toEqual([2n ** 76n, pattern.bounds, pattern.read(view)]);
  }
  for (const format of ["rle", "npy", "cells", "life106"])
    expect(() => textOf({ pattern }, format)).toThrow(LimitError);
});

test("a few cells far apart in 4-D make a short JSON file", () => {
  const runs = new Runs(4);
  runs.add([0, 0, 0], 0, 2, 1);
  runs.add([1e9, 5, 1e12], 1e9, 1, 30);
  const world = { pattern: Pattern.ofRuns(runs, [-(2n ** 90n), 0n, 1n, 2n]), topology: openSpace(4) };
  expect(textOf(world, "json").length).toBeLessThan(400);
  expect(contents(reread(world, "json"))).toEqual(contents(world));
});

test("a small world's JSON has its board as nested arrays", () => {
  const cells = [[[0, 1]], [[1, 1]], [[0, 0]]];
  const world = { pattern: Pattern.from(cells), topology: bounded([3, 1, 2], "dead") };
  expect(JSON.parse(textOf(world, "json")).cells).toEqual(cells);
});

test("worlds saved in version 1 of the JSON format still read", () => {
  const read = (form) =>
    contents(readPattern(readFileSync(new URL(`../fixtures/world-1-${form}.json`, import.meta.url))));
  expect(read("cells")).toEqual({
    position: ["0,1", "1,0:2", "1,3"],
    rule: formatRule(countingRule({ birth: 2, survive: [], states: 3 })),
    edges: parseRuleText("B3/S23:K4*+1,2").topology,
    generation: 7n,
    comments: ["Name: sample"],
  });
  expect(read("rows")).toMatchObject({
    position: [`${2n ** 64n},-1,3`, `${2n ** 64n},-1,4`, `${2n ** 64n + 9n},1,103`],
    generation: 2n ** 64n,
    edges: makeTopology([{ edges: "open" }, { edges: "open" }, { edges: "dead", size: 200 }]),
  });
  expect(read("tree").position).toEqual(["-8,-7", "0,1"]);
});

test("a rule that cannot be run survives conversion", () => {
  const source = readPattern("x = 2, y = 1, rule = WireWorld:T8,6\nAC!");
  for (const format of ["rle", "mc", "json"]) {
    const back = reread(source, format);
    expect([back.foreignRule, contents(back)]).toEqual([source.foreignRule, contents(source)]);
  }
});

test("only what would be missed is warned of", () => {
  const pattern = Pattern.from([[1, 0]]);
  const warningsOf = (source) => writePattern({ pattern, ...source }, { format: "npy" }).warnings;
  expect(warningsOf({ rule: countingRule({}), topology: bounded([1, 2], "wrap"), generation: 0n })).toEqual([]);
  expect(warningsOf({ rule: countingRule({ birth: 2 }), generation: 5n })).toEqual([
    ".npy does not keep the rule (B2/S23) or the generation (5); .json keeps everything",
  ]);
});

test("gzip holds the same bytes", () => {
  const source = { pattern: Pattern.from([Array(200_000).fill(1)]) };
  const packed = writePattern(source, { format: "csv", gzip: true }).bytes;
  expect(gunzipSync(packed).toString()).toBe(textOf(source, "csv"));
  expect(readPattern(packed).pattern.population).toBe(200_000n);
});

test("a name gives a format, and a format that cannot hold the cells names those that can", () => {
  expect(formatOfPath("a/B.RLE.gz")).toEqual({ format: "rle", gzip: true });
  expect(formatOfPath("b.rle3")).toEqual({ format: "rle3", gzip: false });
  expect(() => formatOfPath("b.doc")).toThrow(/\.rle, \.mc/);
  expect(() => checkFormatHolds("rle", 4, 2)).toThrow("RLE holds 2 dimensions, not 4; use one of .npy, .json");
  expect(() => textOf({ pattern: Pattern.from([[2]]) }, "cells")).toThrow("2 states, not 3");
});

test("a pattern is written by itself, and a wrong argument is named", () => {
  const pattern = Pattern.from([[1, 1, 1]]);
  expect(textOf(pattern, "rle")).toBe(textOf({ pattern }, "rle"));
  for (const [call, message] of [
    [() => textOf([[1]], "rle"), "not an array; Pattern.from"],
    [() => textOf(undefined, "rle"), "not undefined"],
    [() => textOf({ pattern, rule: "B3/S23" }, "rle"), "as parseRule gives"],
    [() => textOf({ pattern, topology: "wrap" }, "rle"), "a Topology with 2 axes"],
    [() => textOf({ pattern, generation: -1 }, "rle"), "from 0 up, not -1"],
    [() => textOf({ pattern, comments: "hi" }, "rle"), "an array of strings"],
    [() => writePattern(pattern), "must name a format"],
    [() => writePattern(pattern, "rle"), "such as { format: ... }"],
    [() => writePatternFile(pattern, "a.rle"), "path comes first"],
    [() => readPatternFile(), "path comes first"],
    [() => readPattern(null, null), "a string or a Uint8Array"],
  ]) {
    expect(call).toThrow(message);
    expect(call).toThrow(InputError);
  }
});

describe("Golly's limits", () => {
  const dot = (x = 0) => Pattern.from([[1]], [0, x]);
  const under = (text, pattern = dot()) => ({ ...parseRuleText(text), pattern });
  const cube = (side) => Pattern.from([[[1, ...Array(side - 2).fill(0), 1]]]);
  const gollyWarnings = (source, format) =>
    writePattern(source, { format }).warnings.filter((warning) => warning.includes("Golly"));

  test.each([
    ["rle", dot(2 ** 31), "2,147,483,648 from the origin"],
    ["life106", dot(-(2 ** 31) - 1), "2,147,483,648 from the origin"],
    ["mc", under("B3/S23:T0,8", dot(2e9)), "1,000,000,000 from the origin"],
    ["rle", under("bosco:T0,50"), "infinite or under 10"],
    ["rle", under("bosco:P50,9"), "infinite or under 10"],
    ["rle", under("bosco:K50*,50"), "twisted"],
    ["rle", under("bosco:T40000,40000"), "over 1,000,000,000 cells"],
    ["mc", under("B03/S23:T8,8"), "birth on 0"],
    ["rle", under(`R50,C2,S,B1,N@${"f".repeat(2550)}`), "a rule of over 1,999"],
    ["rle", Pattern.from([[2]]), "no rule"],
    ["cells", Pattern.from([Array(20_000).fill(1)]), "19,999 characters"],
    ["mc", { pattern: dot(), comments: ["é".repeat(5000)] }, "9,999 characters"],
    ["rle3", cube(101), "from 3 to 100, not 303"],
    ["rle3", { pattern: cube(2), topology: bounded([2, 2, 2], "wrap") }, "from 3 to 100, not 2"],
  ])("are warned of in %s, case %#", (format, source, warning) => {
    expect(gollyWarnings(source, format)).toEqual([expect.stringContaining(warning)]);
  });

  test.each([
    ["rle", dot(2 ** 31 - 1)],
    ["mc", dot(2 ** 40)],
    ["rle", under("bosco:T10,10")],
    ["rle", under("B3/S23:T0,1")],
    ["rle3", cube(60)],
    ["rle3", cube(100)],
  ])("are kept to in %s, case %#", (format, source) => {
    expect(gollyWarnings(source, format)).toEqual([]);
  });
});
