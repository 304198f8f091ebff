import { dot } from "../../space/shape.js";
import { worldStrides } from "../block.js";
import type { Signal } from "../logic/circuit.js";
import { livesByCells } from "../logic/transition.js";
import { block, branch, type Code, i32, increase, loop } from "../wasm/code.js";
import type { Func } from "../wasm/module.js";
import type { Workshop } from "./workshop.js";

/** A pass over some slices at once, which share their loads and the sums of their rows. */
function fusedPass(shop: Workshop, slices: number): Func {
  const { reach, rule } = shop;
  const strides = worldStrides(shop.block);
  return shop.pass(2, shop.block.span, (path, [source, target]) => {
    for (let slice = 0; slice < slices; slice++) {
      const at = slice * shop.block.strides[0];
      const aliveAt = (offset: readonly number[]): Signal => path.load(source, reach + at + dot(offset, strides));
      const lives = livesByCells(path.circuit, rule, strides.length, aliveAt, (partial) =>
        path.settle(partial, target, at),
      );
      shop.finish(path, lives, [source, reach + at], [target, at]);
    }
  });
}

/** The kernel for small neighborhoods: every neighbor is loaded and goes into one circuit, up to `fused` slices at a time. */
export function directKernel(shop: Workshop, fused: number): Func {
  const func = shop.module.func(4);
  const [source, target, , slices] = func.params;
  const inGroups = (size: number): Code => {
    const pass = fusedPass(shop, size);
    const bytes = size * shop.block.strides[0];
    return block((exit) =>
      loop((again) => [
        branch(exit, i32.lt(slices, size)),
        pass.call(source, target),
        [increase(source, bytes), increase(target, bytes), increase(slices, -size)],
        branch(again),
      ]),
    );
  };
  const sizes = [8, 4, 2, 1].filter((size) => size <= Math.min(fused, shop.block.sides[0]));
  func.body = [increase(source, -shop.reach), sizes.map(inGroups)];
  return func;
}
