// The generator, the way a seed is mixed and the order of draws are stored interface:
// configurations, journals and studies hold seeds, and must give the same boards for good.
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { checkInteger } from "./parse.js";

const GOLDEN_GAMMA = 0x9e3779b97f4a7c15n;

/** One step of SplitMix64: nearby inputs give unrelated outputs. */
function mix(input: bigint): bigint {
  let bits = BigInt.asUintN(64, input + GOLDEN_GAMMA);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/** A seed for a caller who gave none, short enough to type again. */
export function drawSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

/** The seed of a numbered part of a seeded job. It is below 10^15, so a spreadsheet keeps every digit. */
export function deriveSeed(seed: number, ...path: readonly number[]): number {
  return Number(path.reduce((bits, part) => mix(bits ^ BigInt(part)), mix(BigInt(seed))) % 10n ** 15n);
}

/** A repeatable stream of random numbers, from a seed between 0 and 2^53 - 1. */
export class Random {
  readonly #generator: RandomGenerator;

  constructor(seed: number) {
    const first = mix(BigInt(checkInteger(seed, "the seed", 0)));
    const second = mix(first);
    const halves = [first >> 32n, first, second >> 32n, second];
    this.#generator = xoroshiro128plusFromState(halves.map((half) => Number(BigInt.asIntN(32, half))));
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    return this.#generator.next();
  }

  /** A whole number from 0 to `bound` - 1. */
  below(bound: number): number {
    return uniformInt(this.#generator, 0, bound - 1);
  }

  /** A number from 0 up to but not including 1. */
  fraction(): number {
    return uniformFloat64(this.#generator);
  }

  /** Shuffles `items` in place, and returns them. */
  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
