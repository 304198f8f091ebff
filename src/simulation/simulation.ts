import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { bigMin, bitLength } from "../base/numbers.js";
import { checkOptions } from "../base/options.js";
import { checkInteger, toBigInt } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import { ENGINES, type EngineName } from "../engines/engine.js";
import { EngineSelector, type Stepping } from "../engines/selector.js";
import type { Workers } from "../engines/threads.js";
import { Pattern, type PositionLike, toPosition, toView, type ViewLike } from "../pattern/pattern.js";
import type { World } from "../pattern/world.js";
import { backgroundAt } from "../rule/automaton.js";
import { automatonIn } from "../rule/lower.js";
import { type Rule } from "../rule/rule.js";
import { Board } from "../space/board.js";
import { type Box, boxOf } from "../space/box.js";
import type { Shape } from "../space/shape.js";
import { shapeOf, type Topology } from "../space/topology.js";
import { pause, SLICE_MILLISECONDS } from "../work/resumable.js";
import { CycleWatch } from "./cycle.js";
import {
  checkGeneration,
  makeRule,
  makeWorld,
  type RuleOptions,
  type Start,
  toSource,
  type WorldOptions,
} from "./make-world.js";
import { carriedOver, cellsUnder, checkCells, checkLiesOn, checkState } from "./placement.js";
import { boardOf, Stamp, type StampOptions, viewOf } from "./stamp.js";

/** How a world is computed. None of it changes a result. */
export interface EngineOptions {
  /** By default polylife chooses, and changes engine when that pays. */
  readonly engine?: EngineName;
  /** By default as many as pay. */
  readonly threads?: number;
  /** A ceiling in bytes on an engine's memory. */
  readonly memory?: number;
  /** @internal How to start threads. Each platform's entry point supplies it. */
  readonly workers?: Workers;
}

/** A world, and how to compute it. */
export interface SimulationOptions extends WorldOptions, EngineOptions {}

/** Why an advance ended. */
export type Stop = "limit" | "extinct" | "cycle" | "interrupted";

/** What an advance did. */
export interface Outcome {
  /** How many generations it advanced by. */
  readonly advanced: bigint;
  /** Why it ended. */
  readonly stopped: Stop;
  /** After a cycle: how many generations it takes. */
  readonly period?: bigint;
  /** After a cycle: its first generation. */
  readonly cycleStart?: bigint;
}

/** Options of `Simulation.advance`. */
export interface AdvanceOptions {
  /** Asked every few milliseconds; true ends the advance at a whole generation. */
  readonly shouldStop?: () => boolean;
  /**
   * Ends at the first generation that equals an earlier one, and advances no further from there. The past carries
   * over from call to call, until the cells or the rule are changed or a call advances without this option.
   */
  readonly stopOnCycle?: boolean;
}

/** Options of `Simulation.run`. */
export interface RunOptions extends Pick<AdvanceOptions, "stopOnCycle"> {
  /** Ends the run at a whole generation. The promise still resolves. */
  readonly signal?: AbortSignal;
  /** Called some 30 times a second with the generations advanced so far. */
  readonly onProgress?: (advanced: bigint) => void;
}

/** @internal A death is a cell that becomes 0, so the population is the one before, plus births, minus deaths. */
export interface CountedStep {
  readonly outcome: Outcome;
  readonly population: bigint;
  readonly births: bigint;
  readonly deaths: bigint;
}

const never = (): boolean => false;

export function checkGenerations(generations: number | bigint): bigint {
  const count = toBigInt(generations, "the number of generations");
  if (count >= 0n && (count >> 64n === 0n || bitLength(count - 1n) <= LIMITS.countBits)) return count;
  throw new InputError(`the number of generations must be from 0 to 2^${LIMITS.countBits}`);
}

/** A world that advances: any rule, in any number of dimensions, on a board or in open space. */
export class Simulation {
  /** The space that the cells live in. */
  readonly topology: Topology;
  readonly #options: EngineOptions;
  readonly #comments: readonly string[];
  #rule: Rule;
  #selector: EngineSelector;
  #watch: CycleWatch | undefined;

