import { Fold } from "./fold.js";
import { LEAF_LEVEL, PLANES } from "./layout.js";
import type { Store } from "./store.js";

/** Counting a smaller node again is cheaper than remembering it. */
const FLOOR = LEAF_LEVEL + 3;
/** What is remembered lies outside the memory ceiling, so it is dropped beyond this many nodes. */
const MOST_REMEMBERED = 2 ** 19;

/** A 53-bit hash of some numbers below 2^53. */
function hashOf(values: readonly number[]): number {
  let [low, high] = [0x243f6a88, 0x13198a2e];
  const stir = (word: number): void => {
    low = Math.imul(low ^ word ^ (high >>> 15), 0x9e3779b1);
    high = Math.imul(high ^ low ^ (low >>> 16), 0x85ebca6b);
    low ^= high >>> 13;
  };
  for (const value of values) {
    stir(value | 0);
    stir((value / 2 ** 32) | 0);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function hashLeaf(store: Store, leaf: number): number {
  const words: number[] = [];
  for (let at = PLANES; at < store.leafBytes; at += 4) words.push(store.word(leaf + at));
  return hashOf(words);
}

/** Populations and hashes of nodes. They are remembered, so that asking every frame costs only what has changed. */
export class Measures {
  readonly #populations: Fold<number | bigint>;
  readonly #hashes: Fold<number>;

  constructor(store: Store) {
    this.#populations = new Fold<number | bigint>(store, {
      empty: 0,
      floor: FLOOR,
      whole: (node, level) => store.program.count(node, level),
      // Numbers are much faster, for as long as they are exact.
      combine: (_, nw, ne, sw, se) => {
        const total = Number(nw) + Number(ne) + Number(sw) + Number(se);
        return total <= Number.MAX_SAFE_INTEGER ? total : BigInt(nw) + BigInt(ne) + BigInt(sw) + BigInt(se);
      },
    });
    this.#hashes = new Fold(store, {
      empty: 0,
      floor: LEAF_LEVEL,
      whole: (leaf) => hashLeaf(store, leaf),
      combine: (...values) => hashOf(values),
    });
  }

  population(node: number, level: number): bigint {
    return BigInt(measure(this.#populations, node, level));
  }

  /** It follows from the cells alone, not from where nodes are stored. */
  hash(node: number, level: number): number {
    return measure(this.#hashes, node, level);
  }

  forget(): void {
    this.#populations.forget();
    this.#hashes.forget();
  }
}

function measure<T>(fold: Fold<T>, node: number, level: number): T {
  const value = fold.of(node, level);
  if (fold.size > MOST_REMEMBERED) fold.forget();
  return value;
}
