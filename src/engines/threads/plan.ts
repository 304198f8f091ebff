import type { EngineSetup } from "../engine.js";

/** Gates that one core gets through in a millisecond, roughly. */
export const GATES_A_MILLISECOND = 6e6;
/** More tasks than threads even out a thread that is slow or late. */
export const TASKS_A_THREAD = 4;
/** With less work than this in a round, a thread spends about as long waiting as working. */
const LEAST_SHARE_MILLISECONDS = 0.012;

/** How many threads to use on rounds of so many gates, which split into at most `tasks`. */
export function threadsFor({ workers, threads }: EngineSetup, gates: number, tasks: number): number {
  if (!workers) return 1;
  const paying = Math.floor(gates / GATES_A_MILLISECOND / LEAST_SHARE_MILLISECONDS);
  return threads ?? Math.max(1, Math.min(workers.cores, tasks, paying));
}
