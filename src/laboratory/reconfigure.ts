import type { World } from "../pattern/world.js";
import { parseRuleText } from "../rule/parse.js";
import { makeRule, makeWorld, type WorldOptions } from "../simulation/make-world.js";
import { withinStates } from "../simulation/placement.js";

/** A change of rule, of space, or of both. What is left out stays. A rule's text may name a grid. */
export type Setting = Omit<WorldOptions, "start" | "random" | "generation">;

/** The same cells under another rule or in another space. On a board of another size they are centered. */
export function reconfigured(world: World, setting: Setting): World {
  const dimensions = setting.shape?.length ?? world.pattern.dimensions;
  const named = typeof setting.rule === "string" ? parseRuleText(setting.rule, dimensions).rule : setting.rule;
  const { states } = makeRule({ ...setting, rule: named }, world.rule, dimensions);
  return makeWorld({ ...setting, start: { ...world, pattern: withinStates(world.pattern, states) } });
}
