// All the elements of a page share one worker. A browser allows only some 125 WebAssembly memories in all, and when
// they run out it collects just those of the thread that is asking, so a second worker could be starved by the first.
import { HostError } from "../base/errors.js";
import { connect, type Remote } from "./calls.js";
import type { Player } from "./worker/player.js";

/** worker/main.ts as one script, put in by the build. A worker's own file could not come from another origin. */
declare const WORKER_SCRIPT: string;

/** An element that takes the place of the last one finds the worker still there. */
const LINGER_MILLISECONDS = 1000;

const clients = new Set<AbortController>();
let worker: Worker | undefined;

function stopWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function startWorker(): Worker {
  const url = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const started = new Worker(url);
  URL.revokeObjectURL(url);
  started.onerror = (event) => {
    event.preventDefault();
    stopWorker();
    const cause = event.message || "a content security policy needs blob: in worker-src";
    for (const client of clients) client.abort(new HostError(`the worker failed (${cause})`));
  };
  return started;
}

/** A player that lasts until `lifetime` is aborted. If the worker fails, that is done here, with a HostError. */
export function connectPlayer(lifetime: AbortController): Remote<Player> {
  const { port1, port2 } = new MessageChannel();
  (worker ??= startWorker()).postMessage(null, [port2]);
  clients.add(lifetime);
  lifetime.signal.addEventListener("abort", () => {
    clients.delete(lifetime);
    setTimeout(() => clients.size === 0 && stopWorker(), LINGER_MILLISECONDS);
  });
  return connect<Player>(port1, lifetime.signal);
}
