import type { Store } from "./store.js";

/** One Map holds at most 2^24 entries, so each takes the nodes of 64 MB of heap. */
const SHARD_BITS = 26;

export interface Folding<T> {
  readonly empty: T;
  /** Nodes of this level and below are not taken apart, but given to `whole`. */
  readonly floor: number;
  whole(node: number, level: number): T;
  /** From the values of the four children. */
  combine(level: number, nw: T, ne: T, sw: T, se: T): T;
}

/** A value for every node, worked out once from those of its children. It is valid until nodes move. */
export class Fold<T> {
  /** How many values are remembered. */
  size = 0;
  readonly #store: Store;
  readonly #folding: Folding<T>;
  #shards: Map<number, T>[] = [];

  constructor(store: Store, folding: Folding<T>) {
    this.#store = store;
    this.#folding = folding;
  }

  /** It keeps its own stack, because a tree can be deeper than the call stack. */
  of(root: number, rootLevel: number): T {
    const folding = this.#folding;
    // The path from the root, and for each node on it how many children are done, with their values.
    const path = [root];
    const done = [0];
    const values = new Array<T>(4 * rootLevel);
    let value = this.#known(root);
    for (let depth = value === undefined ? 0 : -1; depth >= 0; ) {
      const level = rootLevel - depth;
      const at = 4 * depth;
      if (level > folding.floor && done[depth] < 4) {
        const child = this.#store.child(path[depth], done[depth]);
        value = this.#known(child);
        if (value === undefined) {
          path[++depth] = child;
          done[depth] = 0;
        } else values[at + done[depth]++] = value;
      } else {
        value =
          level > folding.floor
            ? folding.combine(level, values[at], values[at + 1], values[at + 2], values[at + 3])
            : folding.whole(path[depth], level);
        this.#remember(path[depth--], value);
      }
    }
    return value as T;
  }

  forget(): void {
    this.#shards = [];
    this.size = 0;
  }

  #known(node: number): T | undefined {
    return node === 0 ? this.#folding.empty : this.#shards[node >>> SHARD_BITS]?.get(node >> 2);
  }

  #remember(node: number, value: T): void {
    (this.#shards[node >>> SHARD_BITS] ??= new Map<number, T>()).set(node >> 2, value);
    this.size++;
  }
}
