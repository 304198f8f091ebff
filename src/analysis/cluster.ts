import { LIMITS } from "../base/limits.js";
import { product, sum } from "../base/numbers.js";
import { Pattern } from "../pattern/pattern.js";
import { Runs } from "../pattern/runs.js";
import { Board } from "../space/board.js";
import { offsetFrom, type Position } from "../space/box.js";
import { dot, stridesOf } from "../space/shape.js";
import type { Symmetry } from "../space/symmetry.js";

/** Coordinates in NumPy order that count from some exact anchor. */
export type Point = readonly number[];

/** A box that includes both its corners. */
export interface Span {
  readonly low: Point;
  readonly high: Point;
}

export function plus(point: Point, offset: Point, times = 1): Point {
  return point.map((value, axis) => value + times * offset[axis]);
}

/** The smallest box around some boxes. */
export function spanOf(spans: readonly Span[]): Span {
  const [low, high] = [[...spans[0].low], [...spans[0].high]];
  for (const span of spans) {
    for (let axis = 0; axis < low.length; axis++) {
      low[axis] = Math.min(low[axis], span.low[axis]);
      high[axis] = Math.max(high[axis], span.high[axis]);
    }
  }
  return { low, high };
}

/** Which of two cells comes first in C order. `a` and `b` are where their numbers start. */
export function compareCells(first: Point, a: number, second: Point, b: number, dimensions: number): number {
  let order = 0;
  for (let axis = 0; order === 0 && axis < dimensions; axis++) order = first[a + axis] - second[b + axis];
  return order;
}

/** A cell's key is its index in a box, times this, plus its state. */
const KEY = LIMITS.states;

/** Two rising lists of keys as one. Where both have a cell, the first one's is kept. */
function merged(first: readonly number[], second: readonly number[]): number[] {
  const both: number[] = [];
  let [a, b] = [0, 0];
  while (a < first.length && b < second.length) {
    const order = Math.floor(first[a] / KEY) - Math.floor(second[b] / KEY);
    both.push(order <= 0 ? first[a] : second[b]);
    if (order <= 0) a++;
    if (order >= 0) b++;
  }
  while (a < first.length) both.push(first[a++]);
  while (b < second.length) both.push(second[b++]);
  return both;
}

/** Adds a cell's coordinates and state to a list. */
function pushCell(numbers: number[], index: number, state: number, strides: readonly number[]): void {
  for (let axis = 0, rest = index; axis < strides.length; axis++) {
    const coordinate = Math.floor(rest / strides[axis]);
    numbers.push(coordinate);
    rest -= coordinate * strides[axis];
  }
  numbers.push(state);
}

/** The coordinates and the state of each cell of a board. Most of a board is empty, and is passed over by words. */
function listCells({ shape, data }: Board): number[] {
  const numbers: number[] = [];
  const words = new DataView(data.buffer, data.byteOffset, data.length);
  const strides = stridesOf(shape);
  for (let index = 0; index < data.length; index++) {
    while (index + 4 < data.length && words.getInt32(index, true) === 0) index += 4;
    if (data[index] !== 0) pushCell(numbers, index, data[index], strides);
  }
  return numbers;
}

/**
 * Some cells in a place, in any dimension and number of states. They are packed into one list of numbers that count
 * from the corner of their box, so moving them copies nothing, and their hash is the same in every place.
 * The box of no cells is inside out, from Infinity to -Infinity.
 */
export class Cluster implements Span {
  /** For each cell in C order: its coordinates less `low`, then its state. */
  readonly packed: readonly number[];
  readonly low: Point;
  readonly high: Point;
  #hash: number | undefined;

  private constructor(packed: readonly number[], low: Point, high: Point) {
    this.packed = packed;
    this.low = low;
    this.high = high;
  }

  /** Takes over the coordinates and the state of each cell, in C order. They count from `origin`, by default 0. */
  static ordered(dimensions: number, numbers: number[], origin?: Point): Cluster {
    const low: number[] = [];
    const high: number[] = [];
    for (let axis = 0; axis < dimensions; axis++) {
      let least = numbers[axis] ?? Infinity;
      let most = numbers[axis] ?? -Infinity;
      for (let at = axis; at < numbers.length; at += dimensions + 1) {
        if (numbers[at] < least) least = numbers[at];
        else if (numbers[at] > most) most = numbers[at];
      }
      if (least !== 0) for (let at = axis; at < numbers.length; at += dimensions + 1) numbers[at] -= least;
      low.push(least + (origin ? origin[axis] : 0));
      high.push(most + (origin ? origin[axis] : 0));
    }
    return new Cluster(numbers, low, high);
  }

