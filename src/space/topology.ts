import { InputError } from "../base/errors.js";
import { bigMin, modulo } from "../base/numbers.js";
import { checkInteger } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import type { Box } from "./box.js";
import { checkShape, formatSize, type Shape } from "./shape.js";

/**
 * How the edges of a 2-D board whose axes both wrap are joined, where it is not a plain torus. `axis` is the one
 * that is shifted or mirrored: 1 when crossing the top or bottom edge changes x, 0 when crossing a side changes y.
 */
export type Seam =
  | { readonly kind: "shifted" | "klein"; readonly axis: 0 | 1; readonly shift: number }
  | { readonly kind: "cross" | "sphere" };

const SEAM_NAMES = { shifted: "shifted torus", klein: "Klein bottle", cross: "cross-surface", sphere: "sphere" };

/** Refuses a seam that cannot join a board. `wrapping` has the size of each axis that wraps, and null for the others. */
function checkSeam(seam: Seam, wrapping: readonly (number | null)[]): void {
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
function acrossSeam(seam: Seam, shape: Shape, position: readonly number[]): number[] {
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

export const EDGES = ["wrap", "dead", "open"] as const;
/** What lies past the end of an axis: its other end, cells that are always dead, or more space. */
export type Edges = (typeof EDGES)[number];

/** One axis of space. A bounded one runs from 0 up to its size. */
export type Axis = { readonly edges: "open" } | { readonly edges: "wrap" | "dead"; readonly size: number };

/** The space a world lives in: frozen, plain data. */
export interface Topology {
  /** One for each dimension, in NumPy order. */
  readonly axes: readonly Axis[];
  /** Only where a pair of edges is joined with a shift or a twist. */
  readonly seam?: Seam;
}

export function makeTopology(axes: readonly Axis[], seam?: Seam): Topology {
  checkShape(axes.map((axis) => (axis.edges === "open" ? 1 : axis.size)));
  const wrapping = axes.map((axis) => (axis.edges === "wrap" ? axis.size : null));
  if (seam) checkSeam(seam, wrapping);
  const frozen = Object.freeze(axes.map((axis) => Object.freeze({ ...axis })));
  return Object.freeze(seam ? { axes: frozen, seam: Object.freeze({ ...seam }) } : { axes: frozen });
}

export function bounded(shape: Shape, edges: "wrap" | "dead"): Topology {
  return makeTopology(Array.from(shape, (size) => ({ edges, size })));
}

export function openSpace(dimensions: number): Topology {
  return makeTopology(Array.from({ length: dimensions }, () => ({ edges: "open" })));
}

/** The board's shape, or null unless every axis is bounded. */
export function shapeOf({ axes }: Topology): Shape | null {
  return axes.every((axis) => axis.edges !== "open") ? axes.map(({ size }) => size) : null;
}

/** The size of each axis that comes round as on a plain torus. It is null for the others, and for all if there is a seam. */
export function wrapSizes({ axes, seam }: Topology): (number | null)[] {
  return axes.map((axis) => (axis.edges === "wrap" && !seam ? axis.size : null));
}

/** `subject` begins the message, as "the region has" does. */
export function checkDimensionsMatch(subject: string, dimensions: number, { axes }: Topology): void {
  if (dimensions === axes.length) return;
  throw new InputError(`${subject} ${dimensions} dimensions, and the world has ${axes.length}`);
}

export function isOpen({ axes }: Topology): boolean {
  return axes.every((axis) => axis.edges === "open");
}

/**
 * The cell that stands at a position on or beyond the board, or null where cells are always dead.
 * A seam is defined only as far as 1 beyond the board.
 */
export function resolve(topology: Topology, position: readonly number[]): number[] | null {
  const { axes, seam } = topology;
  const shape = seam && shapeOf(topology);
  if (shape) return acrossSeam(seam, shape, position);
  const cell = [...position];
  for (const [index, axis] of axes.entries()) {
    if (axis.edges === "open" || (cell[index] >= 0 && cell[index] < axis.size)) continue;
    if (axis.edges === "dead") return null;
    cell[index] = modulo(cell[index], axis.size);
  }
  return cell;
}

/** In words: "80x40 torus", "open 3-D space". */
export function describeTopology(topology: Topology): string {
  const { axes, seam } = topology;
  if (isOpen(topology)) return axes.length === 2 ? "open plane" : `open ${axes.length}-D space`;
  const size = formatSize(axes.map((axis) => (axis.edges === "open" ? "∞" : axis.size)));
  if (seam) return `${size} ${SEAM_NAMES[seam.kind]}`;
  if (axes.every((axis) => axis.edges === "wrap")) return `${size} torus`;
  return axes.some((axis) => axis.edges === "wrap") ? `${size} tube` : `${size} board with dead edges`;
}

/** The fewest cells that lie between a box on a board and any edge. Without a box, it is the shortest side. */
export function gapToEdges(topology: Topology, box: Box | null): bigint {
  const gaps = (shapeOf(topology) ?? [])
    .map(BigInt)
    .map((side, axis) => (box ? bigMin(box.origin[axis], side - box.origin[axis] - box.shape[axis]) : side));
  return gaps.reduce((least, gap) => bigMin(least, gap));
}
