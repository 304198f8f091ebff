// Threads need their worker's file, so whole simulations come from the built package.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { GameOfLife, Pattern, randomBoard, Simulation } from "../../dist/threaded.js";
import { HostError } from "../../src/base/errors.js";
import { threadsOfNewEngine } from "../../src/engines/hashlife/rounds.js";
import { ThreadPool } from "../../src/engines/thread-pool.js";
import { threadsFor } from "../../src/engines/threads.js";
import { ModuleBuilder } from "../../src/kernels/wasm/module.js";
import { createMemory } from "../../src/kernels/wasm/runtime.js";
import { runScript } from "../support/script.js";
import { scrambledRule } from "../support/tables.js";
import { anyWorld, MARKS } from "../support/worlds.js";

/** The work is repeated for this long, so that the threads claim its tasks in many orders. */
const WORK_MILLISECONDS = 80;

/** Until its workers are up, the owner does all the work itself. */
async function startWorkers(simulation) {
  const started = [];
  const note = (worker) => started.push(once(worker, "online"));
  process.on("worker", note);
  simulation.advance();
  await setImmediate();
  process.off("worker", note);
  await Promise.all(started);
  return started.length;
}

async function expectSameAsOneThread(options, threads, context) {
  const [many, one] = [threads, 1].map((count) => new Simulation({ ...options, threads: count }));
  const start = many.snapshot();
  expect(await startWorkers(many), context).toBeGreaterThanOrEqual(threads - 1);
  const summary = (simulation) => [simulation.generation, simulation.population, simulation.bounds];
  one.advance(5);
  const expected = one.read().data;
  const begun = performance.now();
  do {
    many.load(start);
    many.advance(5);
    expect(summary(many), context).toEqual(summary(one));
    expect(Buffer.compare(many.read().data, expected), context).toBe(0);
  } while (performance.now() - begun < WORK_MILLISECONDS);
  expect(many.engine.threads, context).toBe(threads);
  many.dispose();
}

describe.each([
  ["dense", ["wrap", "dead"]],
  ["sparse", ["open", "open", "wrap", "dead"]],
])("the thread count never changes a result of the %s engine", (engine, edges) => {
  test.each([
    { dimensions: 2, radii: [1, 2], sides: [5, 400, 700] },
    { dimensions: 2, radii: [5, 9], sides: [300] },
    { dimensions: 3, radii: [1, 2], sides: [9, 50] },
    { dimensions: 4, radii: [1], sides: [14] },
    { dimensions: 2, radii: [1], sides: [400], marks: MARKS },
    { dimensions: 2, radii: [1, 3], sides: [500], background: true },
    { dimensions: 2, radii: [1, 3], sides: [400], weights: ["triangular", "gaussian", "wl"] },
  ])("in $dimensions dimensions, radii $radii", async (family) => {
    for (let seed = 0; seed < 3; seed++) {
      const { pattern, rule, topology, generation } = anyWorld(seed, { ...family, edges });
      const start = {
        pattern: pattern.giveTo({ board: (cells, origin) => Pattern.from(cells, origin) }),
        rule,
        topology,
        generation,
      };
      await expectSameAsOneThread({ start, engine }, 2 + seed, `seed ${seed}`);
    }
  });

  test("under a rule that is looked up in a table", async () => {
    const rule = scrambledRule(1, { states: 6, neighborhood: "von-neumann" });
    await expectSameAsOneThread({ shape: [200, 300], random: { seed: 1 }, rule, engine }, 3);
  });

  test("with more threads than cores", async () => {
    const threads = Math.min(availableParallelism() + 5, 256);
    await expectSameAsOneThread({ shape: [500, 700], random: { seed: 1 }, engine }, threads);
  });
});

describe("the thread count never changes a result of HashLife", () => {
  const rules = ["B3/S23", "B36/S23", "B2-a/S12", "B2/S345/C4", "B017/S1", "B2/S34H", "wireworld"];
  const table = scrambledRule(1, { states: 6, neighborhood: "von-neumann" });

  // The low ceiling has the memory collected many times, and without one it grows under the workers.
  test.each([undefined, 2 ** 21])("under a ceiling of %s bytes", { timeout: 60_000 }, async (memory) => {
    for (let seed = 0; seed < 4; seed++) {
      const rule = [table, ...rules][2 * seed + Number(!memory)];
      const world = { start: Pattern.from(randomBoard([150, 200], { seed })), rule };
      const many = new Simulation({ ...world, engine: "hashlife", threads: 2 + (seed % 3), memory });
      const tiles = new Simulation({ ...world, engine: "sparse", threads: 1 });
      expect(await startWorkers(many)).toBeGreaterThanOrEqual(1 + (seed % 3));
      tiles.advance();
      for (const generations of [64, 37, rule === table ? 1 : 256]) {
        for (const simulation of [many, tiles]) simulation.advance(generations);
        expect([many.population, many.bounds], `seed ${seed}`).toEqual([tiles.population, tiles.bounds]);
        expect(Buffer.compare(many.read().data, tiles.read().data), `seed ${seed}`).toBe(0);
      }
      many.dispose();
    }
  });
});

