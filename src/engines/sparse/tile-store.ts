import { withinLimit } from "../../base/limits.js";
import { roundUp } from "../../base/numbers.js";
import { ENTRY_BYTES, MARK_BYTES } from "../../kernels/tiles/wake.js";
import { createMemory, growMemory, instantiate, MOST_BYTES, trySharedMemory } from "../../kernels/wasm/runtime.js";
import type { EngineSetup } from "../engine.js";
import { PackedCells } from "../packed/packed-cells.js";
import type { Slabs } from "../packed/slabs.js";
import { ThreadPool } from "../thread-pool.js";
import { GATES_A_MILLISECOND, MOST_TASKS, TASKS_A_THREAD, threadsFor } from "../threads.js";
import {
  BATCH,
  COPY,
  COUNT,
  GENERATIONS,
  MARKS,
  MARKS_APART,
  PHASE,
  SCRATCH,
  SHARE,
  type SparseExports,
  type SparseProgram,
  sparseProgram,
} from "./program.js";

/** The marks of two threads are whole cache lines apart. */
const LINE = 64;

/** The memory that tiles lie in, and the kernels and threads that step them. Its views change when it grows. */
export class TileStore {
  readonly program: SparseProgram;
  readonly slabs: Slabs;
  kernels!: SparseExports;
  cells!: PackedCells;
  words!: Uint32Array;
  #setup: EngineSetup;
  #memory!: WebAssembly.Memory;
  #halfWords!: Uint16Array;
  #pool: ThreadPool | undefined;
  #used: number;
  /** The address of the marks (kernels/tiles/wake.ts), the bytes that each thread has for them, and for how many threads. */
  #marks = 0;
  #room = 0;
  #markers = 1;

  constructor(setup: EngineSetup) {
    this.#setup = setup;
    this.program = sparseProgram(setup.automaton, setup.topology);
    const { shape, sides, strides, planeBytes, tileBytes } = this.program.tiling;
    this.slabs = { shape, cut: 0, thickness: sides[0], strides, encoding: setup.automaton.encoding, planeBytes };
    this.#used = this.program.missing + tileBytes;
    // Threads that are up already were started for a large world, which would move in its first step.
    this.#moveTo(threadsFor(setup, setup.workers?.ready ? Infinity : 0, Infinity));
  }

  get threads(): number {
    return this.#pool?.size ?? 1;
  }

