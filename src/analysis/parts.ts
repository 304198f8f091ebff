import { modulo } from "../base/numbers.js";
import type { Box } from "../space/box.js";
import { periodOf } from "../space/grid.js";
import type { Resumable } from "../work/resumable.js";
import { type Cluster, type Point, plus, type Span, spanOf } from "./cluster.js";
import { type Allowance, findOrbit, listPhases, type Orbit } from "./orbit.js";
import type { Stepper } from "./stepper.js";

/** An orbit with the room that it takes. */
export interface Track extends Orbit {
  /** Those of `start`. */
  readonly cells: Cluster;
  /** Cells a generation. Equal fractions are equal numbers, because division rounds correctly. */
  readonly velocity: Point;
  /** At every time t, future or past, the cells lie in this box moved by t times the velocity. */
  readonly hull: Span;
}

/** Some of a world's cells, which would repeat if they were alone. As a Span it is its track's hull, in place. */
export interface Part extends Span {
  readonly cells: Cluster;
  readonly track: Track;
  /** How far the cells lie from the track's start. */
  readonly offset: Point;
}

/** The phases of a track are listed, and its objects counted, only if they have at most so many cells in all. */
export const MOST_LISTED = 2 ** 17;
const REMEMBERED = 10_000;
/** Larger clusters seldom come twice. */
const MOST_REMEMBERED_CELLS = 200;

/** Where the cells of a generation lie in the box that moves with them. */
function woundBack({ low, high }: Span, velocity: Point, time: number): Span {
  return { low: plus(low, velocity, -time), high: plus(high, velocity, -time) };
}

/** The box of each generation of an orbit. */
function* boxesOf({ start, period }: Orbit, stepper: Stepper): Resumable<Span[]> {
  const boxes: Span[] = [];
  for (stepper.load(start); boxes.length < period; stepper.step()) {
    const { origin, shape } = stepper.cells.bounds() as Box;
    boxes.push({ low: origin.map(Number), high: origin.map((low, axis) => Number(low + shape[axis] - 1n)) });
    yield;
  }
  return boxes;
}

function trackOf(orbit: Orbit, cells: Cluster, boxes: readonly Span[]): Track {
  const velocity = orbit.displacement.map((step) => step / orbit.period);
  return { ...orbit, cells, velocity, hull: spanOf(boxes.map((box, time) => woundBack(box, velocity, time))) };
}

export function abreast(a: Track, b: Track): boolean {
  return a.velocity.every((speed, axis) => speed === b.velocity[axis]);
}

function placed(track: Track, offset: Point): Part {
  const { cells, hull } = track;
  return { cells: cells.moved(offset), track, offset, low: plus(hull.low, offset), high: plus(hull.high, offset) };
}

/** Finds out what clusters of cells do when alone, and remembers those that repeat. */
export class Tracker {
  readonly stepper: Stepper;
  /** By hash. Emptied when it is full: keeping it in order of use would cost more than finding the common ones again. */
  readonly #known = new Map<number, Track[]>();
  readonly #phases = new WeakMap<Track, readonly Cluster[]>();

  constructor(stepper: Stepper) {
    this.stepper = stepper;
  }

  /** The part that some cells make, if they come back within the allowed period, whose generations may be `listed`. */
  *partOf(cells: Cluster, allowance: Allowance, listed?: readonly Cluster[]): Resumable<Part | undefined> {
    const { stepper } = this;
    const period = periodOf(stepper.automaton.grid);
    const offset = cells.low.map((value, axis) =>
      stepper.openAxes.includes(axis) ? value - modulo(value, period) : 0,
    );
    const { hash } = cells;
    const start = cells.moved(offset, -1);
    let track = this.#known.get(hash)?.find((known) => known.cells.equals(start));
    if (!track) {
      const orbit = yield* findOrbit(start.toPattern(), stepper, allowance);
      if (!orbit) return undefined;
      const isSmall = cells.population * orbit.period <= MOST_LISTED;
      const given = listed?.slice(0, orbit.period).map((phase) => phase.moved(offset, -1));
      const phases = given ?? (isSmall ? yield* listPhases(orbit, stepper) : undefined);
      track = trackOf(orbit, start, phases ?? (yield* boxesOf(orbit, stepper)));
      if (phases) this.#phases.set(track, phases);
      if (this.#known.size === REMEMBERED) this.#known.clear();
      if (cells.population <= MOST_REMEMBERED_CELLS) this.#known.set(hash, [...(this.#known.get(hash) ?? []), track]);
    }
    // What is remembered must not change an answer, or a census would depend on how soups are shared out.
    return track.period > allowance.period ? undefined : placed(track, offset);
  }

  /**
   * A part that is taken on trust to have these phases, as one that could not live alone must be. Given just the first
   * of a longer period, it may be looked at only when a period is over.
   */
  assume(phases: readonly Cluster[], displacement: Point, period = phases.length): Part {
    const [cells] = phases;
    const track = trackOf({ start: cells.toPattern(), period, displacement }, cells, phases);
    this.#phases.set(track, phases);
    return placed(
      track,
      displacement.map(() => 0),
    );
  }

  /** The cells of each generation of a track's first period. */
  *phasesOf(track: Track): Resumable<readonly Cluster[]> {
    const phases = this.#phases.get(track) ?? (yield* listPhases(track, this.stepper));
    this.#phases.set(track, phases);
    return phases;
  }

  /** A part's cells so many generations from now, or ago. */
  *cellsAt({ track, offset }: Part, time: number): Resumable<Cluster> {
    const phase = (yield* this.phasesOf(track))[modulo(time, track.period)];
    return phase.moved(plus(offset, track.displacement, Math.floor(time / track.period)));
  }
}
