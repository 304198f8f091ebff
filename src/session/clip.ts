import { withinLimit } from "../base/limits.js";
import { product, range } from "../base/numbers.js";
import type { Pattern } from "../pattern/pattern.js";
import { volumeOf } from "../space/box.js";
import { dot, forEachRow, type Shape, stridesOf } from "../space/shape.js";

/** A box of cells in C order, as plain data that passes between threads. A Board is one. */
export interface Clip {
  readonly shape: Shape;
  readonly data: Uint8Array;
}

export const MOST_EDITED = 2 ** 26;

export function checkEditSize(cells: bigint): void {
  withinLimit(cells, MOST_EDITED, "cells in one edit", "take a smaller area");
}

/** The cells of a pattern's bounds, with axes of length 1 in front where it has fewer than `dimensions`. */
export function clipOf(pattern: Pattern, dimensions = pattern.dimensions): Clip {
  if (pattern.bounds) checkEditSize(volumeOf(pattern.bounds));
  const { shape, data } = pattern.toBoard();
  return { shape: [...range(Math.max(dimensions - shape.length, 0)).map(() => 1), ...shape], data };
}

/** The cells that lie `strides` apart from `start` on, gathered in C order. */
function gathered(data: Uint8Array, shape: Shape, strides: readonly number[], start: number): Clip {
  const result = new Uint8Array(product(shape));
  const [width, step] = [shape[shape.length - 1], strides[shape.length - 1]];
  forEachRow(shape, (row, index) => {
    const from = start + dot(row, strides);
    if (step === 1) result.set(data.subarray(from, from + width), index);
    else for (let x = 0; x < width; x++) result[index + x] = data[from + x * step];
  });
  return { shape, data: result };
}

/** The same cells with their axes in another order, as NumPy's `transpose` gives them. */
export function transposed(clip: Clip, order: readonly number[]): Clip {
  if (order.every((axis, index) => axis === index)) return clip;
  const reordered = (values: readonly number[]): number[] => order.map((axis) => values[axis]);
  return gathered(clip.data, reordered(clip.shape), reordered(stridesOf(clip.shape)), 0);
}

export function flipped({ shape, data }: Clip, axis: number): Clip {
  const strides = stridesOf(shape);
  return gathered(data, shape, strides.with(axis, -strides[axis]), (shape[axis] - 1) * strides[axis]);
}

/** A quarter turn clockwise, on a screen that shows these two axes. Swapping them turns the other way. */
export function turned(clip: Clip, across: number, down: number): Clip {
  return flipped(transposed(clip, range(clip.shape.length).with(across, down).with(down, across)), across);
}

/** A flip along an axis, or a turn as in `turned`, as plain data. */
export type Reorientation = { readonly flip: number } | { readonly across: number; readonly down: number };

export function reoriented(clip: Clip, how: Reorientation): Clip {
  return "flip" in how ? flipped(clip, how.flip) : turned(clip, how.across, how.down);
}

export function cropped(clip: Clip, corner: readonly number[], shape: Shape): Clip {
  const strides = stridesOf(clip.shape);
  return gathered(clip.data, shape, strides, dot(corner, strides));
}
