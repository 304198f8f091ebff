import { InputError } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { range } from "../base/numbers.js";
import { checkInteger, parseCount, parseList, parseNumberList, parseShareList } from "../base/parse.js";
import { drawSeed } from "../base/random.js";
import { oneOf } from "../base/suggest.js";
import { among, given, group, type Option, type Reader, withHelp } from "../options/option.js";
import { RULE, RUN, START } from "../options/table.js";
import { formatCounts, toCounts } from "../rule/counts.js";
import { formatWholeRule } from "../rule/format.js";
import { NEIGHBORHOODS, type NeighborhoodName } from "../rule/neighborhood.js";
import { ruleNameIn } from "../rule/notations/rule-file.js";
import { checkRule } from "../rule/parse.js";
import type { Rule } from "../rule/rule.js";
import type { Start } from "../simulation/make-world.js";
import { formatSize, parseSize } from "../space/shape.js";
import { EDGES, type Edges } from "../space/topology.js";
import { splitRules } from "./rule-list.js";
import { boardFor, describeStart, writeStart } from "./start.js";

/** One value or several: 3, "2,5-7" or [2, "5-7"]. Text is read as on the command line. */
export type Sweep = string | number | readonly (string | number)[];

/** What a study sweeps. Every rule is tried with every combination of the other lists. */
export interface StudyOptions {
  /** Cells, or the text of a pattern file, to run once at each point in place of random boards. */
  readonly start?: Start;
  /** Rules with birth on N and survival on N-1 to N+1. With no rule of any kind, 1 to 16. */
  readonly threshold?: Sweep;
  /** Intervals, each paired with each of `survive`: "3,3-4" is two of them, and "3+6" is one with a gap. */
  readonly birth?: Sweep;
  /** Intervals, written as for `birth`. */
  readonly survive?: Sweep;
  /** Rules by name, in any notation, as .rule files or as data. */
  readonly rule?: Sweep | Rule | readonly (string | number | Rule)[];
  /** Whether the rules written ...History have all seven states. */
  readonly history?: boolean;
  /** By default each rule's own, or 1 to 5 if no rule is given. */
  readonly radius?: Sweep;
  /** "moore", "von-neumann" or "circular". By default each rule's own. */
  readonly neighborhood?: Sweep;
  /** From 2 to 256. By default each rule's own. */
  readonly states?: Sweep;
  /** Width first, as in "80x40x5". By default 128x128, or the board of `start`. */
  readonly size?: Sweep;
  /** "wrap" (the default), "dead" or "open". */
  readonly edges?: Sweep;
  /** Shares, or "scaled" (the default): the density at which a rule gives the most births. */
  readonly density?: Sweep;
  /** The generation at which a trial is cut off. By default 2000. */
  readonly steps?: number | bigint | string;
  /** How many random boards each point gets. By default 40. */
  readonly trials?: number | string;
  /** By default one is drawn. */
  readonly seed?: number | string;
}

/** A study's options, checked and spelled out. An empty list leaves a part of the rule as it is. */
export interface StudySettings extends StudyOptions {
  /** A JSON world. */
  readonly start?: string;
  readonly threshold: readonly number[];
  readonly birth: readonly string[];
  readonly survive: readonly string[];
  readonly rule: readonly string[];
  readonly radius: readonly number[];
  readonly neighborhood: readonly NeighborhoodName[];
  readonly states: readonly number[];
  readonly size: readonly string[];
  readonly edges: readonly Edges[];
  readonly density: readonly (number | "scaled")[];
  readonly steps: number;
  readonly trials: number;
  readonly seed: number;
}

const DEFAULTS = { threshold: "1-16", radius: "1-5", size: "128x128", edges: "wrap", steps: 2000, trials: 40 } as const;
export const STUDY_LIMITS = { points: 10_000, trials: 10_000_000, steps: 1e12 } as const;

function textOf(value: unknown, what: string): string {
  if (typeof value === "string" || typeof value === "number" || typeof value === "bigint") return String(value);
  throw new InputError(`${what} must be a number or text`);
}

export function sweep<T>(value: unknown, what: string, parse: (text: string, what: string) => T[]): T[] {
  const items: readonly unknown[] = value === undefined ? [] : Array.isArray(value) ? value : [value];
  const values = new Set<T>();
  for (const item of items) {
    for (const parsed of parse(textOf(item, what), what)) values.add(parsed);
    withinLimit(values.size, STUDY_LIMITS.points, `values of ${what}`, "give a step, as in FIRST-LAST:STEP");
  }
  return [...values];
}

/** Lists and ranges of what an option takes one of. */
const numbers =
  ({ read }: { read: Reader<number> }): Reader<number[]> =>
  (text, what) =>
    parseNumberList(text, what, (item) => read(item, what));

export const words =
  <Word>(read: Reader<Word>): Reader<Word[]> =>
  (text, what) =>
    parseList(text, what, (item) => read(item, what));

function intervals(text: string, what: string): string[] {
  const spell = (item: string): string => formatCounts(toCounts(item.replaceAll("+", ","), what)).replaceAll(",", "+");
  return parseList(text.trim() || "none", what, (item) => spell(item) || "none");
}

function densities(text: string, what: string): (number | "scaled")[] {
  const read = (item: string): (number | "scaled")[] =>
    /^[a-z]/i.test(item)
      ? [oneOf(item, ["scaled"] as const, `${what}, unless it is a share such as 0.35,`)]
      : parseShareList(item, what);
  return parseList(text, what, read).flat();
}

