import { range } from "../base/numbers.js";
import { VECTOR } from "./block.js";
import { i8x16, i32, i32x4, increase, select, set, stepThrough, v128 } from "./wasm/code.js";
import type { ModuleBuilder } from "./wasm/module.js";

/**
 * A function spreadBits(target, length, slab, bits, first) that adds a row of cells, a bit each, to one slab of
 * `length` bytes. The row starts `first` bits after the address `bits`.
 */
export function addSpreadBits(module: ModuleBuilder): void {
  const func = module.func(5, { name: "spreadBits" });
  const [target, length, slab, bits, first] = func.params;
  const [left, end] = [func.local(), func.local()];
  const [ownBit, slabBit] = [func.local("v128"), func.local("v128")];
  const inRow = select(-1, i32.sub(i32.shl(1, left), 1), i32.ge(left, VECTOR));
  const sixteen = i32x4.splat(i32.and(i32.shr(i32.load(bits), first), inRow));
  const bytes = i8x16.shuffle(
    range(VECTOR).map((lane) => lane >> 3),
    sixteen,
    ownBit,
  );
  const alive = i8x16.eq(v128.and(bytes, ownBit), ownBit);
  func.body = [
    set(ownBit, v128.const(range(VECTOR).map((lane) => 1 << (lane % 8)))),
    [set(slabBit, i8x16.splat(i32.shl(1, slab))), set(end, i32.add(target, length))],
    stepThrough(target, target, end, VECTOR, [
      set(left, i32.sub(end, target)),
      v128.store(target, 0, v128.or(v128.load(target), v128.and(alive, slabBit))),
      increase(bits, VECTOR / 8),
    ]),
  ];
}