test.each([{ engine: "dense", threads: 2 }, { engine: "sparse", threads: 2 }, { engine: "sparse" }])(
  "where shared memory is refused, %j goes on with one thread, and does not ask again",
  (options) => {
    const { Memory } = WebAssembly;
    let refusals = 0;
    onTestFinished(() => {
      WebAssembly.Memory = Memory;
    });
    WebAssembly.Memory = class extends Memory {
      constructor(limits) {
        if (limits.shared && ++refusals) throw new RangeError("Out of memory");
        super(limits);
      }
    };
    const world = { shape: [900, 900], random: { seed: 1 }, workers: { cores: 2, start: () => undefined } };
    const [refused, plain] = [options, { threads: 1 }].map((how) => new Simulation({ ...world, ...how }));
    for (const simulation of [refused, plain]) simulation.advance(8);
    expect([refused.engine.threads, refusals]).toEqual([1, 1]);
    expect(Buffer.compare(refused.read().data, plain.read().data)).toBe(0);
  },
);

test("by default, threads are used only where there is work to share", () => {
  const setup = { workers: { cores: 8 } };
  expect([threadsFor(setup, 1e3, 100), threadsFor(setup, 1e9, 100), threadsFor(setup, 1e9, 3)]).toEqual([1, 8, 3]);
  expect([threadsFor({ ...setup, threads: 20 }, 1e3, 1), threadsFor({ threads: 20 }, 1e9, 100)]).toEqual([20, 1]);
});

test("in a loop of short HashLife jobs only the first has room for threads, unless they are asked for", () => {
  const clock = vi.spyOn(performance, "now");
  onTestFinished(() => clock.mockRestore());
  const at = (time, threads) => {
    clock.mockReturnValue(time);
    return threadsOfNewEngine({ workers: { cores: 8 }, threads });
  };
  expect([at(0), at(5), at(10, 3), at(15), at(1000)]).toEqual([8, 1, 3, 1, 8]);
});

describe("a pool", () => {
  const STEP_WORKER = new URL("../../dist/step-worker.cjs", import.meta.url);

  /** A pool whose one worker is the real one, but runs `task` in place of a kernel. */
  function poolWith(task, patience) {
    const [READY, ENTERED] = [0, 1];
    const flags = new Int32Array(new SharedArrayBuffer(8));
    const awaitFlag = (flag) => void Atomics.wait(flags, flag, 0, 30_000);
    const code = `
      const { flags, file } = require("node:worker_threads").workerData;
      const raise = (flag) => { Atomics.store(flags, flag, 1); Atomics.notify(flags, flag); };
      WebAssembly.Instance = class {
        exports = { task() { raise(${ENTERED}); ${task} } };
        constructor() { raise(${READY}); }
      };
      import(file);`;
    const start = (job) => {
      const worker = new Worker(code, { eval: true, workerData: { flags, file: STEP_WORKER.href } });
      worker.postMessage(job);
      worker.on("error", () => undefined);
      onTestFinished(() => worker.terminate());
    };
    const [module, memory] = [new ModuleBuilder().compile(), createMemory(1, true)];
    const pool = new ThreadPool({ workers: { cores: 2, start }, threads: 2, eager: true, module, memory, patience });
    pool.expect(0);
    awaitFlag(READY);
    // The owner holds on to its task until the worker has claimed the other.
    return () => pool.run({ task: () => awaitFlag(ENTERED) }, 2);
  }

  test("reports a worker that crashes in a task, then and from then on", () => {
    const round = poolWith(`throw new Error("trap");`);
    expect(round).toThrow(HostError);
    expect(round).toThrow(/a worker thread crashed/);
  });

  test("gives up on a worker that vanishes in a task", () => {
    expect(poolWith("process.exit();", 100)).toThrow(/stopped answering/);
  });

  test("takes on a thread that is up already, however little work is in sight", () => {
    const sizes = [false, true].map((ready) => {
      const pool = new ThreadPool({ workers: { cores: 2, ready, start: () => undefined }, threads: 2, eager: false });
      pool.expect(1);
      return pool.size;
    });
    expect(sizes).toEqual([1, 2]);
  });

  test("does all the work itself when a worker never starts", () => {
    const pool = new ThreadPool({ workers: { cores: 2, start: () => undefined }, threads: 4, eager: true });
    const done = [];
    pool.expect(0);
    pool.run({ task: (task) => done.push(task) }, 5);
    expect(done).toEqual([0, 1, 2, 3, 4]);
  });
});

test("workers do not keep the process alive, though nobody disposes of their simulation", () => {
  const { status, stdout } = runScript(`
    const simulation = new polylife.Simulation({ shape: [512, 512], random: { seed: 1 }, threads: 3 });
    let [started, ended] = [0, 0];
    process.on("worker", (worker) => (started++, worker.on("exit", () => ended++)));
    process.on("beforeExit", () => console.log(started + " started, " + ended + " ended"));
    simulation.advance(10);`);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "2 started, 0 ended\n" });
});

test.runIf(availableParallelism() > 1)("a large game starts threads, and gives the cells of one thread", async () => {
  const start = randomBoard([13, 12, 11, 14, 15, 9], { seed: 1 });
  const game = new GameOfLife(start, 182, 364, 182, 364);
  const started = once(process, "worker");
  for (let generation = 0; generation < 150; generation++) game.nextIteration();
  await started;
  const alone = new Simulation({ start, survive: "182-364", birth: "182-364", threads: 1 });
  alone.advance(150);
  expect(alone.population).toBeGreaterThan(0n);
  expect(Buffer.compare(game.board.data, alone.read().data)).toBe(0);
});
