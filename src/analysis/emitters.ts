// Guesses how a world grows, for growth.ts to prove. A wrong guess costs only time.
//
// The population gives away the period. Clusters that do not repeat alone are pieces of machines, and where they turn
// up a period later tells how each machine moves. Its core is those pieces with as much around them as it needs to
// come back when run alone. A wick never falls into clusters, so it is cut across instead.

import { range, sum } from "../base/numbers.js";
import type { Pattern } from "../pattern/pattern.js";
import { keepsCells } from "../space/grid.js";
import type { Resumable } from "../work/resumable.js";
import { Cluster, type Point, plus, spanOf } from "./cluster.js";
import { within } from "./groups.js";
import { type Emitter, type Growth, isFuture } from "./growth.js";
import { type Allowance, listGenerations, workOfLeap } from "./orbit.js";
import type { Tracker } from "./parts.js";
import { clustersOf, contactDistance, type Effort, settle } from "./settle.js";
import type { Stepper } from "./stepper.js";

/** A cluster that does not repeat within so many generations is taken for a piece of a machine. */
const RESTLESS_AFTER = 32;
/** A machine that comes back turned or mirrored has the same population, so its period may be a multiple of that one's. */
const MULTIPLES = [1, 2, 3, 4];
/** How many cuts across a trail are tried in search of one between its objects. */
const CUTS = 24;

/** The longest period of a ship or an oscillator that is told apart from a machine's in the population. */
const LONGEST_BEAT = 128;

const isPrime = (value: number): boolean =>
  range(Math.floor(Math.sqrt(value)) + 1).every((by) => by < 2 || value % by !== 0);

/** The least shift under which a list equals itself, by way of its longest start that is also its end. */
function leastPeriod(values: Int32Array): number {
  const borders = new Int32Array(values.length);
  for (let at = 1, border = 0; at < values.length; at++) {
    while (border > 0 && values[at] !== values[border]) border = borders[border - 1];
    borders[at] = values[at] === values[border] ? ++border : 0;
  }
  return values.length - borders[values.length - 1];
}

/** The period of what some counts gain in `beat` generations, if it is longer, has come twice, and they rise. */
function steadyLag(counts: Int32Array, beat: number): number | undefined {
  const gains = counts.slice(beat);
  for (let time = 0; time < gains.length; time++) gains[time] -= counts[time];
  const lag = leastPeriod(gains);
  return lag >= beat && 2 * lag < gains.length && sum([...gains.subarray(0, lag)]) > 0 ? lag : undefined;
}

/**
 * The least period over which the population has always gained the same. Failing that, one over which its gain repeats
 * soon: a gun of period 416 for ships of period 5 shows so long before generation 2,080.
 */
export function* growthPeriod(start: Pattern, stepper: Stepper, allowance: Allowance): Resumable<number | undefined> {
  const counts = [Number(start.population)];
  stepper.load(start);
  while (counts.length <= 2 * allowance.period + LONGEST_BEAT && allowance.work > 0) {
    stepper.step();
    counts.push(Number(stepper.cells.population()));
    allowance.work -= counts[counts.length - 1];
    yield;
  }
  const packed = Int32Array.from(counts);
  const lags = range(LONGEST_BEAT).map((beat) => steadyLag(packed, beat + 1));
  return lags[0] ?? lags.reduce((least, lag) => (least && lag ? Math.min(least, lag) : (least ?? lag)));
}

/** Guesses at the future of some cells, one period after another. */
class Guesser {
  readonly #cells: Cluster;
  readonly #clusters: readonly Cluster[];
  /** The largest first. */
  readonly #restless: readonly Cluster[];
  readonly #tracker: Tracker;
  readonly #effort: Effort;

  constructor(cells: Cluster, clusters: Cluster[], restless: Cluster[], tracker: Tracker, effort: Effort) {
    this.#cells = cells;
    this.#clusters = clusters;
    this.#restless = restless.toSorted((a, b) => b.population - a.population);
    this.#tracker = tracker;
    this.#effort = effort;
  }

