import { forEachPosition } from "../../space/shape.js";
import { i32, leave, select, set, stepThrough, when } from "../wasm/code.js";
import type { Func, ModuleBuilder } from "../wasm/module.js";
import { CHANGED, FIRST_FACE_BIT, PENDING } from "./compare.js";
import type { Tiling } from "./tiling.js";

/** The 3^n steps to a neighbor, in C order. The one in the middle stays. */
export function directionsAround(dimensions: number): number[][] {
  const directions: number[][] = [];
  const corner = (value: number): number[] => new Array<number>(dimensions).fill(value);
  forEachPosition(corner(-1), corner(2), (steps) => directions.push([...steps]));
  return directions;
}

/** For each direction, the result bits that a tile must all have to wake its neighbor there. */
export function needsTable(dimensions: number): number[] {
  const face = (step: number, axis: number): number => (step ? 1 << (FIRST_FACE_BIT + 2 * axis + (step + 1) / 2) : 0);
  return directionsAround(dimensions).map((steps) =>
    steps.reduce((bits, step, axis) => bits | face(step, axis), CHANGED),
  );
}

export interface WakeAddresses {
  /** Where the table of needs lies, a word for each direction. */
  readonly needs: number;
  /** The word that holds the address of the marks: a byte for each `tileBytes` of memory. */
  readonly marks: number;
  readonly emptyTile: number;
}

/**
 * A function wake(tile, result) that marks the tiles within reach of a tile's changes, itself included. It returns
 * the result, with PENDING if one of them is missing. Threads may do this at once, since they only ever write a 1.
 */
export function addWake(module: ModuleBuilder, tiling: Tiling, { needs, marks, emptyTile }: WakeAddresses): Func {
  const func = module.func(2, { name: "wake", result: "i32" });
  const [tile, result] = func.params;
  const [entry, other, missing] = [func.local(), func.local(), func.local()];
  const untouched = i32.and(i32.load(entry, needs), i32.xor(result, -1));
  func.body = [
    when(i32.eqz(i32.and(result, CHANGED)), leave(result)),
    // No branch here could be predicted, so in place of a neighbor that is not marked, the tile itself is.
    stepThrough(entry, 0, 4 * 3 ** tiling.shape.length, 4, [
      set(other, select(tile, i32.load(i32.add(tile, entry), tiling.neighborsOffset), untouched)),
      set(missing, i32.or(missing, i32.eq(other, emptyTile))),
      set(other, select(tile, other, i32.eq(other, emptyTile))),
      i32.store8(i32.add(i32.load(marks), i32.div(other, tiling.tileBytes)), 0, 1),
    ]),
    i32.or(result, i32.mul(missing, PENDING)),
  ];
  return func;
}
