import { dirname, resolve } from "node:path";
import { HostError, locate } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { readInput } from "../files/files.js";
import { lock } from "../files/lock.js";
import { type Batch, type BatchResult, TRIALS } from "../study/batch.js";
import { planStudy, type StudyPlan } from "../study/plan.js";
import { findings } from "../study/report/findings.js";
import { type StudyOptions, studyRules, studySettings } from "../study/settings.js";
import { parseStudyFile, ruleFoldersOf } from "../study/study-file.js";
import { type PointSummary, summarize } from "../study/summary.js";
import { type StudyTrial, TrialStore } from "../study/trial-store.js";
import { jobRunner, type WorkOptions } from "./jobs/runner.js";
import type { RuleFolders } from "./rule-files.js";
import { ruleFrom, ruleSearch, seekTypedRule } from "./rule-files.js";
import { StudyFolder, storedSettings } from "./study-folder.js";

/** How far a study has come. */
export interface StudyProgress {
  /** All that the study will compute. */
  readonly plan: StudyPlan;
  /** Trials, those of earlier runs included. */
  readonly finished: number;
}

/** Options of `runStudy`. */
export interface RunStudyOptions extends StudyOptions, RuleFolders, WorkOptions {
  /** A folder for the trials, the tables and the report. A study that it holds in part is continued. */
  readonly out?: string;
  /** Ends the study early. The promise still resolves. */
  readonly signal?: AbortSignal;
  /** Called once before any work, with a rough estimate of the seconds that one core needs if no trial ends early. */
  readonly onStart?: (progress: StudyProgress, seconds: number) => void;
  /** Called whenever some trials have finished. */
  readonly onProgress?: (progress: StudyProgress) => void;
}

/** What a study found. */
export interface StudyResult extends StudyProgress {
  /** Whether the signal ended it early. `summary` and `findings` are then empty. */
  readonly interrupted: boolean;
  /** One for each point of the plan. */
  readonly summary: readonly PointSummary[];
  /** Sentences computed from the summary. */
  readonly findings: readonly string[];
  /** The finished trials, in the order of trials.csv. With a folder they are read from it as they are needed. */
  trials(): Iterable<StudyTrial>;
}

/** The rules of a study, with every table as its definition. Paths count from `folder`. */
export function seekStudyRules(options: StudyOptions & RuleFolders, what: string, folder?: string): string[] {
  const search = ruleSearch(options);
  return studyRules(options, what, (text) => seekTypedRule(folder ? ruleFrom(folder, text) : text, search));
}

/** Reads a study's file. Its tables are sought in `rules`, and then in the folders that it names. */
export async function readStudyFile(path: string, { rules = [] }: RuleFolders): Promise<StudyOptions & RuleFolders> {
  const content = await readInput(path);
  const folder = dirname(path);
  const own = locate({ file: path }, () => ruleFoldersOf(content)).map((each) => resolve(folder, each));
  const folders = [...[rules].flat(), ...own];
  const seek = (options: StudyOptions): string[] => seekStudyRules({ ...options, rules: folders }, "rule", folder);
  return { ...parseStudyFile(content, path, seek), rules: folders };
}

/**
 * Runs many seeded random boards, or one given start, at every point of a sweep over rules and settings. The results are the same for any
 * number of threads and machines.
 */
export async function runStudy(options: RunStudyOptions = {}): Promise<StudyResult> {
  checkOptions("runStudy", options);
  const unlock = options.out === undefined ? undefined : lock(options.out);
  return study(options).finally(unlock);
}

async function study(options: RunStudyOptions): Promise<StudyResult> {
  const { out, signal } = options;
  // The same call must continue a study, even if that drew its own seed.
  const seed = options.seed ?? (out === undefined ? undefined : storedSettings(out)?.seed);
  const plan = planStudy(studySettings({ ...options, rule: seekStudyRules(options, "rule"), seed }));
  const runner = await jobRunner(options);
  const store = new TrialStore(plan);
  const folder = out === undefined ? undefined : new StudyFolder(out, store);
  const progress = (): StudyProgress => ({ plan, finished: store.finished });
  const trials = (): Iterable<StudyTrial> => store.trials();

  options.onStart?.(progress(), store.secondsLeft);
  const batches = store.finished < plan.trials ? runner<Batch, BatchResult>(TRIALS, store.pending(), signal) : [];
  for await (const { job, result } of batches) {
    if (folder) folder.add(job, result);
    else store.add(job, () => result);
    options.onProgress?.(progress());
  }
  if (!signal?.aborted) {
    if (store.finished < plan.trials)
      throw new HostError(`some trials in ${out} were lost; run the same command again`);
    const summary = summarize(store);
    if (folder) {
      const { writeProducts } = await import("../study/products.js");
      await writeProducts((name, content) => folder.write(name, content), store, summary, signal);
    }
    if (!signal?.aborted)
      return { ...progress(), interrupted: false, summary, findings: findings(plan, summary), trials };
  }
  return { ...progress(), interrupted: true, summary: [], findings: [], trials };
}
