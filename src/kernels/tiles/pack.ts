import { range, roundUp } from "../../base/numbers.js";
import { VECTOR } from "../block.js";
import { i32, i32x4, increase, set, stepThrough, v128 } from "../wasm/code.js";
import type { ModuleBuilder } from "../wasm/module.js";
import type { Tables } from "./tables.js";
import type { Tiling } from "./tiling.js";

/**
 * A function packRow(tile, offset, slab, cells, end) that adds a row of 0s and 1s, a byte each, to one slab of a tile
 * and of those that follow it along the last axis. The row starts where the tile does, `offset` bytes into it, and
 * must be followed by 0s up to the end of its last tile.
 */
export function addPackRow(module: ModuleBuilder, { shape, header }: Tiling, tables: Tables): void {
  const func = module.func(5, { name: "packRow" });
  const [tile, offset, slab, cells, end] = func.params;
  const [source, target, x] = range(3).map(() => func.local());
  const side = shape[shape.length - 1];
  const inTile = tables.add(range(roundUp(side, VECTOR)).map((place) => (place < side ? 1 : 0)));
  const bits = i32x4.shl(v128.and(v128.load(i32.add(source, x)), v128.load(x, inTile)), slab);
  func.body = stepThrough(source, cells, end, side, [
    set(target, i32.add(tile, offset)),
    stepThrough(x, 0, side, VECTOR, [
      v128.store(target, 0, v128.or(v128.load(target), bits)),
      increase(target, VECTOR),
    ]),
    set(tile, i32.load(tile, header.links + (4 * (3 ** shape.length + 1)) / 2)),
  ]);
}
