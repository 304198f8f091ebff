import { product, range } from "../../base/numbers.js";
import { type Block, makeBlock, VECTOR, worldStrides } from "../../kernels/block.js";
import type { HaloAxis } from "../../kernels/halo.js";
import { sumsItsHalo, wrapsByItself } from "../../kernels/step/kernel.js";
import type { Automaton } from "../../rule/automaton.js";
import { shapeOf, type Topology } from "../../space/topology.js";
import type { Slabs } from "../packed/slabs.js";

/** Packing is quickest in NumPy's order, so another must step this much faster to be taken. */
const WORTH_REORDERING = 1.2;
/** Cutting the first axis gives the longest rows and the simplest halo. */
const WORTH_A_LATER_CUT = 1.05;
/** The cells from which threads are likely. */
const LARGE_BOARD = 2 ** 20;
/**
 * The slices within one radius of a band's ends travel between cores in every generation, which takes as long as
 * stepping this many times that radius. Thin slices are then better, and so is cutting some other axis than the first.
 */
const SHARED_SLICES = 3;
/** A box above 2-D sums those slices and its run-up along the first axis alone, for about this share of their work. */
const FIRST_AXIS_SHARE = 0.2;

/** How a board lies in a block. */
export interface Layout {
  readonly block: Block;
  /** In memory order. */
  readonly axes: readonly HaloAxis[];
  readonly slabs: Slabs;
}

/** `order` lists the axes as they lie in memory, and `cut` is the one that is cut into slabs. */
export function layoutOf(automaton: Automaton, topology: Topology, order: readonly number[], cut: number): Layout {
  const shape = shapeOf(topology) ?? [];
  const axes = order.map((axis) => ({
    cells: shape[axis],
    wraps: topology.axes[axis].edges === "wrap",
    slabs: axis === cut ? 8 : 1,
  }));
  const sides = axes.map(({ cells, slabs }) => Math.ceil(cells / slabs));
  const halos = axes.map(({ wraps, slabs }, index) =>
    wraps && slabs === 1 && wrapsByItself(automaton) && index > 0 && index < axes.length - 2 ? 0 : automaton.radius,
  );
  const block = makeBlock(order, sides, halos);
  const thickness = sides[order.indexOf(cut)];
  const { encoding } = automaton;
  return {
    block,
    axes,
    slabs: { shape, cut, thickness, strides: worldStrides(block), encoding, planeBytes: block.planeBytes },
  };
}

/**
 * Roughly the work of a generation, in vectors stepped: the slices, a run-up, the halo, the ends of rows, and on a
 * board that threads may share, a second run-up and the slices at the ends of their bands.
 */
function cost({ block, slabs }: Layout, automaton: Automaton): number {
  const { sides, strides, span, planeBytes } = block;
  const runUp = automaton.radius - 1;
  const shared = product(slabs.shape) >= LARGE_BOARD ? runUp + SHARED_SLICES * automaton.radius : 0;
  const summed = sumsItsHalo(automaton, sides.length);
  const [slice, share] = [summed ? strides[0] : span, summed && sides.length > 2 ? FIRST_AXIS_SHARE : 1];
  const slices = sides[0] + (runUp + shared) * share;
  return (slices * slice + planeBytes / 8) / VECTOR + product(sides.slice(0, -1)) / 4;
}

/** The order of axes, and the axis to cut, that waste least. */
export function chooseLayout(automaton: Automaton, topology: Topology): Layout {
  const shape = shapeOf(topology) ?? [];
  const cheapest = (layouts: readonly Layout[], margin: number): Layout =>
    layouts.reduce((best, layout) => (cost(layout, automaton) * margin < cost(best, automaton) ? layout : best));
  const inOrder = (order: readonly number[]): Layout => {
    const cuts = [...new Set([order[0], order[1], order[order.length - 1]])];
    return cheapest(
      cuts.map((cut) => layoutOf(automaton, topology, order, cut)),
      WORTH_A_LATER_CUT,
    );
  };
  const natural = range(shape.length);
  const ascending = natural.toSorted((a, b) => shape[a] - shape[b]);
  const orders = [natural, ascending, [...ascending.slice(-1), ...ascending.slice(0, -1)]];
  return cheapest(orders.map(inOrder), WORTH_REORDERING);
}
