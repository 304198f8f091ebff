import { Cache, identityOf } from "../../base/cache.js";
import { withinLimit } from "../../base/limits.js";
import { range, roundUp } from "../../base/numbers.js";
import { VECTOR } from "../../kernels/block.js";
import { addMeasureKernels, type MeasureKernels } from "../../kernels/measure.js";
import { addCompare } from "../../kernels/tiles/compare.js";
import { addGather } from "../../kernels/tiles/gather.js";
import { addPackRow } from "../../kernels/tiles/pack.js";
import { columnsFrom, columnsTo, Tables } from "../../kernels/tiles/tables.js";
import { Tape } from "../../kernels/tiles/tape.js";
import { type Tiling, tilingFor } from "../../kernels/tiles/tiling.js";
import { addJoinMarks, addKeepNews, addTakeMarked, addWake, ENTRY_BYTES } from "../../kernels/tiles/wake.js";
import { branch, type Code, i32, increase, loop, select, set, stepThrough, when } from "../../kernels/wasm/code.js";
import { ModuleBuilder } from "../../kernels/wasm/module.js";
import { MOST_BYTES } from "../../kernels/wasm/runtime.js";
import type { Automaton } from "../../rule/automaton.js";
import type { Topology } from "../../space/topology.js";
import type { Tasks } from "../threads.js";

// Memory holds, in this order: the words below, the kernels' tables, a tile that stays empty and stands for every
// missing one, and then tiles, marks, batches and scratch space as they are needed.
/** Which copy is read: 0 or 1. */
export const COPY = 0;
export const GENERATIONS = 4;
/** The phase of the first generation of a step. */
export const PHASE = 8;
/** The address of the tiles to step. A step replaces the columns of each with `FILLED` and its like, and `LACKING`. */
export const BATCH = 12;
export const COUNT = 16;
/** The tiles in one task. */
export const SHARE = 20;
/** The address of the first thread's scratch space. */
export const SCRATCH = 24;
/** The address of the first thread's marks, and the distance to the next one's. */
export const MARKS = 28;
export const MARKS_APART = 32;
const TABLES = 64;

/** Some of the tiles that a tile's changes reach do not exist. */
export const LACKING = 8;
/** Every tile has a link to each of its neighbors. */
const MOST_NEIGHBORS = 3 ** 12;

/** See kernels/tiles/. */
export interface SparseExports extends MeasureKernels, Tasks {
  packRow(tile: number, offset: number, slab: number, cells: number, end: number): void;
  survey(tile: number, copy: number): number;
  wake(tile: number, marks: number): number;
  joinMarks(marks: number, others: number, bytes: number): void;
  takeMarked(marks: number, bytes: number, batch: number): number;
  keepNews(batch: number, count: number): number;
}

export interface SparseProgram {
  module(shared: boolean): WebAssembly.Module;
  readonly tiling: Tiling;
  readonly tables: Pick<Tables, "start" | "bytes">;
  /** What a link points at where a tile has not been made, and where none can be. Both read as empty. */
  readonly missing: number;
  readonly wall: number;
  readonly scratchBytes: number;
  /** The first bytes of scratch space, which hold nothing between steps. There is room for several rows of a tile. */
  readonly spareBytes: number;
  /** Roughly the gates in one generation of one tile. */
  readonly work: number;
}

const programs = new Cache<SparseProgram>(64);

