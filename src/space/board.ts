import { describeValue, InputError } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { grouped, product } from "../base/numbers.js";
import { checkInteger } from "../base/parse.js";
import { checkShape, isList, type Shape, stridesOf } from "./shape.js";

/** Arrays nested two or more deep, with a boolean or a state for each cell. */
export type NestedCells = readonly (NestedCells | ArrayLike<number> | boolean | number)[];
/** What `Board.toArray` gives. */
export type NestedStates = number[] | NestedStates[];
/** Anything that can be made into a Board: nested arrays, or a shape with its cells in C order. */
export type BoardLike = NestedCells | { readonly shape: Shape; readonly data: ArrayLike<number | boolean> };

function stateOf(value: unknown): number {
  const state = typeof value === "boolean" || typeof value === "bigint" ? Number(value) : value;
  return checkInteger(state, "a cell that is not a boolean", 0, LIMITS.states - 1);
}

function fromNested(nested: ArrayLike<unknown>): Board {
  const shape: number[] = [];
  for (let part: unknown = nested; isList(part) && shape.length <= LIMITS.dimensions; part = part[0]) {
    shape.push(part.length);
  }
  const board = new Board(shape);
  const path: number[] = [];
  let filled = 0;
  const fill = (part: unknown, axis: number): void => {
    if (!isList(part) || part.length !== shape[axis]) {
      const found = isList(part) ? `has length ${part.length}` : "is not an array";
      throw new InputError(
        `the board is ragged: [${path.slice(0, axis).join("][")}] ${found}; expected ${shape[axis]}`,
      );
    }
    for (let index = 0; index < part.length; index++) {
      path[axis] = index;
      if (axis < shape.length - 1) fill(part[index], axis + 1);
      else board.data[filled++] = stateOf(part[index]);
    }
  };
  fill(nested, 0);
  return board;
}

/** A box of cells, one byte each: 0 is dead, 1 is alive, and higher states are dying. */
export class Board {
  /** Cells along each axis, in NumPy order: [..., depth, height, width]. */
  readonly shape: Shape;
  /** The cells in C order. They may be written. */
  readonly data: Uint8Array;

  /** An empty board, or one that uses `data` as it is, without a copy. */
  constructor(shape: Shape, data?: Uint8Array) {
    this.shape = checkShape(shape);
    const cells = product(shape);
    withinLimit(cells, LIMITS.cells, "cells in one array");
    if (data && !(data instanceof Uint8Array)) {
      throw new InputError("a Board's data is a Uint8Array; Board.from({ shape, data }) takes other arrays");
    }
    if (data && data.length !== cells) {
      const needed = `the shape [${shape.join(", ")}] needs ${grouped(cells)} cells`;
      throw new InputError(`${needed}, and the data has ${grouped(data.length)}`);
    }
    this.data = data ?? new Uint8Array(cells);
  }

  /** A copy of nested arrays of booleans or states, or of `{ shape, data }`. */
  static from(cells: BoardLike): Board {
    if (isList(cells)) return fromNested(cells);
    if (typeof cells !== "object" || cells === null || !("shape" in cells) || !isList(cells.data)) {
      throw new InputError("a board is nested arrays or { shape, data }, in two or more dimensions");
    }
    if (cells.data instanceof Uint8Array) return new Board(cells.shape, new Uint8Array(cells.data));
    const data = new Uint8Array(cells.data.length);
    for (let index = 0; index < data.length; index++) data[index] = stateOf(cells.data[index]);
    return new Board(cells.shape, data);
  }

  /** The state of the cell at [..., z, y, x]. */
  get(position: readonly number[]): number {
    return this.data[this.#indexOf(position)];
  }

  /** Sets the cell at [..., z, y, x]. */
  set(position: readonly number[], state: number | boolean): void {
    this.data[this.#indexOf(position)] = stateOf(state);
  }

  /** The cells as nested arrays of states, like NumPy's `tolist`. */
  toArray(): NestedStates {
    const strides = stridesOf(this.shape);
    const part = (axis: number, start: number): NestedStates =>
      axis === this.shape.length - 1
        ? Array.from(this.data.subarray(start, start + this.shape[axis]))
        : Array.from({ length: this.shape[axis] }, (_, index) => part(axis + 1, start + index * strides[axis]));
    return part(0, 0);
  }

  /** Nested arrays, so that `JSON.stringify` gives what `Board.from` takes. */
  toJSON(): NestedStates {
    return this.toArray();
  }

  #indexOf(position: readonly number[]): number {
    checkPosition(position, this.shape.length);
    return this.shape.reduce(
      (index, side, axis) => index * side + checkInteger(position[axis], `coordinate ${axis}`, 0, side - 1),
      0,
    );
  }
}

export function checkPosition(position: readonly unknown[], dimensions: number): void {
  if (!isList(position)) {
    throw new InputError(`coordinates come as one array, such as [y, x], not as ${describeValue(position)}`);
  }
  if (position.length === dimensions) return;
  throw new InputError(`expected ${dimensions} coordinates, one for each dimension, not ${position.length}`);
}

/** The highest state among some cells. */
export function highestState(cells: Uint8Array): number {
  // Nearly every board has two states, which can be confirmed sixteen cells at a time.
  const view = new DataView(cells.buffer, cells.byteOffset, cells.length);
  const whole = cells.length - (cells.length % 16);
  let seen = 0;
  for (let at = 0; at < whole; at += 16) {
    seen |= view.getInt32(at, true) | view.getInt32(at + 4, true);
    seen |= view.getInt32(at + 8, true) | view.getInt32(at + 12, true);
  }
  const twoStates = (seen & 0xfefefefe) === 0;
  let highest = twoStates && seen !== 0 ? 1 : 0;
  for (let at = twoStates ? whole : 0; at < cells.length; at++) if (cells[at] > highest) highest = cells[at];
  return highest;
}
