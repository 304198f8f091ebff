import { describe, expect, onTestFinished, test, vi } from "vitest";
import { range } from "../../src/base/numbers.js";
import { Random } from "../../src/base/random.js";
import { createEngine } from "../../src/engines/create.js";
import { DenseEngine } from "../../src/engines/dense/dense-engine.js";
import { layoutOf } from "../../src/engines/dense/layout.js";
import { ModuleBuilder } from "../../src/kernels/wasm/module.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { automatonIn, automatonOf } from "../../src/rule/lower.js";
import { parseRule } from "../../src/rule/parse.js";
import { Board } from "../../src/space/board.js";
import { randomBoard, randomCells } from "../../src/space/soup.js";
import { makeTopology } from "../../src/space/topology.js";
import { anyBoard, anyWorld, MARKS } from "../support/worlds.js";

const never = () => false;
/** More seeds can be asked for: SEEDS=20 npx vitest run agreement */
const REPEATS = Number(process.env.SEEDS ?? 1);

function expectSameCells(engine, reference, context) {
  const bounds = reference.bounds();
  expect(engine.bounds(), context).toEqual(bounds);
  expect(engine.population(), context).toBe(reference.population());
  expect(engine.isEmpty(), context).toBe(bounds === null);
  const [got, wanted] = [engine, reference].map((cells) => cells.snapshot().toBoard(bounds).data);
  expect(Buffer.compare(got, wanted), context).toBe(0);
}

function expectSameView(engine, reference, random, context) {
  const bounds = reference.bounds();
  if (!bounds) return;
  const view = {
    origin: bounds.origin.map((start) => start + BigInt(random.below(9) - 4)),
    shape: bounds.shape.map((side) => 1 + random.below(Number(side) + 3)),
    shrink: random.below(2) ? undefined : bounds.shape.map(() => random.below(3)),
  };
  expect(Buffer.compare(engine.read(view).data, reference.read(view).data), `${context}, view`).toBe(0);
}

/** Steps, looks and draws on an engine and on the reference alike. */
function expectAgreement(name, seed, { random, pattern, layout, tuning, generation = 0, ...world }, steps) {
  const context = `seed ${seed}: ${JSON.stringify(world).slice(0, 400)}`;
  const setup = { automaton: automatonIn(world.rule, world.topology), ...world };
  const engine = layout || tuning ? new DenseEngine(setup, layout, tuning) : createEngine(name, setup);
  const reference = createEngine("reference", setup);
  for (const each of [engine, reference]) each.load(pattern);
  expectSameCells(engine, reference, context);
  let from = BigInt(generation);
  for (const generations of steps) {
    const before = reference.snapshot();
    const done = reference.advance(generations, never, from);
    expect(engine.advance(generations, never, from), context).toBe(done);
    from += done;
    expectSameCells(engine, reference, context);
    expectSameView(engine, reference, random, context);
    const bounds = reference.bounds();
    if (!bounds) continue;
    if (generations === 1n && engine.births) {
      const [old, now] = [before, reference.snapshot()].map((cells) => cells.toBoard(bounds).data);
      expect(Number(engine.births()), context).toBe(now.filter((state, at) => state !== 0 && old[at] === 0).length);
    }
    const patch = anyBoard(
      random,
      bounds.shape.map((side) => 1 + random.below(Number(side))),
      setup.rule.states,
    );
    const corner = bounds.origin.map((start, axis) => start + bounds.shape[axis] - BigInt(patch.shape[axis]));
    if (random.below(2)) for (const each of [engine, reference]) each.write(corner, patch);
  }
  engine.dispose();
}

function testAgreement(name, edges, steps, families) {
  test.each(families)("in $dimensions dimensions, radii $radii, sides $sides", ({ seeds, ...family }) => {
    for (let seed = 0; seed < seeds * REPEATS; seed++) {
      expectAgreement(name, seed, anyWorld(seed, { ...family, edges }), steps);
    }
  });
}