  /** The same for cells in any order. Of several in one place, the first is kept. */
  static unordered(dimensions: number, numbers: readonly number[]): Cluster {
    const stride = dimensions + 1;
    const starts: number[] = [];
    for (let start = 0; start < numbers.length; start += stride) starts.push(start);
    const sorted: number[] = [];
    let last = -1;
    for (const start of starts.sort((a, b) => compareCells(numbers, a, numbers, b, dimensions))) {
      if (last >= 0 && compareCells(numbers, last, numbers, start, dimensions) === 0) continue;
      for (let at = start; at < start + stride; at++) sorted.push(numbers[at]);
      last = start;
    }
    return Cluster.ordered(dimensions, sorted);
  }

  /** A pattern's cells, counted from `anchor`, by default 0. */
  static of(pattern: Pattern, anchor?: Position): Cluster {
    const numbers: number[] = [];
    const last = pattern.dimensions - 1;
    const at = (origin: Position): Point => (anchor ? offsetFrom(anchor, origin) : origin).map(Number);
    const fromBoard = pattern.giveTo({
      board: (board, origin) => Cluster.ofBoard(board, at(origin)),
      pattern: () => undefined,
    });
    if (fromBoard) return fromBoard;
    pattern.forEachRun((row, start, length, state) => {
      for (let x = start; x < start + length; x++) {
        for (let axis = 0; axis < last; axis++) numbers.push(row[axis]);
        numbers.push(x, state);
      }
    });
    const origin = pattern.bounds?.origin;
    return Cluster.ordered(last + 1, numbers, origin && at(origin));
  }

  static ofBoard(board: Board, origin: Point): Cluster {
    return Cluster.ordered(origin.length, listCells(board), origin);
  }

  /** The cells of one or more clusters together. */
  static union(clusters: readonly Cluster[]): Cluster {
    if (clusters.length === 1) return clusters[0];
    const { dimensions } = clusters[0];
    const { low, high } = spanOf(clusters);
    const shape = high.map((end, axis) => end - low[axis] + 1);
    if (!Number.isSafeInteger(KEY * product(shape))) {
      return Cluster.unordered(
        dimensions,
        clusters.flatMap((cluster) => cluster.#listed()),
      );
    }
    const strides = stridesOf(shape);
    const keys = (from: number, to: number): number[] => {
      const middle = (from + to) >> 1;
      return middle === from ? clusters[from].#keys(low, strides) : merged(keys(from, middle), keys(middle, to));
    };
    const numbers: number[] = [];
    for (const key of keys(0, clusters.length)) {
      const index = Math.floor(key / KEY);
      pushCell(numbers, index, key - index * KEY, strides);
    }
    return new Cluster(numbers, low, high);
  }

  get dimensions(): number {
    return this.low.length;
  }

  get population(): number {
    return this.packed.length / (this.low.length + 1);
  }

  /** The sides of the box. */
  get shape(): number[] {
    return this.high.map((end, axis) => end - this.low[axis] + 1);
  }

  /** A 30-bit integer that is equal for clusters of the `sameShape`. */
  get hash(): number {
    if (this.#hash === undefined) {
      let hash = this.packed.length;
      for (const value of this.packed) hash = Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);
      this.#hash = hash >>> 2;
    }
    return this.#hash;
  }

  /** Whether two clusters are the same but for their places. */
  sameShape({ packed }: Cluster): boolean {
    if (packed.length !== this.packed.length) return false;
    for (let at = 0; at < packed.length; at++) if (packed[at] !== this.packed[at]) return false;
    return true;
  }

  equals(other: Cluster): boolean {
    return this.low.every((value, axis) => value === other.low[axis]) && this.sameShape(other);
  }

  moved(offset: Point, times = 1): Cluster {
    const other = new Cluster(this.packed, plus(this.low, offset, times), plus(this.high, offset, times));
    other.#hash = this.#hash;
    return other;
  }

  /** The cells turned or reflected about 0. */
  turned(symmetry: Symmetry): Cluster {
    const { packed, low, dimensions } = this;
    const numbers = packed.slice();
    for (let to = 0; to < dimensions; to++) {
      const row = symmetry[to];
      for (let at = 0; at < packed.length; at += dimensions + 1) {
        let value = 0;
        for (let axis = 0; axis < dimensions; axis++) value += row[axis] * (low[axis] + packed[at + axis]);
        numbers[at + to] = value;
      }
    }
    return Cluster.unordered(dimensions, numbers);
  }

