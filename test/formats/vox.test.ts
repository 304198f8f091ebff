import { VOXLoader } from "three/examples/jsm/loaders/VOXLoader.js";
import { expect, test } from "vitest";
import { readPattern } from "../../src/formats/read.js";
import { writePattern } from "../../src/formats/write.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { defineRule } from "../../src/rule/define.js";
import { Simulation } from "../../src/simulation/simulation.js";

const vox = (source) => writePattern(source, { format: "vox" }).bytes;
/** The model as three.js reads it. */
const modelOf = (source) => new VOXLoader().parse(vox(source).buffer).chunks[0];

test("a board stands with its first row on top and its last slice in front, and a state is a color's number", () => {
  const world = new Simulation({ shape: [2, 3, 256], states: 256 });
  world.set([0, 0, 0], 1);
  world.set([1, 2, 255], 255);
  const { size, data, palette } = modelOf(world.snapshot());
  expect([size, [...data]]).toEqual([{ x: 256, y: 2, z: 3 }, [0, 1, 2, 1, 255, 0, 0, 255]]);
  expect([palette[1], palette[255]]).toEqual([0xfffcd37d, 0xff812e31]);
});

test("in open space the model is the box around the cells, in the rule's own colors", () => {
  const rule = defineRule({
    states: 3,
    dimensions: 3,
    unordered: true,
    next: (state) => state,
    colors: ["#000", "#102030", "#ff8000"],
  });
  const { size, palette } = modelOf({ pattern: Pattern.from([[[0, 1, 2]]], [-500, 9, 9]), rule });
  expect([size, palette[1], palette[2]]).toEqual([{ x: 2, y: 1, z: 1 }, 0xff302010, 0xff0080ff]);
  expect(modelOf(Pattern.empty(3)).data).toHaveLength(0);
});

test("what is too large or not solid is refused, and a model is not read", () => {
  const cell = Pattern.from([[[1]]]);
  expect(() => vox(cell.union(cell.translate([256, 0, 0])))).toThrow(/256 cells a side, and the world is 1x1x257/);
  expect(() => vox(Pattern.from([[1]]))).toThrow(/3 dimensions, not 2/);
  expect(() => readPattern(vox(cell))).toThrow(/MagicaVoxel/);
});
