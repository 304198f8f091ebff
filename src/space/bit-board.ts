import { LIMITS, withinLimit } from "../base/limits.js";
import { popcount, product } from "../base/numbers.js";
import { Board } from "./board.js";
import { type Box, closeIn } from "./box.js";
import { checkShape, type Shape, stridesOf } from "./shape.js";

/** By eight bits: eight bytes of 0 or 1, held as the widest number that is cheap to copy. */
let spreadBits: Float64Array | undefined;

/** A board of two states at a bit a cell, in which a large soup takes an eighth of the memory and of the time. */
export class BitBoard {
  readonly shape: Shape;
  readonly cells: number;
  /** The cells in C order, low bit first, and then at least 32 bits that are 0. */
  readonly words: Int32Array;

  constructor(shape: Shape) {
    this.shape = checkShape(shape);
    this.cells = product(shape);
    withinLimit(this.cells, LIMITS.cells, "cells in one array");
    this.words = new Int32Array(Math.ceil(this.cells / 32) + 1);
  }

  population(): number {
    const { words } = this;
    let count = 0;
    for (let at = 0; at < words.length; at++) count += popcount(words[at]);
    return count;
  }

  bounds(): Box | null {
    const strides = stridesOf(this.shape);
    return closeIn(this.shape, ({ low, high }) => {
      const inUse = (axis: number, start: number): boolean => {
        const end = start + high[axis] * strides[axis];
        let at = start + low[axis] * strides[axis];
        if (axis === strides.length - 1) return this.#anyAlive(at, end);
        while (at < end && !inUse(axis + 1, at)) at += strides[axis];
        return at < end;
      };
      return inUse(0, 0);
    });
  }

  toBoard(): Board {
    const spread = (spreadBits ??= new Float64Array(
      new Uint8Array(256 * 8).map((_, at) => (at >> (3 + (at % 8))) & 1).buffer,
    ));
    const [board, bytes] = [new Board(this.shape), new Uint8Array(this.words.buffer)];
    const eights = new Float64Array(board.data.buffer, 0, Math.floor(this.cells / 8));
    for (let at = 0; at < eights.length; at++) eights[at] = spread[bytes[at]];
    for (let cell = eights.byteLength; cell < this.cells; cell++) board.data[cell] = this.#from(cell) & 1;
    return board;
  }

  /** The 32 cells from one on. */
  #from(cell: number): number {
    const word = cell >>> 5;
    return (this.words[word] >>> cell) | ((this.words[word + 1] << 1) << ~cell);
  }

  #anyAlive(start: number, end: number): boolean {
    let cell = start;
    for (; cell + 32 < end; cell += 32) if (this.#from(cell) !== 0) return true;
    return cell < end && this.#from(cell) << (32 - (end - cell)) !== 0;
  }
}
