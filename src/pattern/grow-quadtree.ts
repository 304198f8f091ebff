import { withinLimit } from "../base/limits.js";
import type { RunVisitor } from "./form.js";
import { LEAF_CELLS, LEAF_LEVEL, LEAF_SIDE, type Quadtree } from "./quadtree.js";
import { QuadtreeBuilder } from "./quadtree-builder.js";

/** A row of leaves is held whole while it is filled. */
const MOST_LEAVES_ACROSS = 2 ** 22;

/** Nodes of one level that lie side by side, by column. */
interface Strip {
  readonly row: number;
  readonly nodes: Map<number, number>;
}

/** The quadtree of 2-D runs that come in C order, with coordinates from 0 up. */
export function growQuadtree(forEachRun: (visit: RunVisitor) => void): Quadtree {
  const builder = new QuadtreeBuilder();
  let strips: Strip[] = [];
  let leaves = new Map<number, Uint8Array>();
  let leafRow = 0;
  const closeStrip = (): void => {
    if (leaves.size === 0) return;
    strips.push({ row: leafRow, nodes: new Map([...leaves].map(([column, cells]) => [column, builder.leaf(cells)])) });
    leaves = new Map();
  };
  forEachRun(([y], start, length, state) => {
    if (Math.floor(y / LEAF_SIDE) !== leafRow) closeStrip();
    leafRow = Math.floor(y / LEAF_SIDE);
    withinLimit((leaves.size * LEAF_SIDE + length) / LEAF_SIDE, MOST_LEAVES_ACROSS, "occupied 8x8 squares in a row");
    for (let x = start; x < start + length; x++) {
      const column = Math.floor(x / LEAF_SIDE);
      let cells = leaves.get(column);
      if (!cells) leaves.set(column, (cells = new Uint8Array(LEAF_CELLS)));
      cells[(y % LEAF_SIDE) * LEAF_SIDE + (x % LEAF_SIDE)] = state;
    }
  });
  closeStrip();

  let level = LEAF_LEVEL;
  const isRoot = ({ row, nodes }: Strip): boolean => row === 0 && nodes.size === 1 && nodes.has(0);
  while (strips.length > 1 || !strips.every(isRoot)) strips = pairUp(builder, strips, ++level);
  return builder.finish(strips[0]?.nodes.get(0) ?? 0, level);
}

/** The strips one level up. */
function pairUp(builder: QuadtreeBuilder, strips: readonly Strip[], level: number): Strip[] {
  const parents: Strip[] = [];
  const none = new Map<number, number>();
  for (let next = 0; next < strips.length; ) {
    const row = Math.floor(strips[next].row / 2);
    const [upper, lower] = [0, 1].map((half) => (strips[next]?.row === row * 2 + half ? strips[next++].nodes : none));
    const nodes = new Map<number, number>();
    for (const child of [...upper.keys(), ...lower.keys()]) {
      const column = Math.floor(child / 2);
      if (nodes.has(column)) continue;
      const at = (half: Map<number, number>, right: number): number => half.get(column * 2 + right) ?? 0;
      nodes.set(column, builder.branch(level, at(upper, 0), at(upper, 1), at(lower, 0), at(lower, 1)));
    }
    parents.push({ row, nodes });
  }
  return parents;
}
