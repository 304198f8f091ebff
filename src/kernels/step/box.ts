// The Moore neighborhood is a box, and a box's total separates into one sum for each axis. The outer axes are
// summed here, in nested loops whose arrays shrink with depth, so most of the work stays in the nearest cache.
// The last two axes are a sheet.
import { modulo } from "../../base/numbers.js";
import { VECTOR } from "../block.js";
import type { Datapath } from "../datapath.js";
import { add, type Sum, slide } from "../logic/arithmetic.js";
import { block, branch, type Code, i32, increase, loop, memory, set, stepThrough, type Value } from "../wasm/code.js";
import type { Func } from "../wasm/module.js";
import { ALIVE, type Field, load, scratchField, store } from "./field.js";
import { narrowSheet } from "./narrow-sheet.js";
import { wideSheet } from "./wide-sheet.js";
import type { Workshop } from "./workshop.js";

/**
 * A function (sums, source, target, scratch, steps) that finishes `steps` steps along `axis`. `sums` holds the totals
 * over the axes before it; like `source` and `target`, it points at the first cell.
 */
function level(shop: Workshop, axis: number, input: Field): Func {
  const { sides, halos, strides, leads } = shop.block;
  const { radius } = shop.rule;
  if (axis === sides.length - 2) return (radius === 1 ? narrowSheet : wideSheet)(shop, input);

  const stride = strides[axis];
  const output = scratchField(shop, input.most * (2 * radius + 1), stride + VECTOR);
  const inner = level(shop, axis + 1, output);
  const func = shop.module.func(5);
  const [sums, source, target, scratch, steps] = func.params;
  const [step, totals] = [func.local(), func.local()];
  // Keeping the first cell on a multiple of 16, as it is in the block, keeps most loads and stores aligned.
  const first = output.offset + modulo(-leads[axis], VECTOR);

  /** The start, halo included, of the input so many steps from the current one. */
  const at = (distance: number): Code => {
    const side = sides[axis];
    const index = halos[axis] > 0 ? i32.add(step, distance) : i32.rem(i32.add(step, (distance % side) + side), side);
    return i32.add(i32.sub(sums, leads[axis]), i32.mul(index, stride));
  };
  const update = (terms: number, total: (terms: Sum[], old: Sum, path: Datapath) => Sum): Func =>
    shop.pass(1 + terms, stride, (path, [result, ...pointers]) => {
      const loaded = pointers.map((pointer) => load(path, input, pointer));
      store(path, output, result, total(loaded, load(path, output, result), path));
    });
  const finishStep = [
    inner.call(i32.add(totals, leads[axis]), source, target, scratch, sides[axis + 1]),
    increase(source, stride),
    increase(target, stride),
  ];
  const each = (end: Value, body: Code): Code => stepThrough(step, 0, end, 1, body);

  if (radius === 1) {
    const sum = update(3, (terms, _, path) => add(path.circuit, terms));
    func.body = [
      set(totals, i32.add(scratch, first)),
      each(steps, [sum.call(totals, at(-1), at(0), at(1)), finishStep]),
    ];
    return func;
  }
  const include = update(1, ([term], old, path) => add(path.circuit, [old, term], output.most));
  const move = update(2, ([entering, leaving], old, path) => slide(path.circuit, old, entering, leaving));
  func.body = [
    set(totals, i32.add(scratch, first)),
    memory.fill(i32.add(scratch, output.offset), 0, output.bytes),
    each(2 * radius + 1, include.call(totals, at(-radius))),
    set(step, 0),
    block((exit) =>
      loop((again) => [
        finishStep,
        increase(step, 1),
        branch(exit, i32.eq(step, steps)),
        move.call(totals, at(radius), at(-radius - 1)),
        branch(again),
      ]),
    ),
  ];
  return func;
}

/** The kernel for the Moore neighborhood in three or more dimensions, or at a large radius. */
export function boxKernel(shop: Workshop): Func {
  const outermost = level(shop, 0, ALIVE);
  const func = shop.module.func(4);
  const [source, target, scratch, slices] = func.params;
  func.body = outermost.call(source, source, target, scratch, slices);
  return func;
}