describe("the dense engine equals the reference", () => {
  testAgreement(
    "dense",
    ["wrap", "wrap", "dead"],
    [1n, 2n],
    [
      { seeds: 120, dimensions: 2, radii: [1, 1, 2, 3], sides: [1, 3, 9, 17, 40, 130] },
      { seeds: 12, dimensions: 2, radii: [1, 2, 4], sides: [2, 70, 420] },
      { seeds: 50, dimensions: 2, radii: [4, 5, 7, 8, 13], sides: [2, 9, 30, 70] },
      { seeds: 6, dimensions: 2, radii: [41, 130], sides: [4, 9] },
      { seeds: 50, dimensions: 3, radii: [1, 1, 2, 3], sides: [1, 3, 9, 20, 40] },
      { seeds: 8, dimensions: 3, radii: [1], sides: [3, 12, 90] },
      { seeds: 25, dimensions: 4, radii: [1, 1, 2], sides: [1, 3, 6, 12] },
      { seeds: 10, dimensions: 5, radii: [1], sides: [2, 4, 9] },
      { seeds: 6, dimensions: 6, radii: [1], sides: [1, 3, 5] },
    ],
  );

  test.each([
    { seeds: 24, dimensions: 2, radii: [1, 1, 2, 6], sides: [3, 17, 90] },
    { seeds: 16, dimensions: 3, radii: [1, 1, 2], sides: [3, 9, 26] },
    { seeds: 8, dimensions: 4, radii: [1, 1, 2], sides: [3, 11] },
    { seeds: 2, dimensions: 5, radii: [1], sides: [3, 9] },
  ])("whichever axis is cut, in $dimensions dimensions", ({ seeds, ...family }) => {
    for (let seed = 0; seed < seeds * REPEATS; seed++) {
      const world = anyWorld(seed, { ...family, edges: ["wrap", "wrap", "dead"] });
      const order = world.topology.axes.map((_, axis) => (axis + (seed % 3)) % family.dimensions);
      for (const cut of order) {
        expectAgreement(
          "dense",
          seed,
          { ...world, layout: layoutOf(automatonOf(world.rule), world.topology, order, cut) },
          [1n, 2n],
        );
      }
    }
  });

  test.each([
    { seeds: 16, dimensions: 2, radii: [1, 1, 1, 2], sides: [9, 60, 150] },
    { seeds: 4, dimensions: 2, radii: [1], sides: [60], background: true },
    { seeds: 8, dimensions: 3, radii: [1], sides: [16, 30], neighborhood: "moore" },
    { seeds: 3, dimensions: 4, radii: [1], sides: [4, 16], neighborhood: "moore" },
  ])("as tuned for long runs on large boards, in $dimensions dimensions", ({ seeds, ...family }) => {
    for (let seed = 0; seed < seeds * REPEATS; seed++) {
      const world = anyWorld(seed, { ...family, edges: ["wrap", "wrap", "dead"] });
      const layout = layoutOf(automatonOf(world.rule), world.topology, range(family.dimensions), seed % 2);
      expectAgreement("dense", seed, { ...world, layout, tuning: { effort: 300, deepest: true } }, [7n, 1n, 4n]);
    }
  });

  test.each([[[3, 5]], [[61, 37]], [[9, 2300]], [[2300, 3]], [[9, 17, 11]], [[5, 3, 8, 33]]])(
    "from a soup that is still a bit a cell, on %j",
    (shape) => {
      const topology = makeTopology(shape.map((size) => ({ edges: "wrap", size })));
      const soup = { seed: 1, density: 0.3 };
      for (const [name, cut] of ["B3/S23", "B2/S345/C4"].flatMap((name) => shape.map((_, cut) => [name, cut]))) {
        const rule = parseRule(name, shape.length);
        const layout = layoutOf(automatonOf(rule), topology, range(shape.length), cut);
        const [engine, fromBytes] = [randomCells, randomBoard].map((draw) => {
          const each = new DenseEngine({ automaton: automatonOf(rule), topology }, layout);
          each.load(Pattern.adopt(draw(shape, soup)));
          return each;
        });
        expectSameCells(engine, fromBytes);
        for (const each of [engine, fromBytes]) each.advance(2n, never);
        expectSameCells(engine, fromBytes);
      }
    },
  );

  test.each([
    ["B3/S23", [19, 4096]],
    ["R2,C3,S5-9,B7-8", [9, 4000]],
    ["3D4..7/5,6", [17, 30, 126]],
  ])("under %s on %j, whose slices are moved apart for the cache", (name, shape) => {
    const rule = parseRule(name, shape.length);
    const topology = makeTopology(shape.map((size) => ({ edges: "wrap", size })));
    const layout = layoutOf(automatonOf(rule), topology, range(shape.length), 0);
    expect(layout.block.strides[0]).toBe(4096 + 256);
    const pattern = Pattern.adopt(randomCells(shape, { seed: 1, density: 0.3 }));
    expectAgreement("dense", 1, { random: new Random(1), rule, topology, pattern, layout }, [2n, 1n]);
  });

  test("across the point at which a long run has its kernel compiled again", () => {
    const [rule, shape] = [parseRule("B36/S23", 2), [6000, 6000]];
    const topology = makeTopology(shape.map((size) => ({ edges: "wrap", size })));
    const setup = { automaton: automatonOf(rule), rule, topology };
    const pattern = Pattern.adopt(randomBoard([60, 60], { seed: 1 }), [3000n, 3000n]);
    const [engine, reference] = [
      new DenseEngine(setup),
      createEngine("reference", { ...setup, topology: makeTopology([{ edges: "open" }, { edges: "open" }]) }),
    ];
    for (const each of [engine, reference]) each.load(pattern);
    const compiled = vi.spyOn(ModuleBuilder.prototype, "compile");
    onTestFinished(() => compiled.mockRestore());
    const done = engine.advance(3n, never) + engine.advance(10n ** 6n, () => true);
    expect(compiled).toHaveBeenCalledOnce();
    reference.advance(done, never);
    expectSameCells(engine, reference);
  });

  test.each([0, 1])("in the generation in which all dies, when axis %i is cut and many are stepped at once", (cut) => {
    const rule = parseRule("B/S2", 2);
    const topology = makeTopology([301, 40].map((size) => ({ edges: "wrap", size })));
    const layout = layoutOf(automatonOf(rule), topology, [0, 1], cut);
    // A diagonal line loses a cell at each end in every generation.
    for (const [length, top] of range(12).map((seed) => [1 + 3 * seed, (seed * 97) % 266])) {
      const line = new Board([length, length]);
      for (const cell of range(length)) line.data[cell * (length + 1)] = 1;
      const pattern = Pattern.adopt(line, [BigInt(top), 0n]);
      const world = { random: new Random(length), rule, topology, pattern, layout, tuning: { deepest: true } };
      expectAgreement("dense", length, world, [50n]);
      expectAgreement("dense", length, { ...world, tuning: {} }, [50n]);
    }
  });

  test.each([[[9, 5, 200]], [[3, 11, 389]], [[17, 2, 3, 193]], [[9, 10, 200]], [[9, 2100]]])(
    "on a board with long rows, %j",
    (shape) => {
      for (let seed = 0; seed < 4; seed++) {
        const { random, rule, topology } = anyWorld(seed, {
          dimensions: shape.length,
          radii: [1, 1, 2],
          sides: [1],
          edges: ["wrap", "dead"],
        });
        const sized = makeTopology(topology.axes.map(({ edges }, axis) => ({ edges, size: shape[axis] })));
        expectAgreement(
          "dense",
          seed,
          { random, rule, topology: sized, pattern: Pattern.adopt(anyBoard(random, shape, rule.states)) },
          [2n],
        );
      }
    },
  );

  test.each([
    { kind: "shifted", axis: 0, shift: 3 },
    { kind: "shifted", axis: 1, shift: -2 },
    { kind: "klein", axis: 0, shift: 0 },
    { kind: "klein", axis: 1, shift: 1 },
    { kind: "cross" },
    { kind: "sphere" },
  ])("on a surface with the seam %j", (seam) => {
    for (let seed = 0; seed < 8 * REPEATS; seed++) {
      const { random, rule } = anyWorld(seed, { dimensions: 2, radii: [1], sides: [1], edges: ["wrap"] });
      const sides = range(2).map(
        () =>
          4 +
          2 * random.below([3, 9, 45, 150][random.below(seed % 4 ? 3 : 4)]) +
          (seam.shift === 1 ? 0 : random.below(2)),
      );
      const shape = seam.kind === "sphere" ? [sides[0], sides[0]] : sides;
      const topology = makeTopology(
        shape.map((size) => ({ edges: "wrap", size })),
        seam,
      );
      const layout = layoutOf(automatonOf(rule), topology, seed & 2 ? [0, 1] : [1, 0], (seed >> 2) & 1);
      const pattern = Pattern.adopt(randomBoard(shape, { seed }));
      expectAgreement("dense", seed, { random, rule, topology, pattern, layout }, [1n, 3n]);
    }
  });
});

