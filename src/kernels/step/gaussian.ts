// Golly's Gaussian weights are the product of two tents, one along each axis, and a tent is a box summed twice:
//
//     1 2 3 2 1      Down the slices, a column's tent gains the r + 1 cells ahead and loses the r + 1 behind, and
//     2 4 6 4 2      those are running totals themselves. Along a slice, windows of r + 1 tents are summed,
//     3 6 9 6 3      and then windows of r + 1 such sums. The cost grows with the logarithm of the radius.

import { single, slide } from "../../logic/arithmetic.js";
import { VECTOR } from "../block.js";
import { i32, memory, set } from "../wasm/code.js";
import type { Func } from "../wasm/module.js";
import { type KernelBuilder, load, scratchField, store } from "./builder.js";
import { rowWindow } from "./row-window.js";
import { applyRule } from "./rule.js";
import { withRunUp } from "./run-up.js";

export function gaussianKernel(builder: KernelBuilder): Func {
  const { radius } = builder.automaton;
  const { span, strides } = builder.block;
  const window = radius + 1;
  // Columns are summed through the halo on both sides.
  const width = span + 2 * radius + VECTOR;
  const columns = [window, window, window ** 2].map((most) => scratchField(builder, most, width));
  const [ahead, behind, tents] = columns;
  const down = builder.pass(4, span + 2 * radius, (path, [inAhead, inBehind, inTents, cells]) => {
    const { circuit } = path;
    const [leaving, passing, entering] = [0, window, 2 * window].map((row) =>
      single(path.load(cells, row * strides[0])),
    );
    const gained = slide(circuit, load(path, ahead, inAhead), entering, passing);
    const lost = slide(circuit, load(path, behind, inBehind), passing, leaving);
    store(path, ahead, inAhead, gained);
    store(path, behind, inBehind, lost);
    store(path, tents, inTents, slide(circuit, load(path, tents, inTents), gained, lost));
  });

  const boxes = scratchField(builder, window ** 3, width);
  const [first, second] = [rowWindow(builder, tents, span + radius, window), rowWindow(builder, boxes, span, window)];
  const once = builder.pass(1 + first.pointers, span + radius, (path, [result, ...pointers]) =>
    store(path, boxes, result, first.total(path, pointers)),
  );
  const twice = builder.pass(2 + second.pointers, span, (path, [source, target, ...pointers]) =>
    applyRule(builder, path, [second.total(path, pointers)], [source, target]),
  );
  const across = builder.module.func(3);
  const [scratch, source, target] = across.params;
  const [inTents, inBoxes] = [across.local(), across.local()];
  const [tentSums, boxSums] = [first.prepare(inTents, scratch), second.prepare(inBoxes, scratch)];
  across.body = [
    [set(inTents, i32.add(scratch, tents.offset)), set(inBoxes, i32.add(scratch, boxes.offset))],
    [tentSums.code, once.call(inBoxes, ...tentSums.pointers)],
    [boxSums.code, twice.call(source, target, ...boxSums.pointers)],
  ];

  return withRunUp(builder, {
    lag: 2,
    reset: (start) => columns.map(({ offset, bytes }) => memory.fill(i32.add(start, offset), 0, bytes)),
    move: (start, _, cells) =>
      down.call(
        ...columns.map(({ offset }) => i32.add(start, offset)),
        i32.sub(cells, (radius + 2) * strides[0] + radius),
      ),
    finish: (start, _, ...cells) => across.call(start, ...cells),
  });
}
