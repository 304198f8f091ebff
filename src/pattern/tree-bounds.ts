import type { Box } from "../space/box.js";
import type { PlacedNode, Tree } from "./paint-tree.js";

/** The children along each side of a node, then the others: top, left, bottom, right. */
const SIDES = [
  [0, 1, 2, 3],
  [0, 2, 1, 3],
  [2, 3, 0, 1],
  [1, 3, 0, 2],
];

function childrenOf(tree: Tree, nodes: Set<number>, first: number, second: number): Set<number> {
  const children = new Set<number>();
  for (const node of nodes) children.add(tree.child(node, first)).add(tree.child(node, second));
  children.delete(0);
  return children;
}

/** The empty lines between one side of some leaves and the nearest cell in any of them. */
function leafMargin(tree: Tree, leaves: Set<number>, side: number): number {
  const last = 2 ** tree.leafLevel - 1;
  let least = last;
  for (const leaf of leaves) {
    const cells = tree.leaf(leaf);
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] === 0) continue;
      const line = side % 2 === 0 ? cell >> tree.leafLevel : cell & last;
      least = Math.min(least, side < 2 ? line : last - line);
    }
    if (least === 0) break;
  }
  return least;
}

/** The empty lines between one side of the root and the nearest cell, found a level at a time. */
function margin(tree: Tree, root: PlacedNode, side: number): bigint {
  const [a, b, c, d] = SIDES[side];
  let front = new Set([root.node]);
  let lines = 0n;
  for (let level = root.level; level > tree.leafLevel; level--) {
    const near = childrenOf(tree, front, a, b);
    if (near.size === 0) lines += 1n << BigInt(level - 1);
    front = near.size > 0 ? near : childrenOf(tree, front, c, d);
  }
  return lines + BigInt(leafMargin(tree, front, side));
}

/** The smallest box around a tree's cells. Only the nodes along its sides are read. */
export function treeBounds(tree: Tree, root: PlacedNode): Box | null {
  if (root.node === 0) return null;
  const [top, left, bottom, right] = SIDES.map((_, side) => margin(tree, root, side));
  const width = 1n << BigInt(root.level);
  return { origin: [root.corner[0] + top, root.corner[1] + left], shape: [width - top - bottom, width - left - right] };
}
