import { InputError } from "../base/errors.js";
import { modulo } from "../base/numbers.js";
import { checkInteger } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import type { Shape } from "./shape.js";

/**
 * How the edges of a 2-D board whose axes both wrap are joined, where it is not a plain torus. `axis` is the one
 * that is shifted or mirrored: 1 when crossing the top or bottom edge changes x, 0 when crossing a side changes y.
 */
export type Seam =
  | { readonly kind: "shifted" | "klein"; readonly axis: 0 | 1; readonly shift: number }
  | { readonly kind: "cross" | "sphere" };

export const SEAM_NAMES = { shifted: "shifted torus", klein: "Klein bottle", cross: "cross-surface", sphere: "sphere" };

/** Refuses a seam that cannot join a board. `wrapping` has the size of each axis that wraps, and null for the others. */
export function checkSeam(seam: Seam, wrapping: readonly (number | null)[]): void {
  oneOf(seam.kind, Object.keys(SEAM_NAMES), "the kind of seam");
  const name = SEAM_NAMES[seam.kind];
  const [height, width] = wrapping;
  if (wrapping.length !== 2 || height === null || width === null) {
    throw new InputError(`a ${name} needs 2 dimensions, both finite and both wrapping`);
  }
  if (seam.kind === "sphere" && width !== height) {
    throw new InputError(`a sphere needs a square board, not ${width}x${height}`);
  }
  if (seam.kind !== "shifted" && seam.kind !== "klein") return;
  const size = checkInteger(seam.axis, `the axis of a ${name}`, 0, 1) === 0 ? height : width;
  // A mirror shifted by 2 is the same mirror about another cell, so only an even side has a second kind of bottle.
  const [least, most] = seam.kind === "klein" ? [0, 1 - (size % 2)] : [1 - size, size - 1];
  checkInteger(seam.shift, `the shift of this ${name}`, least, most);
}

/** -1 before the start of an axis, 1 past its end, and 0 on it. */
const sideOf = (coordinate: number, size: number): number => Math.floor(coordinate / size);

/**
 * The cell that a seam puts at a position on the board or at most 1 beyond it. The shift of a Klein bottle goes the
 * way that Golly runs it, which is opposite to the diagram in its manual.
 */
export function acrossSeam(seam: Seam, shape: Shape, position: readonly number[]): number[] {
  const sides = position.map((coordinate, axis) => sideOf(coordinate, shape[axis]));
  const cell = [...position];
  if (seam.kind === "shifted" || seam.kind === "klein") {
    const { axis, shift } = seam;
    const side = sides[1 - axis];
    if (seam.kind === "shifted") cell[axis] += side * shift;
    else if (side !== 0) cell[axis] = -1 - shift - cell[axis];
  } else if (seam.kind === "cross") {
    for (const axis of [0, 1]) if (sides[1 - axis] !== 0) cell[axis] = -1 - cell[axis];
  } else {
    // The top edge is folded onto the left and the bottom onto the right. A corner meets itself.
    const nearest = position.map((coordinate, axis) => coordinate - sides[axis]);
    return (sides[0] === 0) === (sides[1] === 0) ? nearest : nearest.reverse();
  }
  return cell.map((coordinate, axis) => modulo(coordinate, shape[axis]));
}
