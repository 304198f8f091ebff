import { InputError, quote } from "../base/errors.js";

/** Neighbor counts from the first to the last, both included. */
export type Interval = readonly [low: number, high: number];
/** A set of neighbor counts: sorted intervals that neither touch nor overlap. */
export type Counts = readonly Interval[];
/** Counts as a caller may give them: "2,5-7", 3, or [2, [5, 7]]. */
export type CountsLike = string | number | readonly (number | Interval)[];

/** Sorts and joins intervals. Empty ones and negative counts are dropped. */
export function normalize(intervals: readonly Interval[]): Counts {
  const joined: [number, number][] = [];
  for (const [start, high] of intervals.toSorted((a, b) => a[0] - b[0])) {
    const low = Math.max(start, 0);
    const last = joined.at(-1);
    if (low > high) continue;
    if (last && low <= last[1] + 1) last[1] = Math.max(last[1], high);
    else joined.push([low, high]);
  }
  return Object.freeze(joined.map((interval) => Object.freeze(interval)));
}

function parseInterval(text: string, what: string): Interval {
  const match = /^\s*(\d+)\s*(?:(?:-|–|\.\.)\s*(\d+)\s*)?$/.exec(text);
  if (!match) throw new InputError(`${what} takes counts and ranges such as 3, 2-3 or 2,5-7, not ${quote(text)}`);
  return [Number(match[1]), Number(match[2] ?? match[1])];
}

/** Checks counts from a user. A backwards range is refused; "" and "none" are the empty set. */
export function toCounts(counts: CountsLike, what: string): Counts {
  if (typeof counts === "string" && /^\s*(none)?\s*$/i.test(counts)) return normalize([]);
  const intervals =
    typeof counts === "string"
      ? counts.split(",").map((part) => parseInterval(part, what))
      : (Array.isArray(counts) ? (counts as readonly (number | Interval)[]) : [counts as number]).map(
          (part): Interval => (Array.isArray(part) ? (part as Interval) : [part as number, part as number]),
        );
  for (const [low, high] of intervals) {
    if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high) || low < 0) {
      throw new InputError(`${what} takes whole numbers from 0 up, not ${low === high ? low : `${low} to ${high}`}`);
    }
    if (low > high) throw new InputError(`the range ${low}-${high} in ${what} is backwards; write ${high}-${low}`);
  }
  return normalize(intervals);
}

export function includes(counts: Counts, count: number): boolean {
  return counts.some(([low, high]) => low <= count && count <= high);
}

/** Every count moved by `amount`. */
export function shifted(counts: Counts, amount: number): Counts {
  return normalize(counts.map(([low, high]) => [low + amount, high + amount]));
}

/** Every count below `size` moved up by `amount`, as on a clock with so many places. */
export function turned(counts: Counts, amount: number, size: number): Counts {
  const moved = shifted(upTo(counts, size - 1), amount);
  return normalize([...upTo(moved, size - 1), ...shifted(moved, -size)]);
}

/** The counts that do not exceed `most`. */
export function upTo(counts: Counts, most: number): Counts {
  return normalize(counts.map(([low, high]) => [low, Math.min(high, most)]));
}

/** As `toCounts` reads them: "2,5-7". */
export function formatCounts(counts: Counts): string {
  return counts.map(([low, high]) => (low === high ? `${low}` : `${low}-${high}`)).join(",");
}

/** "2 or 3", "1, 5 to 8". */
export function countsInWords(counts: Counts): string {
  const parts = counts.flatMap(([low, high]) =>
    high - low > 1 ? [`${low} to ${high}`] : [...new Set([low, high])].map(String),
  );
  return new Intl.ListFormat("en", { type: "disjunction" }).format(parts);
}
