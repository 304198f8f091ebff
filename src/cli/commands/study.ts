import { availableParallelism } from "node:os";
import { join } from "node:path";
import { counted, duration, grouped } from "../../base/numbers.js";
import { writeWhole } from "../../files/files.js";
import { type WorkOptions, workerCount } from "../../node/jobs/runner.js";
import { checkDistinct, checkOutput } from "../../node/output-paths.js";
import { findSource } from "../../node/sources.js";
import { readStudyFile, runStudy, type StudyProgress, type StudyResult, seekStudyRules } from "../../node/study.js";
import { checkNoResult } from "../../node/study-folder.js";
import { given, group, mapOptions, readOptions, withHelp } from "../../options/option.js";
import { CONFIG, RESULT, RULE, START, WORK } from "../../options/table.js";
import { lifetimeTable } from "../../study/report/terminal.js";
import { flattenedLines, sizeSentence, skippedLines, startSentence } from "../../study/report/wording.js";
import { STUDY, type StudyOptions, studySettings } from "../../study/settings.js";
import { formatStudyFile } from "../../study/study-file.js";
import { inform, interruptibly, print, warn } from "../../terminal/program.js";
import { Progress } from "../../terminal/progress.js";
import { printable } from "../../text/escape.js";
import { toJson } from "../../text/json.js";
import type { FlagsOf } from "../command.js";

const DEFAULT_FOLDER = "polylife-study";

export const DESCRIPTION =
  "Run many random boards at every combination of some rules and settings, and write trials.csv, summary.csv " +
  "and report.html. After Ctrl-C, the same command continues.";

/** Its --config is a study file. */
export const READS_OWN_CONFIG = true;
export const OPTIONS = {
  source: withHelp(START.source, "a file, a built-in pattern or an apgcode, to run in place of random boards"),
  out: { ...RESULT.out, value: "<folder>", help: `the study's folder (default: ${DEFAULT_FOLDER})` },
  json: RESULT.json,
  ...STUDY,
  ...group("Reading:", { rules: RULE.rules, history: RULE.history }),
  ...CONFIG,
  ...WORK,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
A list is 3, 2,5-7 or 0.1-0.9:0.2 (with a step), and a flag may be repeated.
With no rule given, thresholds 1-16 are tried at radii 1-5.

Examples:
  polylife study
  polylife study --threshold 2-12 --radius 1-3 --density scaled,0.5 --trials 200 --out radii
  polylife study --rule life,highlife,day-and-night --density 0.05-0.95:0.1 --out densities
  polylife study --birth 5,5-6 --survive 4-5,5-7 --size 24x24x24 --out solid
  polylife study my-board.csv --threshold 2-8 --radius 1-2 --out mine`;

const MOST_SKIPPED_LINES = 10;

function estimate(seconds: number, { queue, workers }: WorkOptions): string {
  const threads = workerCount(workers);
  const cores = queue === undefined ? Math.min(threads, availableParallelism()) : 1;
  const where = queue === undefined ? `on ${counted(threads, "thread")}` : "on one core, shared among the workers";
  return `Estimated time: about ${duration(Math.ceil(seconds / cores))} ${where}, and less as trials end early.`;
}

function announce({ plan, finished }: StudyProgress, seconds: number, work: WorkOptions): void {
  inform(`${sizeSentence(plan)}\n${startSentence(plan.settings)}`);
  const skipped = skippedLines(plan);
  for (const line of skipped.slice(0, MOST_SKIPPED_LINES)) inform(`Skipped ${line}.`);
  if (skipped.length > MOST_SKIPPED_LINES) inform(`In all, ${counted(plan.skipped.length, "point")} are skipped.`);
  for (const line of flattenedLines(plan)) warn(`${line}; give a --size such as 32x32x32`);
  if (finished > 0) inform(`Continuing, with ${counted(finished, "trial")} already stored.`);
  if (finished < plan.trials) inform(estimate(seconds, work));
}

function deliver(result: StudyResult, seconds: number, { out = DEFAULT_FOLDER, json }: Flags): void {
  const { plan, finished, interrupted, summary, findings } = result;
  const { settings, skipped, trials } = plan;
  if (json) print(toJson({ out, settings, skipped, trials, finished, interrupted, summary, findings, seconds }));
  if (interrupted) {
    inform(`Interrupted with ${grouped(finished)} of ${counted(trials, "trial")} stored. The same command continues.`);
  } else if (!json) {
    print(`\n${lifetimeTable(plan, summary)}\n\n${findings[0]}`);
    print(printable(`Done in ${duration(seconds)}. Open ${join(out, "report.html")}; the tables are next to it.`));
  }
}

export async function action(flags: Flags): Promise<void> {
  const { config, saveConfig, out = DEFAULT_FOLDER } = flags;
  const file = config === undefined ? { rules: flags.rules } : await readStudyFile(config, flags);
  const rule = flags.rule && seekStudyRules({ rule: flags.rule, rules: file.rules }, "--rule");
  const start = await given(flags.source, (name) => findSource(name, { history: flags.history, rules: file.rules }));
  start?.warnings?.forEach(warn);
  const typed: StudyOptions = {
    ...mapOptions(STUDY, { ...flags, rule }),
    history: flags.history,
    ...(start && { start }),
  };
  // Checked here first, so that a message names the flag.
  studySettings(typed, "--");
  const work = readOptions(WORK, flags);
  if (saveConfig !== undefined) {
    checkOutput(saveConfig);
    checkDistinct({ "the source": flags.source, "the configuration": saveConfig });
    checkNoResult(saveConfig, out);
  }
  const begun = performance.now();
  let bar: Progress | undefined;
  const result = await interruptibly((signal) =>
    runStudy({
      ...file,
      ...typed,
      ...work,
      out,
      signal,
      onStart(progress, seconds) {
        if (saveConfig !== undefined) writeWhole(saveConfig, formatStudyFile(progress.plan.settings));
        announce(progress, seconds, work);
        bar = new Progress(progress.plan.trials, "trials");
        bar.update(progress.finished);
      },
      onProgress: ({ finished }) => bar?.update(finished),
      onNotice(text) {
        bar?.stop();
        inform(text);
      },
    }),
  ).finally(() => bar?.stop());
  deliver(result, (performance.now() - begun) / 1000, flags);
}
