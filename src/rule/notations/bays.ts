// Carter Bays's four numbers for Life in space, 4555 or 10,21,10,21: the range for survival, then that for birth.
import { countingRule } from "../rule.js";
import { checkCounts, type Reading } from "./notation.js";

export function readBays(text: string, worldDimensions: number): Reading | undefined {
  const match = /^(\d)(\d)(\d)(\d)$/.exec(text) ?? /^(\d+),(\d+),(\d+),(\d+)$/.exec(text);
  if (!match) return undefined;
  const [, a, b, c, d] = match;
  const dimensions = Math.max(worldDimensions, 3);
  return { rule: checkCounts(countingRule({ survive: `${a}-${b}`, birth: `${c}-${d}` }), dimensions), dimensions };
}
