import { availableParallelism } from "node:os";
import type { JobRunner } from "../../base/jobs.js";
import { LIMITS } from "../../base/limits.js";
import { checkInteger } from "../../base/parse.js";

/** Where jobs are computed. None of it changes a result. */
export interface WorkOptions {
  /** Threads on this machine; by default one a core. */
  readonly workers?: number;
}

export function workerCount(workers = availableParallelism()): number {
  return checkInteger(workers, "the number of workers", 1, Math.max(LIMITS.threads, availableParallelism()));
}

/** The runner that some options ask for. */
export async function jobRunner({ workers }: WorkOptions): Promise<JobRunner> {
  return (await import("./threads.js")).threadRunner(workerCount(workers));
}
