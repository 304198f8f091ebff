// A jump is worked on in rounds of a millisecond or two, by one thread or by all. Between rounds no thread touches the
// memory, so that is when it grows or is collected, and when the caller may stop.
import { roundUp, sum } from "../../base/numbers.js";
import { ThreadPool } from "../thread-pool.js";
import { type ThreadOptions } from "../threads.js";
import type { Jump } from "./jump.js";
import { ALONE, BRANCH_BYTES, FIRST_THREAD, MOST_WIDTH, REGISTER, THREAD } from "./layout.js";
import type { Store } from "./store.js";

/** Results that a thread works out in a round. */
const FUEL = 4096;
const ROUND_MILLISECONDS = 1;
/** Each thread has an area of some megabytes, out of the 4 GiB that can be addressed. */
const MOST_THREADS = 64;
/** Under a low ceiling batches are narrower, so that the records of a stage take no more than this share of it. */
const STAGE_SHARE = 1 / 500;
/** Threads gain only while a level has more new nodes than the widest batch takes. So many recent rounds must see that. */
const PAYING_SHARE = 0.6;
const LATEST_WEIGHT = 1 / 8;
/** Engines that are made in quicker succession serve a loop of short jobs. */
const SHORT_JOB_MILLISECONDS = 250;

let lastMade = -Infinity;

/** How many threads a new engine has room for. Short jobs gain nothing from them, and shared memory is freed late. */
export function threadsOfNewEngine({ workers, threads }: ThreadOptions): number {
  const isShort = performance.now() - lastMade < SHORT_JOB_MILLISECONDS;
  lastMade = performance.now();
  return workers ? Math.min(threads ?? (isShort ? 1 : workers.cores), MOST_THREADS) : 1;
}

export class Rounds {
  readonly #store: Store;
  readonly #pool: ThreadPool | undefined;
  /** Whether the threads were asked for, and so work whether they pay or not. */
  readonly #eager: boolean;
  /** The most that one stage of a batch adds to the heap. */
  readonly #stageBytes: number;
  readonly #chunkBytes: number;
  /** A running mean of whether rounds ended with work to spare. */
  #wideShare = 0;

  constructor(store: Store, { workers, threads }: ThreadOptions) {
    const { module, memory, leaves } = store;
    this.#store = store;
    this.#eager = threads !== undefined;
    if (workers && store.threads.length > 1) {
      this.#pool = new ThreadPool({ workers, threads: store.threads.length, eager: this.#eager, module, memory });
    }
    // An item makes five parts and nine notes, or four leaves and their parent.
    const itemBytes = Math.max(14 * BRANCH_BYTES, 4 * leaves.bytes + BRANCH_BYTES);
    const width = Math.max(1, Math.min(Math.floor((store.mostBytes * STAGE_SHARE) / itemBytes), MOST_WIDTH));
    this.#stageBytes = width * itemBytes;
    this.#chunkBytes = roundUp(Math.max(this.#stageBytes / 4, 8 * leaves.bytes), 4);
    store.setWord(REGISTER.width, width);
    store.setWord(REGISTER.chunkBytes, this.#chunkBytes);
    store.setWord(REGISTER.fuel, FUEL);
  }

  get threads(): number {
    return this.#pool?.size ?? 1;
  }

  /** Does one round. Returns false if the jump does not fit in memory. */
  workOn(jump: Jump): boolean {
    const store = this.#store;
    if (!store.makeRoom(Math.ceil(this.#stageBytes / BRANCH_BYTES), 0)) return false;
    for (const thread of store.threads) store.setWord(thread + THREAD.work, 0);
    store.setWord(REGISTER.stopped, 0);
    if (!this.#workTogether()) {
      store.setWord(REGISTER.limit, store.end - this.#stageBytes);
      store.program.run(FIRST_THREAD);
    }
    jump.work += sum(store.threads.map((thread) => store.word(thread + THREAD.work)));
    this.#wideShare += (Number(jump.widestBatch() === MOST_WIDTH) - this.#wideShare) * LATEST_WEIGHT;
    if (this.#pays()) this.#pool?.expect(ROUND_MILLISECONDS);
    return true;
  }

  dispose(): void {
    this.#pool?.dispose();
  }

  #pays(): boolean {
    return this.#eager || this.#wideShare >= PAYING_SHARE;
  }

  /** Does the round on all threads, unless they would not pay or the heap is too nearly full for them. */
  #workTogether(): boolean {
    const [store, threads] = [this.#store, this.threads];
    // A thread that is within the limit may still go through a stage, with gaps, and take a chunk beyond that.
    const limit = store.end - 2 * threads * (this.#stageBytes + this.#chunkBytes);
    if (!this.#pool || threads === 1 || !this.#pays() || store.top > limit) return false;
    store.setWord(REGISTER.limit, limit);
    store.setWord(REGISTER.sharedTop, store.top);
    this.#pool.run(store.program, threads);
    store.top = store.word(REGISTER.sharedTop);
    store.setWord(FIRST_THREAD + THREAD.chunkLast, ALONE);
    return true;
  }
}
