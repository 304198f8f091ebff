// The files that a finished study gives, wherever it ran.
import { type Example, findExamples } from "./report/examples.js";
import { reportOf } from "./report/page.js";
import type { PointSummary } from "./summary.js";
import { emitTrials, summaryCsv } from "./tables.js";
import type { TrialStore } from "./trial-store.js";

/** Takes a file's text, whole or piece by piece. A chart has a title. */
export type WriteProduct = (
  name: string,
  content: string | ((emit: (text: string) => void) => void),
  title?: string,
) => void;

/** Writes the tables, the charts and the report, and gives the trials that the report has pictures of. */
export async function writeProducts(
  write: WriteProduct,
  store: TrialStore,
  summary: readonly PointSummary[],
  signal?: AbortSignal,
): Promise<Example[]> {
  write("trials.csv", (emit) => emitTrials(store.trials(), emit));
  write("summary.csv", summaryCsv(summary));
  const examples = await findExamples(store, summary, signal);
  if (signal?.aborted) return [];
  const { page, charts } = reportOf(store.plan, summary, examples);
  for (const [name, svg, title] of charts) write(name, svg, title);
  write("report.html", page);
  return examples;
}
