import { connect, type Remote } from "../../laboratory/remote.js";
import type { errands } from "../worker/errands.js";
import type { WebLaboratory } from "../worker/web-laboratory.js";
import { notify } from "./notices.js";

export type Errands = Remote<typeof errands>;

interface Services {
  readonly laboratory: Remote<WebLaboratory>;
  readonly errands: Errands;
}

function startWorker(): { worker: Worker; services: Services } {
  const worker = new Worker(new URL("../worker/worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => notify("A worker failed. Reload the page; your work is kept.", { problem: true });
  return { worker, services: connect(worker) as unknown as Services };
}

export const { laboratory } = startWorker().services;

/** A worker for errands that lasts as long as the page. */
export function hireForGood(): Errands {
  return startWorker().services.errands;
}

/** Runs an errand in a worker of its own, which `signal` ends at any moment. The result is then undefined. */
export async function runErrand<T>(
  errand: (errands: Errands) => Promise<T>,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const { worker, services } = startWorker();
  const aborted = new Promise<undefined>((resolve) => signal?.addEventListener("abort", () => resolve(undefined)));
  try {
    return await Promise.race([errand(services.errands), aborted]);
  } finally {
    worker.terminate();
  }
}
