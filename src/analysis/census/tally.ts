import * as v from "valibot";
import { checked, wholeNumber } from "../../text/schema.js";
import { byCount } from "../analysis.js";

/** How many of the soups in which something turned up are remembered. */
const SAMPLES = 5;

/** How often something turned up, and where first. */
export interface Sighting {
  /** How many times it turned up. */
  readonly count: number;
  /** The seed of the first such soup. `analyze` replays it, given the census's `soup` and open edges. */
  readonly sample: number | null;
  /** The seeds of the first five such soups, or of all if there are fewer. */
  readonly samples: readonly number[];
}

/** What is known of a kind of object, however often it occurs. */
export interface Species {
  /** Its picture, which opens as a source. That of a gun or a puffer shows the first one that was found. */
  readonly code: string;
  /** The same as `code`, and in 2-D Catagolue's name. For a gun or a puffer it is `yl`, its period, growth and steps. */
  readonly apgcode: string;
  /** Its name among the built-in patterns. */
  readonly name: string | null;
  readonly period: number;
  /** How far the cells that `code` draws move in a period, in NumPy order. */
  readonly displacement: readonly number[];
}

/** Whether it is a gun or a puffer. */
export const isEmitter = ({ apgcode }: Species): boolean => apgcode.startsWith("yl");

/** One kind of object in a census. */
export interface CensusObject extends Species, Sighting {
  /** The seed of the first soup that left one. */
  readonly sample: number;
}

/** What some soups left. */
export interface Tally {
  /** How many soups were run. */
  readonly soups: number;
  /** Commonest first, but guns and puffers after all that repeats. */
  readonly objects: readonly CensusObject[];
  /** Soups that had not settled after 60,000 generations. Their objects are not counted. */
  readonly restless: Sighting;
  /** Soups that grew past 20,000 cells. Their objects are not counted. */
  readonly exploded: Sighting;
}

/** Why a soup's objects were not counted. */
export type Unsettled = "restless" | "exploded";

const UNSEEN: Sighting = { count: 0, sample: null, samples: [] };
export const NO_SOUPS: Tally = { soups: 0, objects: [], restless: UNSEEN, exploded: UNSEEN };

class Counter {
  #count = 0;
  readonly #samples: number[] = [];

  see(sample: number, times = 1): void {
    this.#count += times;
    if (this.#samples.length < SAMPLES && !this.#samples.includes(sample)) this.#samples.push(sample);
  }

  add({ count, samples }: Sighting): void {
    this.#count += count;
    for (const sample of samples) this.see(sample, 0);
  }

  total(): Sighting {
    return { count: this.#count, sample: this.#samples[0] ?? null, samples: [...this.#samples] };
  }
}

/** Adds up soups and tallies. They must come in the order of their soups, for the samples to be the first. */
export class Tallier {
  soups = 0;
  readonly #unsettled = { restless: new Counter(), exploded: new Counter() };
  readonly #objects = new Map<string, { readonly species: Species; readonly counter: Counter }>();

  addSoup(seed: number, outcome: readonly Species[] | Unsettled): void {
    this.soups++;
    if (typeof outcome === "string") this.#unsettled[outcome].see(seed);
    else for (const species of outcome) this.#counterOf(species).see(seed);
  }

  add({ soups, objects, restless, exploded }: Tally): void {
    this.soups += soups;
    this.#unsettled.restless.add(restless);
    this.#unsettled.exploded.add(exploded);
    for (const object of objects) this.#counterOf(object).add(object);
  }

  total(): Tally {
    const { restless, exploded } = this.#unsettled;
    const objects = Array.from(
      this.#objects.values(),
      ({ species, counter }) => ({ ...species, ...counter.total() }) as CensusObject,
    );
    return {
      soups: this.soups,
      objects: objects.sort((a, b) => Number(isEmitter(a)) - Number(isEmitter(b)) || byCount(a, b)),
      restless: restless.total(),
      exploded: exploded.total(),
    };
  }

  #counterOf(species: Species): Counter {
    let entry = this.#objects.get(species.apgcode);
    if (!entry) this.#objects.set(species.apgcode, (entry = { species, counter: new Counter() }));
    return entry.counter;
  }
}

const CODE = v.pipe(v.string(), v.regex(/^(x\d*[spql]\d+_[\da-z_-]+|ov_[spq]\d+|yl\d+_[\da-z_-]+)$/, "an apgcode"));
const FIRST_OBJECT = v.object({
  apgcode: CODE,
  name: v.nullable(v.pipe(v.string(), v.regex(/^[\da-z-]+$/, "null or the name of a built-in pattern"))),
  count: wholeNumber(1),
  sample: wholeNumber(),
});
const SEEDS = v.pipe(v.array(wholeNumber()), v.minLength(1, "some seeds"), v.maxLength(SAMPLES, "a few seeds"));
const OBJECT = v.object({
  code: CODE,
  ...FIRST_OBJECT.entries,
  period: wholeNumber(1),
  displacement: v.array(v.pipe(v.number(), v.safeInteger("a whole number"))),
  samples: SEEDS,
});

/** An object as version 1 of a census has it. */
export type FirstObject = v.InferOutput<typeof FIRST_OBJECT>;

function checkRows<Row>(data: unknown, row: v.GenericSchema<Row>): Omit<Tally, "objects"> & { objects: Row[] } {
  const { soups } = checked(v.object({ soups: wholeNumber() }), data, "the census");
  const sighting = v.pipe(
    v.variant(
      "count",
      [
        v.object({ count: v.literal(0) }),
        v.object({ count: wholeNumber(1, soups), sample: wholeNumber(), samples: v.optional(SEEDS) }),
      ],
      `a whole number from 0 to ${soups}`,
    ),
    v.transform((seen): Sighting => ("sample" in seen ? { ...seen, samples: seen.samples ?? [seen.sample] } : UNSEEN)),
  );
  const tally = v.object({ objects: v.array(row), restless: sighting, exploded: sighting });
  return { soups, ...checked(tally, data, "the census") };
}

/** A tally that came from a file or another machine. */
export function checkTally(data: unknown): Tally {
  return checkRows(data, OBJECT);
}

/** The same for version 1, which had neither periods nor displacements. `speciesOf` supplies them. */
export function checkFirstTally(data: unknown, speciesOf: (object: FirstObject) => Species): Tally {
  const tally = checkRows(data, FIRST_OBJECT);
  const objects = tally.objects.map((object) => ({ ...speciesOf(object), ...object, samples: [object.sample] }));
  return { ...tally, objects };
}
