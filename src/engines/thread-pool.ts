// Threads share out the tasks of one round, such as the bands of one generation:
//
//     owner:    post the tasks ─┬─ claim, run, claim, run ─┬─ wait until all are done
//     workers:        wake up ──┴─ claim, run, claim ──────┘
//
// A task belongs to whichever thread claims it first, and its result does not depend on who that is. So the owner
// never waits for a worker that is still starting, has no core, or has left: only for a task that is under way.
// Workers leave when they have been idle for a while, which frees the memory of an engine that nobody disposed of.
import { HostError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { instantiate } from "../kernels/wasm/runtime.js";
import { MOST_TASKS, type Tasks, type WorkerJob, type Workers } from "./threads.js";

/** Words of the control array, a cache line apart where threads would fight over them. */
const LINE = 16;
const ROUND = 0;
const TASKS = 1;
const THREADS = 2;
const DISPOSED = 3;
const FAILED = 4;
const SLEEPERS = 5;
/** How often a thread polls before it sleeps. */
const POLLS = 6;
const DONE = LINE;
/** One word a worker: whether it has been started and has not left. */
const PRESENT = 2 * LINE;
/** One line a task: whether it is waiting to be claimed. */
const OPEN = PRESENT + LIMITS.threads;

/** Polls before a thread sleeps: some 300 µs, which covers the gap between two rounds. */
const SPINS = 60_000;
const IDLE_MILLISECONDS = 2000;
/** A task under way is given up for lost after this long, or 50 times the owner's own share if that is longer. */
const PATIENCE_MILLISECONDS = 20_000;
/** Starting a thread costs about 30 ms of a core, so by default none starts before this much work is in sight. */
const WORTH_STARTING_MILLISECONDS = 40;

function claimAndRun(control: Int32Array, { task }: Tasks, thread: number): void {
  const count = Atomics.load(control, TASKS);
  // Each thread begins at its own share, so that it tends to find its cells in its own cache.
  const first = Math.floor((thread * count) / control[THREADS]);
  for (let turn = 0; turn < count; turn++) {
    const index = (first + turn) % count;
    const flag = OPEN + index * LINE;
    if (Atomics.load(control, flag) === 0 || Atomics.exchange(control, flag, 0) === 0) continue;
    task(index, thread);
    if (Atomics.add(control, DONE, 1) + 1 === Atomics.load(control, TASKS)) Atomics.notify(control, DONE);
  }
}

/**
 * Polls a word for a short while, until whether it equals `value` is as `wanted`. This loop has a function to itself:
 * V8 would otherwise optimize it in mid-run, and throw that code away at the first line after it, on every call.
 */
function poll(control: Int32Array, word: number, value: number, wanted: boolean): boolean {
  for (let spin = control[POLLS]; spin > 0; spin--) if ((Atomics.load(control, word) === value) === wanted) return true;
  return false;
}

/** Waits for a round after `seen`. False if none came. */
function awaitRound(control: Int32Array, seen: number): boolean {
  if (poll(control, ROUND, seen, false)) return true;
  Atomics.add(control, SLEEPERS, 1);
  const woken = Atomics.wait(control, ROUND, seen, IDLE_MILLISECONDS) !== "timed-out";
  Atomics.sub(control, SLEEPERS, 1);
  return woken;
}

/** The whole life of a worker thread. */
export function serve({ module, memory, control, index }: WorkerJob): void {
  try {
    const tasks = instantiate<Tasks>(module, memory);
    let round: number;
    do {
      round = Atomics.load(control, ROUND);
      claimAndRun(control, tasks, index);
    } while (Atomics.load(control, DISPOSED) === 0 && awaitRound(control, round));
    Atomics.store(control, PRESENT + index, 0);
  } catch (error) {
    Atomics.store(control, FAILED, 1);
    Atomics.notify(control, DONE);
    throw error;
  }
}

export interface ThreadPoolSetup {
  readonly workers: Workers;
  readonly threads: number;
  /** Whether the threads were asked for, and so start without waiting to see if they pay. */
  readonly eager: boolean;
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly patience?: number;
}

/** The owner's side. */
export class ThreadPool {
  readonly #setup: ThreadPoolSetup;
  readonly #control = new Int32Array(new SharedArrayBuffer(4 * (OPEN + MOST_TASKS * LINE)));
  #active: boolean;
  #workSeen = 0;

  constructor(setup: ThreadPoolSetup) {
    this.#setup = setup;
    this.#control[THREADS] = setup.threads;
    // With more threads than cores, one that polls keeps another from its work.
    this.#control[POLLS] = setup.threads > setup.workers.cores ? 1 : SPINS;
    this.#active = setup.eager || setup.workers.ready === true;
  }

  /** How many threads take part. */
  get size(): number {
    return this.#active ? this.#setup.threads : 1;
  }

  /** Says that about so much work lies ahead, so that threads start once it adds up to enough. */
  expect(milliseconds: number): void {
    this.#workSeen += milliseconds;
    this.#active ||= this.#workSeen > WORTH_STARTING_MILLISECONDS;
    if (!this.#active) return;
    const { workers, threads, module, memory } = this.#setup;
    for (let index = 1; index < threads; index++) {
      if (Atomics.exchange(this.#control, PRESENT + index, 1) === 1) continue;
      workers.start({ module, memory, control: this.#control, index });
    }
  }

  /** Runs tasks 0 to `count` - 1, and returns when all are done. */
  run(tasks: Tasks, count: number): void {
    const control = this.#control;
    Atomics.store(control, DONE, 0);
    Atomics.store(control, TASKS, count);
    for (let task = 0; task < count; task++) Atomics.store(control, OPEN + task * LINE, 1);
    Atomics.add(control, ROUND, 1);
    if (Atomics.load(control, SLEEPERS) > 0) Atomics.notify(control, ROUND);
    const begun = performance.now();
    claimAndRun(control, tasks, 0);
    if (!poll(control, DONE, count, true) || Atomics.load(control, FAILED)) this.#awaitStragglers(count, begun);
  }

  dispose(): void {
    Atomics.store(this.#control, DISPOSED, 1);
    Atomics.add(this.#control, ROUND, 1);
    Atomics.notify(this.#control, ROUND);
  }

  #awaitStragglers(count: number, begun: number): void {
    const control = this.#control;
    const patience = Math.max(this.#setup.patience ?? PATIENCE_MILLISECONDS, 50 * (performance.now() - begun));
    // Naps are counted, not the clock, which also runs while the process is suspended.
    for (let waited = 0; !Atomics.load(control, FAILED); waited += 50) {
      const done = Atomics.load(control, DONE);
      if (done === count) return;
      if (waited > patience) Atomics.store(control, FAILED, 1);
      else if (Atomics.wait(control, DONE, done, 50) !== "timed-out") waited = 0;
    }
    throw new HostError("a worker thread crashed or stopped answering; one thread (--threads 1) needs no workers");
  }
}
