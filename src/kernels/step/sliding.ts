// Any large neighborhood. When it moves one slice on, only its outline changes:
//
//       - - -        The running total of each column gains the cells marked + and loses those marked -,
//     - . . . -      so a disk costs its diameter, not its area. A checkerboard changes everywhere
//     . . . . .      when it moves by one, but hardly at all when it moves by two, so even and odd slices
//     + . . . +      may keep totals of their own.
//       + + +
import { withinLimit } from "../../base/limits.js";
import { range } from "../../base/numbers.js";
import { RunningTotal, type Sum } from "../../logic/arithmetic.js";
import type { Signal } from "../../logic/circuit.js";
import { forEachNeighbor, neighborTest, type Reach } from "../../rule/neighborhood.js";
import { dot } from "../../space/shape.js";
import { worldStrides } from "../block.js";
import { type Code, i32, increase, type Local } from "../wasm/code.js";
import type { Func } from "../wasm/module.js";
import type { KernelBuilder } from "./builder.js";
import { load, scratchField, store } from "./builder.js";
import { runningRule } from "./rule.js";
import { withRunUp } from "./run-up.js";

/** Cells that one pass adds, and subtracts. A longer loop would not stay in the processor's cache of instructions. */
const CELLS_A_PASS = 64;
const LONGEST_OUTLINE = 2 ** 17;

/** How a neighborhood, with its center, differs from itself `lag` steps earlier along an axis. */
export interface Outline {
  readonly lag: number;
  /** The size of the whole neighborhood, with its center. */
  readonly cells: number;
  readonly entering: readonly (readonly number[])[];
  readonly leaving: readonly (readonly number[])[];
}

export function shortestOutline(reach: Reach, dimensions: number, axis: number): Outline {
  const isNeighbor = neighborTest(reach);
  const belongs = (offset: readonly number[]): boolean => isNeighbor(offset) || offset.every((step) => step === 0);
  const outlineAt = (lag: number): Outline => {
    const outline = { lag, cells: 0, entering: [] as number[][], leaving: [] as number[][] };
    const visit = (offset: readonly number[]): void => {
      outline.cells++;
      if (outline.entering.length > LONGEST_OUTLINE) return;
      const behind = offset.with(axis, offset[axis] - lag);
      if (!belongs(offset.with(axis, offset[axis] + lag))) outline.entering.push([...offset]);
      if (!belongs(behind)) outline.leaving.push(behind);
    };
    visit(new Array<number>(dimensions).fill(0));
    forEachNeighbor(reach, dimensions, visit);
    return outline;
  };
  const byOne = outlineAt(1);
  const byTwo = byOne.entering.length > Math.min(byOne.cells / 2, LONGEST_OUTLINE) ? outlineAt(2) : byOne;
  const shortest = byTwo.entering.length < byOne.entering.length ? byTwo : byOne;
  withinLimit(shortest.entering.length, LONGEST_OUTLINE, "cells or more on the neighborhood's outline");
  return shortest;
}

export function slidingKernel(builder: KernelBuilder, { lag, cells, entering, leaving }: Outline): Func {
  const { span } = builder.block;
  const [stride] = builder.block.strides;
  const strides = worldStrides(builder.block);
  const behind = builder.reach + lag * stride;
  // The copies after the last are only a place to settle in.
  const totals = scratchField(builder, cells, span, 2 * lag);
  const rule = runningRule(builder, totals);
  const share = Math.ceil(entering.length / Math.ceil(entering.length / CELLS_A_PASS));
  const passes = range(Math.ceil(entering.length / share)).map((pass) =>
    builder.pass(2, span, (path, [total, source]) => {
      const settle = (partial: Sum): void => path.settle(partial, total, lag * totals.bytes);
      const running = new RunningTotal(path.circuit, load(path, totals, total), settle);
      const cell = (offset: readonly number[]): Signal => path.load(source, behind + dot(offset, strides));
      for (let at = pass * share; at < Math.min((pass + 1) * share, entering.length); at++) {
        running.exchange(cell(entering[at]), cell(leaving[at]));
      }
      store(path, totals, total, running.finish());
    }),
  );
  const move = builder.module.func(2);
  move.body = [increase(move.params[1], -behind), passes.map((pass) => pass.call(...move.params))];
  const finish = builder.pass(3, span, (path, [total, source, target]) =>
    rule.apply(path, load(path, totals, total), [source, target]),
  );

  const totalsOf = (scratch: Local, slice: Local): Code =>
    i32.add(i32.add(scratch, totals.offset), i32.mul(i32.rem(slice, lag), totals.bytes));
  return withRunUp(builder, {
    lag,
    reset: (scratch) => range(lag).map((copy) => rule.reset(i32.add(scratch, totals.offset + copy * totals.bytes))),
    move: (scratch, slice, first) => move.call(totalsOf(scratch, slice), first),
    finish: (scratch, slice, source, target) => finish.call(totalsOf(scratch, slice), source, target),
  });
}
