import { product, range } from "../../base/numbers.js";
import { type Block, makeBlock, VECTOR, worldStrides } from "../../kernels/block.js";
import type { HaloAxis } from "../../kernels/halo.js";
import { planeCount } from "../../kernels/logic/transition.js";
import { wrapsByItself } from "../../kernels/step/kernel.js";
import type { Rule } from "../../rule/rule.js";
import { shapeOf, type Topology } from "../../space/topology.js";
import type { Slabs } from "../packed/slabs.js";

/** Packing is quickest in NumPy's order, so another must step this much faster to be taken. */
const WORTH_REORDERING = 1.2;

/** How a board lies in a block. */
export interface Layout {
  readonly block: Block;
  /** In memory order. */
  readonly axes: readonly HaloAxis[];
  readonly slabs: Slabs;
}

function layoutOf(rule: Rule, topology: Topology, order: readonly number[], cut: number): Layout {
  const shape = shapeOf(topology) ?? [];
  const axes = order.map((axis) => ({
    cells: shape[axis],
    wraps: topology.axes[axis].edges === "wrap",
    slabs: axis === cut ? 8 : 1,
  }));
  const sides = axes.map(({ cells, slabs }) => Math.ceil(cells / slabs));
  const halos = axes.map(({ wraps }, index) =>
    wraps && wrapsByItself(rule) && index > 0 && index < axes.length - 2 ? 0 : rule.radius,
  );
  const block = makeBlock(order, sides, halos);
  const thickness = sides[order.indexOf(cut)];
  const planes = planeCount(rule.states);
  return {
    block,
    axes,
    slabs: { shape, cut, thickness, strides: worldStrides(block), planes, planeBytes: block.planeBytes },
  };
}

/** Roughly the work of a generation, in vectors stepped: the slices, a run-up, the halo, and the ends of rows. */
function cost({ block }: Layout, { radius }: Rule): number {
  const { sides, span, planeBytes } = block;
  return ((sides[0] + radius - 1) * span + planeBytes / 8) / VECTOR + product(sides.slice(0, -1)) / 4;
}

/** The order of axes, and the axis to cut, that waste least. It matters for boards that are thin along some axes. */
export function chooseLayout(rule: Rule, topology: Topology): Layout {
  const shape = shapeOf(topology) ?? [];
  const natural = range(shape.length);
  const ascending = natural.toSorted((a, b) => shape[a] - shape[b]);
  const orders = [natural, ascending, [...ascending.slice(-1), ...ascending.slice(0, -1)]];
  return orders
    .flatMap((order) => [order[0], order[order.length - 1]].map((cut) => layoutOf(rule, topology, order, cut)))
    .reduce((best, layout) => (cost(layout, rule) * WORTH_REORDERING < cost(best, rule) ? layout : best));
}
