// The rules of Golly's 3D.lua, 3D5..7/6: survival first, and a letter for faces, corners or edges.
import { quote } from "../../base/errors.js";
import { type Counts, includes } from "../counts.js";
import type { Neighborhood } from "../neighborhood.js";
import { type CountingRule, countingRule } from "../rule.js";
import { checkCounts, type Reading, UnsupportedRuleError } from "./notation.js";

const SUFFIXES = new Map<Neighborhood, string>([
  ["moore", ""],
  ["von-neumann", "F"],
  ["corners", "C"],
  ["edges", "E"],
]);

export function readGolly3d(text: string): Reading | undefined {
  const match = /^3D([-\d.,]*)\/([-\d.,]*)([FVCEH]?)$/.exec(text.toUpperCase());
  if (!match) return undefined;
  const [, survive, birth, suffix] = match;
  if (suffix === "H") {
    throw new UnsupportedRuleError(`${quote(text)} has the hexahedral neighborhood, which is not supported`);
  }
  const neighborhood = [...SUFFIXES].find(([, letter]) => letter === suffix.replace("V", "F"))?.[0];
  return { rule: checkCounts(countingRule({ survive, birth, neighborhood }), 3), dimensions: 3 };
}

function writeList(counts: Counts): string {
  return counts.map(([low, high]) => (low === high ? low : `${low}${high === low + 1 ? "," : ".."}${high}`)).join(",");
}

export function writeGolly3d({ radius, states, neighborhood, survive, birth }: CountingRule): string | undefined {
  const suffix = SUFFIXES.get(neighborhood);
  if (suffix === undefined || radius > 1 || states > 2 || includes(birth, 0)) return undefined;
  return `3D${writeList(survive)}/${writeList(birth)}${suffix}`;
}
