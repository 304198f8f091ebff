import type { Identity } from "./naming.js";

/**
 * What a world comes to. `stabilizes` is ash with ships that escape for good, or ships that part. Every fate but
 * `undecided` is proven.
 */
export type Fate = "extinct" | "still" | "oscillator" | "spaceship" | "stabilizes" | "undecided";

/** How often one kind of object occurs. */
export interface ObjectCount {
  /** The code that Catagolue knows it by, such as "xs4_33". */
  readonly apgcode: string;
  /** Its name among the built-in patterns. */
  readonly name: string | null;
  /** How many there are. */
  readonly count: number;
}

/** What becomes of a world. What does not apply is null. The apgcode and the name are those of its final form. */
export interface Analysis extends Identity {
  /** The kind of final behavior. Every fate but `undecided` is proven. */
  readonly fate: Fate;
  /** The first generation of the final behavior. */
  readonly lifespan: bigint | null;
  /** Generations until the world repeats. If it `stabilizes`, until its ash does. */
  readonly period: bigint | null;
  /** How far it moves in a period, in NumPy order. */
  readonly displacement: readonly bigint[] | null;
  /** A spaceship's speed in words, such as "c/4 diagonal". */
  readonly speed: string | null;
  /** The built-in pattern that the start is, such as "acorn". */
  readonly startName: string | null;
  /** The objects that are left, commonest first, for two states in the open plane. */
  readonly objects: readonly ObjectCount[] | null;
  /** The generation that `population` belongs to: the lifespan, or else the last that was looked at. */
  readonly generation: bigint;
  /** The population at `generation`. */
  readonly population: bigint;
  /** Why the fate is `undecided`. */
  readonly stopped: "limit" | "too large" | "interrupted" | null;
}

/** Commonest first, and equals by their codes. */
export function byCount(a: ObjectCount, b: ObjectCount): number {
  return b.count - a.count || a.apgcode.length - b.apgcode.length || (a.apgcode < b.apgcode ? -1 : 1);
}
