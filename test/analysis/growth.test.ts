import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analysis/analyze.js";
import { describeFate } from "../../src/analysis/describe.js";
import { maximize } from "../../src/analysis/inequalities.js";
import { range, sum } from "../../src/base/numbers.js";
import { Random } from "../../src/base/random.js";
import { loadPattern } from "../../src/pattern/catalog.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { tableRule } from "../../src/rule/rule.js";
import { tabulate } from "../../src/rule/table.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { picture } from "../support/picture.js";
import { countsOf, placed, scene } from "./scenes.js";

const GUN = placed("gosper-glider-gun", [0, 0]);
const FIVE_BY_FIVE = picture`
  OOO.O
  O....
  ...OO
  .OO.O
  O.O.O`;

/** Holds a proof to the real run: far in the future, a period adds what it says, on average. */
function expectGrowth(options, { period, growth }) {
  const simulation = new Simulation(options);
  simulation.advance(100n * period);
  const counts = range(13 * Number(period)).map(() => (simulation.advance(1), Number(simulation.population)));
  const gains = counts.slice(Number(period)).map((count, time) => count - counts[time]);
  expect(sum(gains) / gains.length).toBeCloseTo(growth);
  simulation.dispose();
}

test.each([
  ["gosper-glider-gun", 30n],
  ["simkin-glider-gun", 120n],
])("%s sends out a glider every %i generations", async (name, period) => {
  expect(await analyze({ start: loadPattern(name) })).toMatchObject({
    fate: "gun",
    period,
    displacement: [0n, 0n],
    growth: 5,
    emits: [{ name: "glider", count: 1 }],
    objects: [],
    growing: true,
    stopped: null,
  });
});

test("a switch engine lays blocks, and the rest of its ash is listed apart from them", async () => {
  const analysis = await analyze({ start: Pattern.from(FIVE_BY_FIVE) });
  expect(analysis).toMatchObject({ fate: "puffer", period: 288n, displacement: [-24n, -24n], speed: "c/12 diagonal" });
  expect(analysis).toMatchObject({ growth: 32, emits: [{ name: "block", count: 8 }] });
  expect(countsOf(analysis)).toMatchObject({ glider: 2, beehive: 4 });
});

test("two guns that point apart are one finding, and a block nearby is not theirs", async () => {
  const start = scene(GUN, placed("gosper-glider-gun", [-40, 0], [-1, 1]), placed("block", [200, -200]));
  expect(await analyze({ start })).toMatchObject({
    fate: "gun",
    period: 30n,
    growth: 10,
    objects: [{ name: "block" }],
  });
});

test("a gun's period is its own, though the population repeats only when a galaxy beside it does too", async () => {
  const start = scene(GUN, placed("koks-galaxy", [-60, 0]));
  expect(await analyze({ start })).toMatchObject({ fate: "gun", period: 30n, objects: [{ name: "koks-galaxy" }] });
});

test("a block that lies within a gun's reach, but is never touched, is not in the way of the proof", async () => {
  const start = scene(GUN, placed("block", [-2, 8]));
  expect(await analyze({ start, steps: 500 })).toMatchObject({ fate: "gun", period: 30n, growth: 5 });
});

describe("a gun is not proven while something can still happen", () => {
  const inTheStream = [2000, 2014];

  test("a block lies far down its stream", async () => {
    const start = scene(GUN, placed("block", inTheStream));
    expect(await analyze({ start, steps: 300 })).toMatchObject({ fate: "undecided", stopped: "limit" });
  });

  test("a glider is coming for it from far away", async () => {
    const start = scene(GUN, placed("glider", [-20_000, -19_985]));
    expect(await analyze({ start, steps: 300 })).toMatchObject({ fate: "undecided" });
  });
});

describe("wicks", () => {
  const line = Pattern.from([[1]]);

  test("a line that lengthens at one end is stretched by that end", async () => {
    const rule = tableRule(tabulate((index) => (index & 0b000_011_000) !== 0));
    const analysis = await analyze({ start: line, rule });
    expect(analysis).toMatchObject({ fate: "puffer", period: 1n, displacement: [0n, -1n], growth: 1, emits: [] });
    expect(describeFate(analysis)).toBe("wickstretcher");
  });

  test("whatever is proven of random starts under an untidy rule comes true", async () => {
    const random = new Random(1);
    let proven = 0;
    for (const _ of range(40)) {
      // Only the cells of a row see each other, so much that happens is growth in a line.
      const outcomes = range(8).map((index) => index > 0 && random.below(2) === 1);
      const rule = tableRule(tabulate((index) => outcomes[(index >> 3) & 7]));
      const start = Pattern.from([[1, ...range(6).map(() => random.below(2))]]);
      const analysis = await analyze({ start, rule, steps: 60 });
      if (analysis.growth === null) continue;
      expectGrowth({ start, rule }, analysis);
      proven++;
    }
    expect(proven).toBeGreaterThan(5);
  });
});

test("what grows in no provable way says so", async () => {
  const analysis = await analyze({ start: loadPattern("replicator"), rule: "B1/S012345678", maxPopulation: 20_000 });
  expect(analysis).toMatchObject({ fate: "undecided", stopped: "too large", growing: true });
});

test("so does a replicator, whose population keeps falling back", async () => {
  const analysis = await analyze({ start: loadPattern("replicator"), steps: 50_000 });
  expect(analysis).toMatchObject({ fate: "undecided", stopped: "limit", growing: true });
});

test("inequalities are solved exactly", () => {
  const wedge = [
    [-1n, 0n, 0n],
    [1n, -3n, 0n],
  ];
  expect(maximize([1n, 0n], wedge)).toBe(Infinity);
  expect(maximize([1n, 1n], [...wedge, [0n, 2n, 3n]])).toBe(6);
  expect(maximize([1n, 0n], [...wedge, [0n, 1n, -1n]])).toBe(-Infinity);
});
