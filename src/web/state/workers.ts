import { transfer } from "comlink";
import { HostError } from "../../base/errors.js";
import type { Source } from "../../pattern/world.js";
import { connect, type Remote } from "../../session/remote.js";
import type { Selection } from "../worker/floating.js";
import type { keeper } from "../worker/keeper.js";
import { buffersOf, type Packed, type PackedWorld } from "../worker/packed-world.js";
import type { tasks } from "../worker/tasks.js";
import type { RemoteSession } from "../worker/web-session.js";
import type { Notices } from "./notices.js";

export type Tasks = Remote<typeof tasks>;
export type Keeper = Remote<typeof keeper>;

interface Services {
  /** A worker holds any number of sessions. Each begins empty. */
  openSession(): Promise<RemoteSession>;
  readonly tasks: Tasks;
  readonly keeper: Keeper;
}

interface Started {
  readonly worker: Worker;
  readonly services: Services;
}

/** A worker that has done its task waits so long for another, and then gives its memory back. */
const SPARE_MILLISECONDS = 10_000;

/** Marks cells for one call to a worker, so that their arrays pass through this thread without a copy. */
export const handOver = <Cells extends Packed<Source>>(packed: Cells): Cells => transfer(packed, buffersOf(packed));

/** As the session's `pack`, for one task. */
export async function fetchPacked(
  session: RemoteSession,
  selection: Selection | null = null,
  joined = false,
): Promise<PackedWorld> {
  return handOver(await session.pack(selection, joined));
}

export class Workers {
  readonly #notices: Notices;
  #spare: (Started & { readonly timer: ReturnType<typeof setTimeout> }) | undefined;

  constructor(notices: Notices) {
    this.#notices = notices;
  }

  /** A worker that lasts as long as the page, unless it is terminated. */
  start(): Started {
    const worker = new Worker(new URL("../worker/worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.#notices.report("A worker failed. Reload the page; your work is kept.");
    return { worker, services: connect(worker) as unknown as Services };
  }

  /** Runs a task in a worker of its own. `signal` ends that at any moment, and its reason is then thrown. */
  async runTask<T>(task: (tasks: Tasks) => Promise<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const started = this.#takeSpare() ?? this.start();
    const ended = new Promise<never>((_, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      started.worker.onerror = () => reject(new HostError("a worker failed, perhaps for lack of memory"));
    });
    try {
      const result = await Promise.race([task(started.services.tasks), ended]);
      this.#dropSpare();
      this.#spare = { ...started, timer: setTimeout(() => this.#dropSpare(), SPARE_MILLISECONDS) };
      return result;
    } catch (error) {
      started.worker.terminate();
      throw error;
    }
  }

  #takeSpare(): Started | undefined {
    const spare = this.#spare;
    clearTimeout(spare?.timer);
    this.#spare = undefined;
    return spare;
  }

  #dropSpare(): void {
    this.#takeSpare()?.worker.terminate();
  }
}
