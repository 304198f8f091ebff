// A rule is compiled. Its neighborhood and the geometry of a block go in, and a WebAssembly function comes out:
//
//     rule ──▶ adders and rule gates ──▶ passes of SIMD code ──▶ step(source, target, scratch, slices)
//              (logic/)                  (datapath.ts)
//
// Every number is bit-sliced: a vector holds one binary digit of it for 128 cells, so adding is a few logic gates
// and a sum is exactly as wide as the rule needs. The kernels differ in how they reach a cell's total.
import type { Rule } from "../../rule/rule.js";
import type { Block } from "../block.js";
import type { Func, ModuleBuilder } from "../wasm/module.js";
import { boxKernel } from "./box.js";
import { diamondKernel } from "./diamond.js";
import { directKernel } from "./direct.js";
import { shortestOutline, slidingKernel } from "./sliding.js";
import { Workshop } from "./workshop.js";

/** What keeping a running total costs, in neighbors added directly, as measured on von Neumann and circular neighborhoods. */
const RUNNING_TOTAL_COST = 8;
/** A larger circuit takes too long to compile, and does not fit in the processor's caches. */
const MOST_DIRECT_CELLS = 200;
/** From this radius on, a diamond's corners are quicker than its outline, as measured. */
const LEAST_DIAMOND_RADIUS = 6;

export interface StepKernel {
  /**
   * step(source, target, scratch, slices) computes one or more slices. The first two point at the first cell of
   * the first slice, in two blocks. It reads the source's halo and leaves rubbish in the target's. Scratch space
   * starts as zeros and is this kernel's alone.
   */
  readonly func: Func;
  readonly scratchBytes: number;
  /** The slices' worth of work that each call spends before its first result. */
  readonly runUp: number;
  /** Roughly the gates for one vector of cells. */
  readonly gates: number;
}

/** Whether the kernel for a rule can do without a halo on the axes between the first and the last two. */
export function wrapsByItself(rule: Rule): boolean {
  return rule.neighborhood === "moore";
}

function isLargeDiamond({ neighborhood, radius }: Rule, dimensions: number): boolean {
  return neighborhood === "von-neumann" && dimensions === 2 && radius >= LEAST_DIAMOND_RADIUS;
}

/** Whether the kernel for a rule spends about as long on the halo within a slice as on so many cells. */
export function sumsItsHalo(rule: Rule, dimensions: number): boolean {
  return isLargeDiamond(rule, dimensions) || (rule.neighborhood === "moore" && dimensions > 2 && rule.radius > 1);
}

function build(shop: Workshop): Omit<StepKernel, "scratchBytes"> {
  const { rule, block } = shop;
  const { radius } = rule;
  const dimensions = block.sides.length;
  if (rule.kind === "table") return { func: directKernel(shop, 1), runUp: 0, gates: 120 };
  if (rule.neighborhood === "moore") {
    // Measured in 2-D: one circuit is twice as fast as running sums at radius 1, and half as fast at radius 2.
    if (dimensions === 2 && radius === 1) return { func: directKernel(shop, 8), runUp: 0, gates: 22 };
    const gates = (dimensions - 1) * (40 + 30 * Math.log2(radius));
    return { func: boxKernel(shop), runUp: radius > 1 ? radius : 0, gates };
  }
  if (isLargeDiamond(rule, dimensions)) {
    return { func: diamondKernel(shop), runUp: 2 * radius, gates: 100 + 30 * Math.log2(radius) };
  }
  const outline = shortestOutline(rule, dimensions, block.order[0]);
  const slidingCells = 2 * outline.entering.length + RUNNING_TOTAL_COST;
  return outline.cells <= Math.min(slidingCells, MOST_DIRECT_CELLS)
    ? { func: directKernel(shop, 1), runUp: 0, gates: 6 * outline.cells }
    : { func: slidingKernel(shop, outline), runUp: 2 * radius, gates: 6 * slidingCells };
}

export function addStepKernel(module: ModuleBuilder, rule: Rule, block: Block): StepKernel {
  const shop = new Workshop(module, rule, block);
  return { ...build(shop), scratchBytes: shop.scratchBytes };
}
