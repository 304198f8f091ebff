import { Cluster, compareCells, type Span } from "./cluster.js";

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

  /** For each thing, the number of its group. Groups are numbered in the order of their first things. */
  numbers(): number[] {
    const numbers: number[] = [];
    for (let index = 0, groups = 0; index < this.#parents.length; index++) {
      const leader = this.leaderOf(index);
      numbers.push(leader === index ? groups++ : numbers[leader]);
    }
    return numbers;
  }

  /** The things, group by group and in their order. */
  gather<T>(items: readonly T[]): T[][] {
    const groups: T[][] = [];
    for (const [index, group] of this.numbers().entries()) (groups[group] ??= []).push(items[index]);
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

/** Where each row of a cluster starts among its cells, and then where the last one ends. */
function rowStarts({ packed, dimensions, population }: Cluster): number[] {
  const stride = dimensions + 1;
  const starts = [0];
  for (let cell = 1; cell < population; cell++) {
    let axis = 0;
    while (axis < dimensions - 1 && packed[cell * stride + axis] === packed[(cell - 1) * stride + axis]) axis++;
    if (axis < dimensions - 1) starts.push(cell);
  }
  starts.push(population);
  return starts;
}

/** Joins the cells of a cluster, by their numbers, that are at most `gaps[axis]` apart along every axis. */
export function groupCells(cells: Cluster, gaps: readonly number[]): Groups {
  const { packed, dimensions } = cells;
  const stride = dimensions + 1;
  const last = dimensions - 1;
  const gap = gaps[last];
  const groups = new Groups(cells.population);
  const starts = rowStarts(cells);
  const x = (cell: number): number => packed[cell * stride + last];
  /** The first row that is like `row` before an axis, and has more than `bound` along it. */
  const rowAfter = (row: number, axis: number, bound: number): number => {
    let [low, high] = [0, row];
    while (low < high) {
      const middle = (low + high) >> 1;
      const at = starts[middle] * stride;
      if (packed[at + axis] > bound && compareCells(packed, at, packed, starts[row] * stride, axis) === 0)
        high = middle;
      else low = middle + 1;
    }
    return low;
  };
  for (let row = 0; row + 1 < starts.length; row++) {
    const first = starts[row];
    const end = starts[row + 1];
    for (let cell = first + 1; cell < end; cell++) if (x(cell) - x(cell - 1) <= gap) groups.join(cell - 1, cell);
    for (let other = row - 1; other >= 0; other--) {
      let near = starts[other];
      let axis = 0;
      while (axis < last && Math.abs(packed[first * stride + axis] - packed[near * stride + axis]) <= gaps[axis])
        axis++;
      if (axis === 0) break;
      if (axis < last) {
        const reach = packed[first * stride + axis] + gaps[axis];
        other = rowAfter(other, axis, packed[near * stride + axis] > reach ? reach : -1);
        continue;
      }
      // The other row's cells that are near on one side are joined already, so the nearest on each side is enough.
      const stop = starts[other + 1];
      for (let cell = first; cell < end; cell++) {
        while (near + 1 < stop && x(near + 1) <= x(cell)) near++;
        if (Math.abs(x(near) - x(cell)) <= gap) groups.join(near, cell);
        if (near + 1 < stop && x(near + 1) - x(cell) <= gap) groups.join(near + 1, cell);
      }
    }
  }
  return groups;
}

/**
 * Cuts cells into the groups that `groupCells` finds, in the order of their first cells. The places of `bridges`
 * connect cells too, and are not among them.
 */
export function splitCells(cells: Cluster, gaps: readonly number[], bridges?: Cluster): Cluster[] {
  const { dimensions } = cells;
  const stride = dimensions + 1;
  // State 0 tells a bridge from a cell.
  const places: number[] = [];
  bridges?.forEach((at) => places.push(...at, 0));
  const all = bridges ? Cluster.union([cells, Cluster.ordered(dimensions, places)]) : cells;
  const lists: number[][] = [];
  const groups = groupCells(all, gaps).numbers();
  for (let cell = 0; cell < groups.length; cell++) {
    const list = (lists[groups[cell]] ??= []);
    if (all.packed[cell * stride + dimensions] === 0) continue;
    for (let at = cell * stride; at < (cell + 1) * stride; at++) list.push(all.packed[at]);
  }
  return lists.filter((list) => list.length > 0).map((list) => Cluster.ordered(dimensions, list, all.low));
}
