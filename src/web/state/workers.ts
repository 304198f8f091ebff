import { transfer } from "comlink";
import { connect, type Remote } from "../../laboratory/remote.js";
import type { Box } from "../../space/box.js";
import type { errands } from "../worker/errands.js";
import { buffersOf, type Parcel } from "../worker/parcel.js";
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

/** The world, or the cells of a box, to hand to one errand. Its arrays pass through this thread without a copy. */
export async function fetchParcel(box: Box | null = null): Promise<Parcel> {
  const parcel = await laboratory.parcel(box);
  return transfer(parcel, buffersOf(parcel));
}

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