  /** The address of a new tile, all 0. */
  allocateTile(): number {
    const { tileBytes } = this.program.tiling;
    while (this.#markBytes >= this.#room) this.#makeRoom();
    return this.#allocate(tileBytes);
  }

  /** A number for a tile that no other has, and that is small. */
  numberOf(address: number): number {
    return (address / this.program.tiling.tileBytes) | 0;
  }

  /** The columns of a tile that are to wake. */
  marksOn(address: number): number {
    return this.#halfWords[this.#marks / MARK_BYTES + this.numberOf(address)];
  }

  setMarks(address: number, columns: number): void {
    this.#halfWords[this.#marks / MARK_BYTES + this.numberOf(address)] = columns;
  }

  /**
   * Adds as much as fits at once of a row of 0s and 1s to one slab of some tiles, and returns how much that was.
   * The row starts `lead` cells after the place that is `offset` bytes into the first of them.
   */
  packRow(address: number, offset: number, slab: number, lead: number, row: Uint8Array): number {
    const { bytes } = this.cells;
    const { spareBytes, tiling } = this.program;
    const [start, side] = [this.words[SCRATCH / 4], tiling.shape[tiling.shape.length - 1]];
    const length = Math.min(row.length, spareBytes - side - lead);
    const end = start + lead + length;
    bytes.fill(0, start, end + side).set(row.subarray(0, length), start + lead);
    this.kernels.packRow(address, offset, slab, start, end);
    return length;
  }

  /** Marks what a tile's changes reach. Returns the address of a link to a tile that is missing for that, or 0. */
  wakeAround(address: number): number {
    return this.kernels.wake(address, this.#marks) >>> 0;
  }

  /**
   * Steps the columns that are marked, reading one copy and writing the other, and marks those that their changes
   * reach. They go in the order of memory, so that from step to step each thread finds much the same ones in its cache.
   * `report` hears of each tile whose result is not 0. Returns how many tiles there were.
   */
  step(copy: number, generations: number, phase: number, report: (address: number, result: number) => void): number {
    this.setMarks(this.program.missing, 0);
    const marked = Math.min(this.#markBytes, this.#room);
    const count = this.kernels.takeMarked(this.#marks, marked, this.words[BATCH / 4]);
    const work = count * generations * this.program.work;
    const threads = threadsFor(this.#setup, work, count);
    // Memory is not shared until that pays, because shared memory is slow to be collected.
    if (!this.#pool && threads > 1) this.#moveTo(this.#setup.workers?.cores ?? 1);
    const pool = threads > 1 && count > 0 ? this.#pool : undefined;
    const share = pool ? Math.ceil(count / Math.min(threads * TASKS_A_THREAD, MOST_TASKS)) : count;
    const { words } = this;
    words[COPY / 4] = copy;
    words[GENERATIONS / 4] = generations;
    words[PHASE / 4] = phase;
    words[COUNT / 4] = count;
    words[SHARE / 4] = share;
    if (pool) {
      pool.expect(work / GATES_A_MILLISECOND);
      pool.run(this.kernels, Math.ceil(count / share));
      for (let thread = 1; thread < pool.size; thread++) {
        this.kernels.joinMarks(this.#marks, this.#marks + thread * this.#room, marked);
      }
    } else this.kernels.task(0, 0);
    const news = this.kernels.keepNews(words[BATCH / 4], count);
    for (let entry = words[BATCH / 4] / 4, end = entry + 2 * news; entry < end; entry += 2) {
      report(words[entry], words[entry + 1]);
    }
    return count;
  }

  dispose(): void {
    this.#pool?.dispose();
  }

  /** The bytes of one thread's marks on the memory in use. */
  get #markBytes(): number {
    return this.numberOf(this.#used) * MARK_BYTES;
  }

  /** The address of some more bytes, all 0. */
  #allocate(bytes: number): number {
    const address = this.#used;
    const needed = address + roundUp(bytes, this.program.tiling.tileBytes);
    if (needed > this.#memory.buffer.byteLength) {
      const ceiling = Math.min(this.#setup.memory ?? Infinity, MOST_BYTES);
      withinLimit(needed, ceiling, "bytes of memory or more for the tiles in use");
      growMemory(this.#memory, Math.min(needed * 2, ceiling));
      this.#view();
    }
    this.#used = needed;
    return address;
  }

  /** Moves the marks and the batch to where they have room for twice the memory in use. */
  #makeRoom(): void {
    const room = roundUp(2 * this.#markBytes, LINE);
    const batchBytes = (markBytes: number): number => (markBytes / MARK_BYTES) * ENTRY_BYTES;
    const marks = this.#allocate(room * this.#markers + batchBytes(room));
    const { words, cells } = this;
    const [batch, oldBatch] = [marks + room * this.#markers, words[BATCH / 4]];
    cells.bytes.copyWithin(marks, this.#marks, this.#marks + this.#room);
    cells.bytes.copyWithin(batch, oldBatch, oldBatch + batchBytes(this.#room));
    words[MARKS / 4] = this.#marks = marks;
    words[MARKS_APART / 4] = this.#room = room;
    words[BATCH / 4] = batch;
  }

  /** Moves into a memory for so many threads. */
  #moveTo(threads: number): void {
    const { workers } = this.#setup;
    const { tables, scratchBytes, tiling } = this.program;
    const scratch = this.#used;
    const bytes = scratch + roundUp(threads * scratchBytes, tiling.tileBytes);
    withinLimit(bytes, this.#setup.memory ?? Infinity, "bytes of memory needed", "raise the memory ceiling");
    const memory = threads > 1 ? trySharedMemory(bytes) : createMemory(bytes);
    if (!memory) {
      this.#setup = { ...this.#setup, workers: undefined };
      if (!this.cells) this.#moveTo(1);
      return;
    }
    const module = this.program.module(threads > 1);
    if (this.cells) new Uint8Array(memory.buffer).set(this.cells.bytes.subarray(0, scratch));
    [this.#memory, this.#used, this.#markers] = [memory, bytes, threads];
    this.#view();
    this.cells.bytes.set(tables.bytes, tables.start);
    this.words[SCRATCH / 4] = scratch;
    this.kernels = instantiate<SparseExports>(module, memory);
    this.#makeRoom();
    if (workers && threads > 1) {
      this.#pool = new ThreadPool({ workers, threads, eager: this.#setup.threads !== undefined, module, memory });
    }
  }

  #view(): void {
    this.cells = new PackedCells(this.#memory, this.slabs);
    this.#halfWords = new Uint16Array(this.#memory.buffer);
    this.words = new Uint32Array(this.#memory.buffer);
  }
}
