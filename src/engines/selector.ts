// The selector holds a world's cells, and every generation is computed through its `stepInPlace`.
//
//     parked ───── step, write ────▶ running ───── the host fails in a step ────▶ broken
//     a Pattern,                     an engine, which is changed                  nobody knows the cells'
//     at no cost                     when that pays or it is full                 generation, so none are shown
//
// `load` parks new cells, unless a running engine suits them. `dispose` ends any state for good.

import { HostError, InputError, LimitError } from "../base/errors.js";
import { bigMin, product } from "../base/numbers.js";
import { tilingFor } from "../kernels/tiles/tiling.js";
import { simdObstacle } from "../kernels/wasm/runtime.js";
import { overlap } from "../pattern/compare.js";
import type { Pattern } from "../pattern/pattern.js";
import { phaseAt } from "../rule/automaton.js";
import type { Board } from "../space/board.js";
import { boxOf, type Position } from "../space/box.js";
import { shapeOf } from "../space/topology.js";
import { ActivitySample, piecesToSample } from "./activity.js";
import {
  boxToSample,
  type Choice,
  chooseByActivity,
  chooseEngine,
  denseChoice,
  fallbacks,
  type Job,
  obstacle,
} from "./choose.js";
import { createEngine } from "./create.js";
import type { Engine, EngineName, EngineSetup } from "./engine.js";
import { Race } from "./race.js";

/** How often the choice of engine is looked at again. */
const LEG_MILLISECONDS = 25;
/** Where there is no race, cells are stepped for this long between two looks, and for 50 times as long as one takes. */
const REVIEW_SECONDS = 0.05;
const STEPPING_PER_REVIEW = 50;
const SECONDS_TO_UNPACK_A_CELL = 5e-9;

/**
 * A board is left only after it has been stepped for as long as unpacking it takes, and for many times as long as
 * reading a sample twice does, or a short run would lose.
 */
function secondsOnBoard({ automaton, topology }: EngineSetup): number {
  const board = shapeOf(topology);
  if (!board) return 0;
  const { shape, count } = piecesToSample(boxOf(board), tilingFor(automaton, topology));
  return Math.max(product(board), STEPPING_PER_REVIEW * 2 * count * product(shape)) * SECONDS_TO_UNPACK_A_CELL;
}

/** Cells that can be looked at, and not changed. */
export type Cells = Pick<Engine, "threads" | "read" | "isEmpty" | "population" | "bounds" | "snapshot">;

export interface Stepping {
  /** As for `Engine.advance`. */
  readonly shouldStop: () => boolean;
  /** For a step of one generation: hears how many cells were 0 and are not any more. */
  readonly onBirths?: (births: bigint) => void;
}

type State =
  | { readonly kind: "parked"; readonly cells: Cells }
  | { readonly kind: "running"; readonly cells: Engine }
  | { readonly kind: "broken" | "disposed"; readonly error: Error };

function park(pattern: Pattern): Cells {
  return {
    threads: 1,
    read: (view) => pattern.read(view),
    isEmpty: () => pattern.bounds === null,
    population: () => pattern.population,
    bounds: () => pattern.bounds,
    snapshot: () => pattern,
  };
}

const lacksRoom = (error: unknown): boolean => error instanceof LimitError || error instanceof HostError;

/** Holds a world's cells in the engine that suits them, and moves them to another when that pays. */
export class EngineSelector {
  readonly #setup: EngineSetup;
  readonly #forced: Choice | undefined;
  #state: State;
  #choice: Choice;
  #generation: bigint;
  #race = new Race();
  #unreviewed = 0;
  /** Kept, because a log asks for it in every generation. */
  #secondsOnBoard: number | undefined;
  #sample: ActivitySample | undefined;

  constructor(setup: EngineSetup, pattern: Pattern, forced?: EngineName, generation = 0n) {
    this.#setup = setup;
    this.#forced = forced && { name: forced, reason: "it was asked for" };
    this.#state = { kind: "parked", cells: park(pattern) };
    this.#generation = generation;
    const job = this.#job(0n);
    const problem = forced && obstacle(forced, job);
    if (problem) throw new InputError(`the ${forced} engine cannot run this world: ${problem}`);
    this.#choice = this.#forced ?? chooseEngine(job);
  }

