import { product } from "../base/numbers.js";
import { BitBoard } from "../space/bit-board.js";
import { type Board, highestState } from "../space/board.js";
import type { Box, Position } from "../space/box.js";
import { closeIn } from "../space/box.js";
import { dot, forEachPosition, forEachRow, stridesOf } from "../space/shape.js";
import { Canvas, type View } from "../space/view.js";

/** Gets `length` cells of one state from `x` on, in the row that the other coordinates name. `row` is reused. */
export type RunVisitor = (row: readonly number[], x: number, length: number, state: number) => void;

/** What some cells cost, for those who weigh one way to go on against another. */
export interface Costs {
  /** Their memory, roughly. */
  readonly bytes: number;
  /** Whether counting them takes as long as dozens of generations take to step. */
  readonly slowToCount: boolean;
  /** Whether listing them one by one may take far more time and memory than holding them does. */
  readonly slowToList: boolean;
}

/** One way to hold a pattern's cells. Its coordinates count from the pattern's anchor. */
export interface Form {
  costs(): Costs;
  bounds(): Box | null;
  population(): bigint;
  highestState(): number;
  /** Visits the runs of non-zero cells in C order, with coordinates that count from the corner of `bounds`. */
  forEachRun(bounds: Box, visit: RunVisitor): void;
  read(view: View, anchor: Position): Board;
}

/** Visits the runs of equal, non-zero cells from `start` up to `end`. */
export function scanRuns(
  cells: Uint8Array,
  start: number,
  end: number,
  visit: (at: number, length: number, state: number) => void,
): void {
  for (let at = start; at < end; ) {
    const first = at;
    const state = cells[at++];
    while (at < end && cells[at] === state) at++;
    if (state !== 0) visit(first, at - first, state);
  }
}

/** Cells as an array. One of bits stays so until something needs bytes. */
export class Grid implements Form {
  #cells: Board | BitBoard;

  constructor(cells: Board | BitBoard) {
    this.#cells = cells;
  }

  get bits(): BitBoard | undefined {
    return this.#cells instanceof BitBoard ? this.#cells : undefined;
  }

  get board(): Board {
    if (this.#cells instanceof BitBoard) this.#cells = this.#cells.toBoard();
    return this.#cells;
  }

  costs(): Costs {
    return { bytes: product(this.#cells.shape), slowToCount: true, slowToList: false };
  }

  bounds(): Box | null {
    if (this.bits) return this.bits.bounds();
    const { shape, data } = this.board;
    const strides = stridesOf(shape);
    return closeIn(shape, ({ low, high }) => {
      const inUse = (axis: number, start: number): boolean => {
        const end = start + high[axis] * strides[axis];
        let at = start + low[axis] * strides[axis];
        if (axis === shape.length - 1) while (at < end && data[at] === 0) at++;
        else while (at < end && !inUse(axis + 1, at)) at += strides[axis];
        return at < end;
      };
      return inUse(0, 0);
    });
  }

  population(): bigint {
    if (this.bits) return BigInt(this.bits.population());
    const { data } = this.board;
    const words = new DataView(data.buffer, data.byteOffset, data.length);
    let count = 0;
    let at = 0;
    for (; at + 4 <= data.length; at += 4) {
      // The top bit of each byte that is not 0, then their sum in the top byte of a product.
      const word = words.getInt32(at, true);
      count += Math.imul(((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101, 0x01010101) >>> 24;
    }
    for (; at < data.length; at++) count += Math.sign(data[at]);
    return BigInt(count);
  }

  highestState(): number {
    return this.bits ? Number(this.bounds() !== null) : highestState(this.board.data);
  }

  forEachRun(bounds: Box, visit: RunVisitor): void {
    const strides = stridesOf(this.board.shape);
    const corner = dot(bounds.origin.map(Number), strides);
    const shape = bounds.shape.map(Number);
    forEachRow(shape, (row) => {
      const start = corner + dot(row, strides);
      scanRuns(this.board.data, start, start + shape[row.length], (at, length, state) =>
        visit(row, at - start, length, state),
      );
    });
  }

  read(view: View, anchor: Position): Board {
    const { shape, data } = this.board;
    const strides = stridesOf(shape);
    const canvas = new Canvas(view, anchor);
    const low = canvas.low.map((start) => Math.max(start, 0));
    const high = canvas.high.map((end, axis) => Math.min(end, shape[axis]));
    const last = shape.length - 1;
    if (low[last] >= high[last]) return canvas.board;
    forEachPosition(low.slice(0, last), high.slice(0, last), (row) => {
      const [from, to] = [dot(row, strides), canvas.rowIndex(row)];
      const [start, end] = [from + low[last], from + high[last]];
      if (canvas.exact) canvas.board.data.set(data.subarray(start, end), to + canvas.pixel(last, low[last]));
      else scanRuns(data, start, end, (at, length, state) => canvas.paint(to, at - from, at - from + length, state));
    });
    return canvas.board;
  }
}
