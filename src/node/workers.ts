import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Workers } from "../engines/threads/workers.js";

/** Node's worker threads. */
export const nodeWorkers: Workers = {
  cores: availableParallelism(),
  start(job) {
    // The parent's flags, such as --input-type or --eval, are not meant for this thread.
    const worker = new Worker(new URL("./step-worker.cjs", import.meta.url), { workerData: job, execArgv: [] });
    // A worker that fails in a task says so through shared memory; one that never started held no task.
    worker.on("error", () => undefined).unref();
  },
};