test.each([
  ["dense", ["wrap", "dead"], [3, 30, 110]],
  ["sparse", ["open"], [40]],
])("the %s engine equals the reference on large diamonds", (name, edges, sides) => {
  for (let seed = 0; seed < 16 * REPEATS; seed++) {
    const family = { dimensions: 2, radii: [6, 7, 8, 15, 16, 31], neighborhood: "von-neumann", sides, edges };
    expectAgreement(name, seed, anyWorld(seed, family), [1n, 1n]);
  }
});

describe("the dense engine equals the reference in open space", () => {
  testAgreement("dense", ["open"], [1n, 6n], [{ seeds: 5, dimensions: 2, radii: [1, 9], sides: [5, 20] }]);
});

test("the dense engine equals the reference in tubes, across moves of its window", () => {
  for (let seed = 0, tubes = 0; tubes < 12 * REPEATS; seed++) {
    const dimensions = seed % 6 === 0 ? 3 : 2;
    const world = anyWorld(seed, {
      dimensions,
      radii: [1, 1, 4 - dimensions],
      sides: [2, 7],
      edges: ["open", "wrap", "dead"],
    });
    if (world.topology.axes.filter(({ edges }) => edges === "open").length !== 1) continue;
    expectAgreement("dense", seed, world, [1n, 70n, 1n, 60n]);
    tubes++;
  }
});

