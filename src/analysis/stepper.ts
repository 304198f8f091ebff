import { modulo, product } from "../base/numbers.js";
import type { EngineName, EngineSetup } from "../engines/engine.js";
import { type Cells, EngineSelector } from "../engines/selector.js";
import { Pattern } from "../pattern/pattern.js";
import type { Automaton } from "../rule/automaton.js";
import type { Resumable } from "../work/resumable.js";
import { Cluster } from "./cluster.js";

const LEG_MILLISECONDS = 10;
/** A box is read whole if it has at most so many places for each cell. */
const SPARSEST = 128;
const UNBROKEN = { shouldStop: (): boolean => false };

/** Runs one pattern after another under a rule, in one engine that is kept. */
export class Stepper {
  readonly automaton: Automaton;
  readonly dimensions: number;
  /** The axes along which a pattern can travel for good. */
  readonly openAxes: readonly number[];
  readonly #selector: EngineSelector;

  constructor(setup: EngineSetup, engine?: EngineName) {
    const { axes } = setup.topology;
    this.automaton = setup.automaton;
    this.dimensions = axes.length;
    this.openAxes = axes.flatMap(({ edges }, axis) => (edges === "open" ? [axis] : []));
    this.#selector = new EngineSelector(setup, Pattern.empty(axes.length), engine);
  }

  /** The cells as they are now. */
  get cells(): Cells {
    return this.#selector.cells;
  }

  /** The same, listed. */
  cluster(): Cluster {
    return Cluster.of(this.cells.snapshot());
  }

  /** A pattern can come back only after a multiple of this many generations. */
  get phases(): number {
    return this.#selector.phases;
  }

  /** Of the generation, only its phase matters. Orbits and parts all start in phase 0. */
  load(pattern: Pattern, generation = 0): void {
    this.#selector.load(pattern, BigInt(modulo(generation, this.phases)));
  }

  /** Advances by a few generations, without a pause. */
  step(generations = 1n): void {
    this.#selector.step(generations, UNBROKEN);
  }

  /** Advances by one generation and lists it. Given the cells as they were, it need not search for their box. */
  next({ low, shape, population }: Cluster): Cluster {
    this.step();
    const { radius } = this.automaton;
    const sides = shape.map((side) => side + 2 * radius);
    const isCompact = population > 0 && product(sides) <= SPARSEST * population;
    if (!isCompact || this.openAxes.length < this.dimensions) return this.cluster();
    const corner = low.map((start) => start - radius);
    return Cluster.ofBoard(this.cells.read({ origin: corner.map(BigInt), shape: sides }), corner);
  }

  /** Advances until so many generations have passed or nothing lives, and returns how many did. */
  *advance(generations: number): Resumable<number> {
    let done = 0;
    while (done < generations && !this.#selector.extinct) {
      const deadline = performance.now() + LEG_MILLISECONDS;
      const shouldStop = (): boolean => performance.now() > deadline;
      done += Number(this.#selector.advance(BigInt(generations - done), { shouldStop }));
      yield;
    }
    return done;
  }

  /** What a pattern of the generation `from` is some generations later. */
  *later(pattern: Pattern, generations: number, from = 0): Resumable<Pattern> {
    if (generations === 0) return pattern;
    this.load(pattern, from);
    yield* this.advance(generations);
    return this.cells.snapshot();
  }

  dispose(): void {
    this.#selector.dispose();
  }
}
