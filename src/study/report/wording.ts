import { counted, grouped } from "../../base/numbers.js";
import { parseRuleText } from "../../rule/parse.js";
import { parseSize } from "../../space/shape.js";
import { shellWord } from "../../text/escape.js";
import type { StudyPlan, StudyPoint } from "../plan.js";
import { type StudySettings } from "../settings.js";
import { describeStart, START_FILE } from "../start.js";
import { groupBy, nameRules } from "./panels.js";

/** A number of generations that may lie beyond the limit. */
export function lifetimeText(generations: number, limit: number): string {
  return Number.isFinite(generations) ? grouped(generations) : `>${grouped(limit)}`;
}

/** Never 0% or 100% for a share that is only close to it. */
export function percent(share: number): string {
  if (share > 0.99 && share < 1) return ">99%";
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;
}

export function command(name: string, flags: readonly (readonly [string, string | number])[]): string {
  const given = flags.filter(([, value]) => value !== "");
  return [`polylife ${name}`, ...given.map(([flag, value]) => `--${flag} ${shellWord(String(value))}`)].join(" ");
}

/** The command that shows one generation of one trial. */
export function replayCommand(
  { size, density, rule, edges, ownStart }: StudyPoint,
  seed: number,
  steps: number,
): string {
  if (ownStart) return `${command(`run ${START_FILE}`, Object.entries({ size, edges, rule, steps }))} --show`;
  return `${command("run --random", Object.entries({ size, edges, density, seed, rule, steps }))} --show`;
}

export function sizeSentence({ points, settings, trials }: StudyPlan): string {
  if (settings.start !== undefined) {
    return `${counted(points.length, "point")}, each run once for up to ${counted(settings.steps, "generation")}.`;
  }
  const each = `${counted(points.length, "point")} with ${counted(settings.trials, "trial")} each`;
  return `${each}: ${counted(trials, "trial")} of up to ${counted(settings.steps, "generation")}, from seed ${settings.seed}.`;
}

export function startSentence({ density, start }: StudySettings): string {
  if (start !== undefined) return `All begin with the same start: ${describeStart(start)}.`;
  const fixed = density.filter((value) => value !== "scaled");
  const values =
    fixed.length > 6 ? `${fixed.length} values from ${Math.min(...fixed)} to ${Math.max(...fixed)}` : fixed.join(", ");
  const scaled = "scaled to each rule: its birth count divided by the cells in a neighborhood";
  if (fixed.length === 0) return `The start density is ${scaled}.`;
  if (fixed.length < density.length) return `The start density is both fixed (${values}) and ${scaled}.`;
  return `The start density is fixed (${values}), whatever the rule and radius.`;
}

/** A line for each rule that is written for more dimensions than a board has. Its counts are run there all the same. */
export function flattenedLines({ points, settings }: StudyPlan): string[] {
  const lines = points.flatMap(({ label, size }) => {
    const given = parseSize(size).length;
    const { dimensions = given } = settings.rule.includes(label) ? parseRuleText(label, given) : {};
    return dimensions > given ? [`${label} is a rule for ${dimensions} dimensions, and ${size} has ${given}`] : [];
  });
  return [...new Set(lines)];
}

/** A line for each place and reason. */
export function skippedLines({ skipped }: Pick<StudyPlan, "skipped">): string[] {
  const groups = groupBy(skipped, ({ where, reason }) => `at ${where}: ${reason}`);
  return [...groups].map(([cause, rules]) => `${nameRules(rules)} ${cause}`);
}
