// Higher-range outer totalistic rules: R2,C2,S4-7,9,B4,NB. This notation can spell every counting rule.
import { InputError, quote } from "../../base/errors.js";
import { formatCounts } from "../counts.js";
import { NEIGHBORHOODS, type Neighborhood } from "../neighborhood.js";
import { type CountingRule, countingRule } from "../rule.js";
import { checkCounts, impliedDimensions, type Reading, UnsupportedRuleError } from "./notation.js";

/** A neighborhood that has no letter is written by its name. */
const LETTERS = new Map<Neighborhood, string>([
  ["moore", "M"],
  ["von-neumann", "N"],
  ["circular", "C"],
  ["euclidean", "2"],
  ["checkerboard", "B"],
  ["aligned-checkerboard", "D"],
  ["cross", "+"],
  ["saltire", "X"],
  ["star", "*"],
  ["hash", "#"],
  ["hexagonal", "H"],
  ["asterisk", "A"],
  ["tripod", "3"],
]);

export const neighborhoodCode = (neighborhood: Neighborhood): string => LETTERS.get(neighborhood) ?? neighborhood;

function readNeighborhood(code: string, text: string): Neighborhood {
  const named = NEIGHBORHOODS.find((name) => name === code || LETTERS.get(name) === code.toUpperCase());
  if (named) return named;
  if (/^([wg]|(@.*)?l$)/.test(code)) {
    const kind = /^[wg]/.test(code) ? "weighted" : "triangular";
    throw new UnsupportedRuleError(`${quote(text)} has a ${kind} neighborhood, which is not supported`);
  }
  // A last H only asks for the cells to be drawn as hexagons.
  if (code.startsWith("@")) return `@${code.slice(1).replace(/h$/, "")}`;
  const letters = [...LETTERS.values()].join(" ");
  throw new InputError(`unknown neighborhood in ${quote(text)}: after N comes one of ${letters}, or @ and hex digits`);
}

/** The fields that HROT shares with Larger than Life, with the counts as written, and the M field if there is one. */
export function readRangeFields(text: string): { rule: CountingRule; middle?: string } | undefined {
  if (!/^r\d+,/i.test(text)) return undefined;
  const match = /^r(\d+),(?:c(\d+),)?(?:m([01]),)?s([-–\d.,]*),b([-–\d.,]*?)(?:,n(.+)|,)?$/.exec(text.toLowerCase());
  if (!match) {
    throw new InputError(
      `cannot read the rule ${quote(text)}; write it like R5,C2,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM`,
    );
  }
  const [, radius, states = "2", middle, survive, birth, code = "m"] = match;
  const shape = { radius: Number(radius), neighborhood: readNeighborhood(code, text) };
  return { rule: countingRule({ ...shape, birth, survive, states: Math.max(Number(states), 2) }), middle };
}

export function readHrot(text: string, dimensions: number): Reading | undefined {
  const fields = readRangeFields(text);
  if (!fields || fields.middle !== undefined) return undefined;
  const implied = impliedDimensions(fields.rule);
  return { rule: checkCounts(fields.rule, implied ?? dimensions), dimensions: implied };
}

export function writeHrot({ radius, states, survive, birth, neighborhood }: CountingRule): string {
  const suffix = neighborhood === "moore" ? "" : `,N${neighborhoodCode(neighborhood)}`;
  return `R${radius},C${states},S${formatCounts(survive)},B${formatCounts(birth)}${suffix}`;
}
