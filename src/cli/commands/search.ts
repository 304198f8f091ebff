import { join } from "node:path";
import { counted, duration, grouped } from "../../base/numbers.js";
import { ATLAS, runSearch, type SearchProgress, type SearchResult } from "../../node/search.js";
import { seekStudyRules } from "../../node/study.js";
import { mapOptions, readOptions } from "../../options/option.js";
import { RESULT, RULE, WORK } from "../../options/table.js";
import { type FoundShip, rarityOf, speedOf, summaryOf, titleOf } from "../../search/finds.js";
import { SEARCH, type SearchOptions, searchSettings } from "../../search/settings.js";
import type { RuleSummary } from "../../search/tally.js";
import { skippedLines } from "../../study/report/wording.js";
import { inform, interruptibly, print } from "../../terminal/program.js";
import { Progress } from "../../terminal/progress.js";
import { printable } from "../../text/escape.js";
import { toJson } from "../../text/json.js";
import { type Column, textTable } from "../../text/table.js";
import type { FlagsOf } from "../command.js";

const DEFAULT_FOLDER = "polylife-search";

export const DESCRIPTION =
  "Run many small soups under each of many rules, and write a file for each ship that comes out and an atlas of " +
  "them all, report.html. After Ctrl-C, the same command continues.";

export const OPTIONS = {
  out: { ...RESULT.out, value: "<folder>", help: `the search's folder (default: ${DEFAULT_FOLDER})` },
  json: RESULT.json,
  ...SEARCH,
  rules: { ...RULE.rules, heading: undefined },
  ...WORK,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
A list is 3, 2,5-7 or 0.1-0.9:0.2 (with a step), and a flag may be repeated.
With no rule given, thresholds 1-16 are tried at radii 1-5.

Examples:
  polylife search --rule 4555 --rule 5766 --out bays
  polylife search --dimensions 3 --birth 5,6 --survive 2-3,4-5,5-7 --soups 50000 --out solid
  polylife search --threshold 4-12 --radius 2-3 --soups 2000 --out wide`;

const [MOST_ROWS, MOST_SKIPPED_LINES] = [40, 10];

interface Row {
  readonly rule: RuleSummary;
  /** The commonest first. */
  readonly ships: readonly FoundShip[];
}

const COLUMNS: Column<Row>[] = [
  { title: "Rule", cell: ({ rule }) => titleOf(rule) },
  { title: "Ships", align: "right", cell: ({ ships }) => grouped(ships.length) },
  { title: "The commonest", cell: ({ ships }) => speedOf(ships[0]) },
  { title: "Period", align: "right", cell: ({ ships }) => grouped(ships[0].period) },
  { title: "Cells", align: "right", cell: ({ ships }) => grouped(ships[0].population) },
  { title: "Soups", cell: ({ rule, ships }) => rarityOf(ships[0], rule) },
];

function shipTable({ rules, ships }: SearchResult): string {
  const own = (rule: RuleSummary): FoundShip[] =>
    ships.filter((ship) => ship.rule === rule.rule && ship.displacement.length === rule.dimensions);
  const rows = rules.map((rule) => ({ rule, ships: own(rule) })).filter((row) => row.ships.length > 0);
  const more = rows.length > MOST_ROWS ? `\nand ${counted(rows.length - MOST_ROWS, "more rule")}` : "";
  return `${textTable(COLUMNS, rows.slice(0, MOST_ROWS))}${more}`;
}

function announce({ plan, soups }: SearchProgress): void {
  const { rules, settings, skipped } = plan;
  inform(`${counted(rules.length, "rule")} with ${counted(settings.soups, "soup")} each, from seed ${settings.seed}.`);
  const lines = skippedLines(plan);
  for (const line of lines.slice(0, MOST_SKIPPED_LINES)) inform(`Skipped ${line}.`);
  if (lines.length > MOST_SKIPPED_LINES) inform(`In all, ${counted(skipped.length, "rule")} are skipped.`);
  if (soups > 0) inform(`Continuing, with ${counted(soups, "soup")} already run.`);
}

function deliver(result: SearchResult, seconds: number, { out = DEFAULT_FOLDER, json }: Flags): void {
  const { plan, soups, soupsLeft, interrupted, rules, ships } = result;
  const { settings, skipped } = plan;
  if (json) print(toJson({ out, settings, skipped, soups, interrupted, rules, ships, seconds }));
  if (interrupted) {
    inform(
      `Interrupted with ${counted(soups, "soup")} stored and ${grouped(soupsLeft)} to go. The same command continues.`,
    );
  } else if (!json) {
    if (ships.length > 0) print(`\n${shipTable(result)}\n`);
    print(
      printable([...summaryOf(rules, ships), `Done in ${duration(seconds)}. Open ${join(out, ATLAS)}.`].join("\n")),
    );
  }
}

export async function action(flags: Flags): Promise<void> {
  const { out = DEFAULT_FOLDER, rules } = flags;
  const rule = flags.rule && seekStudyRules({ rule: flags.rule, rules }, "--rule");
  const typed: SearchOptions = mapOptions(SEARCH, { ...flags, rule });
  // Checked here first, so that a message names the flag.
  searchSettings(typed, "--");
  const work = readOptions(WORK, flags);
  const begun = performance.now();
  let bar: Progress | undefined;
  const result = await interruptibly((signal) =>
    runSearch({
      ...typed,
      ...work,
      rules,
      out,
      signal,
      onProgress(progress) {
        const all = progress.plan.rules.length * progress.plan.settings.soups;
        if (!bar) announce(progress);
        // The soups of a rule that is given up count as done.
        (bar ??= new Progress(all, "soups")).update(all - progress.soupsLeft);
      },
      onNotice(text) {
        bar?.stop();
        inform(text);
      },
    }),
  ).finally(() => bar?.stop());
  deliver(result, (performance.now() - begun) / 1000, flags);
}
