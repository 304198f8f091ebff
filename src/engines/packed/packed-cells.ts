import { lowestBit, product, range } from "../../base/numbers.js";
import type { RunVisitor } from "../../pattern/form.js";
import type { Encoding } from "../../rule/automaton.js";
import type { Board } from "../../space/board.js";
import { type Box, boxOf, clip, closeIn, type Region, whole } from "../../space/box.js";
import { dot, stridesOf } from "../../space/shape.js";
import type { Canvas } from "../../space/view.js";
import { type Slabs, someLine } from "./slabs.js";

/** A 1 in each of four bytes. */
const EACH_BYTE = 0x01010101;

/** The bounds of an array of up to so many lines are found soonest by looking at each of them once. */
const FEW_LINES = 2 ** 14;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The usual case, without a test or a loop for each slab. Returns how many of `length` bytes it filled. */
function packAllSlabs(
  target: DataView,
  at: number,
  cells: DataView,
  index: number,
  apart: number,
  length: number,
): number {
  let x = 0;
  for (; x + 4 <= length; x += 4) {
    const low = index + x;
    const high = low + 4 * apart;
    const word =
      cells.getInt32(low, true) |
      (cells.getInt32(low + apart, true) << 1) |
      (cells.getInt32(low + 2 * apart, true) << 2) |
      (cells.getInt32(low + 3 * apart, true) << 3) |
      (cells.getInt32(high, true) << 4) |
      (cells.getInt32(high + apart, true) << 5) |
      (cells.getInt32(high + 2 * apart, true) << 6) |
      (cells.getInt32(high + 3 * apart, true) << 7);
    target.setInt32(at + x, word, true);
  }
  return x;
}

/**
 * Reads and writes arrays of packed cells in WebAssembly memory, a byte a cell on the outside. Each method takes
 * the address of an array's first cell. It must be made again when the memory grows.
 */
export class PackedCells {
  readonly bytes: Uint8Array;
  readonly #words: DataView;
  readonly #slabs: Slabs;
  readonly #encoding: Encoding;
  /** The distance between neighbors along the last axis. */
  readonly #step: number;
  /** Whether four cells can be handled as one word. */
  readonly #plain: boolean;
  /** For each four planes, by state: its bit of each, in a byte of its own. */
  readonly #spread: readonly Int32Array[];

