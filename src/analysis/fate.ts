// Runs a world that has an open axis in ever longer leaps, and after each tries to prove that it has settled, or
// that it grows in the same way for good.
import { bigMax } from "../base/numbers.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Resumable } from "../work/resumable.js";
import { Cluster } from "./cluster.js";
import { findGrowth, growthPeriod } from "./emitters.js";
import type { Growth } from "./growth.js";
import { type Checkpoint, findOnset, type Onset, orbitEnding, partsEnding } from "./lifespan.js";
import { envelopeOf, findOrbit, type Orbit } from "./orbit.js";
import type { Part, Tracker } from "./parts.js";
import { settle } from "./settle.js";
import type { Stepper } from "./stepper.js";

/** Where a search gives up. */
export interface Bounds {
  readonly generations: number;
  readonly population: bigint;
}

/** The whole future of the last cells that were looked at. */
export type Proof =
  | { readonly kind: "orbit"; readonly orbit: Orbit }
  | { readonly kind: "parts"; readonly parts: readonly Part[] }
  | ({ readonly kind: "growth" } & Growth);

export type Finding = Proof | { readonly kind: "extinct" } | { readonly kind: "limit" | "too large" };

/** Within this distance of 0, velocities and times as floating-point numbers place a ship to well within a cell. */
const FARTHEST = 2n ** 44n;
const MOST_CELLS_TO_PART = 2n ** 18n;
const MOST_COMPARISONS = 2n ** 26n;
/** The cells that are listed for an envelope, the generations between two looks, and how much older a world is at the next. */
const ENVELOPE = { work: 2 ** 17, stride: 3, patience: 3 };
const LEAST_PERIOD = 64;
const LEAST_LEAP = 4;
/** An attempt costs far more than the first leaps do, so a start of more cells has none between 0 and this generation. */
const YOUTH = { cells: 256, generations: 128 };
/** The populations that may be added up in search of a period of growth. Counting is far cheaper than listing. */
const MOST_COUNTED = 2 ** 28;
/** A population is growing if it has risen at least as this power of the time, over each of so many leaps. */
const GROWING = { power: 0.5, leaps: 5, from: 1000 };
/**
 * Growth that is uneven, or small beside its machine, still sets records. They count once methuselahs are over, if the
 * peak of the last few leaps is so many times every earlier one.
 */
const RECORD = { ratio: 1.02, leaps: 3, from: 50_000 };
const LOOKS_IN_A_LEAP = 8;

/** Periods are sought a generation at a time, so the longest must grow far more slowly than HashLife's leaps. */
function longestPeriod(generation: number): number {
  return Math.max(LEAST_PERIOD, Math.floor(Math.min(generation / 2, 512 * Math.sqrt(Math.sqrt(generation)))));
}

/** The cells that one attempt at a proof may step: at first some hundredths of a second's worth. */
function workAt(generation: number): number {
  return 2 ** 19 + 256 * longestPeriod(generation);
}

/** Finding clusters cannot pause, and compares each cell with those that lie near it along the longest axis. */
function canBeParted({ population, bounds }: Pattern, { automaton, openAxes }: Stepper): boolean {
  const length = openAxes.map((axis) => bounds?.shape[axis] ?? 1n).reduce(bigMax);
  const comparisons = (population * population * BigInt(2 * automaton.radius + 1)) / length;
  return population <= MOST_CELLS_TO_PART && comparisons <= MOST_COMPARISONS;
}

/** Generations count from the last one of phase 0 up to the start. */
export class FateSearch {
  /** The last generation that was looked at, with its cells. */
  latest: Checkpoint;
  readonly #history: Checkpoint[] = [];
  /** For each leap, the greatest population that was seen in it. */
  readonly #peaks: number[] = [];
  readonly #world: Stepper;
  readonly #tracker: Tracker;
  #nextEnvelope = 0;

  /** `world` runs the pattern, which lies near 0, and the tracker runs the experiments on it. */
  constructor(start: Pattern, world: Stepper, tracker: Tracker, phase = 0) {
    this.latest = { generation: phase, cells: start };
    this.#world = world;
    this.#tracker = tracker;
    world.load(start, phase);
  }

