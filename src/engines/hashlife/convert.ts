// Between the store's nodes and a pattern's quadtree, whose leaves are a quarter the size. No node is visited twice.
import { type Quadtree, LEAF_CELLS as SMALL_CELLS, LEAF_SIDE as SMALL_SIDE } from "../../pattern/quadtree.js";
import { QuadtreeBuilder } from "../../pattern/quadtree-builder.js";
import { Fold } from "./fold.js";
import { LEAF_LEVEL, LEAF_SIDE } from "./layout.js";
import type { Store } from "./store.js";

/** Where a cell of a quadrant lies in a leaf. */
function placeOf(quadrant: number, cell: number): number {
  const y = (quadrant >> 1) * SMALL_SIDE + Math.floor(cell / SMALL_SIDE);
  return y * LEAF_SIDE + (quadrant & 1) * SMALL_SIDE + (cell % SMALL_SIDE);
}

/** The node for a tree's root. A root smaller than a leaf becomes the top left of one. */
export function importTree(store: Store, tree: Quadtree): number {
  const cells = new Uint8Array(LEAF_SIDE ** 2);
  const leafOf = (quadrants: readonly number[]): number => {
    cells.fill(0);
    quadrants.forEach((node, quadrant) => {
      if (node === 0) return;
      const small = tree.leaf(node);
      for (let cell = 0; cell < SMALL_CELLS; cell++) cells[placeOf(quadrant, cell)] = small[cell];
    });
    return store.leafOf(cells);
  };
  const levels = tree.nodes.levels.subarray(0, tree.root + 1);
  const count = (wanted: (level: number) => boolean): number => levels.filter(wanted).length;
  store.reserve(
    count((level) => level > LEAF_LEVEL),
    count((level) => level === LEAF_LEVEL) + 1,
  );
  if (tree.level < LEAF_LEVEL) return leafOf([tree.root]);
  const nodes = new Uint32Array(levels.length);
  for (let node = 1; node < levels.length; node++) {
    const child = (quadrant: number): number => tree.child(node, quadrant);
    if (levels[node] === LEAF_LEVEL) nodes[node] = leafOf([child(0), child(1), child(2), child(3)]);
    else if (levels[node] > LEAF_LEVEL) {
      nodes[node] = store.join(nodes[child(0)], nodes[child(1)], nodes[child(2)], nodes[child(3)]);
    }
  }
  return nodes[tree.root];
}

export function exportTree(store: Store, root: number, level: number): Quadtree {
  const builder = new QuadtreeBuilder();
  const small = new Uint8Array(SMALL_CELLS);
  const exportLeaf = (leaf: number): number => {
    const cells = store.leaf(leaf);
    const quadrant = (index: number): number => {
      for (let cell = 0; cell < SMALL_CELLS; cell++) small[cell] = cells[placeOf(index, cell)];
      return builder.leaf(small);
    };
    return builder.branch(LEAF_LEVEL, quadrant(0), quadrant(1), quadrant(2), quadrant(3));
  };
  const nodes = new Fold(store, {
    empty: 0,
    floor: LEAF_LEVEL,
    whole: exportLeaf,
    combine: (...branch) => builder.branch(...branch),
  });
  return builder.finish(nodes.of(root, level), level);
}
