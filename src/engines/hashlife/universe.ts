import { withinLimit } from "../../base/limits.js";
import { bigMax, bigMin, bitLength } from "../../base/numbers.js";
import type { PlacedNode } from "../../pattern/paint-tree.js";
import type { Board } from "../../space/board.js";
import { offsetFrom, type Position } from "../../space/box.js";
import { LEAF_LEVEL, LEAF_SIDE, MOST_LEVELS } from "./layout.js";
import type { Store } from "./store.js";

const QUADRANTS = [0, 1, 2, 3];
/** The root is always a branch. */
const LOWEST_ROOT = LEAF_LEVEL + 1;

const halfWidth = (level: number): bigint => 1n << BigInt(level - 1);

/**
 * The root of the tree and its place. Its center stays where it is, and between operations it is the smallest node
 * around that center that holds all cells. So the same cells in the same places have the same root.
 */
export class Universe implements PlacedNode {
  node = 0;
  level = LOWEST_ROOT;
  #center: Position = [0n, 0n];
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  get corner(): Position {
    return this.#center.map((value) => value - halfWidth(this.level));
  }

  /** Starts afresh from a leaf or a branch. */
  reset({ node, level, corner }: PlacedNode): void {
    checkLevel(level);
    const rootLevel = Math.max(level, LOWEST_ROOT);
    this.#center = corner.map((value) => value + halfWidth(rootLevel));
    this.replace(level < rootLevel ? this.#store.join(node, 0, 0, 0) : node, rootLevel);
  }

  /** Takes another root around the same center. */
  replace(node: number, level: number): void {
    [this.node, this.level] = [node, node === 0 ? LOWEST_ROOT : level];
    while (this.level > LOWEST_ROOT && this.#hasEmptyRim() && this.#store.makeRoom(1, 0)) {
      const [nw, ne, sw, se] = this.#children(this.node).map((child, at) => this.#store.child(child, 3 - at));
      this.node = this.#store.join(nw, ne, sw, se);
      this.level--;
    }
  }

  /** The root in the middle of an empty node of a higher level. Room is left for one more branch. */
  padded(level: number): number {
    checkLevel(level);
    this.#store.reserve(4 * (level - this.level) + 2, 0);
    const [nw, ne, sw, se] = this.#children(this.node).map((child, quadrant) => {
      let corner = child;
      for (let reached = this.level; reached < level; reached++) corner = this.#withChild(0, 3 - quadrant, corner);
      return corner;
    });
    return this.#store.join(nw, ne, sw, se);
  }

  write(origin: Position, cells: Board): void {
    const first = offsetFrom(this.#center, origin);
    const last = first.map((value, axis) => value + BigInt(cells.shape[axis] - 1));
    const reach = [...first, ...last].reduce((most, value) => bigMax(most, value < 0n ? ~value : value), 0n);
    const level = Math.max(this.level, bitLength(reach) + 1);
    [this.node, this.level] = [this.padded(level), level];
    const [top, left] = offsetFrom(this.corner, origin);
    const [bottom, right] = [top + BigInt(cells.shape[0]), left + BigInt(cells.shape[1])];
    const side = BigInt(LEAF_SIDE);
    for (let y = top - (top % side); y < bottom; y += side) {
      for (let x = left - (left % side); x < right; x += side) {
        const [start, end] = [bigMax(x, left), bigMin(x + side, right)];
        this.#editLeaf(y, x, (leaf) => {
          for (let row = bigMax(y, top); row < bigMin(y + side, bottom); row++) {
            const from = Number(row - top) * cells.shape[1] + Number(start - left);
            leaf.set(cells.data.subarray(from, from + Number(end - start)), Number((row - y) * side + start - x));
          }
        });
      }
    }
    this.replace(this.node, level);
  }

  /** Changes the cells of the leaf whose corner is so far from the root's. */
  #editLeaf(y: bigint, x: bigint, edit: (cells: Uint8Array) => void): void {
    const store = this.#store;
    store.reserve(this.level, 1);
    const [down, across] = [y, x].map((offset) => offset.toString(2).padStart(this.level, "0"));
    const path: [parent: number, quadrant: number][] = [];
    let node = this.node;
    for (let depth = 0; depth < this.level - LEAF_LEVEL; depth++) {
      const quadrant = 2 * Number(down[depth]) + Number(across[depth]);
      path.push([node, quadrant]);
      node = store.child(node, quadrant);
    }
    const cells = store.leaf(node);
    edit(cells);
    this.node = path.reduceRight(
      (child, [parent, quadrant]) => this.#withChild(parent, quadrant, child),
      store.leafOf(cells),
    );
  }

  #children(node: number): number[] {
    return QUADRANTS.map((quadrant) => this.#store.child(node, quadrant));
  }

  #withChild(node: number, quadrant: number, child: number): number {
    const [nw, ne, sw, se] = this.#children(node).with(quadrant, child);
    return this.#store.join(nw, ne, sw, se);
  }

  #hasEmptyRim(): boolean {
    return this.#children(this.node).every((child, quadrant) =>
      QUADRANTS.every((inner) => inner === 3 - quadrant || this.#store.child(child, inner) === 0),
    );
  }
}

function checkLevel(level: number): void {
  withinLimit(level, MOST_LEVELS, "binary digits in the width of the pattern");
}
