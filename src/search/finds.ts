import type { Point } from "../analysis/cluster.js";
import { describeSpeed } from "../analysis/describe.js";
import { counted, grouped, sum } from "../base/numbers.js";
import { writePattern } from "../formats/write.js";
import type { Automaton } from "../rule/automaton.js";
import { parseRule } from "../rule/parse.js";
import { nameRules } from "../study/report/panels.js";
import type { Sighting } from "./batch.js";
import { type Flight, thickAxesOf } from "./confirm.js";
import type { SearchRule } from "./plan.js";
import type { RuleSummary } from "./tally.js";

/** A ship that a search has found, and the reference engine has confirmed. */
export interface FoundShip {
  /** Its rule, as `formatRule` spells it. */
  readonly rule: string;
  /** The same in every phase, place and orientation. It opens as a source. */
  readonly code: string;
  /** Its name among the built-in patterns. */
  readonly name: string | null;
  /** The generations until it comes back. */
  readonly period: number;
  /** How far the cells of its code move in a period, in NumPy order. */
  readonly displacement: Point;
  /** Of the cells of its code. */
  readonly population: number;
  /** Along how many axes its layers are all alike, so that it is a pattern of fewer dimensions made thick. */
  readonly thickAxes: number;
  /** How many soups it came from. */
  readonly count: number;
  /** The path of its pattern file, if the search has a folder. */
  readonly file: string | null;
}

/** A ship, with what its atlas needs. */
export interface Find {
  readonly ship: FoundShip;
  readonly flight: Flight;
  readonly automaton: Automaton;
  /** Its file, from the search's folder. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** A rule's part of the atlas. */
export interface Chapter {
  readonly outcome: RuleSummary;
  readonly finds: readonly Find[];
}

export const SHIPS_FOLDER = "ships";

/** `place` numbers the rule within the search and the ship within the rule, both from 0. */
export function makeFind(
  { rule, definition, dimensions }: SearchRule,
  automaton: Automaton,
  { code, name, period, count }: Sighting,
  flight: Flight,
  place: readonly [rule: number, ship: number],
): Find {
  const { phases, displacement } = flight;
  const { population } = phases[0];
  const ship = {
    rule,
    code,
    name,
    period,
    displacement,
    population,
    thickAxes: thickAxesOf(flight),
    count,
    file: null,
  };
  const format = dimensions === 2 && !definition ? "rle" : "json";
  const comments = [`A ship of speed ${speedOf(ship)} and period ${period}.`];
  const source = { pattern: phases[0].toPattern(), rule: parseRule(definition ?? rule, dimensions), comments };
  const path = `${SHIPS_FOLDER}/${place[0] + 1}-${rule.slice(0, 40).replace(/\W/g, "_")}-${place[1] + 1}.${format}`;
  return { ship, flight, automaton, path, bytes: writePattern(source, { format }).bytes };
}

export function speedOf({ displacement, period }: FoundShip): string {
  return describeSpeed(displacement, period);
}

export function rarityOf({ count }: FoundShip, { soups }: RuleSummary): string {
  return `1 in ${grouped(Math.round(Number((soups / count).toPrecision(2))))}`;
}

/** A rule as the user gave it. */
export function titleOf({ label, rule, threshold, radius, dimensions }: SearchRule): string {
  const place = dimensions === 2 || rule.startsWith(`${dimensions}D`) ? "" : ` in ${dimensions}-D`;
  return `${threshold === undefined ? rule : `${label}, radius ${radius}`}${place}`;
}

/** What a search came to, in a few sentences. */
export function summaryOf(rules: readonly RuleSummary[], ships: readonly FoundShip[]): string[] {
  const homes = new Set(ships.map(({ rule, displacement }) => `${displacement.length} ${rule}`)).size;
  const found =
    ships.length === 0 ? "No ship was found in" : `${counted(ships.length, "ship")} in ${grouped(homes)} of`;
  const left = (why: RuleSummary["givenUp"], words: string): string[] => {
    const some = rules.filter(({ givenUp }) => givenUp === why);
    const names = nameRules(some.map((rule) => ({ label: titleOf(rule) })));
    return some.length === 0 ? [] : [`Given up early, because their soups ${words}: ${names}.`];
  };
  return [
    `${found} ${counted(rules.length, "rule")}, from ${counted(sum(rules.map(({ soups }) => soups)), "soup")}.`,
    ...left("exploded", "explode"),
    ...left("restless", "do not settle"),
  ];
}
