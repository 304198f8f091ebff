import { expect, test } from "vitest";
import { readPattern, Simulation, writePattern } from "../../src/index.js";
import { openSpace } from "../../src/space/topology.js";
import { exposed, regionOf, viewOfRegion } from "../../src/viewer/voxels.js";
import { PRESETS } from "../../src/web/presets.js";
import { worldOf } from "../../src/web/scenes.js";
import { buffersOf, pack, unpack } from "../../src/web/worker/packed-world.js";
import { drift } from "../support/tables.js";

const CUBE = { shape: [5, 5, 5], data: new Uint8Array(125).fill(1) };
const VIEW = { origin: [10n, 10n, 10n], shape: CUBE.shape };
const countVoxels = (cut) => exposed(VIEW, CUBE, cut, () => 0xffffff).places.length / 3;

test("only the cells with a face in the open become voxels, and a cut lays more bare", () => {
  expect(countVoxels(null)).toBe(5 ** 3 - 3 ** 3);
  expect(countVoxels({ axis: 0, at: 12n, from: "high" })).toBe(3 * 25 - 9);
  expect(countVoxels({ axis: 1, at: 14n, from: "low" })).toBe(25);
  expect(countVoxels({ axis: 1, at: 14n, from: "high" })).toBe(5 ** 3 - 3 ** 3);
});

test("in open space the region stays put until the pattern leaves it, and never needs many voxels", () => {
  const at = (start, side) => ({ origin: [start, start, start], shape: [side, side, side] });
  const first = regionOf(openSpace(3), at(0n, 4n), undefined);
  expect(regionOf(openSpace(3), at(3n, 4n), first)).toEqual(first);
  const vast = regionOf(openSpace(3), at(50n, 10n ** 9n), first);
  expect(vast.origin[0]).toBeLessThanOrEqual(50n);
  expect(Math.max(...viewOfRegion(vast).shape)).toBeLessThanOrEqual(96);
});

test.each([
  ["an array", "[[[0,1],[1,1]],[[1,0],[0,0]]]"],
  ["runs", "#CXRLE Pos=-7,90 Gen=5\nx = 9, y = 2, rule = /2/3\n2A900B$9.A!"],
  ["a rule table's cells", `x = 2, y = 1, rule = Drift\nBA!\n${drift()}`],
  ["a quadtree", "[M2]\n#R B3/S23\n.*$..*$***$\n4 1 0 0 1\n"],
])("a world held as %s reaches another worker unchanged, and stays whole itself", (_, text) => {
  const world = new Simulation({ start: readPattern(text) }).snapshot();
  const file = writePattern(world, { format: "json" }).bytes;
  const packed = pack(world);
  const received = unpack(structuredClone(packed, { transfer: buffersOf(packed) }));
  for (const each of [received, world]) expect(writePattern(each, { format: "json" }).bytes).toEqual(file);
});

test.each(PRESETS)("the preset $comments is still alive after 30 generations", async (preset) => {
  const simulation = new Simulation(await worldOf({ ...preset, soup: { ...preset.soup, seed: 1 } }));
  expect(simulation.advance(30).stopped).toBe("limit");
});