export function count(value: unknown, what: string, least: number, most: number): number {
  const exact = parseCount(textOf(value, what), what);
  withinLimit(exact, most, `for ${what}`);
  return checkInteger(Number(exact), what, least);
}

/** An option whose every value is tried. */
export const swept = <Value>(help: string, values: Reader<Value[]>) =>
  ({ value: "<list>", repeated: true, help, values }) as const;

/** The options of a study, in the order of its file. */
export const STUDY = {
  ...group("Rules (each flag adds some):", {
    threshold: swept(RULE.threshold.help, numbers(RULE.threshold)),
    birth: swept("intervals: 3,3-4 is two, and 3+6 is one with a gap (default: 3)", intervals),
    survive: swept("intervals, each paired with each of --birth (default: 2-3)", intervals),
    rule: { value: "<list>", repeated: true, help: "names, notations or .rule files, such as life,B36/S23" },
  }),
  ...group("Settings (every rule is tried with every combination):", {
    radius: swept("default: each rule's own", numbers(RULE.radius)),
    neighborhood: swept(`${NEIGHBORHOODS.join(", ")} (default: each rule's own)`, words(among(NEIGHBORHOODS))),
    states: swept(`2 to ${LIMITS.states} (default: each rule's own)`, numbers(RULE.states)),
    size: swept(
      `boards of any dimension, such as 64x64,16x16x16 (default: ${DEFAULTS.size})`,
      words((text) => formatSize(parseSize(text))),
    ),
    edges: swept(`${EDGES.join(", ")} (default: wrap)`, words(START.edges.read)),
    density: swept("shares, or scaled: where the rule gives the most births (default: scaled)", densities),
  }),
  steps: withHelp(RUN.steps, `the generation at which a trial is cut off (default: ${DEFAULTS.steps})`),
  trials: { value: "<n>", help: `random boards at each point (default: ${DEFAULTS.trials})` },
  seed: { value: "<s>", help: "the seed of all trials (default: drawn and reported)" },
} satisfies Record<Exclude<Key, "start">, Option>;

/** `history` is kept in the spelling of the rules. */
export type Key = Exclude<keyof StudyOptions, "history">;
export const KEYS = [...Object.keys(STUDY), "start"] as Key[];
type SweptKey = Exclude<Key, "start" | "rule" | "steps" | "trials" | "seed">;

/** The rules of a study, each as text that reads anywhere. `seek` finds the tables that are only named. */
export function studyRules({ rule }: StudyOptions, what: string, seek?: (text: string) => string): string[] {
  const spell = (item: unknown): unknown =>
    (item as Partial<Rule> | null)?.kind ? formatWholeRule(checkRule(item as Rule)) : item;
  return sweep([rule ?? []].flat().map(spell), what, (text) => splitRules(text, seek));
}

/** Checks a study's options and fills in the defaults. `prefix` goes before an option's name in a message. */
export function studySettings(options: StudyOptions, prefix = ""): StudySettings {
  function read<Name extends SweptKey>(key: Name, fallback?: Sweep): StudySettings[Name] {
    const parse: Reader<unknown[]> = STUDY[key].values;
    const values = sweep(options[key], prefix + key, parse);
    return (values.length > 0 ? values : sweep(fallback, key, parse)) as unknown as StudySettings[Name];
  }
  const [threshold, birth, survive] = [read("threshold"), read("birth"), read("survive")];
  const rule = studyRules(options, `${prefix}rule`);
  const noRule = threshold.length + birth.length + survive.length + rule.length === 0;
  const start = given(options.start, writeStart);
  const board = given(start, boardFor) ?? DEFAULTS;
  const settings: StudySettings = {
    threshold: noRule ? read("threshold", DEFAULTS.threshold) : threshold,
    birth: survive.length > 0 ? read("birth", "3") : birth,
    survive: birth.length > 0 ? read("survive", "2-3") : survive,
    rule: options.history ? rule.map((text) => text.replace(/history$/i, "$&7")) : rule,
    radius: read("radius", noRule ? DEFAULTS.radius : undefined),
    neighborhood: read("neighborhood"),
    states: read("states"),
    size: read("size", board.size),
    edges: read("edges", board.edges),
    density: read("density", "scaled"),
    steps: count(options.steps ?? DEFAULTS.steps, `${prefix}steps`, 0, STUDY_LIMITS.steps),
    trials: count(options.trials ?? DEFAULTS.trials, `${prefix}trials`, 1, STUDY_LIMITS.trials),
    seed: START.seed.read(textOf(options.seed ?? drawSeed(), `${prefix}seed`), `${prefix}seed`),
  };
  if (start === undefined) return settings;
  if (read("density").length > 0 || (options.trials !== undefined && settings.trials > 1)) {
    throw new InputError(`a start gives the same result every time, so leave out ${prefix}density and ${prefix}trials`);
  }
  return { ...settings, density: [], trials: 1, seed: 0, start };
}

/** Numbers as a flag takes them, with runs as ranges: "1-3,7". */
export function formatNumbers(values: readonly number[]): string {
  const starts = range(values.length).filter((index) => values[index - 1] !== values[index] - 1);
  return starts
    .map((start, index) => [values[start], values[(starts[index + 1] ?? values.length) - 1]])
    .map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`))
    .join(",");
}

/** A setting as its flag takes it; "" if it is left to the rule. */
export function formatSetting(settings: StudySettings, key: Key): string {
  if (key === "threshold" || key === "radius" || key === "states") return formatNumbers(settings[key]);
  if (key === "start") return given(settings.start, describeStart) ?? "";
  if (key === "rule") return settings.rule.map((text) => ruleNameIn(text) ?? text).join(";");
  return [settings[key]].flat().join(",");
}