  /** Begins the world that `options` describe. */
  constructor(options?: SimulationOptions);
  /** @internal A platform's subclass says how to start threads. */
  constructor(options: SimulationOptions | undefined, platformWorkers: Workers | undefined);
  constructor(options: SimulationOptions = {}, platformWorkers?: Workers) {
    checkOptions("Simulation", options);
    const { engine, threads, memory, workers = platformWorkers } = options;
    this.#options = {
      engine: engine === undefined ? undefined : oneOf(engine, ENGINES, "the engine"),
      threads: threads === undefined ? undefined : checkInteger(threads, "the number of threads", 1, LIMITS.threads),
      memory: memory === undefined ? undefined : checkInteger(memory, "the memory ceiling in bytes", 1),
      workers,
    };
    const world = makeWorld(options);
    this.topology = world.topology;
    this.#comments = world.comments ?? [];
    this.#rule = world.rule;
    this.#selector = this.#makeSelector(world.rule, world.pattern, world.generation);
  }

  /** The rule, as data. `formatRule` spells it. */
  get rule(): Rule {
    return this.#rule;
  }

  /** How many axes there are. */
  get dimensions(): number {
    return this.topology.axes.length;
  }

  /** The board's shape, or null unless every axis is bounded. */
  get shape(): Shape | null {
    return shapeOf(this.topology);
  }

  /** The number of the current generation. */
  get generation(): bigint {
    return this.#selector.generation;
  }

  /** How many cells are not 0. */
  get population(): bigint {
    return this.#selector.cells.population();
  }

  /**
   * The state of all the space around the pattern. It is 1 only in open space under birth on 0, and the cells, the
   * population and the bounds are then those that differ from it.
   */
  get background(): 0 | 1 {
    return backgroundAt(automatonIn(this.#rule, this.topology), this.generation);
  }

  /** The smallest box around the cells that are not 0, or null if there are none. */
  get bounds(): Box | null {
    return this.#selector.cells.bounds();
  }

  /** The engine in use, why it was chosen, and how many threads it steps with. */
  get engine(): { readonly name: EngineName; readonly reason: string; readonly threads: number } {
    return { ...this.#selector.choice, threads: this.#selector.cells.threads };
  }

  /** @internal Whether nothing lives and nothing can be born. */
  get endedForGood(): boolean {
    return this.#selector.extinct;
  }

  /** Advances by some generations, or until nothing lives and nothing can be born. */
  advance(generations: number | bigint = 1, options: AdvanceOptions = {}): Outcome {
    checkOptions("advance", options);
    return this.#advance(checkGenerations(generations), options);
  }

  /** @internal Advances by one generation, and counts what changed. A known `population` saves counting it again. */
  advanceCounting(options: AdvanceOptions = {}, population = this.population): CountedStep {
    let births = 0n;
    const outcome = this.#advance(1n, options, (count) => (births = count));
    const after = outcome.advanced === 0n ? population : this.population;
    return { outcome, population: after, births, deaths: population + births - after };
  }

  /** As `advance`, but in short slices between which the event loop runs. */
  async run(generations: number | bigint, options: RunOptions = {}): Promise<Outcome> {
    checkOptions("run", options);
    return advanceInSlices(checkGenerations(generations), (left, how) => this.advance(left, how), options);
  }

  /** The state of the cell at [..., z, y, x]. */
  get(position: PositionLike): number {
    const shape = this.topology.axes.map(() => 1);
    return this.#selector.cells.read({ origin: this.#onBoard(position, shape), shape }).data[0];
  }

  /** Sets the cell at [..., z, y, x]. */
  set(position: PositionLike, state: number | boolean): void {
    const cell = Board.from({ shape: this.topology.axes.map(() => 1), data: [state] });
    const origin = this.#onBoard(position, cell.shape);
    checkState(cell.data[0], this.#rule.states);
    this.#watch?.reset();
    this.#selector.write(origin, cell);
  }

  /** A copy of some cells: by default the whole board, or in open space the box around the pattern. */
  read(view?: ViewLike): Board {
    const { cells } = this.#selector;
    const { shape, dimensions } = this;
    const window = view ?? (shape ? { shape } : cells.bounds());
    return window ? cells.read(toView(window, dimensions)) : Pattern.empty(dimensions).toBoard();
  }

  /**
   * Puts cells down, moved by `origin`. They replace their box, dead cells included: all of an array, the box that a file
   * declares, or else their bounds.
   */
  write(origin: PositionLike, cells: Start, options: StampOptions = {}): void {
    const stamp = new Stamp(this, origin, cells, options);
    const selector = this.#selector;
    this.#watch?.reset();
    if (stamp.isVast) return selector.load(stamp.onto(selector.cells.snapshot()), this.generation);
    for (const piece of stamp.pieces) {
      selector.write(piece.box.origin, boardOf(piece, stamp.transparent ? this.read(viewOf(piece)) : undefined));
    }
  }

  /** Replaces all cells, at the positions they have in `start`, and the generation. The rule and the space stay. */
  load(start: Start, generation?: number | bigint): void {
    const source = toSource(start, true);
    const number = checkGeneration(generation ?? source.generation ?? 0n);
    const pattern = cellsUnder(source, this.#rule);
    checkCells(pattern, this.topology, this.#rule.states);
    this.#watch?.reset();
    this.#selector.load(pattern, number);
  }

  /** Changes the rule, or some of its parts. Dying cells too old for the new rule become dead. */
  setRule(rule: string | Rule | RuleOptions): void {
    const options: RuleOptions =
      typeof rule !== "object" || rule === null || "kind" in rule ? { rule: rule ?? "" } : rule;
    checkOptions("setRule", options);
    const next = makeRule(options, this.#rule, this.dimensions);
    const selector = this.#makeSelector(
      next,
      carriedOver(this.#selector.cells.snapshot(), this.#rule, next),
      this.generation,
    );
    this.dispose();
    [this.#selector, this.#rule] = [selector, next];
  }

  /** The world as it is now. It never changes; save it with `writePattern`, or start another simulation from it. */
  snapshot(): World {
    const { topology, rule, generation } = this;
    return { pattern: this.#selector.cells.snapshot(), rule, topology, generation, comments: this.#comments };
  }

  /** Frees memory and threads now instead of at some later collection. The simulation cannot be used afterwards. */
  dispose(): void {
    this.#selector.dispose();
    this.#watch?.dispose();
    this.#watch = undefined;
  }

  #advance(
    wanted: bigint,
    { shouldStop = never, stopOnCycle }: AdvanceOptions,
    onBirths?: Stepping["onBirths"],
  ): Outcome {
    // An error thrown through an engine would lose its count of generations, so it stops the work and is thrown after.
    const errors: unknown[] = [];
    const stopOnError = (): boolean => {
      try {
        return errors.length > 0 || shouldStop();
      } catch (error) {
        errors.push(error);
        return true;
      }
    };
    const stepping = { shouldStop: stopOnError, onBirths };
    const outcome = stopOnCycle ? this.#advanceToCycle(wanted, stepping) : this.#advanceBy(wanted, stepping);
    if (errors.length > 0) throw errors[0];
    return outcome;
  }

  #advanceBy(wanted: bigint, stepping: Stepping): Outcome {
    if (wanted > 0n) this.#watch?.reset();
    const advanced = this.#selector.advance(wanted, stepping);
    return { advanced, stopped: this.#selector.extinct ? "extinct" : advanced < wanted ? "interrupted" : "limit" };
  }

  #advanceToCycle(wanted: bigint, stepping: Stepping): Outcome {
    const watch = (this.#watch ??= new CycleWatch((cells) => this.#makeSelector(this.#rule, cells, 0n)));
    const before = this.generation;
    watch.advance(this.#selector, watch.generation + Number(bigMin(wanted, 1n << 52n)), stepping);
    const advanced = this.generation - before;
    if (watch.found) {
      const cycleStart = this.generation - BigInt(watch.generation - watch.found.start);
      return { advanced, stopped: "cycle", period: BigInt(watch.found.period), cycleStart };
    }
    const unfinished = advanced < wanted || watch.undecided;
    return { advanced, stopped: this.#selector.extinct ? "extinct" : unfinished ? "interrupted" : "limit" };
  }

  #makeSelector(rule: Rule, pattern: Pattern, generation: bigint): EngineSelector {
    const { engine, ...resources } = this.#options;
    return new EngineSelector(
      { automaton: automatonIn(rule, this.topology), topology: this.topology, ...resources },
      pattern,
      engine,
      generation,
    );
  }

  #onBoard(position: PositionLike, shape: Shape): readonly bigint[] {
    const origin = toPosition(position, this.dimensions);
    checkLiesOn(this.topology, boxOf(shape, origin));
    return origin;
  }
}

/**
 * Advances in short slices, between which the event loop runs. `advance` is given the generations that are left,
 * and is called again for as long as it is interrupted.
 */
export async function advanceInSlices(
  generations: bigint,
  advance: (left: bigint, options: AdvanceOptions) => Outcome | Promise<Outcome>,
  { signal, onProgress, stopOnCycle }: RunOptions,
): Promise<Outcome> {
  let advanced = 0n;
  while (!signal?.aborted) {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    const slice = await advance(generations - advanced, {
      shouldStop: () => performance.now() > deadline,
      stopOnCycle,
    });
    advanced += slice.advanced;
    onProgress?.(advanced);
    if (slice.stopped !== "interrupted") return { ...slice, advanced };
    await pause();
  }
  return { advanced, stopped: "interrupted" };
}
