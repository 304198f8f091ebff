import type { Point } from "./cells.js";

/** A box that includes both its corners. */
export interface Span {
  readonly low: Point;
  readonly high: Point;
}

/** Numbered things that are joined into groups (union-find). */
export class Groups {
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

function longestAxis(spans: readonly Span[], axes: readonly number[]): number {
  const lengths = axes.map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const span of spans) {
      low = Math.min(low, span.low[axis]);
      high = Math.max(high, span.high[axis]);
    }
    return high - low;
  });
  return axes[lengths.indexOf(Math.max(...lengths))];
}

/** Joins boxes that are `within` a gap of each other, by a sweep along one axis. */
export function groupNearby(spans: readonly Span[], gap: number, axes: readonly number[]): Groups {
  const groups = new Groups(spans.length);
  const sweep = longestAxis(spans, axes);
  const order = spans.map((_, index) => index).sort((a, b) => spans[a].low[sweep] - spans[b].low[sweep]);
  for (let rank = 0; rank < order.length; rank++) {
    const span = spans[order[rank]];
    const end = span.high[sweep] + gap;
    for (let later = rank + 1; later < order.length && spans[order[later]].low[sweep] <= end; later++) {
      if (within(span, spans[order[later]], gap, axes)) groups.join(order[rank], order[later]);
    }
  }
  return groups;
}
