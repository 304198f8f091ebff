// The dense engine steps every cell of a bounded board, one bit a cell in each of two copies (kernels/block.ts).
//
//     source ──▶ band 0 ──▶ ┐            A round of tasks, each a band of slices, steps the board by one generation or
//                band 1 ──▶ ├─ target    several (bands.ts). A task runs the kernel and fills the halo within its own
//                band 2 ──▶ ┘            slices. The slices before the first and after the last are filled in a second
//                                        round. With every generation, the two copies change places.

import { LIMITS, withinLimit } from "../../base/limits.js";
import { lowestBit, product } from "../../base/numbers.js";
import { createMemory, trySharedMemory } from "../../kernels/wasm/runtime.js";
import { Pattern } from "../../pattern/pattern.js";
import type { Automaton } from "../../rule/automaton.js";
import { phaseAt } from "../../rule/automaton.js";
import type { BitBoard } from "../../space/bit-board.js";
import type { Board } from "../../space/board.js";
import { type Box, type Position, whole } from "../../space/box.js";
import { dot, stridesOf } from "../../space/shape.js";
import { Canvas, type View } from "../../space/view.js";
import type { Engine, EngineSetup } from "../engine.js";
import { PackedCells } from "../packed/packed-cells.js";
import { someLine } from "../packed/slabs.js";
import { threadsFor } from "../threads.js";
import { chooseLayout, type Layout } from "./layout.js";
import { denseProgram, MASK } from "./program.js";
import { compileSeams, type Seams } from "./seams.js";
import { Stepper, type Tuning } from "./stepper.js";

/** A pattern that is not an array is expanded about this many cells at a time. */
const LOAD_CELLS = 2 ** 22;

export class DenseEngine implements Engine {
  readonly #automaton: Automaton;
  readonly #layout: Layout;
  readonly #stepper: Stepper;
  readonly #cells: PackedCells;
  readonly #seams: Seams | undefined;
  #current: number;
  #previous: number;
  #haloFilled = false;
  /** A slice that had live cells lately, where the search for one starts. */
  #sliceInUse = 0;

