import { range } from "../../base/numbers.js";
import { VECTOR } from "../block.js";
import { type Code, i32, increase, type Local, partial, set, stepThrough, v128 } from "../wasm/code.js";
import type { Func, ModuleBuilder } from "../wasm/module.js";
import type { Tiling } from "./tiling.js";

/**
 * Bits of a tile's result: some cell differs, some cell is not 0, its neighbors have yet to be woken (see wake.ts),
 * and then a difference within reach of each face.
 */
export const CHANGED = 1;
export const IN_USE = 2;
export const PENDING = 4;
export const FIRST_FACE_BIT = 3;

/**
 * For each axis but the last and each byte along it, two bytes: the slabs that are within reach of the low face,
 * and of the high one.
 */
export function faceTable({ shape, sides, reach }: Tiling): number[] {
  return sides.slice(0, -1).flatMap((side, axis) =>
    range(side).flatMap((step) => {
      const slabs = (near: (cell: number) => boolean): number =>
        range(8).reduce((mask, slab) => mask | (near(axis === 0 ? slab * side + step : step) ? 1 << slab : 0), 0);
      return [slabs((cell) => cell < reach), slabs((cell) => cell >= shape[axis] - reach)];
    }),
  );
}

/**
 * A function (cells, copy) that gives a tile's result bits. With `fromBlock` it moves cells from a block into a copy
 * of the tile, and compares them with what they replace. Otherwise `cells` is a copy, and is compared with nothing.
 */
export function addCompare(
  module: ModuleBuilder,
  tiling: Tiling,
  table: number,
  fromBlock: boolean,
  name?: string,
): Func {
  const { sides, reach } = tiling;
  const { strides, planeBytes } = fromBlock ? tiling.block : tiling;
  const last = sides.length - 1;
  const width = sides[last];
  const func = module.func(2, { name, result: "i32" });
  const vector = (): Local => func.local("v128");
  const [fresh, differs, inUse] = [vector(), vector(), vector()];
  /** What differs in the current step along each axis; before the first axis, in the whole tile. */
  const within = range(last + 1).map(vector);
  const faces = range(2 * sides.length).map(vector);
  const merge = (into: Local, bits: Code): Code => set(into, v128.or(into, bits));

  const row = (source: Local, target: Local): Code =>
    range(Math.ceil(width / VECTOR)).map((index) => {
      const x = index * VECTOR;
      const only = (bits: Code, low: number, high: number): Code =>
        low <= x && x + VECTOR <= high
          ? bits
          : v128.and(bits, v128.const(range(VECTOR).map((byte) => (x + byte >= low && x + byte < high ? 255 : 0))));
      return [
        range(tiling.planes).map((plane) => {
          const at = plane * tiling.planeBytes + x;
          const difference = fromBlock ? v128.xor(fresh, v128.load(target, at)) : fresh;
          return [
            set(fresh, only(v128.load(source, plane * planeBytes + x), 0, width)),
            plane === 0 ? set(differs, difference) : merge(differs, difference),
            merge(inUse, fresh),
            fromBlock ? v128.store(target, at, fresh) : [],
          ];
        }),
        merge(within[last], differs),
        x < reach ? merge(faces[2 * last], only(differs, 0, reach)) : [],
        x + VECTOR > width - reach ? merge(faces[2 * last + 1], only(differs, width - reach, Infinity)) : [],
      ];
    });

  const along = (axis: number, cells: Local, copy: Local, entries: number): Code => {
    if (axis === last) return row(cells, copy);
    const [entry, source, target] = [func.local(), func.local(), func.local()];
    const end = entries + 2 * sides[axis];
    return [
      [set(source, cells), set(target, copy)],
      stepThrough(entry, entries, end, 2, [
        set(within[axis + 1], v128.filled(0)),
        along(axis + 1, source, target, end),
        [0, 1].map((high) => merge(faces[2 * axis + high], v128.and(within[axis + 1], partial[1].load(entry, high)))),
        merge(within[axis], within[axis + 1]),
        [increase(source, strides[axis]), increase(target, tiling.strides[axis])],
      ]),
    ];
  };
  const values = [CHANGED, IN_USE, ...faces.map((_, face) => 1 << (FIRST_FACE_BIT + face))];
  const bits = [within[0], inUse, ...faces].map((seen, index) => i32.mul(v128.anyTrue(seen), values[index]));
  func.body = [along(0, func.params[0], func.params[1], table), bits.reduce((a, b) => i32.or(a, b))];
  return func;
}
