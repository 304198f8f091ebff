import { InputError, quote } from "../../base/errors.js";
import { checkInteger } from "../../base/parse.js";
import { byCount, type ObjectCount } from "../analysis.js";

/** How often something turned up, and where first. */
export interface Sighting {
  /** How many times it turned up. */
  readonly count: number;
  /** The seed of the first such soup: `analyze({ random: { seed }, shape: [16, 16], edges: "open" })` replays it. */
  readonly sample: number | null;
}

/** One kind of object in a census. */
export interface CensusObject extends ObjectCount {
  /** The seed of the first soup that left one. */
  readonly sample: number;
}

/** What some soups left. */
export interface Tally {
  /** How many soups were run. */
  readonly soups: number;
  /** Commonest first. */
  readonly objects: readonly CensusObject[];
  /** Soups that had not settled after 60,000 generations. Their objects are not counted. */
  readonly restless: Sighting;
  /** Soups that grew past 20,000 cells. Their objects are not counted. */
  readonly exploded: Sighting;
}

const UNSEEN: Sighting = { count: 0, sample: null };
export const NO_SOUPS: Tally = { soups: 0, objects: [], restless: UNSEEN, exploded: UNSEEN };

function together(earlier: Sighting, later: Sighting): Sighting {
  return { count: earlier.count + later.count, sample: earlier.sample ?? later.sample };
}

/** Adds tallies up. They must come in the order of their soups, for the samples to be the first. */
export class Tallier {
  soups = 0;
  #restless = UNSEEN;
  #exploded = UNSEEN;
  readonly #objects = new Map<string, { -readonly [Field in keyof CensusObject]: CensusObject[Field] }>();

  add({ soups, objects, restless, exploded }: Tally): void {
    this.soups += soups;
    this.#restless = together(this.#restless, restless);
    this.#exploded = together(this.#exploded, exploded);
    for (const object of objects) {
      const known = this.#objects.get(object.apgcode);
      if (known) known.count += object.count;
      else this.#objects.set(object.apgcode, { ...object });
    }
  }

  total(): Tally {
    const objects = Array.from(this.#objects.values(), (object) => ({ ...object })).sort(byCount);
    return { soups: this.soups, objects, restless: this.#restless, exploded: this.#exploded };
  }
}

function checkSighting(data: unknown, soups: number): Sighting {
  const { count, sample } = Object(data) as Record<string, unknown>;
  return {
    count: checkInteger(count, "a number of soups that did not settle", 0, soups),
    sample: count === 0 ? null : checkInteger(sample, "a sample's seed", 0),
  };
}

function checkObject(data: unknown): CensusObject {
  const { apgcode, name, count, sample } = Object(data) as Record<string, unknown>;
  if (typeof apgcode !== "string" || !/^(x[spq]\d+_[\da-z]+|ov_[spq]\d+)$/.test(apgcode)) {
    throw new InputError(`an object needs an apgcode, not ${quote(String(apgcode))}`);
  }
  if (name !== null && (typeof name !== "string" || !/^[\da-z-]+$/.test(name))) {
    throw new InputError(`the name of ${apgcode} must be null or that of a built-in pattern`);
  }
  return {
    apgcode,
    name,
    count: checkInteger(count, `the count of ${apgcode}`, 1),
    sample: checkInteger(sample, "a sample's seed", 0),
  };
}

/** A tally that came from a file or another machine. */
export function checkTally(data: unknown): Tally {
  const { soups: given, objects, restless, exploded } = Object(data) as Record<string, unknown>;
  const soups = checkInteger(given, "a census's number of soups", 0);
  if (!Array.isArray(objects)) throw new InputError("a census needs a list of objects");
  return {
    soups,
    objects: objects.map(checkObject),
    restless: checkSighting(restless, soups),
    exploded: checkSighting(exploded, soups),
  };
}
