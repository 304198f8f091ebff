import { offsetFrom } from "../space/box.js";
import type { Pattern } from "./pattern.js";
import { LEAF_LEVEL } from "./quadtree.js";
import { realign } from "./realign.js";

/** Walks two trees in step. Each pair of nodes is counted once, so nothing is expanded. */
function treeOverlap(a: Pattern, b: Pattern): bigint {
  const [small, large] = [a.toQuadtree(), b.toQuadtree()].sort((one, other) => one.tree.level - other.tree.level);
  const { tree } = large;
  const offset = offsetFrom(small.corner, large.corner);
  if (offset.some((way) => way >= 1n << BigInt(small.tree.level) || -way >= 1n << BigInt(tree.level))) return 0n;
  const moved = realign(small.tree, offset, tree.level);
  const known = new Map<number, bigint>();
  const count = (node: number, twin: number, level: number): bigint => {
    if (node === 0 || twin === 0) return 0n;
    const pair = node * (moved.root + 1) + twin;
    let total = known.get(pair);
    if (total !== undefined) return total;
    total = 0n;
    if (level === LEAF_LEVEL) {
      const cells = moved.leaf(twin);
      total = BigInt(tree.leaf(node).reduce((sum, state, at) => sum + (state && cells[at] ? 1 : 0), 0));
    }
    for (let quadrant = 0; level > LEAF_LEVEL && quadrant < 4; quadrant++) {
      total += count(tree.child(node, quadrant), moved.child(twin, quadrant), level - 1);
    }
    known.set(pair, total);
    return total;
  };
  return count(tree.root, moved.root, tree.level);
}

/** Merges two lists of runs, which both come in C order. `shift` leads from the corner of `b` to that of `a`. */
function runOverlap(a: Pattern, b: Pattern, shift: readonly number[]): bigint {
  const last = a.dimensions - 1;
  const listed: number[] = [];
  a.forEachRun((row, x, length) => {
    for (let axis = 0; axis < last; axis++) listed.push(row[axis] + shift[axis]);
    listed.push(x + shift[last], x + shift[last] + length);
  });
  let [at, total] = [0, 0];
  b.forEachRun((row, x, length) => {
    for (; at < listed.length; at += last + 2) {
      let order = 0;
      for (let axis = 0; order === 0 && axis < last; axis++) order = listed[at + axis] - row[axis];
      if (order > 0) return;
      if (order < 0) continue;
      const end = listed[at + last + 1];
      total += Math.max(0, Math.min(end, x + length) - Math.max(listed[at + last], x));
      if (end > x + length) return;
    }
  });
  return BigInt(total);
}

/** How many cells are not 0 in both of two patterns, whatever their forms. */
export function overlap(a: Pattern, b: Pattern): bigint {
  if (!a.bounds || !b.bounds) return 0n;
  if (a.isQuadtree || b.isQuadtree) return treeOverlap(a, b);
  return runOverlap(a, b, offsetFrom(b.bounds.origin, a.bounds.origin).map(Number));
}
