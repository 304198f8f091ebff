// Lists and ranges in flags: `3`, `2,5-7`, `100-500:100`, `0.1-0.9:0.2`.
import { InputError, quote } from "./errors.js";
import { withinLimit } from "./limits.js";
import { range } from "./numbers.js";
import { parseInteger, parseShare } from "./parse.js";

const MOST_VALUES = 100_000;
/** FIRST-LAST or FIRST..LAST, then perhaps :STEP. The minus of an exponent (1e-3) is no separator. */
const RANGE = /^(.*?[\d%])\s*(?:-|–|\.\.)\s*([^:]+)(?::(.+))?$/;

function items(text: string, what: string): string[] {
  const parts = text.split(",").map((part) => part.trim());
  if (parts.includes("")) throw new InputError(`${what} has an empty item in ${quote(text)}; use single commas`);
  return parts;
}

/** The items of a comma-separated list, each read by `parse`, in order and without repeats. */
export function parseList<T>(text: string, what: string, parse: (item: string) => T): T[] {
  return [...new Set(items(text, what).map(parse))];
}

function expand(item: string, what: string, parse: (item: string) => number, usualStep: number): number[] {
  const match = RANGE.exec(item);
  if (!match) return [parse(item)];
  const [first, last] = [parse(match[1]), parse(match[2])];
  if (last < first) throw new InputError(`${what} has the backwards range ${quote(item)}; put the lower end first`);
  const stepText = match[3]?.trim() ?? String(usualStep);
  const step = stepText.endsWith("%") ? Number(stepText.slice(0, -1)) / 100 : Number(stepText);
  if (!(step > 0 && Number.isFinite(step))) throw new InputError(`the step in ${what} ${quote(item)} must be above 0`);
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  withinLimit(count, MOST_VALUES, `values in ${what}`, "give a step, as in FIRST-LAST:STEP");
  // Fifteen digits drop the binary noise of 0.1 + 0.2, and `parse` vets what a step made.
  return range(count).map((index) => parse(String(Number((first + index * step).toPrecision(15)))));
}

/** Numbers and inclusive ranges, each value read by `parse`. A range without a step goes by `usualStep`. */
function parseNumberList(text: string, what: string, parse: (item: string) => number, usualStep = 1): number[] {
  const values = new Set<number>();
  for (const item of items(text, what)) {
    for (const value of expand(item, what, parse, usualStep)) values.add(value);
    withinLimit(values.size, MOST_VALUES, `values in ${what}`);
  }
  return [...values];
}

/** Whole numbers from `least` to `most`: `2,5-7` or `100-500:100`. */
export function parseIntegerList(text: string, what: string, least: number, most?: number): number[] {
  return parseNumberList(text, what, (item) => parseInteger(item, what, least, most));
}

/** Shares from 0 to 1: `0.2,50%` or `0.1-0.9:0.2`. A range without a step goes by 0.1. */
export function parseShareList(text: string, what: string): number[] {
  return parseNumberList(text, what, (item) => parseShare(item, what), 0.1);
}