function compile(automaton: Automaton, topology: Topology): SparseProgram {
  const advice = "use a smaller radius or a bounded board";
  withinLimit(3 ** topology.axes.length, MOST_NEIGHBORS, "neighbors of one tile", "use a bounded board");
  const tiling = tilingFor(automaton, topology);
  const { planes, planeBytes, sides, reach } = tiling;
  const blockBytes = sides.reduce((bytes, side) => bytes * (side + 2 * reach), planes);
  withinLimit(4 * blockBytes, MOST_BYTES, "bytes of memory for one tile", advice);
  const [module, tables] = [new ModuleBuilder(), new Tables(tiling, TABLES)];
  const tape = new Tape(module, automaton, tiling, tables);
  const gather = addGather(module, tiling, tables, tape.block);
  const compare = addCompare(module, tiling, tables, tape.block);
  addCompare(module, tiling, tables);
  addJoinMarks(module);
  addTakeMarked(module, tiling);
  addKeepNews(module);
  addPackRow(module, tiling, tables);
  addMeasureKernels(module, { slices: 1, stride: 0, span: planeBytes, planes, planeBytes });

  const task = module.func(2, { name: "task" });
  const [share, thread] = task.params;
  const [first, next, end, entry, scratch, marks, corner] = range(7).map(() => task.local());
  const [tile, from, to, at, walled] = range(5).map(() => task.local());
  const width = sides[sides.length - 1];
  /** A piece runs from the first column that is awake to the last. */
  const readPiece = (pointer: Code): Code => [
    set(tile, i32.load(pointer)),
    set(from, columnsFrom(tiling, i32.load(pointer, 4))),
    set(to, columnsTo(tiling, i32.load(pointer, 4))),
    set(to, select(to, width, i32.lt(to, width))),
  ];
  const passPiece = increase(at, i32.and(i32.add(i32.sub(to, from), 2 * reach + 1), -2));
  const fillTape = loop((again) => [
    readPiece(next),
    gather(tile, i32.mul(i32.load(COPY), tiling.copyBytes), from, to, i32.add(corner, at)),
    tape.markWalls(task, tile, from, to, i32.add(corner, at), walled),
    [passPiece, increase(next, ENTRY_BYTES)],
    branch(again, i32.and(i32.lt(next, end), i32.le(at, tape.lastStart))),
  ]);

  const missing = roundUp(tables.end, tiling.tileBytes);
  const wake = addWake(module, tiling, missing);
  const emptyTape = stepThrough(entry, first, next, ENTRY_BYTES, [
    readPiece(entry),
    i32.store(
      entry,
      4,
      i32.or(
        compare.call(
          tile,
          i32.eqz(i32.load(COPY)),
          i32.load(entry, 4),
          i32.add(i32.add(corner, tape.lead), i32.sub(at, from)),
        ),
        select(LACKING, 0, wake.call(tile, marks)),
      ),
    ),
    passPiece,
  ]);
  const entryAt = (index: Code): Code =>
    i32.add(i32.load(BATCH), i32.mul(select(index, i32.load(COUNT), i32.lt(index, i32.load(COUNT))), ENTRY_BYTES));
  task.body = [
    set(scratch, i32.add(i32.load(SCRATCH), i32.mul(thread, tape.scratchBytes))),
    set(marks, i32.add(i32.load(MARKS), i32.mul(thread, i32.load(MARKS_APART)))),
    set(next, entryAt(i32.mul(share, i32.load(SHARE)))),
    set(end, entryAt(i32.mul(i32.add(share, 1), i32.load(SHARE)))),
    loop((again) =>
      when(i32.lt(next, end), [
        [set(first, next), set(corner, i32.add(scratch, tape.corner)), set(at, 0), set(walled, 0), fillTape],
        set(corner, tape.advance.call(scratch, at, i32.load(GENERATIONS), i32.load(PHASE), walled)),
        [set(at, 0), emptyTape, branch(again)],
      ]),
    ),
  ];
  return {
    module: (shared) => module.compile(shared),
    tiling,
    tables,
    missing,
    wall: missing + 4,
    scratchBytes: tape.scratchBytes,
    spareBytes: tape.block.planeBytes,
    work: (planeBytes * (1 + tape.kernel.runUp / sides[0]) * tape.kernel.gates) / VECTOR,
  };
}

/** The module that steps tiles, compiled now unless it was used lately. */
export function sparseProgram(automaton: Automaton, topology: Topology): SparseProgram {
  return programs.get([identityOf(automaton), topology.axes], () => compile(automaton, topology));
}