  *tryPeriod(period: number): Resumable<Growth | undefined> {
    return (yield* this.#prove(yield* this.#machines(period))) ?? (yield* this.#tryStretcher(period));
  }

  *#prove(emitters: readonly Emitter[]): Resumable<Growth | undefined> {
    if (emitters.length === 0) return undefined;
    const own = emitters.flatMap(({ core, anchor }) => (anchor ? [core.cells, anchor.cells] : [core.cells]));
    const rest = this.#cells.without(Cluster.union(own));
    const parts = rest.population === 0 ? [] : yield* settle(rest, this.#tracker, this.#effort);
    return parts && (yield* isFuture({ emitters, parts }, this.#tracker, this.#effort))
      ? { emitters, parts }
      : undefined;
  }

  *#later(cells: Cluster, generations: number): Resumable<Cluster> {
    const later = yield* this.#tracker.stepper.later(cells.toPattern(), generations);
    this.#effort.work -= workOfLeap(Number(later.population), generations);
    return Cluster.of(later);
  }

  #canMove(displacement: Point, period: number): boolean {
    const { automaton, openAxes } = this.#tracker.stepper;
    const reach = (axis: number): number => (openAxes.includes(axis) ? period * automaton.radius : 0);
    return (
      displacement.every((step, axis) => Math.abs(step) <= reach(axis)) &&
      keepsCells(automaton.grid, displacement.map(BigInt))
    );
  }

  /** One emitter for each way in which restless clusters have moved after a period. */
  *#machines(period: number): Resumable<Emitter[]> {
    const byHash = new Map<number, Cluster[]>();
    const places = new Set<string>();
    const placeOf = ({ hash, low }: Cluster, offset: Point): string => `${hash} ${plus(low, offset).join()}`;
    const nowhere = this.#cells.low.map(() => 0);
    for (const cluster of clustersOf(yield* this.#later(this.#cells, period), this.#tracker.stepper)) {
      if (byHash.get(cluster.hash)?.push(cluster) === undefined) byHash.set(cluster.hash, [cluster]);
      places.add(placeOf(cluster, nowhere));
    }
    const recurring = (clusters: readonly Cluster[], displacement: Point): Cluster[] =>
      clusters.filter((cluster) => places.has(placeOf(cluster, displacement)));
    const emitters: Emitter[] = [];
    for (let unexplained = this.#restless; unexplained.length > 0 && this.#effort.work > 0; ) {
      const [largest] = unexplained;
      const moves = (byHash.get(largest.hash) ?? [])
        .map(({ low }) => plus(low, largest.low, -1))
        .filter((displacement) => this.#canMove(displacement, period))
        .map((displacement) => ({ displacement, pieces: recurring(unexplained, displacement) }));
      this.#effort.work -= moves.length * unexplained.length;
      const best = moves.sort((a, b) => b.pieces.length - a.pieces.length).at(0);
      const explained = new Set(best?.pieces ?? [largest]);
      unexplained = unexplained.filter((cluster) => !explained.has(cluster));
      const emitter =
        best &&
        (yield* this.#around(best.pieces, recurring(this.#clusters, best.displacement), best.displacement, period));
      if (emitter) emitters.push(emitter);
      yield;
    }
    return emitters;
  }

  /** The emitter that some pieces make with the nearest of the clusters that move as they do. */
  *#around(pieces: Cluster[], company: Cluster[], displacement: Point, period: number): Resumable<Emitter | undefined> {
    const { stepper } = this.#tracker;
    const span = spanOf(pieces);
    for (let gap = contactDistance(stepper), taken = 0; taken < company.length && this.#effort.work > 0; gap *= 1.5) {
      const near = company.filter((cluster) => within(span, cluster, gap, stepper.openAxes));
      if (near.length === taken) continue;
      taken = near.length;
      const emitter = yield* this.#emitterOf(Cluster.union(near), displacement, period);
      if (emitter) return emitter;
    }
    return undefined;
  }

  /** An emitter with this core, if the core comes back when run alone, beside things that repeat and get away from it. */
  *#emitterOf(core: Cluster, displacement: Point, period: number): Resumable<Emitter | undefined> {
    const later = yield* this.#later(core, period);
    const emitted = later.without(core.moved(displacement));
    if (emitted.population === 0 || emitted.population !== later.population - core.population) return undefined;
    const outputs = yield* settle(emitted, this.#tracker, this.#effort);
    const keepsUp = (velocity: Point): boolean =>
      velocity.every((speed, axis) => speed === displacement[axis] / period);
    if (!outputs || outputs.some(({ track }) => keepsUp(track.velocity))) return undefined;
    // What seems to be sent out may be a piece of the machine that the next period uses up. Then the core is too small.
    const expected = Cluster.union([later.moved(displacement), yield* this.#later(emitted, period)]);
    if (!expected.equals(yield* this.#later(later, period))) return undefined;
    return { core: this.#tracker.assume([core], displacement, period), outputs };
  }

  /** The restless clusters and all between them as one long thing, whose two ends move apart. */
  *#tryStretcher(period: number): Resumable<Growth | undefined> {
    const { stepper } = this.#tracker;
    const span = spanOf(this.#restless);
    const reach = 8 * contactDistance(stepper);
    const now = Cluster.union(this.#clusters.filter((cluster) => within(span, cluster, reach, stepper.openAxes)));
    const later = yield* this.#later(now, period);
    const gains = plus(later.shape, now.shape, -1);
    const axis = gains.indexOf(Math.max(...gains));
    if (!(gains[axis] > 0)) return undefined;
    const [ahead, behind] = [later.high[axis] - now.high[axis], later.low[axis] - now.low[axis]];
    // The faster end is the front, and `sign` makes it the high one.
    const [sign, front, back] = ahead >= -behind ? [1, ahead, behind] : [-1, -behind, -ahead];
    const slice = (cells: Cluster, from: number, to: number): Cluster =>
      cells.filter((at) => from <= sign * at[axis] && sign * at[axis] < to);
    const middle = sign * Math.floor((now.low[axis] + now.high[axis]) / 2);
    const moveOf = (from: number, to: number, shift: number): Point | undefined => {
      const [before, after] = [slice(now, from, to), slice(later, from + shift, to + shift)];
      const displacement = plus(after.low, before.low, -1);
      return before.sameShape(after) && this.#canMove(displacement, period) ? displacement : undefined;
    };
    const [coreMove, anchorMove] = [moveOf(middle, Infinity, front), moveOf(-Infinity, middle, back)];
    if (!coreMove || !anchorMove) return undefined;
    for (const cut of range(Math.min(gains[axis], CUTS))) {
      const emitter = yield* this.#emitterOf(slice(now, middle + cut, Infinity), coreMove, period);
      if (!emitter) continue;
      const growth = yield* this.#prove([emitter]);
      if (growth) return growth;
      // The far end may be burning the trail, which is then a wick after all.
      break;
    }
    const generations = yield* listGenerations(now, 2 * period, stepper, this.#effort);
    if (!generations) return undefined;
    const [core, anchor, wick] = [
      generations.slice(0, period).map((cells) => slice(cells, middle, Infinity)),
      generations.slice(0, period).map((cells) => slice(cells, -Infinity, middle)),
      generations.slice(period).map((cells) => slice(cells, middle + back, middle + front)),
    ];
    if ([...core, ...anchor, ...wick].some(({ population }) => population === 0)) return undefined;
    const tracker = this.#tracker;
    const outputs = [tracker.assume(wick, anchorMove)];
    const ends = { core: tracker.assume(core, coreMove), anchor: tracker.assume(anchor, anchorMove) };
    return yield* this.#prove([{ ...ends, outputs }]);
  }
}

/** The proven future of cells whose population has the `growthPeriod` of `lag`, if one can be found. */
export function* findGrowth(
  cells: Cluster,
  lag: number,
  tracker: Tracker,
  effort: Effort,
): Resumable<Growth | undefined> {
  const { stepper } = tracker;
  const clusters = clustersOf(cells, stepper);
  const restless: Cluster[] = [];
  for (const cluster of clusters) {
    const allowance = { period: RESTLESS_AFTER, work: effort.work };
    if (!(yield* tracker.partOf(cluster, allowance))) restless.push(cluster);
    effort.work = allowance.work;
  }
  if (restless.length === 0) return undefined;
  const { work } = effort;
  const guesser = new Guesser(cells, clusters, restless, tracker, effort);
  for (const times of MULTIPLES) {
    let period = times * lag;
    let growth: Growth | false | undefined =
      period % stepper.phases === 0 && effort.work > 0 && (yield* guesser.tryPeriod(period));
    if (!growth) continue;
    // Whatever else repeats has its share in the population's period, so that of the machines may be shorter.
    for (let factor = 2; factor <= period; ) {
      const steps: number[] = growth.emitters.flatMap(({ core }) => core.track.displacement);
      const divides: boolean = [period / stepper.phases, ...steps].every((value) => value % factor === 0);
      effort.work = work;
      const shorter: Growth | false | undefined =
        divides && isPrime(factor) && (yield* guesser.tryPeriod(period / factor));
      if (shorter) [growth, period] = [shorter, period / factor];
      else factor++;
    }
    return growth;
  }
  return undefined;
}
