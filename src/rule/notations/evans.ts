// Kellie Evans's five numbers, 5,34,45,34,58: the radius, the range for birth, and the range for survival.
// The center is counted.
import { countingRule } from "../rule.js";
import { withoutCenter } from "./larger-than-life.js";
import { checkCounts, type Reading } from "./notation.js";

export function readEvans(text: string, dimensions: number): Reading | undefined {
  const match = /^(\d+),(\d+,\d+),(\d+,\d+)$/.exec(text);
  if (!match) return undefined;
  const [birth, survive] = [match[2], match[3]].map((range) => range.replace(",", "-"));
  const rule = countingRule({ radius: Number(match[1]), birth, survive });
  return { rule: withoutCenter(checkCounts(rule, dimensions, 1)) };
}
