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
    const values: T[] = [];
    // The path from the root: nodes, and how many of each one's children have their values on the stack.
    const [path, done] = [[root], [0]];
    for (let depth = 0; depth >= 0; ) {
      const [node, level] = [path[depth], rootLevel - depth];
      let value = done[depth] === 0 ? this.#known(node) : undefined;
      if (value === undefined && level > folding.floor && done[depth] < 4) {
        path[depth + 1] = this.#store.child(node, done[depth]++);
        done[++depth] = 0;
        continue;
      }
      value ??= this.#remember(
        node,
        level > folding.floor ? this.#combineLast(values, level) : folding.whole(node, level),
      );
      values.push(value);
      depth--;
    }
    return values[0];
  }

  forget(): void {
    this.#shards = [];
    this.size = 0;
  }

  #combineLast(values: T[], level: number): T {
    const se = values.pop() as T;
    const sw = values.pop() as T;
    const ne = values.pop() as T;
    return this.#folding.combine(level, values.pop() as T, ne, sw, se);
  }

  #known(node: number): T | undefined {
    return node === 0 ? this.#folding.empty : this.#shards[node >>> SHARD_BITS]?.get(node >> 2);
  }

  #remember(node: number, value: T): T {
    (this.#shards[node >>> SHARD_BITS] ??= new Map<number, T>()).set(node >> 2, value);
    this.size++;
    return value;
  }
}