describe("the sparse engine equals the reference", () => {
  describe("in open space", () => {
    testAgreement(
      "sparse",
      ["open"],
      [1n, 1n, 1n, 13n, 3n],
      [{ seeds: 30, dimensions: 2, radii: [1, 1, 2], sides: [3, 20, 70] }],
    );
    testAgreement(
      "sparse",
      ["open"],
      [1n, 2n],
      [
        { seeds: 12, dimensions: 2, radii: [3, 4, 5, 9], sides: [9, 40, 140] },
        { seeds: 2, dimensions: 2, radii: [17], sides: [30] },
        { seeds: 14, dimensions: 3, radii: [1, 1, 2], sides: [3, 12, 36] },
        { seeds: 5, dimensions: 4, radii: [1], sides: [3, 10] },
        { seeds: 2, dimensions: 5, radii: [1], sides: [3] },
      ],
    );
  });

  describe("in tubes and on boards", () => {
    testAgreement(
      "sparse",
      ["open", "wrap", "wrap", "dead"],
      [1n, 6n, 1n],
      [
        { seeds: 40, dimensions: 2, radii: [1, 1, 2, 3], sides: [1, 3, 20, 70, 130] },
        { seeds: 8, dimensions: 3, radii: [1], sides: [2, 9, 20] },
      ],
    );
  });
});

describe.each([
  ["marks", { marks: MARKS }],
  ["a background", { background: true }],
  ["marks and a background", { marks: MARKS, background: true }],
  ["marks and weights", { marks: MARKS, weights: ["w", "wh", "gaussian"] }],
])("under rules with %s, the reference is equaled by", (_, kind) => {
  const flat = { ...kind, seeds: 6, dimensions: 2, radii: [1, 1, 2], sides: [3, 20, 50] };
  const solid = kind.weights ? [] : [{ ...kind, seeds: 1, dimensions: 3, radii: [1], sides: [6] }];
  const wide = kind.marks ? [] : [{ ...kind, seeds: 8, dimensions: 2, radii: [4, 7], sides: [20] }];
  describe.each([
    ["dense", ["wrap", "dead"]],
    ["dense", ["open", "open", "wrap", "dead"]],
    ["sparse", ["open", "open", "open", "wrap", "dead"]],
  ])("the %s engine, with edges %j", (name, edges) => {
    testAgreement(name, edges, [1n, 3n, 2n], [flat, ...solid, ...wide]);
  });
  describe("HashLife", () => {
    testAgreement("hashlife", ["open"], [1n, 8n, 5n], [{ ...flat, seeds: 4, radii: [1], sides: [20] }]);
  });
});

describe.each([
  ["listed weights", { weights: ["w", "w", "wh"], radii: [1, 1, 2, 5] }],
  ["Gaussian weights", { weights: ["gaussian"], radii: [1, 2, 3, 6, 16] }],
  ["triangles", { weights: ["triangular", "triangular", "wl", "@l"], radii: [1, 1, 2, 5] }],
  ["weights and a background", { weights: ["w", "wl", "gaussian", "triangular"], radii: [1, 3], background: true }],
])("under rules with %s, the reference is equaled by", (_, kind) => {
  const family = { ...kind, seeds: 10, dimensions: 2, sides: [3, 20, 45] };
  describe.each([
    ["dense", ["wrap", "dead"]],
    ["dense", ["open", "open", "wrap"]],
    ["sparse", ["open", "open", "open", "wrap", "dead"]],
  ])("the %s engine, with edges %j", (name, edges) => {
    testAgreement(name, edges, [1n, 2n], [{ ...family, seeds: edges.includes("open") ? 6 : 12 }]);
  });
  describe("HashLife", () => {
    testAgreement("hashlife", ["open"], [1n, 8n, 5n], [{ ...family, seeds: 5, radii: [1], sides: [15] }]);
  });
  test("the dense engine, whichever axis is cut and comes first", () => {
    for (let seed = 0; seed < 8 * REPEATS; seed++) {
      const world = anyWorld(seed, { ...family, edges: ["wrap", "dead"] });
      const layout = layoutOf(automatonOf(world.rule), world.topology, seed & 1 ? [0, 1] : [1, 0], (seed >> 1) & 1);
      expectAgreement("dense", seed, { ...world, layout }, [2n]);
    }
  });
});

test.each([
  ["sparse", [1n, 21n]],
  ["hashlife", [1n, 32n, 7n]],
  ["dense", [50n]],
])("the %s engine keeps the parity of triangles over longer runs", (name, steps) => {
  for (let seed = 0; seed < 3 * REPEATS; seed++) {
    const family = { dimensions: 2, weights: ["triangular", "@l"], radii: [1], sides: [8], edges: ["open"] };
    expectAgreement(name, seed, anyWorld(seed, family), steps);
  }
});
