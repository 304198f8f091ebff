import type { Point } from "./cells.js";

/** A box that includes both its corners. */
export interface Span {
  readonly low: Point;
  readonly high: Point;
}

/** Numbered things that are joined into groups (union-find). */
class Groups {
  readonly #parents: number[] = [];

  constructor(count: number) {
    for (let index = 0; index < count; index++) this.#parents.push(index);
  }

  /** The lowest number in a thing's group. */
  leaderOf(index: number): number {
    const parents = this.#parents;
    let at = index;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  }

  join(a: number, b: number): void {
    const first = this.leaderOf(a);
    const second = this.leaderOf(b);
    this.#parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** The things, or the first so many of them, group by group and in their order. */
  gather<T>(items: readonly T[]): T[][] {
    const groups: T[][] = [];
    const places: number[] = [];
    for (let index = 0; index < items.length; index++) {
      const leader = this.leaderOf(index);
      places.push(leader === index ? groups.push([]) - 1 : places[leader]);
      groups[places[index]].push(items[index]);
    }
    return groups;
  }
}

/** Whether two boxes are at most `gap` apart along each of some axes. */
export function within(a: Span, b: Span, gap: number, axes: readonly number[]): boolean {
  for (const axis of axes) if (a.low[axis] - b.high[axis] > gap || b.low[axis] - a.high[axis] > gap) return false;
  return true;
}

/** The boxes' extents along one axis, as flat arrays, which are quicker to sweep than the boxes. */
interface Shadow {
  readonly low: number[];
  readonly high: number[];
  readonly length: number;
}

function shadowOn(axis: number, spans: readonly Span[]): Shadow {
  const [low, high] = [spans.map((span) => span.low[axis]), spans.map((span) => span.high[axis])];
  let [least, most] = [Infinity, -Infinity];
  for (let index = 0; index < spans.length; index++) {
    least = Math.min(least, low[index]);
    most = Math.max(most, high[index]);
  }
  return { low, high, length: most - least };
}

/** Joins boxes that are `within` a gap of each other, by a sweep along the longest axis. */
export function groupNearby(spans: readonly Span[], gap: number, axes: readonly number[]): Groups {
  const groups = new Groups(spans.length);
  const [sweep, ...others] = axes.map((axis) => shadowOn(axis, spans)).sort((a, b) => b.length - a.length);
  const order = spans.map((_, index) => index).sort((a, b) => sweep.low[a] - sweep.low[b]);
  const near = (a: number, b: number): boolean => {
    for (const { low, high } of others) if (low[a] - high[b] > gap || low[b] - high[a] > gap) return false;
    return true;
  };
  for (let rank = 0; rank < order.length; rank++) {
    const end = sweep.high[order[rank]] + gap;
    for (let later = rank + 1; later < order.length && sweep.low[order[later]] <= end; later++) {
      if (near(order[rank], order[later])) groups.join(order[rank], order[later]);
    }
  }
  return groups;
}