  constructor(memory: WebAssembly.Memory, slabs: Slabs) {
    this.bytes = new Uint8Array(memory.buffer);
    this.#words = viewOf(this.bytes);
    this.#slabs = slabs;
    this.#encoding = slabs.encoding;
    this.#step = slabs.strides[slabs.strides.length - 1];
    this.#plain = this.#step === 1 && slabs.encoding.planes === 1;
    this.#spread = range(Math.ceil(slabs.encoding.planes / 4)).map((group) =>
      Int32Array.from(slabs.encoding.bitsOf, (bits) => (((bits >> (4 * group)) & 15) * 0x204081) & EACH_BYTE),
    );
  }

  /** Copies in the part of a board that overlaps the array. The board's first cell goes to `corner`. */
  write(address: number, board: Board, corner: readonly number[]): void {
    const region = clip(this.#slabs.shape, {
      low: corner,
      high: corner.map((start, axis) => start + board.shape[axis]),
    });
    const { data } = board;
    const [cells, words] = [viewOf(data), this.#words];
    this.#alongside(address, region, board, corner, (at, length, slabs, index, apart) => {
      let x = this.#plain && slabs === 255 ? packAllSlabs(words, at, cells, index, apart, length) : 0;
      for (; this.#plain && x + 4 <= length; x += 4) {
        let word = words.getInt32(at + x, true) & ~(slabs * EACH_BYTE);
        for (let slab = 0; slab < 8; slab++) {
          if ((slabs >> slab) & 1) word |= cells.getInt32(index + slab * apart + x, true) << slab;
        }
        words.setInt32(at + x, word, true);
      }
      if (x < length) this.#packStates(at + x * this.#step, length - x, slabs, data, index + x, apart);
    });
  }

  /** Sets `length` cells along the last axis, all in one slab. */
  setRun(at: number, slab: number, length: number, state: number): void {
    const { bytes } = this;
    const { planes } = this.#encoding;
    const { planeBytes } = this.#slabs;
    const bits = this.#encoding.bitsOf[state];
    for (let plane = 0; plane < planes; plane++) {
      const bit = ((bits >> plane) & 1) << slab;
      for (let x = 0, to = at + plane * planeBytes; x < length; x++, to += this.#step) {
        bytes[to] = (bytes[to] & ~(1 << slab)) | bit;
      }
    }
  }

  clear(address: number, region: Region): void {
    const { planes } = this.#encoding;
    const { planeBytes } = this.#slabs;
    someLine(this.#slabs, region, (_, length, offset, slabs) => {
      for (let plane = 0; plane < planes; plane++) {
        const start = address + offset + plane * planeBytes;
        for (let x = 0; x < length; x++) this.bytes[start + x * this.#step] &= ~slabs;
      }
    });
  }

  /** Paints the array, whose first cell has the coordinates `corner`. */
  paint(address: number, canvas: Canvas, corner: readonly number[]): void {
    const region = clip(this.#slabs.shape, canvas, corner);
    if (!canvas.exact) return this.#paintShrunk(address, region, canvas, corner);
    const { data } = canvas.board;
    const { planes, stateOf } = this.#encoding;
    const { planeBytes } = this.#slabs;
    const [cells, words] = [viewOf(data), this.#words];
    const boardCorner = canvas.low.map((start, axis) => start - corner[axis]);
    this.#alongside(address, region, canvas.board, boardCorner, (at, length, slabs, index, apart) => {
      for (let rest = slabs; rest !== 0; rest &= rest - 1) {
        const slab = lowestBit(rest);
        const row = index + slab * apart;
        let x = 0;
        for (; this.#plain && x + 4 <= length; x += 4) {
          cells.setInt32(row + x, (words.getInt32(at + x, true) >> slab) & EACH_BYTE, true);
        }
        for (; this.#step === 1 && planes <= 8 && x + 4 <= length; x += 4) {
          let bits = 0;
          for (let plane = 0; plane < planes; plane++) {
            bits |= ((words.getInt32(at + x + plane * planeBytes, true) >> slab) & EACH_BYTE) << plane;
          }
          for (let byte = 0; byte < 4; byte++) data[row + x + byte] = stateOf[(bits >> (8 * byte)) & 255];
        }
        for (; x < length; x++) data[row + x] = this.#state(at + x * this.#step, slab);
      }
    });
  }

  /** Visits the runs in a region, in no particular order of rows. The first cell has the coordinates `corner`. */
  forEachRun(address: number, region: Region, corner: readonly number[], visit: RunVisitor): void {
    const { cut, thickness } = this.#slabs;
    const last = corner.length - 1;
    const row = [...corner];
    someLine(this.#slabs, region, (first, length, offset, slabs) => {
      const at = address + offset;
      for (let rest = this.#inUse(at, length, slabs); rest !== 0; rest &= rest - 1) {
        const slab = lowestBit(rest);
        for (let axis = 0; axis <= last; axis++) row[axis] = corner[axis] + first[axis];
        row[cut] += slab * thickness;
        for (let x = 0; x < length; ) {
          const start = x;
          const state = this.#state(at + x++ * this.#step, slab);
          if (state === 0) continue;
          while (x < length && this.#state(at + x * this.#step, slab) === state) x++;
          visit(row, row[last] + start, x - start, state);
        }
      }
    });
  }

  /** The smallest box that holds the cells that are not 0. */
  bounds(address: number): Box | null {
    const { cut, shape, thickness } = this.#slabs;
    const inUse = (region: Region): boolean =>
      someLine(this.#slabs, region, (_, length, offset, slabs) => this.#inUse(address + offset, length, slabs) !== 0);
    const { low, high } = whole(shape);
    const touchesBothFaces = (side: number, axis: number): boolean =>
      inUse({ low, high: high.with(axis, 1) }) && inUse({ low: low.with(axis, side - 1), high });
    if (shape.every(touchesBothFaces)) return boxOf(shape);
    const lines = product(shape.with(cut, thickness).slice(0, -1));
    return lines <= FEW_LINES ? this.#scanBounds(address) : closeIn(shape, inUse);
  }

  #scanBounds(address: number): Box | null {
    const { cut, shape, thickness } = this.#slabs;
    const last = shape.length - 1;
    const [low, high] = [[...shape], shape.map(() => 0)];
    someLine(this.#slabs, whole(shape), (first, length, offset, wanted) => {
      const at = address + offset;
      const slabs = this.#inUse(at, length, wanted);
      if (slabs === 0) return;
      const [lowest, highest] = [lowestBit(slabs), 31 - Math.clz32(slabs)];
      for (let axis = 0; axis < last; axis++) {
        const span = axis === cut ? thickness : 0;
        low[axis] = Math.min(low[axis], first[axis] + lowest * span);
        high[axis] = Math.max(high[axis], first[axis] + highest * span + 1);
      }
      // Slabs that lie side by side in the line each start at a place of their own.
      const apart = cut === last ? thickness : 0;
      const [left, right] = [first[last] + lowest * apart, first[last] + highest * apart];
      const [leftSlabs, rightSlabs] = apart ? [1 << lowest, 1 << highest] : [slabs, slabs];
      if (this.#inUse(at, Math.min(low[last] - left, length), leftSlabs) !== 0) {
        let x = 0;
        while (this.#inUse(at + x * this.#step, 1, leftSlabs) === 0) x++;
        low[last] = left + x;
      }
      const known = Math.max(high[last] - right, 0);
      if (this.#inUse(at + known * this.#step, length - known, rightSlabs) !== 0) {
        let x = length - 1;
        while (this.#inUse(at + x * this.#step, 1, rightSlabs) === 0) x--;
        high[last] = right + x + 1;
      }
    });
    return high[0] === 0
      ? null
      : boxOf(
          high.map((end, axis) => end - low[axis]),
          low.map(BigInt),
        );
  }

  /** Packs a line of any states, four planes at a time. Its arguments are those that `#alongside` gives. */
  #packStates(at: number, length: number, slabs: number, cells: Uint8Array, index: number, apart: number): void {
    const { bytes } = this;
    const { planes } = this.#encoding;
    const { planeBytes } = this.#slabs;
    const step = this.#step;
    const [lowest, highest] = [lowestBit(slabs), 31 - Math.clz32(slabs)];
    for (let first = 0; first < planes; first += 4) {
      const spread = this.#spread[first / 4];
      const count = Math.min(planes - first, 4);
      for (let x = 0; x < length; x++) {
        let word = 0;
        for (let slab = highest; slab >= lowest; slab--) word = (word << 1) | spread[cells[index + slab * apart + x]];
        word <<= lowest;
        for (let plane = 0, to = at + first * planeBytes + x * step; plane < count; plane++, to += planeBytes) {
          bytes[to] = (bytes[to] & ~slabs) | (word >> (8 * plane));
        }
      }
    }
  }

  #state(at: number, slab: number): number {
    const { planes } = this.#encoding;
    const { planeBytes } = this.#slabs;
    let bits = (this.bytes[at] >> slab) & 1;
    for (let plane = 1; plane < planes; plane++) bits |= ((this.bytes[at + plane * planeBytes] >> slab) & 1) << plane;
    return this.#encoding.stateOf[bits];
  }

  /** Which of some slabs have a cell that is not 0 among `length` bytes. */
  #inUse(at: number, length: number, slabs: number): number {
    const { planes } = this.#encoding;
    const { planeBytes } = this.#slabs;
    let seen = 0;
    for (let plane = 0, start = at; plane < planes; plane++, start += planeBytes) {
      let x = 0;
      for (; this.#step === 1 && x + 4 <= length; x += 4) seen |= this.#words.getInt32(start + x, true);
      for (; x < length; x++) seen |= this.bytes[start + x * this.#step];
    }
    seen |= seen >> 16;
    return (seen | (seen >> 8)) & slabs;
  }

  /** Walks a region together with a board whose first cell is at `corner`. Slab k's cells start at index + k * apart. */
  #alongside(
    address: number,
    region: Region,
    board: Board,
    corner: readonly number[],
    visit: (at: number, length: number, slabs: number, index: number, apart: number) => void,
  ): void {
    const strides = stridesOf(board.shape);
    const apart = this.#slabs.thickness * strides[this.#slabs.cut];
    const start = dot(corner, strides);
    someLine(this.#slabs, region, (first, length, offset, slabs) =>
      visit(address + offset, length, slabs, dot(first, strides) - start, apart),
    );
  }

  /** A pixel's bytes are looked at once for all 8 slabs, unless those lie side by side in one row. */
  #paintShrunk(address: number, region: Region, canvas: Canvas, corner: readonly number[]): void {
    const { cut, thickness } = this.#slabs;
    const last = corner.length - 1;
    const { data } = canvas.board;
    const row = [...corner];
    const rowIndexes = new Array<number>(8).fill(0);
    const scale = canvas.scale(last);
    const paintLine = (at: number, length: number, slabs: number, left: number): void => {
      let pixel = canvas.pixel(last, left);
      for (let x = 0, end = canvas.pixelStart(last, pixel + 1) - left; x < length; x = end, end += scale, pixel++) {
        const seen = this.#inUse(at + x * this.#step, Math.min(end, length) - x, slabs);
        for (let rest = seen; rest !== 0; rest &= rest - 1) data[rowIndexes[lowestBit(rest)] + pixel] = 1;
      }
    };
    someLine(this.#slabs, region, (first, length, offset, wanted) => {
      const at = address + offset;
      const slabs = this.#inUse(at, length, wanted);
      if (slabs === 0) return;
      for (let rest = slabs; rest !== 0; rest &= rest - 1) {
        for (let axis = 0; axis <= last; axis++) row[axis] = corner[axis] + first[axis];
        row[cut] += lowestBit(rest) * thickness;
        rowIndexes[lowestBit(rest)] = canvas.rowIndex(row);
      }
      if (cut === last) {
        for (let rest = slabs; rest !== 0; rest &= rest - 1) {
          paintLine(at, length, rest & -rest, corner[last] + first[last] + lowestBit(rest) * thickness);
        }
      } else paintLine(at, length, slabs, row[last]);
    });
  }
}
