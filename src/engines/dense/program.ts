import { Cache, identityOf } from "../../base/cache.js";
import { withinLimit } from "../../base/limits.js";
import { pitchFor, VECTOR } from "../../kernels/block.js";
import { addHaloKernels } from "../../kernels/halo.js";
import { addMeasureKernels, type MeasureKernels } from "../../kernels/measure.js";
import { addSpreadBits } from "../../kernels/spread.js";
import { addStepKernel } from "../../kernels/step/kernel.js";
import { type Code, i32, type Local } from "../../kernels/wasm/code.js";
import { ModuleBuilder } from "../../kernels/wasm/module.js";
import { MOST_BYTES } from "../../kernels/wasm/runtime.js";
import type { Automaton } from "../../rule/automaton.js";
import type { Tasks } from "../threads.js";
import { addBandTasks, ROUND } from "./bands.js";
import type { Layout } from "./layout.js";

// Memory holds, in this order: the words of a round, the mask of a slice, two boards, and each thread's scratch space.
export const MASK = ROUND.end;

export interface DenseExports extends MeasureKernels, Tasks {
  readonly spreadBits: (target: number, length: number, slab: number, bits: number, first: number) => void;
  /** Fills the whole halo of a board. */
  fillHalo(cells: number): void;
  /** Fills what the bands leave of a single generation, which has no gaps. */
  closeHalo(cells: number): void;
  /** Does a whole round without bands, halo and all. */
  stepInTurn(): void;
}

export interface DenseProgram {
  /** Whether memory is shared between threads is compiled in. */
  module(shared: boolean): WebAssembly.Module;
  /** The address of each board's first cell. */
  readonly boards: readonly [number, number];
  readonly scratch: number;
  readonly scratchBytes: number;
  readonly runUp: number;
  /** Roughly the gates in one generation. */
  readonly work: number;
}

const programs = new Cache<DenseProgram>(64);

function compile(automaton: Automaton, layout: Layout, effort: number): DenseProgram {
  const { block, axes } = layout;
  const { sides, span, origin, planeBytes } = block;
  const [stride] = block.strides;
  const { planes, seen } = automaton.encoding;
  const boardBytes = planes * planeBytes;
  const first = MASK + pitchFor(span);
  const scratch = first + 2 * boardBytes;
  withinLimit(scratch, MOST_BYTES, "bytes of memory for the board and its halo");

  const module = new ModuleBuilder();
  const step = addStepKernel(module, automaton, block, effort);
  const halo = addHaloKernels(module, block, axes, seen);
  const scratchBytes = pitchFor(step.scratchBytes);
  const closeHalo = module.func(1, { name: "closeHalo" });
  closeHalo.body = halo.outer.call(closeHalo.params[0]);
  const fillHalo = module.func(1, { name: "fillHalo" });
  fillHalo.body = [halo.inner.call(fillHalo.params[0], sides[0]), halo.outer.call(fillHalo.params[0])];
  const cutCells = axes[0].slabs > 1 ? axes[0].cells : undefined;
  const measured = { slices: sides[0], stride, span, planes, planeBytes, mask: MASK, cutCells };
  const { firstInUse } = addMeasureKernels(module, measured);
  addSpreadBits(module);
  const scratchOf = (thread: Local): Code => i32.add(scratch, i32.mul(thread, scratchBytes));
  addBandTasks(module, layout, { step, halo, firstInUse, scratchOf });

  return {
    module: (shared) => module.compile(shared),
    boards: [first + origin, first + boardBytes + origin],
    scratch,
    scratchBytes,
    runUp: step.runUp,
    work: ((sides[0] + step.runUp) * span * step.gates) / VECTOR,
  };
}

/** The module that steps a board, compiled now unless it was used lately. `effort` changes only its gates. */
export function denseProgram(automaton: Automaton, layout: Layout, effort: number): DenseProgram {
  return programs.get([identityOf(automaton), layout.block, layout.axes, effort], () =>
    compile(automaton, layout, effort),
  );
}
