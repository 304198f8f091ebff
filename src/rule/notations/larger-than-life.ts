// R5,C0,M1,S34..58,B34..45,NM: one range each for survival and birth. M1 counts the center.
import { shifted } from "../counts.js";
import { nativeDimensions } from "../neighborhood.js";
import { type CountingRule, countingRule } from "../rule.js";
import { neighborhoodCode, readRangeFields } from "./hrot.js";
import { checkCounts, type Reading } from "./notation.js";

/** The same rule, from one whose counts include the center. Only a cell that may survive is itself alive. */
export function withoutCenter(rule: CountingRule): CountingRule {
  return countingRule({ ...rule, survive: shifted(rule.survive, -1) });
}

export function readLargerThanLife(text: string, dimensions: number): Reading | undefined {
  const fields = readRangeFields(text);
  if (fields?.middle === undefined) return undefined;
  const rule = checkCounts(fields.rule, dimensions, 1);
  return { rule: fields.middle === "1" ? withoutCenter(rule) : rule };
}

export function writeLargerThanLife(rule: CountingRule): string | undefined {
  const { radius, states, survive, birth, neighborhood } = rule;
  if (birth.length !== 1 || survive.length > 1 || nativeDimensions(neighborhood) !== undefined) return undefined;
  // A range cannot be empty, but a live cell that counts itself never counts 0.
  const survival = survive.length === 0 ? "M1,S0..0" : `M0,S${survive[0].join("..")}`;
  return `R${radius},C${states === 2 ? 0 : states},${survival},B${birth[0].join("..")},N${neighborhoodCode(neighborhood)}`;
}