  constructor(setup: EngineSetup, layout = chooseLayout(setup.automaton, setup.topology), tuning: Tuning = {}) {
    const { automaton, topology } = setup;
    this.#layout = layout;
    withinLimit(product(layout.slabs.shape), LIMITS.cells, "cells on the board");
    const [slices] = layout.block.sides;
    const program = denseProgram(automaton, layout, 0);
    const wanted = threadsFor(setup, program.work, Math.ceil(slices / Math.max(1, program.runUp / 2)));
    const bytes = program.scratch + wanted * program.scratchBytes;
    withinLimit(bytes, setup.memory ?? Infinity, "bytes of memory needed", "raise the memory ceiling");
    const shared = wanted > 1 ? trySharedMemory(bytes) : undefined;
    const [memory, threads] = shared ? [shared, wanted] : [createMemory(bytes), 1];
    this.#stepper = new Stepper(setup, layout, memory, threads, tuning);
    this.#cells = new PackedCells(memory, layout.slabs);
    this.#seams = topology.seam && compileSeams(topology, layout.slabs, memory, threads > 1);
    this.#automaton = automaton;
    [this.#current, this.#previous] = program.boards;
    this.#drawMask();
  }

  get threads(): number {
    return this.#stepper.threads;
  }

  load(pattern: Pattern): void {
    this.#packed().fill(0);
    this.#haloFilled = false;
    pattern.giveTo({
      bits: (bits, origin) => this.#spread(bits, origin),
      board: (board, origin) => this.write(origin, board),
      pattern: () => this.#expand(pattern),
    });
  }

  /** Bits that fill the board are packed by a kernel, from the other copy, if their rows lie along its bytes. */
  #spread(bits: BitBoard, origin: Position): void {
    const { slabs, block } = this.#layout;
    const { shape, cut, thickness, encoding } = slabs;
    const isPlain = slabs.strides[shape.length - 1] === 1 && encoding.bitsOf[1] === 1;
    const fills = shape.every((side, axis) => side === bits.shape[axis] && origin[axis] === 0n);
    if (!isPlain || !fills) return this.write(origin, bits.toBoard());
    const [{ bytes }, { spreadBits }] = [this.#cells, this.#stepper.kernels];
    const [strides, source] = [stridesOf(shape), this.#previous - block.origin];
    bytes.set(new Uint8Array(bits.words.buffer), source);
    someLine(slabs, whole(shape), (first, length, offset, wanted) => {
      const start = dot(first, strides);
      for (let rest = wanted; rest !== 0; rest &= rest - 1) {
        const cell = start + lowestBit(rest) * thickness * strides[cut];
        spreadBits(this.#current + offset, length, lowestBit(rest), source + Math.floor(cell / 8), cell % 8);
      }
    });
    bytes.fill(0, source, source + bits.words.byteLength);
  }

  #expand(pattern: Pattern): void {
    if (!pattern.bounds) return;
    const { origin } = pattern.bounds;
    const [depth, ...rest] = pattern.bounds.shape.map(Number);
    const step = Math.ceil(LOAD_CELLS / product(rest));
    for (let done = 0; done < depth; done += step) {
      const corner = origin.with(0, origin[0] + BigInt(done));
      this.write(corner, pattern.read({ origin: corner, shape: [Math.min(step, depth - done), ...rest] }));
    }
  }

  write(origin: Position, cells: Board): void {
    this.#cells.write(this.#current, cells, origin.map(Number));
    this.#haloFilled = false;
  }

  advance(generations: bigint, shouldStop: () => boolean, from = 0n): bigint {
    // Cycle detection asks for one generation at a time, and on a small board converting bigints would show.
    const wanted = generations === 1n ? 1 : Math.min(Number(generations), 2 ** 50);
    const { atOnce, milliseconds } = this.#stepper;
    const between = Math.ceil(1 / (milliseconds + 1e-4));
    this.#stepper.expect(wanted);
    if (!this.#haloFilled) this.#stepper.kernels.fillHalo(this.#current);
    this.#haloFilled = true;
    const phase = phaseAt(this.#automaton, from);
    let done = 0;
    let asked = 0;
    while (done < wanted && (this.#automaton.fillsEmptySpace || !this.isEmpty())) {
      done += this.#step((phase + done) % 2, Math.min(atOnce, wanted - done));
      if (done - asked < between) continue;
      if (shouldStop()) break;
      asked = done;
    }
    return done === 1 ? 1n : BigInt(done);
  }

  read(view: View): Board {
    const { low } = whole(this.#layout.slabs.shape);
    const canvas = new Canvas(view, low.map(BigInt));
    this.#cells.paint(this.#current, canvas, low);
    return canvas.board;
  }

  isEmpty(): boolean {
    const { firstInUse } = this.#stepper.kernels;
    let slice = firstInUse(this.#current, this.#sliceInUse, this.#layout.block.sides[0]);
    if (slice < 0 && this.#sliceInUse > 0) slice = firstInUse(this.#current, 0, this.#sliceInUse);
    this.#sliceInUse = Math.max(slice, 0);
    return slice < 0;
  }

  population(): bigint {
    return BigInt(this.#stepper.kernels.population(this.#current));
  }

  births(): bigint {
    return BigInt(this.#stepper.kernels.births(this.#current, this.#previous));
  }

  bounds(): Box | null {
    return this.isEmpty() ? null : this.#cells.bounds(this.#current);
  }

  fingerprint(): number {
    return this.#stepper.kernels.hash(this.#current, 0);
  }

  snapshot(): Pattern {
    const { shape } = this.#layout.slabs;
    return Pattern.adopt(this.read({ origin: shape.map(() => 0n), shape }));
  }

  lazySnapshot(): () => Pattern {
    const kept = this.#packed().slice();
    return () => {
      const present = this.#packed().slice();
      this.#packed().set(kept);
      try {
        return this.snapshot();
      } finally {
        this.#packed().set(present);
      }
    };
  }

  dispose(): void {
    this.#stepper.dispose();
  }

  /** The bytes of the present generation, halo included. */
  #packed(): Uint8Array {
    const { block, slabs } = this.#layout;
    const start = this.#current - block.origin;
    return this.#cells.bytes.subarray(start, start + slabs.encoding.planes * block.planeBytes);
  }

  #step(phase: number, generations: number): number {
    const [source, target] = [this.#current, this.#previous];
    this.#seams?.join(source);
    const done = this.#stepper.step(source, target, phase, generations);
    if (generations % 2 === 1) {
      this.#current = target;
      this.#previous = source;
    }
    return done;
  }

  /** Marks the bits of the first slice that are cells. If slices are the cut axis, the kernels themselves mask slabs. */
  #drawMask(): void {
    const { slabs, block } = this.#layout;
    const { low, high } = whole(slabs.shape);
    const step = slabs.strides[low.length - 1];
    const all = block.order[0] === slabs.cut ? 255 : 0;
    someLine(slabs, { low, high: high.with(block.order[0], 1) }, (_, length, offset, bits) => {
      for (let x = 0; x < length; x++) this.#cells.bytes[MASK + offset + x * step] |= bits | all;
    });
  }
}
