import { describeValue, InputError, quote } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { checkInteger } from "../base/parse.js";

/** Cells along each axis, in NumPy order: [..., depth, height, width]. */
export type Shape = readonly number[];

export function checkDimensions(dimensions: number): void {
  if (dimensions < 2) throw new InputError(`a board needs at least 2 dimensions, and this one has ${dimensions}`);
  withinLimit(dimensions, LIMITS.dimensions, "dimensions");
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A frozen copy of a shape that has two or more axes, none of them empty. */
export function checkShape(shape: Shape): Shape {
  if (!isList(shape)) throw new InputError(`a shape is an array such as [height, width], not ${describeValue(shape)}`);
  checkDimensions(shape.length);
  for (const side of shape) {
    if (side > LIMITS.side) withinLimit(side, LIMITS.side, "cells along one axis");
    checkInteger(side, "the length of each axis", 1);
  }
  return Object.freeze(Array.from(shape));
}

/** Reads a size as people write it, width first: "80x40x5" is the shape [5, 40, 80]. */
export function parseSize(text: string): Shape {
  if (!/^\s*\d+(\s*[x×*]\s*\d+)+\s*$/i.test(text)) {
    throw new InputError(`a size has two or more dimensions, such as 80x40 or 32x32x32, not ${quote(text)}`);
  }
  return checkShape(text.split(/[x×*]/i).map(Number).reverse());
}

/** A shape as people write it, width first. */
export function formatSize(shape: readonly (number | bigint | string)[]): string {
  return shape.toReversed().join("x");
}

/** How far apart neighbors along each axis lie in an array in C order. */
export function stridesOf(shape: Shape): number[] {
  const strides = shape.map(() => 1);
  for (let axis = shape.length - 2; axis >= 0; axis--) strides[axis] = strides[axis + 1] * shape[axis + 1];
  return strides;
}

export function dot(position: readonly number[], strides: readonly number[]): number {
  let total = 0;
  for (let axis = 0; axis < position.length; axis++) total += position[axis] * strides[axis];
  return total;
}

/** Visits every position from `low` up to `high`, in C order. The array that `visit` gets is reused. */
export function forEachPosition(
  low: readonly number[],
  high: readonly number[],
  visit: (position: readonly number[]) => void,
): void {
  if (low.some((start, axis) => start >= high[axis])) return;
  const position = [...low];
  for (let axis = 0; axis >= 0; ) {
    visit(position);
    for (axis = low.length - 1; axis >= 0 && ++position[axis] === high[axis]; axis--) position[axis] = low[axis];
  }
}

/** Visits every row (a line along the last axis) of a shape, with its other coordinates and its first index. */
export function forEachRow(shape: Shape, visit: (row: readonly number[], index: number) => void): void {
  const outer = shape.slice(0, -1);
  const width = shape[outer.length];
  let rows = 0;
  forEachPosition(
    outer.map(() => 0),
    outer,
    (row) => visit(row, rows++ * width),
  );
}

/** An axis by its letter. `axis` is in NumPy order, so x is the last. */
export function axisName(axis: number, dimensions: number): string {
  return "xyzwvutsrqponmlk"[dimensions - 1 - axis];
}
