import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readPattern } from "../../src/formats/read.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { formatRule } from "../../src/rule/format.js";
import { makeWorld } from "../../src/simulation/make-world.js";
import { boxOf } from "../../src/space/box.js";
import { randomBoard } from "../../src/space/soup.js";
import { describeTopology } from "../../src/space/topology.js";
import { picture } from "../support/picture.js";

const glider = (rule = "B3/S23", size = "x = 3, y = 3") => readPattern(`${size}, rule = ${rule}\nbo$2bo$3o!`);
const ARRAY = picture`
  OO....
  O.....
  ......
  ......`;
const STARTS = {
  nothing: undefined,
  "an array": ARRAY,
  "a pattern": Pattern.from(ARRAY),
  "a file": glider(),
  "a file with margins": glider("B3/S23", "x = 12, y = 8"),
  "a torus": glider("B3/S23:T20,10"),
  "a walled board": glider("B3/S23:P20,10"),
  "a tube": glider("B3/S23:T20,0"),
  "a Klein bottle": glider("B3/S23:K20*,10"),
  "a foreign rule": glider("NoSuchTable"),
};

describe("the space", () => {
  test.each([
    ["nothing", {}, "open plane"],
    ["nothing", { rule: "4555" }, "open 3-D space"],
    ["nothing", { shape: [5, 40, 80] }, "80x40x5 torus"],
    ["nothing", { rule: "B3/S23:P30,20" }, "30x20 board with dead edges"],
    ["an array", {}, "6x4 torus"],
    ["an array", { edges: "dead" }, "6x4 board with dead edges"],
    ["an array", { edges: "open" }, "open plane"],
    ["a pattern", {}, "open plane"],
    ["a file", { shape: [9, 7] }, "7x9 torus"],
    ["a file", { shape: [3, 3, 3], edges: "open" }, "open 3-D space"],
    ["a file with margins", { edges: "wrap" }, "12x8 torus"],
    ["a torus", { rule: "highlife" }, "20x10 torus"],
    ["a torus", { edges: "dead" }, "20x10 board with dead edges"],
    ["a walled board", { shape: [9, 9] }, "9x9 board with dead edges"],
    ["a walled board", { shape: [9, 9, 9] }, "9x9x9 board with dead edges"],
    ["a tube", {}, "20x∞ tube"],
    ["a Klein bottle", { shape: [10, 20] }, "20x10 Klein bottle"],
    ["a Klein bottle", { edges: "wrap" }, "20x10 torus"],
  ])("of %s with %j is the %s", (name, options, space) => {
    expect(describeTopology(makeWorld({ start: STARTS[name], ...options }).topology)).toBe(space);
  });
});

describe("the cells", () => {
  const onBoard = (options) => makeWorld(options).pattern.toBoard(boxOf(options.shape));

  test("of an array are centered with their margins, or without where those do not fit", () => {
    expect(onBoard({ start: ARRAY, shape: [6, 8] })).toEqual(picture`
      ........
      .OO.....
      .O......
      ........
      ........
      ........`);
    expect(onBoard({ start: ARRAY, shape: [4, 4] })).toEqual(picture`
      ....
      .OO.
      .O..
      ....`);
  });

  test("of a flat pattern become the middle slice of a deeper board", () => {
    expect(onBoard({ start: ARRAY, shape: [3, 2, 2] })).toEqual(picture`
      ..
      ..

      OO
      O.

      ..
      ..`);
  });

  test("of a random start are the seed's, whatever the edges", () => {
    const random = { density: 0.3, seed: 5 };
    for (const edges of ["wrap", "dead", "open"]) {
      expect(onBoard({ random, shape: [9, 14], edges })).toEqual(randomBoard([9, 14], random));
    }
  });
});

test.each([
  ["nothing", {}, "B3/S23"],
  ["nothing", { threshold: 3 }, "B3/S234"],
  ["nothing", { rule: "highlife", survive: "2,4-5" }, "B36/S245"],
  ["nothing", { birth: [2, [4, 5]], survive: [] }, "B245/S"],
  ["a foreign rule", { birth: 2, survive: 3 }, "B2/S3"],
])("the rule of %s with %j is %s", (name, options, rule) => {
  expect(formatRule(makeWorld({ start: STARTS[name], ...options }).rule)).toBe(rule);
});

test.each([
  ["a file", { shape: [2, 9] }, /3x3 and does not fit on a 9x2 torus/],
  ["a file", { random: {}, shape: [9, 9] }, /not both/],
  ["a file", { birth: 0, states: 3 }, /B0/],
  ["a file", { rule: "4555" }, /is for 3 dimensions, and the world has 2/],
  ["a file", { edges: "warp" }, /did you mean "wrap"/],
  ["a foreign rule", { birth: 3 }, /NoSuchTable/],
  ["nothing", { random: {} }, /needs a size/],
  ["nothing", { edges: "dead" }, /give it a size/],
  ["nothing", { threshold: 3, birth: 3 }, /either it or them/],
  ["nothing", { shape: [1e5, 1e5], random: {} }, /too large/],
  ["nothing", { shape: [1e5, 1e5], birth: 0 }, /too large/],
  ["nothing", { shape: "80x40" }, /a shape is an array/],
  ["nothing", { shape: [4, 4], random: 0.1 }, /\{ density, seed \}/],
  ["nothing", { shape: [4, 4], random: { density: null } }, /density must be from 0 to 1, not null/],
  ["nothing", { rule: 4555 }, /a rule is text/],
  ["nothing", { generation: -1 }, /from 0 up/],
  ["nothing", { start: { pattern: [[1]] } }, /Pattern\.from/],
  ["nothing", { start: [[2]] }, /states are 0 to 1/],
  ["nothing", { start: [[[1]]], shape: [9, 9] }, /3 dimensions/],
])("%s with %j is refused", (name, options, message) => {
  const make = () => makeWorld({ start: STARTS[name], ...options });
  expect(make).toThrow(InputError);
  expect(make).toThrow(message);
});
