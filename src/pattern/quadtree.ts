import { doubled } from "../base/bytes.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { bitLength } from "../base/numbers.js";
import { type Board, highestState } from "../space/board.js";
import type { Box, Position } from "../space/box.js";
import type { View } from "../space/view.js";
import { type Costs, type Form, type RunVisitor, scanRuns } from "./form.js";
import { paintTree, type Tree, treeBounds } from "./tree.js";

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

export const QUADRANTS = [0, 1, 2, 3];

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

  costs(): Costs {
    const { levels, children, leaves } = this.nodes;
    return { bytes: levels.byteLength + children.byteLength + leaves.byteLength, slowToCount: false, slowToList: true };
  }

  bounds(): Box | null {
    return treeBounds(this, { node: this.root, level: this.level, corner: [0n, 0n] });
  }

  population(): bigint {
    const { levels, leaves } = this.nodes;
    const counts: bigint[] = [0n];
    const countIn = (node: number, quadrant: number): bigint => counts[this.child(node, quadrant)];
    for (let node = 1; node <= this.root; node++) {
      if (levels[node] === LEAF_LEVEL) {
        const start = this.child(node, 0) * LEAF_CELLS;
        let count = 0;
        for (let cell = start; cell < start + LEAF_CELLS; cell++) count += Math.sign(leaves[cell]);
        counts.push(BigInt(count));
      } else counts.push(countIn(node, 0) + countIn(node, 1) + countIn(node, 2) + countIn(node, 3));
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

  /** The tree with other cells in each leaf. `order` says which old quadrant of a branch becomes each new one. */
  mapLeaves(map: (cells: Uint8Array) => Uint8Array, order: readonly number[] = QUADRANTS): Quadtree {
    const [builder, copies] = [new QuadtreeBuilder(), [0]];
    for (let node = 1; node <= this.root; node++) {
      const level = this.nodes.levels[node];
      const [nw, ne, sw, se] = order.map((quadrant) => copies[this.child(node, quadrant)]);
      copies.push(level === LEAF_LEVEL ? builder.leaf(map(this.leaf(node))) : builder.branch(level, nw, ne, sw, se));
    }
    return builder.finish(copies[this.root], this.level);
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

const stir = (hash: number, word: number): number => Math.imul(hash ^ word ^ (hash >>> 15), 0x9e3779b1);
const LEAF_WORDS = LEAF_CELLS / 4;

/** Builds a quadtree from the leaves up. Asking for a node that exists gives the same number again. */
export class QuadtreeBuilder {
  #levels = new Uint16Array(64);
  #children = new Uint32Array(64 * 4);
  #hashes = new Int32Array(64);
  #leaves = new Uint32Array(16 * LEAF_WORDS);
  /** Open addressing: node numbers, 0 where free. */
  #table = new Uint32Array(128);
  #count = 1;
  #leafCount = 0;

  /** The node for 8x8 cells, given row by row; 0 if they are all dead. */
  leaf(cells: Uint8Array): number {
    const start = this.#leafCount * LEAF_WORDS;
    if (start === this.#leaves.length) this.#leaves = doubled(this.#leaves);
    const leaves = this.#leaves;
    new Uint8Array(leaves.buffer, start * 4, LEAF_CELLS).set(cells);
    let [hash, any] = [0, 0];
    for (let word = start; word < start + LEAF_WORDS; word++) {
      hash = stir(hash, leaves[word]);
      any |= leaves[word];
    }
    if (any === 0) return 0;
    const found = this.#find(hash, LEAF_LEVEL, (at) => {
      const other = this.#children[at] * LEAF_WORDS;
      for (let word = 0; word < LEAF_WORDS; word++) if (leaves[other + word] !== leaves[start + word]) return false;
      return true;
    });
    return found || this.#add(hash, LEAF_LEVEL, [this.#leafCount++]);
  }

  /** The node of a level above the leaves with these children, which are one level lower; 0 if they are all empty. */
  branch(level: number, nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    const hash = stir(stir(stir(stir(0, nw), ne), sw), se);
    const children = this.#children;
    const found = this.#find(
      hash,
      level,
      (at) => children[at] === nw && children[at + 1] === ne && children[at + 2] === sw && children[at + 3] === se,
    );
    return found || this.#add(hash, level, [nw, ne, sw, se]);
  }

  finish(root: number, level: number): Quadtree {
    const nodes = {
      levels: this.#levels.slice(0, this.#count),
      children: this.#children.slice(0, this.#count * 4),
      leaves: new Uint8Array(this.#leaves.buffer.slice(0, this.#leafCount * LEAF_CELLS)),
    };
    return new Quadtree(nodes, root, level);
  }

  /** The first slot of the table, from where `hash` points, that is free or that `accept`s its node. */
  #probe(hash: number, accept: (node: number) => boolean): number {
    const mask = this.#table.length - 1;
    let slot = (hash ^ (hash >>> 16)) & mask;
    while (this.#table[slot] !== 0 && !accept(this.#table[slot])) slot = (slot + 1) & mask;
    return slot;
  }

  #find(hash: number, level: number, matches: (firstChild: number) => boolean): number {
    const same = (node: number): boolean =>
      this.#hashes[node] === hash && this.#levels[node] === level && matches(node * 4);
    return this.#table[this.#probe(hash, same)];
  }

  #add(hash: number, level: number, children: readonly number[]): number {
    const node = this.#count++;
    const enter = (entry: number): void => {
      this.#table[this.#probe(this.#hashes[entry], () => false)] = entry;
    };
    if (node === this.#levels.length) {
      this.#levels = doubled(this.#levels);
      this.#children = doubled(this.#children);
      this.#hashes = doubled(this.#hashes);
      this.#table = new Uint32Array(this.#levels.length * 2);
      for (let old = 1; old < node; old++) enter(old);
    }
    this.#levels[node] = level;
    this.#children.set(children, node * 4);
    this.#hashes[node] = hash;
    enter(node);
    return node;
  }
}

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
