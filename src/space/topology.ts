import { modulo } from "../base/numbers.js";
import { checkShape, formatSize, type Shape } from "./shape.js";

export const EDGES = ["wrap", "dead", "open"] as const;
/** What lies past the end of an axis: its other end, cells that are always dead, or more space. */
export type Edges = (typeof EDGES)[number];

/** One axis of space. A bounded one runs from 0 up to its size. */
export type Axis = { readonly edges: "open" } | { readonly edges: "wrap" | "dead"; readonly size: number };

/**
 * How the edges of a 2-D board whose axes both wrap are joined, where it is not a plain torus. `axis` is the one
 * that is shifted or mirrored: 1 when crossing the top or bottom edge changes x, 0 when crossing a side changes y.
 */
export type Seam =
  | { readonly kind: "shifted" | "klein"; readonly axis: 0 | 1; readonly shift: number }
  | { readonly kind: "cross" | "sphere" };

/** The space a world lives in: frozen, plain data. */
export interface Topology {
  readonly axes: readonly Axis[];
  readonly seam?: Seam;
}

export function makeTopology(axes: readonly Axis[], seam?: Seam): Topology {
  checkShape(axes.map((axis) => (axis.edges === "open" ? 1 : axis.size)));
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
  const shape = axes.flatMap((axis) => (axis.edges === "open" ? [] : [axis.size]));
  return shape.length === axes.length ? shape : null;
}

export function isOpen({ axes }: Topology): boolean {
  return axes.every((axis) => axis.edges === "open");
}

/** The cell that stands at a position on or beyond the board, or null where cells are always dead. */
export function resolve({ axes }: Topology, position: readonly number[]): number[] | null {
  const cell = [...position];
  for (const [index, axis] of axes.entries()) {
    if (axis.edges === "open" || (cell[index] >= 0 && cell[index] < axis.size)) continue;
    if (axis.edges === "dead") return null;
    cell[index] = modulo(cell[index], axis.size);
  }
  return cell;
}

const SEAM_NAMES = { shifted: "shifted torus", klein: "Klein bottle", cross: "cross-surface", sphere: "sphere" };

/** In words: "80x40 torus", "open 3-D space". */
export function describeTopology(topology: Topology): string {
  const { axes, seam } = topology;
  if (isOpen(topology)) return axes.length === 2 ? "open plane" : `open ${axes.length}-D space`;
  const size = formatSize(axes.map((axis) => (axis.edges === "open" ? "∞" : axis.size)));
  if (seam) return `${size} ${SEAM_NAMES[seam.kind]}`;
  if (axes.every((axis) => axis.edges === "wrap")) return `${size} torus`;
  return axes.some((axis) => axis.edges === "wrap") ? `${size} tube` : `${size} board with dead edges`;
}