  /** The engine that runs, or that parked cells are meant for. */
  get choice(): Choice {
    return this.#choice;
  }

  /** It stays right when an advance throws partway. */
  get generation(): bigint {
    return this.#generation;
  }

  get cells(): Cells {
    if ("error" in this.#state) throw this.#state.error;
    return this.#state.cells;
  }

  /** A world can repeat only after a multiple of this many generations. */
  get phases(): number {
    return this.#setup.automaton.transitions.length;
  }

  /** Whether nothing lives and nothing can be born. */
  get extinct(): boolean {
    const { cells } = this;
    return !this.#setup.automaton.fillsEmptySpace && cells.isEmpty();
  }

  /** As `Engine.fingerprint`, and different in the other phase. Two can be compared if only `stepInPlace` came between them. */
  fingerprint(): number {
    return (this.#lastingEngine().fingerprint() + phaseAt(this.#setup.automaton, this.#generation)) % 2 ** 53;
  }

  /** A snapshot that may cost little until it is asked for. Only `stepInPlace` may come before that. */
  lazySnapshot(): () => Pattern {
    const engine = this.#lastingEngine();
    return engine.lazySnapshot?.() ?? park(engine.snapshot()).snapshot;
  }

  /** As `Engine.write`. */
  write(origin: Position, cells: Board): void {
    this.#withRoom(0n, (engine) => engine.write(origin, cells));
  }

  /** Replaces the cells, keeping the engine and its memory if it suits the new ones. */
  load(pattern: Pattern, generation = 0n): void {
    const [state, { name }] = [this.#state, this.#choice];
    if (state.kind === "disposed") throw state.error;
    this.#state = { kind: "parked", cells: park(pattern) };
    this.#generation = generation;
    this.#race = new Race();
    this.#unreviewed = 0;
    this.#sample = undefined;
    const choice = this.#forced ?? chooseEngine(this.#job(0n));
    if (state.kind === "running") {
      try {
        if (choice.name === name) {
          state.cells.load(pattern);
          this.#state = state;
          return;
        }
      } catch (error) {
        // The cells stay parked, and the next step looks for room for them.
        if (!lacksRoom(error)) throw error;
      }
      state.cells.dispose();
    }
    this.#choice = choice;
  }

  /** As `Engine.advance`, in legs between which the choice of engine is reviewed. */
  advance(generations: bigint, { shouldStop, onBirths }: Stepping): bigint {
    let left = generations;
    let stopped = false;
    while (left > 0n && !stopped && !this.extinct) {
      let begun = 0;
      const endsLeg = (): boolean => (stopped ||= shouldStop()) || performance.now() - begun > LEG_MILLISECONDS;
      const untilDue = (this.#sample?.due ?? 0n) - this.#generation;
      const leg = this.#withRoom(generations, () => {
        begun = performance.now();
        return this.stepInPlace(untilDue > 0n ? bigMin(left, untilDue) : left, { shouldStop: endsLeg, onBirths });
      });
      left -= leg;
      if (!this.#forced) this.#review((performance.now() - begun) / 1000, leg, left, generations);
    }
    return generations - left;
  }

  /** As `Engine.advance`, without the reviews, which cost more than a few generations of a small pattern do. */
  step(generations: bigint, stepping: Stepping): bigint {
    this.#lastingEngine(generations);
    return this.#withRoom(generations, () => this.stepInPlace(generations, stepping));
  }

  /** As `Engine.advance`, and the cells stay in their engine even if it runs out of room. */
  stepInPlace(generations: bigint, { shouldStop, onBirths }: Stepping): bigint {
    const engine = this.#engine(generations);
    const before = onBirths && !engine.births ? engine.snapshot() : undefined;
    let done: bigint;
    try {
      done = engine.advance(generations, shouldStop, this.#generation);
    } catch (error) {
      if (error instanceof HostError) this.#enter({ kind: "broken", error });
      throw error;
    }
    this.#generation += done;
    if (onBirths && done > 0n) {
      onBirths(before ? engine.population() - overlap(before, engine.snapshot()) : (engine.births?.() ?? 0n));
    }
    return done;
  }

  dispose(): void {
    this.#enter({ kind: "disposed", error: new InputError("this simulation has been disposed of") });
  }

  #enter(state: State): void {
    if (this.#state.kind === "running") this.#state.cells.dispose();
    this.#state = state;
  }

  /** The running engine. Parked cells move into one that suits a run of so many generations. */
  #engine(generations: bigint): Engine {
    if (this.#state.kind === "running") return this.#state.cells;
    const choice = this.#forced ?? chooseEngine(this.#job(generations));
    try {
      return this.#change(choice);
    } catch (error) {
      return this.#fallBack(choice.name, error, (engine) => engine);
    }
  }

  /** The running engine, unless that is one which gives the cells up when they reach a twisted edge. */
  #lastingEngine(generations = 0n): Engine {
    const engine = this.#engine(generations);
    return this.#setup.topology.seam && this.#choice.name === "sparse"
      ? this.#change(denseChoice(this.#setup))
      : engine;
  }

  #change(choice: Choice): Engine {
    const { cells } = this;
    const engine = createEngine(choice.name, this.#setup);
    try {
      engine.load(cells.snapshot());
    } catch (error) {
      engine.dispose();
      throw error;
    }
    this.#enter({ kind: "running", cells: engine });
    this.#choice = choice;
    return engine;
  }

  /** Does some work on the chosen engine, or on another if that one meets a limit. */
  #withRoom<T>(generations: bigint, work: (engine: Engine) => T): T {
    const [engine, generation] = [this.#engine(generations), this.#generation];
    try {
      return work(engine);
    } catch (error) {
      if (this.#generation !== generation) throw error;
      return this.#fallBack(this.#choice.name, error, work);
    }
  }

  /** An engine that meets a limit has left its cells as they were. If no other does better, its error stands. */
  #fallBack<T>(full: EngineName, error: unknown, work: (engine: Engine) => T): T {
    if (this.#forced || !(error instanceof LimitError)) throw error;
    for (const choice of fallbacks(full, this.#job(0n))) {
      try {
        return work(this.#change(choice));
      } catch (further) {
        if (!(further instanceof LimitError)) throw further;
      }
    }
    throw error;
  }

  #review(seconds: number, done: bigint, remaining: bigint, requested: bigint): void {
    const { name } = this.#choice;
    if (name === "reference" || name === "gpu") return;
    // A log comes here every generation, and a small board steps in less time than a job takes to describe.
    const job = name !== "dense" && this.#job(remaining);
    const choice =
      job && !obstacle("hashlife", job)
        ? this.#race.judge(name, seconds, done, job)
        : this.#lookAgain(seconds, requested);
    try {
      if (choice && choice.name !== name) this.#change(choice);
    } catch (error) {
      // The other engine has no room for these cells, and this one still holds them.
      if (!lacksRoom(error)) throw error;
    }
  }

  /** A pattern may have grown to fill its board, or left most of it empty or at rest. */
  #lookAgain(seconds: number, requested: bigint): Choice | undefined {
    this.#unreviewed += seconds;
    const sample = this.#sample;
    const isDue = sample
      ? this.#generation >= sample.due
      : this.#unreviewed > REVIEW_SECONDS && this.#unreviewed > this.#secondsToLeave();
    if (!isDue) return undefined;
    const [begun, job] = [performance.now(), this.#job(requested)];
    let choice: Choice | undefined;
    this.#sample = undefined;
    if (!sample) {
      this.#unreviewed = 0;
      const box = boxToSample(job);
      if (box)
        this.#sample = new ActivitySample(this.cells, this.#generation, box, tilingFor(job.automaton, job.topology));
      else choice = chooseEngine(job);
    } else if (this.#generation === sample.due) choice = chooseByActivity(job, sample.box, sample.awake(this.cells));
    this.#unreviewed -= (STEPPING_PER_REVIEW * (performance.now() - begun)) / 1000;
    return choice;
  }

  #secondsToLeave(): number {
    return this.#choice.name === "dense" ? (this.#secondsOnBoard ??= secondsOnBoard(this.#setup)) : 0;
  }

  #job(generations: bigint): Job {
    const { cells } = this;
    const { automaton, topology } = this.#setup;
    let population: bigint | undefined;
    return {
      automaton,
      topology,
      generations,
      simdObstacle: simdObstacle(),
      costs: this.#state.kind === "parked" ? cells.snapshot().costs : undefined,
      get population() {
        return (population ??= cells.population());
      },
      get bounds() {
        return cells.bounds();
      },
    };
  }
}
