import { LIMITS, withinLimit } from "../base/limits.js";
import { product } from "../base/numbers.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Source } from "../pattern/world.js";
import { type Box, moved, volumeOf } from "../space/box.js";
import { forEachPosition } from "../space/shape.js";
import { isOpen, shapeOf } from "../space/topology.js";
import type { Output } from "./output.js";

/** What a world has besides its cells. */
export type Part = "rule" | "definition" | "edges" | "position" | "generation" | "comments";

/** What a writer could not do. */
export interface Shortfall {
  /** Parts that would not come back. Those that the source lacks anyway are not reported to the user. */
  readonly dropped: readonly Part[];
  readonly warnings?: readonly string[];
}

export type Writer = (source: Source, output: Output) => Shortfall;

/** The box that a cell-by-cell format holds: the whole board along bounded axes, the live cells along open ones. */
export function savedBox({ pattern, topology }: Source): Box {
  const sides = Array.from({ length: pattern.dimensions }, (_, index): [start: bigint, size: bigint] => {
    const axis = topology?.axes[index];
    if (axis && axis.edges !== "open") return [0n, BigInt(axis.size)];
    return pattern.bounds ? [pattern.bounds.origin[index], pattern.bounds.shape[index]] : [0n, 1n];
  });
  return { origin: sides.map(([start]) => start), shape: sides.map(([, size]) => size) };
}

/** The shape of a box that is about to be written cell by cell. */
export function listedShape(box: Box): number[] {
  withinLimit(volumeOf(box), LIMITS.cells, "cells to write one by one", "RLE, macrocell and JSON leave out the gaps");
  return box.shape.map(Number);
}

const SLAB_CELLS = 2 ** 22;

/** Visits the cells of a box in C order, some whole rows at a time, so that it is never expanded all at once. */
export function forEachSlab(pattern: Pattern, box: Box, visit: (cells: Uint8Array) => void): void {
  const shape = listedShape(box);
  let cut = 0;
  while (cut < shape.length - 2 && product(shape.slice(cut + 1)) > SLAB_CELLS) cut++;
  const [outer, inner] = [shape.slice(0, cut), shape.slice(cut + 1)];
  const depth = Math.ceil(SLAB_CELLS / product(inner));
  forEachPosition(
    outer.map(() => 0),
    outer,
    (position) => {
      for (let start = 0; start < shape[cut]; start += depth) {
        const origin = moved(box.origin, [...position, start, ...inner.map(() => 0)]);
        const slab = [...outer.map(() => 1), Math.min(depth, shape[cut] - start), ...inner];
        visit(pattern.read({ origin, shape: slab }).data);
      }
    },
  );
}

/** Visits the rows of a box in C order. */
export function forEachBoxRow(pattern: Pattern, box: Box, visit: (row: Uint8Array) => void): void {
  const width = Number(box.shape[box.shape.length - 1]);
  forEachSlab(pattern, box, (cells) => {
    for (let start = 0; start < cells.length; start += width) visit(cells.subarray(start, start + width));
  });
}

/** What is lost by a format that holds only the cells of `savedBox`, and is read as a torus or as open space. */
export function bareCellsDrop(source: Source, readAs: "wrap" | "open"): Part[] {
  const { topology } = source;
  const dropped: Part[] = ["rule", "generation"];
  const torus = topology && shapeOf(topology) && !topology.seam && topology.axes.every(({ edges }) => edges === "wrap");
  if (topology && !(readAs === "wrap" ? torus : isOpen(topology))) dropped.push("edges");
  if (savedBox(source).origin.some((start) => start !== 0n)) dropped.push("position");
  return dropped;
}

const [ZERO, COMMA] = ["0", ","].map((mark) => mark.charCodeAt(0));

/** Writes states with commas between them. */
export function writeStates(row: Uint8Array, output: Output): void {
  for (let x = 0; x < row.length; x++) {
    if (x > 0) output.byte(COMMA);
    if (row[x] < 10) output.byte(ZERO + row[x]);
    else output.text(String(row[x]));
  }
}
