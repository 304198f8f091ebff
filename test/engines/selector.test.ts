import { afterEach, describe, expect, test, vi } from "vitest";
import { HostError, InputError, LimitError } from "../../src/base/errors.js";
import { DenseEngine } from "../../src/engines/dense/dense-engine.js";
import { Race } from "../../src/engines/race.js";
import { loadPattern } from "../../src/pattern/catalog.js";
import { sameCells } from "../../src/pattern/compare.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { anyWorld } from "../support/worlds.js";

afterEach(() => vi.restoreAllMocks());

const glider = (options) => new Simulation({ start: loadPattern("glider"), ...options });

function expectSameWorld(simulation, options) {
  const other = new Simulation(options);
  other.advance(simulation.generation);
  expect(sameCells(simulation.snapshot().pattern, other.snapshot().pattern)).toBe(true);
}

test("changing engine after every advance changes nothing", () => {
  const other = { sparse: "hashlife", hashlife: "sparse" };
  vi.spyOn(Race.prototype, "judge").mockImplementation((engine) => ({ name: other[engine], reason: "its turn" }));
  for (let seed = 0; seed < 10; seed++) {
    const { random, ...start } = anyWorld(seed, { dimensions: 2, radii: [1], sides: [30], edges: ["open"] });
    const simulation = new Simulation({ start });
    const used = new Set();
    for (let turn = 0; turn < 6; turn++) {
      simulation.advance(1 + random.below(6));
      used.add(simulation.engine.name);
    }
    if (simulation.population > 0n) expect(used).toEqual(new Set(["sparse", "hashlife"]));
    expectSameWorld(simulation, { start, engine: "reference" });
  }
});

describe("a board changes engine by how much of it is awake", () => {
  /** Advances under a clock that makes every leg seem long, and gives the engines in the order of their use. */
  function enginesUsed(simulation, turns) {
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => now);
    const used = new Set();
    for (let turn = 0; turn < turns; turn++) {
      simulation.advance(400, { shouldStop: () => (now += 30) < 0 });
      used.add(simulation.engine.name);
    }
    return [...used];
  }

  test.each([
    ["a soup that settles", { shape: [600, 600], rule: "B36/S23", random: { seed: 1 } }, ["dense", "sparse"]],
    ["a soup that does not", { shape: [600, 600], rule: "B34/S34", random: { seed: 1 } }, ["dense"]],
    ["a seed that fills it", { shape: [900, 900], rule: "B2/S", start: loadPattern("acorn") }, ["sparse", "dense"]],
  ])("with %s", (_, world, engines) => {
    const simulation = new Simulation(world);
    expect(enginesUsed(simulation, 10)).toEqual(engines);
    expect(simulation.engine.name).toBe(engines.at(-1));
    expectSameWorld(simulation, { ...world, engine: "dense" });
  });

  test.each(["K600*,700", "K700,600*+1", "T600+9,700", "C600,700"])(
    "on :%s, where tiles give a ship up for as long as it is near an edge",
    (board) => {
      const world = { start: loadPattern("glider"), rule: `B3/S23:${board}` };
      const simulation = new Simulation(world);
      simulation.advance(1000);
      expect(simulation.engine.name).toBe("sparse");
      simulation.advance(400);
      expect(simulation.engine.name).toBe("dense");
      enginesUsed(simulation, 2);
      expect(simulation.engine.name).toBe("sparse");
      expectSameWorld(simulation, { ...world, engine: "dense" });
    },
  );
});

describe("on a large Klein bottle", () => {
  const world = { start: loadPattern("glider"), rule: "B3/S23:K600*,600" };

  test("a cell drawn at the edge of tiles acts across it at once", () => {
    const [simulation, dense] = [new Simulation(world), new Simulation({ ...world, engine: "dense" })];
    for (const each of [simulation, dense]) {
      for (const generations of [800, 1]) each.advance(generations);
      each.write([0, 100], [[1, 1, 1]]);
      each.advance(1);
    }
    expect(simulation.snapshot().pattern.equals(dense.snapshot().pattern)).toBe(true);
  });

  test("a cycle is found across the edges, though the run began in tiles", () => {
    const simulation = glider(world);
    simulation.advance(800);
    expect(simulation.engine.name).toBe("sparse");
    expect(simulation.advance(10_000, { stopOnCycle: true })).toMatchObject({ stopped: "cycle", period: 4800n });
  });
});

test("a jump of 2^100 needs no flag, even after short steps have started the tiles", () => {
  const simulation = glider();
  simulation.advance(4);
  expect(simulation.engine.name).toBe("sparse");
  simulation.advance(2n ** 100n);
  expect([simulation.engine.name, simulation.bounds.origin[0]]).toEqual(["hashlife", 2n ** 98n + 1n]);
});

