// Runs a board's program: on which threads, how many generations at a time, and how hard its gates are searched for.
import { gainsFromEffort } from "../../kernels/step/kernel.js";
import { instantiate } from "../../kernels/wasm/runtime.js";
import type { EngineSetup } from "../engine.js";
import { ThreadPool } from "../thread-pool.js";
import { GATES_A_MILLISECOND, MOST_TASKS, TASKS_A_THREAD } from "../threads.js";
import { ROUND, spareSlices } from "./bands.js";
import type { Layout } from "./layout.js";
import { type DenseExports, denseProgram } from "./program.js";

/** A thread's share is cut into several bands only if each is still this many times as long as its run-up. */
const RUN_UPS_A_BAND = 20;
/** More generations at a time were no quicker, as the slices under way then leave the second-level cache. */
const MOST_AT_ONCE = 16;
/** Nothing can stop the generations of one sweep. */
const LONGEST_SWEEP_MILLISECONDS = 150;
/** Two copies of a board that together are smaller stay in the cache anyway. */
const CACHE_BYTES = 2 ** 19;
/** The program is compiled again with more effort once each thread has so much work, which then repays the search. */
const EFFORTS = [
  { milliseconds: 700, effort: 3000 },
  { milliseconds: 10_000, effort: 20_000 },
];
/** A run may be asked for more than it will do, so at most this many generations count, and only for the first search. */
const GENERATIONS_IN_SIGHT = 1000;

/** Choices that are otherwise made by the size of the board and the length of the run. They never change a result. */
export interface Tuning {
  readonly effort?: number;
  /** Whether to step as many generations at a time as the bands have room for. */
  readonly deepest?: boolean;
}

export class Stepper {
  kernels!: DenseExports;
  /** The most generations that `step` takes. */
  readonly atOnce: number;
  /** Roughly how long a generation takes on one thread. */
  readonly milliseconds: number;
  readonly #setup: EngineSetup;
  readonly #layout: Layout;
  readonly #memory: WebAssembly.Memory;
  readonly #words: Uint32Array;
  readonly #inUse: Uint8Array;
  readonly #threads: number;
  readonly #bands: number;
  /** Whether one thread steps whole generations, as sweeps would gain nothing. */
  readonly #inTurn: boolean;
  readonly #canDie: boolean;
  readonly #efforts: typeof EFFORTS;
  #pool: ThreadPool | undefined;
  #searches = 0;
  #stepped = 0;

  constructor(setup: EngineSetup, layout: Layout, memory: WebAssembly.Memory, threads: number, tuning: Tuning) {
    [this.#setup, this.#layout, this.#memory, this.#threads] = [setup, layout, memory, threads];
    const { automaton, topology } = setup;
    const { work, runUp, scratch } = denseProgram(automaton, layout, 0);
    const { sides } = layout.block;
    this.milliseconds = work / GATES_A_MILLISECOND;
    const each = Math.min(Math.floor(sides[0] / (threads * RUN_UPS_A_BAND * runUp)) || 1, TASKS_A_THREAD);
    this.#bands = threads === 1 ? 1 : Math.min(threads * each, MOST_TASKS, sides[0]);

    // A sweep would pay for a run-up every few slices. Rows are quickest 8 at a time, which those of gaps are not.
    const pays = runUp === 0 && (tuning.deepest || threads > 1 || scratch > CACHE_BYTES);
    const gap = 2 * automaton.radius * (sides.length > 2 || tuning.deepest ? 1 : 8);
    const room = Math.floor((Math.floor(sides[0] / this.#bands) - spareSlices(layout)) / gap) + 1;
    const time = Math.floor((threads * LONGEST_SWEEP_MILLISECONDS) / this.milliseconds);
    this.#inTurn = threads === 1 && !(pays && Math.min(room, time) > 1);
    // Generations in turn are joined only to save calls, so up to a millisecond.
    const most = this.#inTurn ? Math.floor(1 / this.milliseconds) : pays ? Math.min(room, time) : 1;
    this.atOnce = topology.seam ? 1 : Math.max(1, Math.min(MOST_AT_ONCE, most));
    this.#canDie = !automaton.fillsEmptySpace;
    this.#efforts = gainsFromEffort(automaton, sides.length) ? EFFORTS : [];

    this.#words = new Uint32Array(memory.buffer, 0, ROUND.inUse / 4);
    this.#inUse = new Uint8Array(memory.buffer, ROUND.inUse, this.atOnce);
    this.#words[ROUND.slices / 4] = Math.floor(sides[0] / this.#bands);
    this.#words[ROUND.longer / 4] = sides[0] % this.#bands;
    this.#link(tuning.effort ?? 0);
  }

  get threads(): number {
    return this.#pool?.size ?? 1;
  }

  /** Says that so many generations are about to be asked for. */
  expect(generations: number): void {
    const due = this.#efforts[this.#searches];
    const ahead = this.#searches === 0 ? Math.min(generations, GENERATIONS_IN_SIGHT) : 0;
    const work = (this.#stepped + ahead) * this.milliseconds;
    if (due && work >= due.milliseconds * this.#threads) {
      this.#searches++;
      this.#link(due.effort);
      this.#pool?.expect(work);
    }
    this.#pool?.expect(generations * this.milliseconds);
  }

  /**
   * Steps from one copy of the board into the other, and back, so many times. It returns the generations up to
   * the first that is empty for good; any later ones are empty too.
   */
  step(source: number, target: number, phase: number, generations: number): number {
    const words = this.#words;
    words[ROUND.source / 4] = source;
    words[ROUND.target / 4] = target;
    words[ROUND.phase / 4] = phase;
    words[ROUND.generations / 4] = generations;
    const watched = this.#canDie ? generations - 1 : 0;
    for (let generation = 0; generation < generations; generation++) this.#inUse[generation] = +(generation >= watched);
    if (this.#inTurn) this.kernels.stepInTurn();
    else {
      this.#run(0);
      if (generations > 1) this.#run(1);
      else this.kernels.closeHalo(target);
    }
    this.#stepped += generations;
    for (let generation = 0; generation < watched; generation++) if (!this.#inUse[generation]) return generation + 1;
    return generations;
  }

  dispose(): void {
    this.#pool?.dispose();
  }

  #run(gaps: number): void {
    this.#words[ROUND.gaps / 4] = gaps;
    if (this.#pool) this.#pool.run(this.kernels, this.#bands);
    else this.kernels.task(0, 0);
  }

  #link(effort: number): void {
    const [{ automaton, workers, threads: asked }, memory, threads] = [this.#setup, this.#memory, this.#threads];
    const module = denseProgram(automaton, this.#layout, effort).module(threads > 1);
    this.kernels = instantiate<DenseExports>(module, memory);
    this.#pool?.dispose();
    if (workers && threads > 1)
      this.#pool = new ThreadPool({ workers, threads, eager: asked !== undefined, module, memory });
  }
}
