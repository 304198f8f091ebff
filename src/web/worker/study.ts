// A study, from its options to its files. The worker that leads it starts others for the trials, which end with it.
import { HostError } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { counted, grouped } from "../../base/numbers.js";
import { type RuleFile, seekRule } from "../../rule/search.js";
import { connect } from "../../session/remote.js";
import { parseSize } from "../../space/shape.js";
import type { Batch, BatchResult } from "../../study/batch.js";
import { cellsOf, planStudy, type StudyPlan } from "../../study/plan.js";
import { type WriteProduct, writeProducts } from "../../study/products.js";
import type { Example } from "../../study/report/examples.js";
import { findings } from "../../study/report/findings.js";
import { captionOf } from "../../study/report/page.js";
import { sizeSentence, skippedLines, startSentence } from "../../study/report/wording.js";
import { type StudyOptions, studyRules, studySettings } from "../../study/settings.js";
import { START_FILE } from "../../study/start.js";
import { summarize } from "../../study/summary.js";
import { TrialStore } from "../../study/trial-store.js";
import type { Scene } from "../scenes.js";
import type { Report } from "./progress.js";
import { searchIn } from "./reading.js";

/** A typical trial. One from a random board can be run again on the stage. */
export interface Outcome {
  readonly name: string;
  readonly ending: string;
  readonly picture: Blob;
  readonly scene?: Scene;
}

export interface StudyReport {
  readonly method: string;
  readonly findings: readonly string[];
  readonly skipped: readonly string[];
  /** What `polylife study` writes, but for the charts. */
  readonly files: readonly File[];
  readonly charts: readonly { readonly title: string; readonly file: File }[];
  readonly outcomes: readonly Outcome[];
}

/** All results stay in memory, where the command line has a folder. */
const MOST_TRIALS = 1_000_000;
/** Each worker holds a board, and all of them share one tab's memory. */
const MOST_CELLS = 2 ** 24;
const MOST_WORKERS = 16;

async function runTrials(store: TrialStore, report: Report): Promise<void> {
  const [pending, workers] = [store.pending(), [] as Worker[]];
  const work = async (): Promise<void> => {
    // Every worker of the app runs the same script.
    const worker = new Worker(location.href, { type: "module" });
    workers.push(worker);
    const failed = new Promise<never>((_, reject) => {
      worker.onerror = () => reject(new HostError("a worker of the study failed"));
    });
    const { tasks } = connect(worker) as unknown as { tasks: { trials(batch: Batch): Promise<BatchResult> } };
    for (const batch of pending) {
      const result = await Promise.race([tasks.trials(batch), failed]);
      store.add(batch, () => result);
      const [{ finished }, { trials }] = [store, store.plan];
      report({ text: `${grouped(finished)} of ${counted(trials, "trial")}`, share: finished / trials });
    }
  };
  try {
    await Promise.all(Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, work));
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

function outcomeOf(example: Example): Outcome {
  const [{ point, seed, png }, { name, ending }] = [example, captionOf(example)];
  const [{ definition, rule, edges, density }, shape] = [point, parseSize(point.size)];
  const comments = [name.slice(0, -1), `A trial of a study: density ${density}, seed ${seed}. ${ending}`];
  const scene = { rule: definition ?? rule, history: true, edges, shape, soup: { shape, density, seed }, comments };
  const picture = new Blob([png as BlobPart], { type: "image/png" });
  return { name, ending, picture, scene: point.ownStart ? undefined : scene };
}

function planOf(options: StudyOptions, tables: readonly RuleFile[]): StudyPlan {
  const rule = studyRules(options, "rule", (text) => seekRule(text, searchIn(tables)));
  const [settings, advice] = [studySettings({ ...options, rule }), "ask for fewer, or use the command line"];
  for (const size of settings.size) withinLimit(cellsOf({ size }), MOST_CELLS, "cells on the board", advice);
  const plan = planStudy(settings);
  withinLimit(plan.trials, MOST_TRIALS, "trials in the study", advice);
  return plan;
}

export async function study(options: StudyOptions, tables: readonly RuleFile[], report: Report): Promise<StudyReport> {
  const plan = planOf(options, tables);
  const store = new TrialStore(plan);
  await runTrials(store, report);
  const summary = summarize(store);
  const [files, charts]: [File[], StudyReport["charts"][number][]] = [[], []];
  const write: WriteProduct = (name, content, title) => {
    const parts = typeof content === "string" ? [content] : [];
    if (typeof content !== "string") content((text) => parts.push(text));
    if (title === undefined) files.push(new File(parts, name));
    else charts.push({ title, file: new File(parts, name, { type: "image/svg+xml" }) });
  };
  const examples = await writeProducts(write, store, summary);
  if (plan.settings.start !== undefined) write(START_FILE, plan.settings.start);
  return {
    method: `${sizeSentence(plan)} ${startSentence(plan.settings)}`,
    findings: findings(plan, summary),
    skipped: skippedLines(plan),
    files,
    charts,
    outcomes: examples.map(outcomeOf),
  };
}
