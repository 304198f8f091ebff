import { doubled } from "../../base/bytes.js";
import { Pattern } from "../../pattern/pattern.js";
import { type Nodes, Quadtree } from "../../pattern/quadtree.js";
import { Runs } from "../../pattern/runs.js";
import type { Source, World } from "../../pattern/world.js";
import { Board } from "../../space/board.js";
import type { Position } from "../../space/box.js";
import type { Shape } from "../../space/shape.js";

type Cells =
  | { readonly shape: Shape; readonly data: Uint8Array }
  | { readonly nodes: Nodes; readonly root: number; readonly level: number }
  /** For each run: its row's coordinates, its x, its length and its state. */
  | { readonly runs: Float64Array };

/** A world or a source as plain data, in whatever form is quickest to make, for another worker. It is never stored. */
export type Packed<Whole extends Source> = Omit<Whole, "pattern"> & PackedCells;
export type PackedWorld = Packed<World>;

interface PackedCells {
  readonly cells: Cells;
  readonly origin: Position;
}

function packCells(pattern: Pattern): PackedCells {
  return pattern.giveTo({
    board: ({ shape, data }, origin) => ({ cells: { shape, data: data.slice() }, origin }),
    tree: ({ nodes, root, level }, origin) => ({ cells: { nodes: structuredClone(nodes), root, level }, origin }),
    pattern: packRuns,
  });
}

function packRuns(pattern: Pattern): PackedCells {
  let [runs, used] = [new Float64Array(64), 0];
  pattern.forEachRun((row, x, length, state) => {
    if (used + row.length + 3 > runs.length) runs = doubled(runs);
    for (const coordinate of row) runs[used++] = coordinate;
    runs[used++] = x;
    runs[used++] = length;
    runs[used++] = state;
  });
  const origin = pattern.bounds?.origin ?? new Array<bigint>(pattern.dimensions).fill(0n);
  return { cells: { runs: runs.subarray(0, used) }, origin };
}

function unpackCells(cells: Cells, origin: Position): Pattern {
  if ("data" in cells) return Pattern.adopt(new Board(cells.shape, cells.data), origin);
  if ("nodes" in cells) return Pattern.ofQuadtree(new Quadtree(cells.nodes, cells.root, cells.level), origin);
  const [runs, row] = [new Runs(origin.length), origin.slice(1).map(() => 0)];
  for (let at = 0; at < cells.runs.length; at += origin.length + 2) {
    const x = at + row.length;
    for (let axis = 0; axis < row.length; axis++) row[axis] = cells.runs[at + axis];
    runs.add(row, cells.runs[x], cells.runs[x + 1], cells.runs[x + 2]);
  }
  return Pattern.ofRuns(runs, origin);
}

/** The packed world shares no memory with the world, so its buffers may be transferred. */
export function pack<Whole extends Source>({ pattern, ...rest }: Whole): Packed<Whole> {
  return { ...rest, ...packCells(pattern) };
}

export function unpack<Whole extends Source>({ cells, origin, ...rest }: Packed<Whole>): Whole {
  return { ...rest, pattern: unpackCells(cells, origin) } as unknown as Whole;
}

export function buffersOf({ cells }: PackedCells): Transferable[] {
  const arrays =
    "data" in cells
      ? [cells.data]
      : "runs" in cells
        ? [cells.runs]
        : [cells.nodes.levels, cells.nodes.children, cells.nodes.leaves];
  return [...new Set(arrays.map(({ buffer }) => buffer))];
}