  /** The same as `turned(symmetry).toBoard()`, but quicker. */
  toTurnedBoard(symmetry: Symmetry): Board {
    if (symmetry.some((row) => dot(row, row) !== 1)) return this.turned(symmetry).toBoard();
    // The axes only change their order and direction, so it is enough to write with other strides.
    const { shape } = this;
    const board = new Board(symmetry.map((row) => Math.abs(dot(row, shape))));
    const strides = stridesOf(board.shape);
    const steps = shape.map((_, axis) => sum(symmetry.map((row, to) => row[axis] * strides[to])));
    return this.#drawn(board, sum(steps.map((step, axis) => Math.max(0, -step) * (shape[axis] - 1))), steps);
  }

  /** The cells that `other` does not have in the same place and state. */
  without(other: Cluster): Cluster {
    const { dimensions } = this;
    const stride = dimensions + 1;
    const [mine, theirs] = [this.#listed(), other.#listed()];
    const rest: number[] = [];
    for (let at = 0, next = 0; at < mine.length; at += stride) {
      while (next < theirs.length && compareCells(theirs, next, mine, at, stride) < 0) next += stride;
      if (next < theirs.length && compareCells(theirs, next, mine, at, stride) === 0) continue;
      for (let each = at; each < at + stride; each++) rest.push(mine[each]);
    }
    return Cluster.ordered(dimensions, rest);
  }

  /** In how many places `other` has another state. */
  differences(other: Cluster): number {
    const { dimensions } = this;
    const [mine, theirs] = [this.#listed(), other.#listed()];
    let count = this.population + other.population;
    for (let at = 0, next = 0; at < mine.length && next < theirs.length; ) {
      const order = compareCells(mine, at, theirs, next, dimensions);
      if (order === 0) count -= mine[at + dimensions] === theirs[next + dimensions] ? 2 : 1;
      if (order <= 0) at += dimensions + 1;
      if (order >= 0) next += dimensions + 1;
    }
    return count;
  }

  /** The cells that pass a test. The array that it gets is reused. */
  filter(keeps: (at: Point, state: number) => boolean): Cluster {
    const kept: number[] = [];
    this.forEach((at, state) => {
      if (keeps(at, state)) kept.push(...at, state);
    });
    return Cluster.ordered(this.dimensions, kept);
  }

  /** Visits the cells in C order. The array that `visit` gets is reused. */
  forEach(visit: (at: Point, state: number) => void): void {
    const { packed, low, dimensions } = this;
    const point = [...low];
    for (let at = 0; at < packed.length; at += dimensions + 1) {
      for (let axis = 0; axis < dimensions; axis++) point[axis] = low[axis] + packed[at + axis];
      visit(point, packed[at + dimensions]);
    }
  }

  toPattern(): Pattern {
    const runs = new Runs(this.dimensions);
    this.forEach((at, state) => runs.add(at, at[at.length - 1], 1, state));
    return Pattern.ofRuns(runs, new Array<bigint>(this.dimensions).fill(0n));
  }

  /** The cells from `corner`, by default that of their box, up to `high`. */
  toBoard(corner = this.low): Board {
    const board = new Board(this.high.map((end, axis) => end - corner[axis] + 1));
    const strides = stridesOf(board.shape);
    return this.#drawn(board, dot(plus(this.low, corner, -1), strides), strides);
  }

  /** Writes the cells to a board, in which the corner of their box has the index `first`. */
  #drawn(board: Board, first: number, strides: readonly number[]): Board {
    const { packed, dimensions } = this;
    for (let at = 0; at < packed.length; at += dimensions + 1) {
      let index = first;
      for (let axis = 0; axis < dimensions; axis++) index += packed[at + axis] * strides[axis];
      board.data[index] = packed[at + dimensions];
    }
    return board;
  }

  /** Each cell's coordinates and state. */
  #listed(): number[] {
    const { packed, low, dimensions } = this;
    const numbers = packed.slice();
    for (let at = 0; at < packed.length; at += dimensions + 1) {
      for (let axis = 0; axis < dimensions; axis++) numbers[at + axis] += low[axis];
    }
    return numbers;
  }

  /** Each cell's key in a box with this corner and these strides. */
  #keys(corner: Point, strides: readonly number[]): number[] {
    const { packed, low, dimensions } = this;
    const keys: number[] = [];
    for (let at = 0; at < packed.length; at += dimensions + 1) {
      let index = 0;
      for (let axis = 0; axis < dimensions; axis++)
        index += (low[axis] - corner[axis] + packed[at + axis]) * strides[axis];
      keys.push(index * KEY + packed[at + dimensions]);
    }
    return keys;
  }
}
