// A search's folder is stored interface. After its first line, its record (progress-file.ts) has one for each batch:
//
//     {"index":0,"first":0,"count":1024,"ships":[{"code":"xq4_153",...}],"exploded":3,"restless":20,"work":91422}

import { join } from "node:path";
import * as v from "valibot";
import { InputError, quote } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { makeFolder, writeWhole } from "../files/files.js";
import { lock } from "../files/lock.js";
import { type Batch, type BatchResult, SHIPS } from "../search/batch.js";
import { confirm } from "../search/confirm.js";
import { type Chapter, type Find, type FoundShip, makeFind, SHIPS_FOLDER, titleOf } from "../search/finds.js";
import { planSearch, type SearchPlan, searchedAutomaton } from "../search/plan.js";
import { type SearchOptions, type SearchSettings, searchSettings, spellSettings } from "../search/settings.js";
import { type RuleSummary, SearchTally } from "../search/tally.js";
import { wholeNumber } from "../text/schema.js";
import { finishInSlices, type Resumable } from "../work/resumable.js";
import { jobRunner, type WorkOptions } from "./jobs/runner.js";
import { type FolderKind, ProgressFile, settingsIn } from "./progress-file.js";
import type { RuleFolders } from "./rule-files.js";
import { seekStudyRules } from "./study.js";

/** How far a search has come. */
export interface SearchProgress {
  /** All that the search will try. */
  readonly plan: SearchPlan;
  /** The soups that were run, those of earlier runs included. */
  readonly soups: number;
  /** The soups that are still to run. It drops whenever a rule is given up. */
  readonly soupsLeft: number;
}

/** Options of `runSearch`. */
export interface RunSearchOptions extends SearchOptions, RuleFolders, WorkOptions {
  /** A folder for the progress, the pattern files and the atlas. A search that it holds in part is continued. */
  readonly out?: string;
  /** Ends the search early. The promise still resolves. */
  readonly signal?: AbortSignal;
  /** Called once before any work, and whenever some soups have finished. */
  readonly onProgress?: (progress: SearchProgress) => void;
}

/** What a search found. */
export interface SearchResult extends SearchProgress {
  /** Whether the signal ended it early. `ships` is then empty. */
  readonly interrupted: boolean;
  /** One for each rule of the plan. */
  readonly rules: readonly RuleSummary[];
  /** Rule by rule, the commonest first. */
  readonly ships: readonly FoundShip[];
}

export const ATLAS = "report.html";

const SEARCH_FOLDER: FolderKind<SearchSettings> = {
  noun: "search",
  version: 1,
  products: [ATLAS, SHIPS_FOLDER],
  check: searchSettings,
  spell: spellSettings,
};
const SPAN = v.object({ index: wholeNumber(), first: wholeNumber(), count: wholeNumber(1) });

/** Enters the batches of earlier runs. One that is damaged is run again. */
function readProgress(file: ProgressFile<SearchSettings>, tally: SearchTally): void {
  for (const { fields } of file.unread()) {
    try {
      if (v.is(SPAN, fields)) tally.add(fields, SHIPS.checkResult(fields, fields));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Confirms every sighting, and writes its file. */
function* gather({ rules }: SearchPlan, tally: SearchTally, { out, onNotice }: RunSearchOptions): Resumable<Chapter[]> {
  const chapters: Chapter[] = [];
  if (out !== undefined) makeFolder(join(out, SHIPS_FOLDER));
  for (const [index, rule] of rules.entries()) {
    const automaton = searchedAutomaton(rule.definition ?? rule.rule, rule.dimensions);
    const finds: Find[] = [];
    for (const sighting of tally.sightings(index)) {
      yield;
      const flight = confirm(sighting, automaton, rule.dimensions);
      if (!flight) {
        onNotice?.(`Left out ${quote(sighting.code)}: on the reference engine it is no such ship of ${titleOf(rule)}.`);
        continue;
      }
      const find = makeFind(rule, automaton, sighting, flight, [index, finds.length]);
      const file = out === undefined ? null : join(out, find.path);
      if (file) writeWhole(file, find.bytes);
      finds.push({ ...find, ship: { ...find.ship, file } });
    }
    chapters.push({ outcome: tally.outcome(index), finds });
  }
  return chapters;
}

/**
 * Runs many small seeded soups under each of many rules, and reports the ships that come out of them. The results are
 * the same for any number of threads and machines.
 */
export async function runSearch(options: RunSearchOptions = {}): Promise<SearchResult> {
  checkOptions("runSearch", options);
  const unlock = options.out === undefined ? undefined : lock(options.out);
  return search(options).finally(unlock);
}

async function search(options: RunSearchOptions): Promise<SearchResult> {
  const { out, signal } = options;
  // The same call must continue a search, even if that drew its own seed.
  const seed = options.seed ?? (out === undefined ? undefined : settingsIn(out, SEARCH_FOLDER)?.seed);
  const schedule = planSearch(searchSettings({ ...options, rule: seekStudyRules(options, "rule"), seed }));
  const plan = { settings: schedule.settings, rules: schedule.rules, skipped: schedule.skipped };
  const runner = await jobRunner(options);
  const tally = new SearchTally(schedule);
  const file = out === undefined ? undefined : new ProgressFile(out, SEARCH_FOLDER, plan.settings);
  if (file) readProgress(file, tally);
  const progress = (): SearchProgress => ({ plan, soups: tally.soups, soupsLeft: tally.soupsLeft });

  options.onProgress?.(progress());
  while (tally.soupsLeft > 0 && !signal?.aborted) {
    for await (const { job, result } of runner<Batch, BatchResult>(SHIPS, tally.pending(), signal)) {
      const { index, first, count } = job;
      file?.add({ index, first, count, ...result });
      tally.add(job, result);
      options.onProgress?.(progress());
    }
  }
  const chapters = await finishInSlices(gather(plan, tally, options), signal);
  if (chapters && out !== undefined) {
    const [{ atlasPage }, { DEFAULT_PORT, LOOPBACK }] = await Promise.all([
      import("../search/atlas.js"),
      import("./app-server.js"),
    ]);
    writeWhole(join(out, ATLAS), atlasPage(plan, chapters, `http://${LOOPBACK}:${DEFAULT_PORT}/`));
  }
  return {
    ...progress(),
    interrupted: !chapters,
    rules: plan.rules.map((_, index) => tally.outcome(index)),
    ships: chapters?.flatMap(({ finds }) => finds.map(({ ship }) => ship)) ?? [],
  };
}
