// Where threads come from, and how many an engine takes. thread-pool.ts shares out the work.

/** What a module exports so that a pool can run it. Each thread has scratch space of its own. */
export interface Tasks {
  readonly task: (task: number, thread: number) => void;
}

/** What a worker thread needs to take part in stepping. It survives structured cloning. */
export interface WorkerJob {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The words that the threads coordinate through. */
  readonly control: Int32Array;
  /** From 1 up; the thread that owns the engine is 0. */
  readonly index: number;
}

/** A platform's way to start threads that share memory. */
export interface Workers {
  /** How many threads can run at once. */
  readonly cores: number;
  /** Whether some thread is up already, and so costs nothing to start. */
  readonly ready?: boolean;
  /** Starts a thread that serves `job` and then ends. It must not need the caller's event loop, or keep it alive. */
  start(job: WorkerJob): void;
}

export interface ThreadOptions {
  /** How to start threads, where the platform can. */
  readonly workers?: Workers;
  /** Exactly so many threads; by default as many as pay. */
  readonly threads?: number;
}

/** Gates that one core gets through in a millisecond, roughly. */
export const GATES_A_MILLISECOND = 6e6;
/** More tasks than threads even out a thread that is slow or late. */
export const TASKS_A_THREAD = 4;
/** The most in one round. */
export const MOST_TASKS = 1024;
/** With less work than this in a round, a thread spends about as long waiting as working. */
const LEAST_SHARE_MILLISECONDS = 0.012;

/** How many threads to use on rounds of so many gates, which split into at most `tasks`. */
export function threadsFor({ workers, threads }: ThreadOptions, gates: number, tasks: number): number {
  if (!workers) return 1;
  const paying = Math.floor(gates / GATES_A_MILLISECOND / LEAST_SHARE_MILLISECONDS);
  return threads ?? Math.max(1, Math.min(workers.cores, tasks, paying));
}
