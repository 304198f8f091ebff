import { describe, expect, test } from "vitest";
import { modulo, range } from "../../src/base/numbers.js";
import { readPattern } from "../../src/formats/read.js";
import { CATALOG, loadPattern } from "../../src/pattern/catalog.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { AsyncSimulation } from "../../src/simulation/async-simulation.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { forEachPosition } from "../../src/space/shape.js";
import { randomBoard } from "../../src/space/soup.js";
import { picture } from "../support/picture.js";

const GLIDER = loadPattern("glider").pattern;

describe("text as cells", () => {
  test.each(["glider", " Glider ", "bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!", ".O.\n..O\nOOO"])(
    "%j is a glider",
    (text) => {
      const [started, loaded, written] = [new Simulation({ start: text }), new Simulation(), new Simulation()];
      loaded.load(text);
      written.write([0, 0], text);
      for (const world of [started, loaded, written]) expect(world.snapshot().pattern.equals(GLIDER)).toBe(true);
    },
  );

  test("brings its rule to a start, and its marks where they are wanted", () => {
    for (const { name } of CATALOG.slice(0, 20)) {
      expect(new Simulation({ start: name }).rule).toEqual(loadPattern(name).rule);
    }
    const start = "x = 2, y = 1, rule = LifeHistory\nAB!";
    expect([false, true].map((history) => new Simulation({ start, history }).population)).toEqual([1n, 2n]);
    expect(new Simulation({ start: "xq4_153" }).population).toBe(5n);
  });

  test.each([
    ["glidr", /"glidr" is no built-in pattern.*glider/],
    ["gun.rle", /readPatternFile/],
    ["", /no built-in pattern/],
    ["x = 1, y = 1\n?!", /line 2, column 1/],
  ])("%j is refused", (start, message) => {
    expect(() => new Simulation({ start })).toThrow(message);
  });
});

describe.each([
  ["a simulation", (options) => new Simulation(options)],
  ["an asynchronous one", (options) => AsyncSimulation.create(options)],
])("a stamp in %s", (_, create) => {
  test("wraps round a torus, and erases or not, cell by cell", async () => {
    for (const seed of range(24)) {
      const shape = seed % 3 === 0 ? [4, 5, 7] : [9, 11];
      const size = shape.map((side, axis) => 1 + ((seed * (axis + 3)) % side));
      const [wanted, cells] = [randomBoard(shape, { seed }), randomBoard(size, { seed: seed + 99 })];
      const origin = shape.map((_, axis) => ((seed * (5 + 6 * axis)) % 41) - 20);
      const transparent = seed % 2 === 0;
      const world = await create({ start: wanted });
      await world.write(origin, cells, { wrap: true, transparent });
      forEachPosition(
        origin.map(() => 0),
        size,
        (at) => {
          const place = at.map((step, axis) => modulo(origin[axis] + step, shape[axis]));
          if (cells.get(at) || !transparent) wanted.set(place, cells.get(at));
        },
      );
      expect(await world.read()).toEqual(wanted);
    }
  });

  test("may be a macrocell of over 10^20 cells", async () => {
    const levels = range(37).map((index) => `${index + 4} ${`${index + 1} `.repeat(4)}`);
    const { pattern } = readPattern(["[M2]", "**$**$", ...levels].join("\n"));
    const [inside, outside] = [GLIDER.translate([3, 3]), GLIDER.translate([2n ** 41n, 0])];
    for (const transparent of [false, true]) {
      const world = await create({ start: inside.union(outside), generation: 7 });
      await world.write([0, 8], pattern, { transparent });
      const wanted = pattern.translate([0, 8]).union(transparent ? inside.union(outside) : outside);
      expect([(await world.snapshot()).pattern.equals(wanted), world.generation]).toEqual([true, 7n]);
    }
  });
});

test("a pattern is moved by the origin and erases its bounds, and a file the box that it declares", () => {
  const world = new Simulation({ start: randomBoard([3, 7], { density: 1, seed: 1 }) });
  world.write([0, 0], Pattern.from([[1, 0, 1, 0]], [2, 1]));
  world.write([0, 4], "x = 3, y = 2\no!");
  world.write([9, 9], Pattern.empty());
  expect(world.read()).toEqual(picture`
    OOOOO..
    OOOO...
    OO.OOOO`);
});

test.each([
  [{ shape: [8, 8] }, {}, /\[6, 6\] do not fit on the 8x8 torus/],
  [{ shape: [8, 8], edges: "dead" }, { wrap: true }, /do not fit/],
  [{ shape: [2, 8] }, { wrap: true }, /3x3 cells/],
  [{ rule: "B3/S23:K8*,8" }, { wrap: true }, /only plain edges/],
  [{ shape: [9, 9, 9] }, {}, /2 dimensions/],
  [{}, { transparant: true }, /did you mean transparent/],
])("in %j a stamp with %j is refused, and changes nothing", (options, how, message) => {
  const world = new Simulation(options);
  expect(() => world.write([6, 6], "glider", how)).toThrow(message);
  expect(world.population).toBe(0n);
});
