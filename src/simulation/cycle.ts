// Finds the first generation that equals an earlier one.
//
//     generation   0 ........ c ....... e ....... g       The engine hashes every generation. When g has the hash of
//     checkpoints  *     *    *                           e, a second engine replays e from the checkpoint before it,
//                             └─replay─▶ = ? ◀────┘       and the cells are compared. A hash alone decides nothing.
import type { EngineSelector, Stepping } from "../engines/selector.js";
import { sameCells } from "../pattern/compare.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Resumable } from "../work/resumable.js";

/** Generations count from where the watch began. */
export interface Cycle {
  readonly start: number;
  readonly period: number;
}

interface Checkpoint {
  readonly generation: number;
  readonly cells: () => Pattern;
}

/** A cycle up to this long is found at its first repeat, and a longer one fewer than this many generations later. */
export const CYCLE_WINDOW = 2 ** 20;
/** Checkpoints lie this far apart, or an eighth of the run so far, which bounds the replay of a short cycle. */
const LEAST_SPACING = 192;

/** Steps a world one generation at a time, and watches for a repeat. */
export class CycleWatch {
  /** The cycle, once it is confirmed. */
  found: Cycle | undefined;
  /** How far the engine has been advanced since the last `reset`. */
  generation = 0;
  readonly #makeSelector: (cells: Pattern) => EngineSelector;
  readonly #fingerprints: Fingerprints;
  /** The first, and the last two. */
  #checkpoints: Checkpoint[] = [];
  #nextCheckpoint = 0;
  /** The world's own generation when the watch began. A replay needs it to be in the same phase. */
  #origin = 0n;
  /** Earlier generations with the present one's fingerprint. */
  #suspects: number[] = [];
  #confirmation: Resumable<Cycle | undefined> | undefined;
  #shouldStop = (): boolean => false;
  #replayer: EngineSelector | undefined;

  /** `makeSelector` builds the second engine, which is kept from one watch to the next. */
  constructor(makeSelector: (cells: Pattern) => EngineSelector, window = CYCLE_WINDOW) {
    this.#makeSelector = makeSelector;
    this.#fingerprints = new Fingerprints(window);
  }

  /** Whether it is still open if the present generation is a repeat. */
  get undecided(): boolean {
    return this.#suspects.length > 0;
  }

