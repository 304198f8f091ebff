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