test.each([
  [{ engine: "hashlife", shape: [9, 9] }, /open 2-D plane/],
  [{ engine: "hashlife", radius: 2 }, /radius 1/],
  [{ engine: "sparse", shape: [9, 9], birth: 0 }, /gives birth/],
  [{ engine: "sparse", rule: "B3/S23:K8*,8" }, /twisted/],
])("%j is refused, with the reason", (options, message) => {
  expect(() => glider(options)).toThrow(InputError);
  expect(() => glider(options)).toThrow(message);
});

describe("an engine without room", () => {
  test("hands a cell written 2^80 away to HashLife", () => {
    const simulation = glider();
    simulation.set([0, 2n ** 80n], 1);
    expect(simulation.engine).toMatchObject({ name: "hashlife", reason: expect.stringMatching(/no room/) });
    expect([simulation.population, simulation.bounds.shape]).toEqual([6n, [3n, 2n ** 80n + 1n]]);
  });

  test.each([{ engine: "sparse" }, { radius: 2 }])("keeps its cells when %j leaves no other", (options) => {
    const simulation = glider(options);
    expect(() => simulation.set([0, 2n ** 80n], 1)).toThrow(LimitError);
    expectSameWorld(simulation, { start: loadPattern("glider"), ...options });
  });

  test("hands a pattern that outgrows the ceiling to HashLife, in the middle of an advance", () => {
    vi.spyOn(Race.prototype, "judge").mockReturnValue(undefined);
    const world = { start: [[1]], edges: "open", rule: "B1/S012345678" };
    const memory = 2 ** 20;
    expect(() => new Simulation({ ...world, memory, engine: "sparse" }).advance(1200)).toThrow(LimitError);
    const simulation = new Simulation({ ...world, memory });
    expect(simulation.advance(1200).stopped).toBe("limit");
    expect(simulation.engine.name).toBe("hashlife");
    expectSameWorld(simulation, world);
  });

  test("hands a board that it cannot be built for to the tiles", () => {
    const simulation = glider({ shape: [2000, 2000], memory: 300_000 });
    expect(simulation.engine.name).toBe("dense");
    simulation.advance(8);
    expect(simulation.engine.name).toBe("sparse");
    expectSameWorld(simulation, { start: loadPattern("glider"), shape: [2000, 2000] });
  });

  test("reports its own limit, with the world intact, when no other has room either", () => {
    const world = { shape: [2000, 2000], random: { seed: 1 } };
    const simulation = new Simulation({ ...world, memory: 300_000 });
    expect(() => simulation.advance()).toThrow(/raise the memory ceiling/);
    expectSameWorld(simulation, world);
  });

  test("for cells that are loaded does not lose them", () => {
    const soup = { shape: [2000, 2000], edges: "open", random: { seed: 1 } };
    const simulation = glider({ engine: "sparse", memory: 300_000 });
    simulation.advance();
    simulation.load(new Simulation(soup).snapshot());
    expect(() => simulation.advance()).toThrow(LimitError);
    expectSameWorld(simulation, soup);
  });
});

test.each([
  ["an advance", (simulation) => simulation.advance()],
  ["a search for a cycle", (simulation) => simulation.advance(9, { stopOnCycle: true })],
  ["a counted step", (simulation) => simulation.advanceCounting()],
])("cells of an unknown generation are never shown: after a failure in %s, only a load goes on", (_, step) => {
  const simulation = glider({ shape: [8, 8] });
  const start = simulation.snapshot();
  vi.spyOn(DenseEngine.prototype, "advance").mockImplementationOnce(() => {
    throw new HostError("a worker thread crashed");
  });
  expect(() => step(simulation)).toThrow(/crashed/);
  for (const use of ["read", "snapshot", "advance"]) expect(() => simulation[use]()).toThrow(/crashed/);
  simulation.load(start);
  simulation.advance(4);
  expectSameWorld(simulation, { start });
});

test.each([undefined, "reference", "dense", "sparse", "hashlife"])("births and deaths are counted by %s", (engine) => {
  const other = { sparse: "hashlife", hashlife: "sparse" };
  vi.spyOn(Race.prototype, "judge").mockImplementation((name) => ({ name: other[name], reason: "its turn" }));
  const simulation = new Simulation({
    start: [
      [1, 1, 1],
      [0, 1, 0],
    ],
    edges: "open",
    engine,
  });
  const steps = [false, false, true].map((stopOnCycle) => simulation.advanceCounting({ stopOnCycle }));
  expect(steps.map(({ population, births, deaths }) => [population, births, deaths])).toEqual([
    [7n, 3n, 0n],
    [6n, 3n, 4n],
    [6n, 4n, 4n],
  ]);
});
