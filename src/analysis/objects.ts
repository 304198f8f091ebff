// Cuts a part into objects as Catagolue counts them.
//
//     OO.OO     OO..      An island is cells that touch, in one generation or from one to the next. Islands are apart
//     OO.OO     O..O      if each does alone just what it does in company: the two blocks on the left are two objects.
//               ..OO      Neither island of the aircraft carrier on the right would last alone, so it is one.

import type { Resumable } from "../work/resumable.js";
import { Cluster, spanOf } from "./cluster.js";
import { groupCells, within } from "./groups.js";
import { type Identity, identify, kindOf } from "./naming.js";
import type { Orbit } from "./orbit.js";
import type { Track, Tracker } from "./parts.js";
import type { Stepper } from "./stepper.js";

/** An object that cannot be cut into ones that work apart. */
export interface Specimen extends Identity {
  readonly orbit: Orbit;
}

/** An island's cells in each generation of a period, and in the one after. */
type Island = readonly Cluster[];

/** How many sets of islands are run before a part is taken as it is. Any set of up to 9 needs fewer. */
const MOST_TRIALS = 512;
/** Cutting goes one call deeper for each object that it takes off, so it cannot take off more than about this many. */
const FEW_ISLANDS = 512;

function addEvents(numbers: number[], time: number, { packed, low }: Cluster): void {
  for (let at = 0; at < packed.length; at++) {
    numbers.push(time);
    for (let axis = 0; axis < low.length; axis++) numbers.push(low[axis] + packed[at++]);
    numbers.push(packed[at]);
  }
}

function findIslands(phases: readonly Cluster[], orbit: Orbit, { automaton, dimensions }: Stepper): Island[] {
  const generations = [...phases, phases[0].moved(orbit.displacement)];
  // Time is one more axis, the first.
  const numbers: number[] = [];
  for (const [time, cells] of generations.entries()) addEvents(numbers, time, cells);
  const events = Cluster.ordered(dimensions + 1, numbers);
  const groups = groupCells(events, [1, ...new Array<number>(dimensions).fill(automaton.radius)]);
  const { population } = phases[0];
  for (let cell = 0; cell < population; cell++) groups.join(cell, events.population - population + cell);
  const islandOf = groups.numbers();
  if (!islandOf.includes(1)) return [generations];
  const islands: number[][][] = [];
  let event = 0;
  events.forEach((at, state) => {
    const cells = (islands[islandOf[event++]] ??= generations.map(() => []))[at[0]];
    for (let axis = 1; axis <= dimensions; axis++) cells.push(at[axis]);
    cells.push(state);
  });
  return islands.map((island) => island.map((cells) => Cluster.ordered(dimensions, cells)));
}

/** Every way to choose `size` of some items from the index `from` on. */
function* choices<T>(items: readonly T[], size: number, from = 0): Generator<T[]> {
  if (size === 0) yield [];
  for (let index = from; size > 0 && index + size <= items.length; index++) {
    for (const rest of choices(items, size - 1, index + 1)) yield [items[index], ...rest];
  }
}

function cellsAt(islands: readonly Island[], time: number): Cluster {
  return Cluster.union(islands.map((island) => island[time]));
}

/** Separates orbits in open space into objects. It remembers its answers, since the same few come again and again. */
export class Separator {
  readonly #tracker: Tracker;
  readonly #specimens = new WeakMap<Track, Specimen>();
  readonly #separated = new WeakMap<Track, Specimen[]>();

  constructor(tracker: Tracker) {
    this.#tracker = tracker;
  }

  *objectsOf(track: Track): Resumable<readonly Specimen[]> {
    const known = this.#separated.get(track);
    if (known) return known;
    const islands = findIslands(yield* this.#tracker.phasesOf(track), track, this.#tracker.stepper);
    const specimens: Specimen[] = [];
    const peeled = islands.length > FEW_ISLANDS ? yield* this.#peel(islands) : undefined;
    for (const piece of peeled ?? (yield* this.#cut(islands)) ?? [track]) {
      const specimen = this.#specimens.get(piece) ?? {
        ...(yield* identify(piece, this.#tracker.stepper, yield* this.#tracker.phasesOf(piece))),
        orbit: piece,
      };
      this.#specimens.set(piece, specimen);
      specimens.push(specimen);
    }
    this.#separated.set(track, specimens);
    return specimens;
  }

  /** The track of some islands, if they do alone just what they do in company. */
  *#alone(islands: readonly Island[]): Resumable<Track | undefined> {
    const { stepper } = this.#tracker;
    const period = islands[0].length - 1;
    const listed = [cellsAt(islands, 0)];
    stepper.load(listed[0].toPattern());
    for (let time = 1; time <= period; time++) {
      listed.push(stepper.next(listed[time - 1]));
      if (!listed[time].equals(cellsAt(islands, time))) return undefined;
      yield;
    }
    return (yield* this.#tracker.partOf(listed[0], { period, work: Infinity }, listed))?.track;
  }

  /** As `#cut`, after one pass has taken off the islands that work alone and are not near any that does not. */
  *#peel(islands: readonly Island[]): Resumable<Track[] | undefined> {
    const tracks: (Track | undefined)[] = [];
    for (const island of islands) tracks.push(yield* this.#alone([island]));
    const [spans, { automaton, openAxes }] = [islands.map(spanOf), this.#tracker.stepper];
    const needy = spans.filter((_, at) => !tracks[at]);
    const stays = spans.map((span) => needy.some((other) => within(span, other, 2 * automaton.radius, openAxes)));
    const [loners, others] = [tracks.filter((_, at) => !stays[at]) as Track[], islands.filter((_, at) => stays[at])];
    if (others.length === 0) return loners;
    const rest = yield* this.#alone(others);
    return rest && loners.concat((yield* this.#cut(others)) ?? rest);
  }

  /** Cuts islands into sets that work alone, the smallest first, or gives undefined if they have no such cut. */
  *#cut(
    islands: Island[],
    trials = { left: MOST_TRIALS + Math.min(islands.length, FEW_ISLANDS) },
  ): Resumable<Track[] | undefined> {
    for (let size = 1; size <= islands.length / 2; size++) {
      for (const some of choices(islands, size)) {
        if (trials.left-- <= 0) return undefined;
        const first = yield* this.#alone(some);
        if (!first) continue;
        const others = islands.filter((island) => !some.includes(island));
        const rest = (yield* this.#cut(others, trials)) ?? (yield* this.#alone(others));
        if (rest) return [first, rest].flat();
      }
    }
    return undefined;
  }
}

/** An object's code, or for one too large to have any, Catagolue's stand-in such as ov_p30. */
export function codeOf({ code, orbit }: Specimen): string {
  return code ?? `ov_${kindOf(orbit)}`;
}
