import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { product } from "../../base/numbers.js";
import { deriveSeed } from "../../base/random.js";
import { automatonOf } from "../../rule/lower.js";
import type { Rule } from "../../rule/rule.js";
import { makeWorld, type RuleOptions, readRuleOption } from "../../simulation/make-world.js";
import { checkShape, type Shape } from "../../space/shape.js";
import { type SoupKind, SoupMaker } from "../../space/soup-maker.js";
import { SOUP_SYMMETRIES } from "../../space/soup-symmetry.js";
import { describeTopology, isOpen } from "../../space/topology.js";
import { checked, wholeNumber } from "../../text/schema.js";
import type { JobKind } from "../../work/jobs.js";
import { SoupRunner } from "./soup-runner.js";
import { checkTally, Tallier, type Tally } from "./tally.js";

export const MOST_SOUPS = 1e12;
export const MOST_IN_BATCH = 1000;
const MOST_SOUP_CELLS = 2 ** 16;

/** Some consecutive soups of a census. */
export interface Batch {
  readonly rule: string;
  readonly soup: SoupKind;
  /** The census's seed. */
  readonly seed: number;
  /** The number of the first soup, from 0. */
  readonly first: number;
  readonly count: number;
}

/** The rule that some options describe, if its objects can be counted. Without a shape, it says the dimensions. */
export function censusRule(options: RuleOptions, shape?: Shape): { rule: Rule; dimensions: number } {
  const { rule: named, birth, survive, threshold, radius, neighborhood, states } = options;
  const grid = readRuleOption({ rule: named }, undefined, shape?.length)?.topology;
  if (grid && !isOpen(grid)) {
    throw new InputError(`a census runs in open space, and this rule asks for: ${describeTopology(grid)}`);
  }
  const parts = { birth, survive, threshold, radius, neighborhood, states };
  const { rule, topology } = makeWorld({ rule: named, ...parts, shape, edges: "open" });
  if (automatonOf(rule).states.some(({ role }) => role === "mark")) {
    throw new InputError("a ship that leaves a trail never repeats, so a census needs a rule without marks");
  }
  return { rule, dimensions: topology.axes.length };
}

const SHARE = "from 0 to 1";
const SOUP = v.strictObject(
  {
    shape: v.array(v.number()),
    density: v.pipe(v.number(SHARE), v.minValue(0, SHARE), v.maxValue(1, SHARE)),
    symmetry: v.picklist(SOUP_SYMMETRIES),
  },
  "{ shape, density, symmetry }",
);

/** A kind of soup, with the sides that its symmetry gives it. */
export function checkSoup(data: unknown): SoupKind {
  const soup = checked(SOUP, data, "the soup");
  withinLimit(product(checkShape(soup.shape)), MOST_SOUP_CELLS, "cells in a soup of a census");
  return { ...soup, shape: new SoupMaker(soup).shape };
}

const BATCH = v.object({
  rule: v.string(),
  soup: v.unknown(),
  seed: wholeNumber(),
  first: wholeNumber(0, MOST_SOUPS),
  count: wholeNumber(1, MOST_IN_BATCH),
});

function checkJob(data: unknown): Batch {
  const batch = checked(BATCH, data, "a batch of soups");
  const soup = checkSoup(batch.soup);
  censusRule({ rule: batch.rule }, soup.shape);
  return { ...batch, soup };
}

function checkResult(data: unknown, { count }: Batch): Tally {
  const tally = checkTally(data);
  if (tally.soups !== count) throw new InputError(`the result has ${tally.soups} soups, and its batch has ${count}`);
  return tally;
}

/** A runner gets quicker as it learns a rule's objects, so it is kept from batch to batch. */
let kept: { readonly key: string; readonly runner: SoupRunner } | undefined;

export function runnerFor(rule: string, soup: SoupKind): SoupRunner {
  const key = JSON.stringify([rule, soup]);
  if (kept?.key !== key) {
    const runner = new SoupRunner(censusRule({ rule }, soup.shape).rule, soup);
    kept?.runner.dispose();
    kept = { key, runner };
  }
  return kept.runner;
}

function run({ rule, soup, seed, first, count }: Batch): Tally {
  const [runner, tallier] = [runnerFor(rule, soup), new Tallier()];
  for (let number = first; number < first + count; number++) {
    const sample = deriveSeed(seed, number);
    tallier.addSoup(sample, runner.run(sample));
  }
  return tallier.total();
}

export const SOUPS: JobKind<Batch, Tally> = { name: "soups", version: 2, checkJob, checkResult, run };
