import { LIMITS, withinLimit } from "../base/limits.js";
import { bitLength } from "../base/numbers.js";
import { type Board, highestState } from "../space/board.js";
import type { Box, Position } from "../space/box.js";
import type { View } from "../space/view.js";
import type { Form, RunVisitor } from "./form.js";
import { scanRuns } from "./grid.js";
import { paintTree, type Tree } from "./paint-tree.js";
import { treeBounds } from "./tree-bounds.js";

/** A node of level n is 2^n cells wide. Leaves are 8x8, a byte a cell. */
export const LEAF_LEVEL = 3;
export const LEAF_SIDE = 8;
export const LEAF_CELLS = 64;

/** The nodes of a tree. Node 0 is empty at any level, no other node is, and children come before their parents. */
export interface Nodes {
  readonly levels: Uint16Array;
  /** Four entries a node: NW, NE, SW, SE. For a leaf, the first is its number in `leaves`. */
  readonly children: Uint32Array;
  /** 64 bytes a leaf, row by row. */
  readonly leaves: Uint8Array;
}

const ADVICE = "the macrocell format (.mc) and HashLife hold it without listing it";

const QUADRANTS = [0, 1, 2, 3];

/** 2-D cells as a tree in which equal squares are stored once. Coordinates count from the root's top left corner. */
export class Quadtree implements Form, Tree {
  readonly leafLevel = LEAF_LEVEL;
  readonly nodes: Nodes;
  readonly root: number;
  readonly level: number;

  constructor(nodes: Nodes, root: number, level: number) {
    this.nodes = nodes;
    this.root = root;
    this.level = level;
  }

  /** Quadrants are NW 0, NE 1, SW 2, SE 3. */
  child(node: number, quadrant: number): number {
    return this.nodes.children[node * 4 + quadrant];
  }

  /** The cells of a leaf that is not empty. */
  leaf(node: number): Uint8Array {
    const start = this.child(node, 0) * LEAF_CELLS;
    return this.nodes.leaves.subarray(start, start + LEAF_CELLS);
  }

  bounds(): Box | null {
    return treeBounds(this, { node: this.root, level: this.level, corner: [0n, 0n] });
  }

  population(): bigint {
    const counts: bigint[] = [0n];
    for (let node = 1; node <= this.root; node++) {
      if (this.nodes.levels[node] === LEAF_LEVEL) {
        counts.push(BigInt(this.leaf(node).reduce((total, state) => total + Math.sign(state), 0)));
      } else counts.push(QUADRANTS.reduce((total, quadrant) => total + counts[this.child(node, quadrant)], 0n));
    }
    return counts[this.root];
  }

  highestState(): number {
    return highestState(this.nodes.leaves);
  }

  forEachRun(bounds: Box, visit: RunVisitor): void {
    for (const side of bounds.shape) withinLimit(side, LIMITS.extent / 2, "cells across the pattern", ADVICE);
    withinLimit(this.population(), LIMITS.cells, "cells to list one by one", ADVICE);
    // Start from the few nodes, each as wide as the pattern, that hold it: their positions are exact as numbers.
    const widest = bounds.shape.reduce((a, b) => (a > b ? a : b));
    const level = Math.min(this.level, Math.max(LEAF_LEVEL, bitLength(widest)));
    const strips = new Map<number, number[]>();
    const collect = (node: number, depth: number, y: bigint, x: bigint): void => {
      if (node === 0) return;
      if (depth === level) {
        strips.set(Number(y), [...(strips.get(Number(y)) ?? []), node, Number(x)]);
        return;
      }
      const half = 1n << BigInt(depth - 1);
      for (const quadrant of QUADRANTS) {
        collect(this.child(node, quadrant), depth - 1, quadrant & 2 ? y + half : y, quadrant & 1 ? x + half : x);
      }
    };
    collect(this.root, this.level, -bounds.origin[0], -bounds.origin[1]);
    for (const [y, strip] of [...strips].sort((a, b) => a[0] - b[0])) this.#walkStrip(strip, level, y, visit);
  }

  read(view: View, anchor: Position): Board {
    return paintTree(this, { node: this.root, level: this.level, corner: anchor }, view);
  }

  /** A strip is nodes of one level that lie side by side, each followed by its x. */
  #walkStrip(strip: readonly number[], level: number, y: number, visit: RunVisitor): void {
    if (level === LEAF_LEVEL) {
      for (let line = 0; line < LEAF_SIDE; line++) {
        const row = [y + line];
        for (let at = 0; at < strip.length; at += 2) {
          const start = this.child(strip[at], 0) * LEAF_CELLS + line * LEAF_SIDE;
          scanRuns(this.nodes.leaves, start, start + LEAF_SIDE, (cell, length, state) =>
            visit(row, strip[at + 1] + cell - start, length, state),
          );
        }
      }
      return;
    }
    const half = 2 ** (level - 1);
    for (const lower of [0, 1]) {
      const halves: number[] = [];
      for (let at = 0; at < strip.length; at += 2) {
        for (const right of [0, 1]) {
          const node = this.child(strip[at], lower * 2 + right);
          if (node !== 0) halves.push(node, strip[at + 1] + right * half);
        }
      }
      if (halves.length > 0) this.#walkStrip(halves, level - 1, y + lower * half, visit);
    }
  }
}
