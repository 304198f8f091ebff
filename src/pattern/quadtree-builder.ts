import { doubled } from "../base/bytes.js";
import { LEAF_CELLS, LEAF_LEVEL, Quadtree } from "./quadtree.js";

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