  /** Forgets the past. Call it whenever the cells change other than by `advance`. */
  reset(): void {
    if (this.#checkpoints.length === 0) return;
    this.#fingerprints.clear();
    this.#checkpoints = [];
    this.#suspects = [];
    this.found = this.#confirmation = undefined;
    this.generation = this.#nextCheckpoint = 0;
  }

  /** Advances until a repeat, an extinction, a stop, or generation `goal` of this watch. */
  advance(world: EngineSelector, goal: number, stepping: Stepping): void {
    const shouldStop = (this.#shouldStop = stepping.shouldStop);
    if (this.#checkpoints.length === 0) {
      this.#origin = world.generation;
      this.#record(world);
    }
    while (!this.found) {
      if (this.undecided) {
        if (!this.#confirm(world)) return;
      } else {
        if (this.generation >= goal || world.stepInPlace(1n, stepping) === 0n) return;
        this.generation++;
        this.#record(world);
        if (shouldStop()) return;
      }
    }
  }

  dispose(): void {
    this.#replayer?.dispose();
  }

  #record(world: EngineSelector): void {
    const { generation } = this;
    this.#fingerprints.add(world.fingerprint(), this.#suspects);
    if (generation < this.#nextCheckpoint) return;
    if (this.#checkpoints.length === 3) this.#checkpoints.splice(1, 1);
    this.#checkpoints.push({ generation, cells: world.lazySnapshot() });
    this.#nextCheckpoint = generation + Math.max(LEAST_SPACING, Math.floor(generation / 8));
  }

  /** Works on the suspects, and says whether that is finished. */
  #confirm(world: EngineSelector): boolean {
    const confirmation = this.#confirmation ?? this.#compare(world.cells.snapshot(), world.phases);
    // A generator that throws is spent, so it is kept only once it has paused.
    this.#confirmation = undefined;
    const { done, value } = confirmation.next();
    if (done) [this.found, this.#suspects] = [value, []];
    else this.#confirmation = confirmation;
    return done === true;
  }

  *#compare(present: Pattern, phases: number): Resumable<Cycle | undefined> {
    for (const suspect of this.#suspects) {
      const period = this.generation - suspect;
      if (period % phases !== 0 || !sameCells(yield* this.#cellsAt(suspect), present)) continue;
      const { window } = this.#fingerprints;
      // Had the generation before the suspect been in the cycle and remembered, it would have matched already.
      const exact = period <= window || suspect === 0;
      return { start: exact ? suspect : yield* this.#bisect(Math.max(suspect - window, 0), suspect, period), period };
    }
    return undefined;
  }

  /** The first generation of a cycle, which is known to lie from `low` to `high`. */
  *#bisect(low: number, high: number, period: number): Resumable<number> {
    let pair = [yield* this.#cellsAt(low), yield* this.#cellsAt(low + period)];
    if (sameCells(pair[0], pair[1])) return low;
    while (high - low > 1) {
      const half = Math.floor((high - low) / 2);
      const later = [yield* this.#replay(pair[0], low, half), yield* this.#replay(pair[1], low + period, half)];
      if (sameCells(later[0], later[1])) high = low + half;
      else [low, pair] = [low + half, later];
    }
    return high;
  }

  #cellsAt(generation: number): Resumable<Pattern> {
    const checkpoint = this.#checkpoints.findLast((kept) => kept.generation <= generation) ?? this.#checkpoints[0];
    return this.#replay(checkpoint.cells(), checkpoint.generation, generation - checkpoint.generation);
  }

  *#replay(cells: Pattern, from: number, generations: number): Resumable<Pattern> {
    if (generations === 0) return cells;
    const selector = (this.#replayer ??= this.#makeSelector(cells));
    selector.load(cells, this.#origin + BigInt(from));
    for (let left = BigInt(generations); ; yield) {
      left -= selector.advance(left, { shouldStop: this.#shouldStop });
      if (left === 0n || selector.extinct) return selector.cells.snapshot();
    }
  }
}

const FIRST_ROOM = 1024;
/** A table up to this size is cleared in place, which is quicker than growing another. */
const KEPT_ROOM = 16_384;

/** The fingerprints of consecutive generations, in a chained hash table of 16 bytes an entry. */
class Stretch {
  first = 0;
  length = 0;
  #prints = new Float64Array(FIRST_ROOM);
  /** Links count entries from 1, and 0 ends a chain. */
  #heads = new Int32Array(FIRST_ROOM);
  #links = new Int32Array(FIRST_ROOM);

  restart(first: number): void {
    this.first = first;
    this.length = 0;
    if (this.#heads.length > KEPT_ROOM) this.#resize(FIRST_ROOM);
    else this.#heads.fill(0);
  }

  add(print: number): void {
    if (this.length === this.#prints.length) this.#resize(4 * this.length);
    this.#prints[this.length] = print;
    this.#link(this.length++);
  }

  find(print: number, found: number[]): void {
    for (let entry = this.#heads[print & (this.#heads.length - 1)]; entry > 0; entry = this.#links[entry - 1]) {
      if (this.#prints[entry - 1] === print) found.push(this.first + entry - 1);
    }
  }

  #link(index: number): void {
    const bucket = this.#prints[index] & (this.#heads.length - 1);
    this.#links[index] = this.#heads[bucket];
    this.#heads[bucket] = index + 1;
  }

  #resize(room: number): void {
    const prints = new Float64Array(room);
    prints.set(this.#prints.subarray(0, this.length));
    [this.#prints, this.#heads, this.#links] = [prints, new Int32Array(room), new Int32Array(room)];
    for (let index = 0; index < this.length; index++) this.#link(index);
  }
}

/**
 * The fingerprints of generations 0, 1, 2, ... It holds at least the last `window` of them, and of older ones
 * only those whose generation is a multiple of `window`.
 */
class Fingerprints {
  readonly window: number;
  #recent = new Stretch();
  #older = new Stretch();
  /** Entry i is generation i * window. */
  readonly #landmarks = new Stretch();

  constructor(window: number) {
    this.window = window;
  }

  /** From this generation on, none is forgotten. */
  get oldest(): number {
    return this.#older.first;
  }

  clear(): void {
    if (this.#older.length > 0) this.#older.restart(0);
    this.#recent.restart(0);
    this.#landmarks.restart(0);
  }

  /** Adds the next generation's fingerprint, and appends to `matches` the known generations that share it. */
  add(print: number, matches: number[]): void {
    this.#recent.find(print, matches);
    if (this.#older.length > 0) this.#findOld(print, matches);
    if (this.#recent.length === this.window) {
      [this.#older, this.#recent] = [this.#recent, this.#older];
      this.#recent.restart(this.#older.first + this.window);
    }
    if (this.#recent.length === 0) this.#landmarks.add(print);
    this.#recent.add(print);
  }

  #findOld(print: number, matches: number[]): void {
    this.#older.find(print, matches);
    const landmarks: number[] = [];
    this.#landmarks.find(print, landmarks);
    for (const index of landmarks) if (index * this.window < this.oldest) matches.push(index * this.window);
  }
}