  *run(bounds: Bounds): Resumable<Finding> {
    for (;;) {
      const { generation, cells } = this.latest;
      const box = cells.bounds;
      if (!box) return { kind: "extinct" };
      const far = box.origin.some((start, axis) => -start > FARTHEST || start + box.shape[axis] > FARTHEST);
      this.#history.push(this.latest);
      if (far || cells.population > bounds.population) return { kind: "too large" };
      const { phases } = this.#world;
      const isYoung =
        generation > phases && generation < YOUTH.generations && bounds.generations > 2 * YOUTH.generations;
      const waits = isYoung && cells.population > YOUTH.cells;
      const finding = generation % phases === 0 && !waits && (yield* this.#attempt(generation >= bounds.generations));
      if (finding) return finding;
      if (generation >= bounds.generations) return { kind: "limit" };
      const goal = generation + Math.max(LEAST_LEAP, Math.floor(generation / 2));
      const advanced = yield* this.#leap(Math.min(goal - (goal % phases), bounds.generations) - generation);
      this.latest = { generation: generation + advanced, cells: this.#world.cells.snapshot() };
    }
  }

  /** When the behavior of a proof began. */
  *onsetOf(proof: Exclude<Proof, { kind: "growth" }>): Resumable<Onset> {
    const { stepper } = this.#tracker;
    const ending = proof.kind === "orbit" ? orbitEnding(proof.orbit, stepper) : partsEnding(proof.parts, stepper);
    return yield* findOnset(ending, this.#history, stepper);
  }

  /** Whether the population has been rising for so long that more generations are unlikely to settle it. */
  get growing(): boolean {
    const [first] = this.#history;
    if (!first) return false;
    const { generation, cells } = this.latest;
    // The last leap may have been cut short, so each is measured up to the end.
    const recent = this.#history.slice(0, -2).slice(-GROWING.leaps);
    const rises = (earlier: Checkpoint): boolean =>
      Number(cells.population) >= Number(earlier.cells.population) * (generation / earlier.generation) ** GROWING.power;
    const hasExploded = cells.population > BigInt(GROWING.from) * first.cells.population;
    if ((hasExploded || generation >= GROWING.from) && recent.length > 0 && recent.every(rises)) return true;
    const [before, lately] = [this.#peaks.slice(0, -RECORD.leaps), this.#peaks.slice(-RECORD.leaps)];
    const record = Math.max(Number(first.cells.population), ...before);
    return (hasExploded || generation >= RECORD.from) && Math.max(...lately) > RECORD.ratio * record;
  }

  /** Advances until so many generations have passed or nothing lives, and returns how many did. */
  *#leap(generations: number): Resumable<number> {
    let [done, peak] = [0, 0];
    for (let look = 1; look <= LOOKS_IN_A_LEAP; look++) {
      done += yield* this.#world.advance(Math.floor((generations * look) / LOOKS_IN_A_LEAP) - done);
      peak = Math.max(peak, Number(this.#world.cells.population()));
    }
    this.#peaks.push(peak);
    return done;
  }

  /** A pattern that keeps its size may be a large machine with a long period; others are seldom worth a wait. */
  get #steady(): boolean {
    const { generation, cells } = this.latest;
    const ratio = Number(cells.population) / Number(this.#history[0].cells.population);
    return generation > LEAST_PERIOD && ratio >= 2 / 3 && ratio <= 3 / 2;
  }

  *#attempt(isLast: boolean): Resumable<Proof | undefined> {
    const lag = yield* this.#growthPeriod();
    return lag ? yield* this.#asGrowth(lag) : ((yield* this.#asWhole()) ?? (yield* this.#inParts(isLast)));
  }

  *#asWhole(): Resumable<Proof | undefined> {
    const { generation, cells } = this.latest;
    const { stepper } = this.#tracker;
    const period = longestPeriod(generation);
    const work = workAt(generation) + (this.#steady ? 2 * period * Number(cells.population) : 0);
    const orbit = yield* findOrbit(cells, stepper, { period, work });
    return orbit && { kind: "orbit", orbit };
  }

  *#inParts(isLast: boolean): Resumable<Proof | undefined> {
    const { generation, cells } = this.latest;
    const { stepper } = this.#tracker;
    if (!canBeParted(cells, stepper)) return undefined;
    const listed = Cluster.of(cells);
    const period = Math.max(LEAST_PERIOD, longestPeriod(generation) >> 3);
    const effort = { period, work: workAt(generation), widenings: Math.ceil(Math.log10(generation + 10)) };
    let parts = yield* settle(listed, this.#tracker, { ...effort });
    if (!parts && this.#steady && (isLast || generation >= this.#nextEnvelope)) {
      // Machines that stand close together are told apart by the ground that each covers.
      const length = Math.min(period, (ENVELOPE.stride * ENVELOPE.work) / listed.population);
      const envelope = yield* envelopeOf(cells, length, ENVELOPE.stride, stepper);
      this.#nextEnvelope = ENVELOPE.patience * generation;
      parts = yield* settle(listed, this.#tracker, { ...effort, envelope });
    }
    return parts && { kind: "parts", parts };
  }

  *#growthPeriod(): Resumable<number | undefined> {
    const { generation, cells } = this.latest;
    const { stepper } = this.#tracker;
    const earlier = this.#history.slice(-3, -1);
    const hasRisen = earlier.length > 0 && earlier.every((each) => each.cells.population < cells.population);
    if (!hasRisen || !canBeParted(cells, stepper)) return undefined;
    return yield* growthPeriod(cells, stepper, { period: longestPeriod(generation), work: MOST_COUNTED });
  }

  *#asGrowth(lag: number): Resumable<Proof | undefined> {
    const { generation, cells } = this.latest;
    const period = longestPeriod(generation);
    const effort = { period: Math.max(2 * LEAST_PERIOD, period >> 3), work: 2 ** 22 + 2 ** 12 * period, widenings: 3 };
    const growth = yield* findGrowth(Cluster.of(cells), lag, this.#tracker, effort);
    return growth && { kind: "growth", ...growth };
  }
}
