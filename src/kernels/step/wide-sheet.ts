import { add, slide } from "../../logic/arithmetic.js";
import { type Code, i32, increase, memory, set, stepThrough } from "../wasm/code.js";
import type { Func } from "../wasm/module.js";
import type { KernelBuilder } from "./builder.js";
import { type Field, load, scratchField, store } from "./builder.js";
import { rowWindow } from "./row-window.js";
import { runningRule } from "./rule.js";

/**
 * The last two axes of a box sum at any radius, and the rule: a function (sums, source, target, scratch, rows).
 * Each row is summed along its length, and a running total down the sheet gains the row that enters
 * and loses the one that leaves. The last 2r + 1 rows wait in a ring, so none is summed twice.
 * Rows are taken whole: narrow strips keep the ring nearer, but halve the speed of a board beyond the cache.
 */
export function wideSheet(builder: KernelBuilder, input: Field): Func {
  const { radius } = builder.automaton;
  const window = 2 * radius + 1;
  const [width] = builder.block.sides.slice(-1);
  const [pitch] = builder.block.strides.slice(-2);
  const along = rowWindow(builder, input, width, window);
  const ring = scratchField(builder, input.most * window, width, window);
  const totals = scratchField(builder, ring.most * window, width);
  const rule = runningRule(builder, totals);
  const include = builder.pass(2 + along.pointers, width, (path, [total, slot, ...pointers]) => {
    const row = along.total(path, pointers);
    store(path, ring, slot, row);
    store(path, totals, total, add(path.circuit, [load(path, totals, total), row], totals.most));
  });
  const move = builder.pass(4 + along.pointers, width, (path, [total, slot, source, target, ...pointers]) => {
    const row = along.total(path, pointers);
    const moved = slide(path.circuit, load(path, totals, total), row, load(path, ring, slot));
    store(path, ring, slot, row);
    store(path, totals, total, moved);
    rule.apply(path, moved, [source, target]);
  });

  const func = builder.module.func(5);
  const [sums, source, target, scratch, rows] = func.params;
  const [row, total] = [func.local(), func.local()];
  const slot = (index: Code | number): Code => i32.add(i32.add(scratch, ring.offset), i32.mul(index, ring.bytes));
  const { code: prepare, pointers } = along.prepare(sums, scratch);
  func.body = [
    set(total, i32.add(scratch, totals.offset)),
    rule.reset(total),
    memory.fill(slot(0), 0, ring.bytes),
    increase(sums, -radius * (pitch + 1)),
    stepThrough(row, 1, window, 1, [prepare, include.call(total, slot(row), ...pointers), increase(sums, pitch)]),
    stepThrough(row, 0, rows, 1, [
      prepare,
      move.call(total, slot(i32.rem(row, window)), source, target, ...pointers),
      [sums, source, target].map((pointer) => increase(pointer, pitch)),
    ]),
  ];
  return func;
}
