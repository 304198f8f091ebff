import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { counted, grouped, product } from "../../base/numbers.js";
import { checkOptions } from "../../base/options.js";
import { checkInteger } from "../../base/parse.js";
import { drawSeed } from "../../base/random.js";
import { isApgcode } from "../../formats/apgcode.js";
import { formatRule, ruleFileOf, storedRule } from "../../rule/format.js";
import { parseRule } from "../../rule/parse.js";
import type { RuleOptions } from "../../simulation/make-world.js";
import { formatSize, parseSize, type Shape } from "../../space/shape.js";
import type { SoupKind } from "../../space/soup-maker.js";
import type { SoupSymmetry } from "../../space/soup-symmetry.js";
import { checked, wholeNumber } from "../../text/schema.js";
import { type JobRunner, runInThisThread, type WorkOptions } from "../../work/jobs.js";
import { type Batch, censusRule, checkSoup, MOST_IN_BATCH, MOST_SOUPS, runnerFor, SOUPS } from "./batch.js";
import { checkFirstTally, checkTally, type FirstObject, NO_SOUPS, type Species, Tallier, type Tally } from "./tally.js";

/** What the first `soups` soups of a seed left. It is JSON data, and the same wherever it was computed. */
export interface Census extends Tally {
  /** 1 for the default soups under a rule that needs no `definition`. Any other is 2, which 1.0.0 refuses to continue. */
  readonly version: 1 | 2;
  /** The rule, as `parseRule` reads it; or the name of the table in `definition`. */
  readonly rule: string;
  /** The text of the rule's .rule file, if it needs one. */
  readonly definition?: string;
  /** The shape, density and symmetry of every soup. */
  readonly soup: SoupKind;
  /** The seed that all the soups come from. */
  readonly seed: number;
}

/** Which soups to run, under which rule. */
export interface CensusOptions extends RuleOptions {
  /** By default 10,000. */
  readonly soups?: number;
  /**
   * Width first, as in "20x10". By default that of `from`; or else 16x16, 32x32 with a symmetry, or 6 a side under a
   * rule of more dimensions. A side is one shorter where the symmetry needs that.
   */
  readonly size?: string;
  /** By default that of `from`, or else 0.5. */
  readonly density?: number;
  /** By default that of `from`, or else "C1", which is none. */
  readonly symmetry?: SoupSymmetry;
  /** By default that of `from`, or else one is drawn. */
  readonly seed?: number;
  /** An earlier census with the same rule, soup and seed, whose soups are not run again. */
  readonly from?: Census;
  /** Ends the census with the soups that it has counted so far. The promise still resolves. */
  readonly signal?: AbortSignal;
  /** Called whenever more soups have been counted. `soFar` gives the census up to there. */
  readonly onProgress?: (soups: number, soFar: () => Census) => void;
}

export const DEFAULT_SOUPS = 10_000;

const PLAIN_SOUP: SoupKind = { shape: [16, 16], density: 0.5, symmetry: "C1" };

/** An interrupt loses the batches under way, so those of large soups have fewer. */
const LEAST_BATCH = { soups: 100, cells: 25_600 };

const SIZE = v.string('text such as "16x16"');

export function describeSoup({ shape, density, symmetry }: SoupKind): string {
  return `${formatSize(shape)} at density ${density}, symmetry ${symmetry}`;
}

/** An object as 1.0.0 stored it, found again by its code, or if that draws nothing, in its soup. */
function firstSpecies(rule: string, { apgcode, sample }: FirstObject): Species {
  const runner = runnerFor(rule, PLAIN_SOUP);
  if (isApgcode(apgcode)) return runner.identifier.decode(apgcode);
  const outcome = runner.run(sample);
  const species = Array.isArray(outcome) && outcome.find(({ code }) => code === apgcode);
  if (!species) throw new InputError(`the soup ${sample} does not leave ${apgcode}`);
  return species;
}

function versionOf({ soup, definition }: Pick<Census, "soup" | "definition">): Census["version"] {
  return definition === undefined && describeSoup(soup) === describeSoup(PLAIN_SOUP) ? 1 : 2;
}

/** A census that came from a file, with the fields that 1.0.0 did not write. */
export function checkCensus(data: unknown): Census {
  if (!v.is(v.looseObject({ version: v.number(), rule: v.string() }), data))
    throw new InputError("this is not a census");
  const { version, rule } = data;
  if (version !== 1 && version !== 2)
    throw new InputError(`this census is of version ${version}, which needs a newer polylife`);
  const definition = checked(v.optional(v.string()), data.definition, "the rule's definition");
  const isFirst = version === 1 && data.soup === undefined;
  const soup = isFirst ? PLAIN_SOUP : checkSoup(data.soup);
  return {
    version: versionOf({ soup, definition }),
    rule,
    ...(definition && { definition }),
    soup,
    seed: checked(wholeNumber(), data.seed, "the seed"),
    ...(isFirst ? checkFirstTally(data, (object) => firstSpecies(definition ?? rule, object)) : checkTally(data)),
  };
}

