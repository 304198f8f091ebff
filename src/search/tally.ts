// How a search is cut into batches, and what they have found. A rule's first batch is small. It decides whether the
// rule is given up, and its cost sizes the others, so every machine cuts a search alike.

import { roundUp, sum } from "../base/numbers.js";
import { type Batch, type BatchResult, MOST_IN_BATCH, type Sighting } from "./batch.js";
import { LANES } from "./lane-box.js";
import type { Schedule, SearchRule } from "./plan.js";

export const FIRST_SOUPS = 1024;
/** Half a second or so. */
const BATCH_WORK = 10_000_000;

/** What became of a rule's soups. */
export interface RuleSummary extends SearchRule {
  /** How many were run. */
  readonly soups: number;
  /** Those that outgrew the box in one piece. */
  readonly exploded: number;
  /** Those that had not settled in time. */
  readonly restless: number;
  /** Why the rule was given up after its first soups, if it was. */
  readonly givenUp: "exploded" | "restless" | null;
}

export type Span = Pick<Batch, "index" | "first" | "count">;

class RuleTally {
  readonly ships = new Map<string, Sighting>();
  /** The first soup of each finished batch. */
  readonly done = new Set<number>();
  soups = 0;
  exploded = 0;
  restless = 0;
  givenUp: RuleSummary["givenUp"] = null;
  /** The soups in each batch after the first, once that is finished. */
  batchSize: number | undefined;
}

export class SearchTally {
  readonly #schedule: Schedule;
  readonly #rules: readonly RuleTally[];

  constructor(schedule: Schedule) {
    this.#schedule = schedule;
    this.#rules = schedule.rules.map(() => new RuleTally());
  }

  /** The soups that were run. */
  get soups(): number {
    return sum(this.#rules.map(({ soups }) => soups));
  }

  /** The soups that are still wanted. */
  get soupsLeft(): number {
    return sum(this.#rules.map(({ soups, givenUp }) => (givenUp ? 0 : this.#schedule.settings.soups - soups)));
  }

  /** Notes a finished batch, unless it is not one of those that are still to do. */
  add({ index, first, count }: Span, { ships, exploded, restless, work }: BatchResult): void {
    const tally = this.#rules.at(index);
    if (!tally || tally.done.has(first) || count !== this.#countAt(tally, first)) return;
    tally.done.add(first);
    tally.soups += count;
    tally.exploded += exploded;
    tally.restless += restless;
    for (const ship of ships) {
      tally.ships.set(ship.code, { ...ship, count: ship.count + (tally.ships.get(ship.code)?.count ?? 0) });
    }
    if (first > 0) return;
    if (exploded + restless > this.#schedule.settings.giveUp * count) {
      tally.givenUp = exploded >= restless ? "exploded" : "restless";
    }
    tally.batchSize = Math.min(roundUp(Math.ceil((BATCH_WORK * count) / (work || 1)), LANES), MOST_IN_BATCH);
  }

  /** The batches that can be started now. Finishing them may make room for more. */
  *pending(): Generator<Batch> {
    const { rules, settings, kindsOf } = this.#schedule;
    for (const [index, tally] of this.#rules.entries()) {
      const { rule, definition = rule, dimensions } = rules[index];
      const kinds = kindsOf(index);
      for (let first = 0, count = 0; (count = this.#countAt(tally, first)) > 0; first += count) {
        if (!tally.done.has(first))
          yield { index, rule: definition, dimensions, kinds, seed: settings.seed, first, count };
      }
    }
  }

  outcome(index: number): RuleSummary {
    const { soups, exploded, restless, givenUp } = this.#rules[index];
    return { ...this.#schedule.rules[index], soups, exploded, restless, givenUp };
  }

  /** The commonest first. */
  sightings(index: number): Sighting[] {
    return [...this.#rules[index].ships.values()].sort((a, b) => b.count - a.count || (a.code < b.code ? -1 : 1));
  }

  /** The size of the batch that starts at a soup, or 0 if none is known to. */
  #countAt({ givenUp, batchSize }: RuleTally, first: number): number {
    const left = Math.max(this.#schedule.settings.soups - first, 0);
    if (first === 0) return Math.min(FIRST_SOUPS, left);
    const starts = batchSize && !givenUp && first >= FIRST_SOUPS && (first - FIRST_SOUPS) % batchSize === 0;
    return starts ? Math.min(batchSize, left) : 0;
  }
}