function usualShape(options: RuleOptions, symmetry: SoupSymmetry): Shape {
  const { dimensions } = censusRule(options);
  // On Catagolue it is the random part of a symmetric soup that is 16 cells wide.
  const flatSide = symmetry === "C1" ? 16 : 32;
  return new Array<number>(dimensions).fill(dimensions === 2 ? flatSide : 6);
}

function soupOf(options: CensusOptions, from: Census | undefined): SoupKind {
  const usual = from?.soup ?? PLAIN_SOUP;
  const { size, density = usual.density, symmetry = usual.symmetry } = options;
  const given = size === undefined ? from?.soup.shape : parseSize(checked(SIZE, size, "the size"));
  return checkSoup({ shape: given ?? usualShape(options, symmetry), density, symmetry });
}

/** The census to go on from, once it is sure to be the beginning of the one that is asked for. */
export function beginning(options: CensusOptions, soups: number): Census {
  const from = options.from && checkCensus(options.from);
  const soup = soupOf(options, from);
  const { rule: wanted, dimensions } = censusRule(options, soup.shape);
  const rule = formatRule(wanted, dimensions);
  const seed = checkInteger(options.seed ?? from?.seed ?? drawSeed(), "the seed", 0);
  const kind = { ...storedRule(wanted, dimensions), soup };
  if (!from) return { version: versionOf(kind), ...kind, seed, ...NO_SOUPS };
  if (describeSoup(from.soup) !== describeSoup(soup)) {
    throw new InputError(
      `the earlier census has soups of ${describeSoup(from.soup)}, not ${describeSoup(soup)}; ` +
        "give those to continue it, or start a new one",
    );
  }
  // An earlier release may have spelled the same rule in another way.
  const earlier = parseRule(from.definition ?? from.rule, dimensions);
  if (formatRule(earlier, dimensions) !== rule || from.seed !== seed) {
    throw new InputError(
      `the earlier census has the rule ${from.rule} and the seed ${from.seed}, not ${rule} and ${seed}; ` +
        "give those to continue it, or start a new one",
    );
  }
  if (ruleFileOf(earlier) !== ruleFileOf(wanted)) {
    throw new InputError(`the earlier census has another definition of the rule ${rule}; start a new one`);
  }
  if (from.soups > soups) {
    throw new InputError(`the earlier census already has ${counted(from.soups, "soup")}, more than ${grouped(soups)}`);
  }
  return from;
}

/** A worker idles between two batches, so they grow to what `tallier` has been counting in a tenth of a second. */
function* batches(start: Census, soups: number, tallier: Tallier): Generator<Batch> {
  const { rule, definition, soup, seed } = start;
  const least = Math.min(Math.ceil(LEAST_BATCH.cells / product(soup.shape)), LEAST_BATCH.soups);
  const begun = performance.now();
  for (let first = start.soups; first < soups; ) {
    const wanted = (100 * (tallier.soups - start.soups)) / (performance.now() - begun + 1);
    const count = Math.min(least * Math.max(1, Math.floor(wanted / least)), MOST_IN_BATCH, soups - first);
    yield { rule: definition ?? rule, soup, seed, first, count };
    first += count;
  }
}

/** As `census`, with the batches computed by `runner`. */
export async function censusOn(runner: JobRunner, options: CensusOptions): Promise<Census> {
  checkOptions("census", options);
  const soups = checkInteger(options.soups ?? DEFAULT_SOUPS, "the number of soups", 1, MOST_SOUPS);
  const start = beginning(options, soups);
  const tallier = new Tallier();
  tallier.add(start);
  const soFar = (): Census => ({ ...start, ...tallier.total() });
  // Batches are counted in order, so that a census cut short anywhere is the whole census of fewer soups.
  const early = new Map<number, Tally>();
  for await (const { job, result } of runner(SOUPS, batches(start, soups, tallier), options.signal)) {
    early.set(job.first, result);
    for (let next = early.get(tallier.soups); next; next = early.get(tallier.soups)) {
      early.delete(tallier.soups);
      tallier.add(next);
      options.onProgress?.(tallier.soups, soFar);
    }
  }
  return soFar();
}

/**
 * Runs random soups in open space until they settle, and counts the objects that they leave. Only Node has
 * `workers` and `queue`; elsewhere the calling thread does the work.
 */
export function census(options: CensusOptions & WorkOptions = {}): Promise<Census> {
  return censusOn(runInThisThread, options);
}
