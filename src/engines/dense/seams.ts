// The ghosts around a 2-D board whose edges are shifted or twisted. Its radius is 1.
//
// Along an edge, ghosts show cells that lie in a few straight lines. Where the edge runs through all slabs, their lines
// mostly fall on the same bytes, so a table moves the bits of all slabs at once.
import { modulo, range } from "../../base/numbers.js";
import { VECTOR } from "../../kernels/block.js";
import { overlapping } from "../../kernels/step/builder.js";
import { type Code, i8x16, i32, i32x4, partial, set, v128 } from "../../kernels/wasm/code.js";
import { type Func, ModuleBuilder } from "../../kernels/wasm/module.js";
import { instantiate } from "../../kernels/wasm/runtime.js";
import { dot } from "../../space/shape.js";
import { resolve, type Topology } from "../../space/topology.js";
import type { Slabs } from "../packed/slabs.js";

/** Ghosts in a line, from `first` on along an axis. */
interface Line {
  readonly first: readonly number[];
  readonly axis: number;
  readonly length: number;
}

/** Evenly spaced bytes of ghosts, and those of the cells that they show. */
interface Run {
  readonly ghost: number;
  readonly ghostStep: number;
  readonly cell: number;
  readonly cellStep: number;
  readonly length: number;
  /** By a byte of cells: the bits that its ghosts get. */
  readonly moved: Uint8Array;
}

/** The four edges, and the corners apart from them, which follow rules of their own. */
function linesAround([height, width]: readonly number[]): Line[] {
  return [
    ...[-1, height].map((y) => ({ first: [y, 0], axis: 1, length: width })),
    ...[-1, width].map((x) => ({ first: [0, x], axis: 0, length: height })),
    ...[-1, height].flatMap((y) => [-1, width].map((x) => ({ first: [y, x], axis: 0, length: 1 }))),
  ];
}

/** The parts of a line that lie before a slab in its halo, within it, and after it in its halo. */
function partsIn({ first, axis, length }: Line, { cut, thickness }: Slabs, slab: number): Line[] {
  const borders = [-1, 0, thickness, thickness + 1].map((step) => slab * thickness + step);
  return range(3).flatMap((part) => {
    const low = Math.max(borders[part], first[cut]);
    const high = Math.min(borders[part + 1], first[cut] + (axis === cut ? length : 1));
    return low < high ? [{ first: first.with(cut, low), axis, length: axis === cut ? high - low : length }] : [];
  });
}

/** The largest length from 1 to `most` that `holds`, as all shorter ones do. */
function longest(most: number, holds: (length: number) => boolean): number {
  let [low, high] = [1, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function runsAround(topology: Topology, slabs: Slabs): Run[] {
  const { shape, cut, thickness, strides } = slabs;
  const runs = new Map<string, Run>();
  const slabOf = (cell: readonly number[]): number => Math.floor(cell[cut] / thickness);
  const byteOf = (position: readonly number[], slab: number): number =>
    dot(position.with(cut, position[cut] - slab * thickness), strides);

  /** Adds the first straight piece of a line, and returns its length. */
  const addPiece = ({ first, axis, length: most }: Line, slab: number): number => {
    const ghostAt = (step: number): number[] => first.with(axis, first[axis] + step);
    const cellAt = (step: number): number[] => resolve(topology, ghostAt(step)) as number[];
    const start = cellAt(0);
    const direction = cellAt(Math.min(1, most - 1)).map((coordinate, each) => coordinate - start[each]);
    const length = longest(most, (count) => {
      const end = cellAt(count - 1);
      return (
        slabOf(end) === slabOf(start) && end.every((at, each) => at === start[each] + (count - 1) * direction[each])
      );
    });
    const isAsOnTorus = (step: number): boolean =>
      cellAt(step).every((at, each) => at === modulo(ghostAt(step)[each], shape[each]));
    if (isAsOnTorus(0) && isAsOnTorus(length - 1)) return length;

    const [ghost, cell] = [byteOf(first, slab), byteOf(start, slabOf(start))];
    const bytes = { ghost, ghostStep: strides[axis], cell, cellStep: dot(direction, strides) | 0, length };
    const key = Object.values(bytes).join();
    const run = runs.get(key) ?? { ...bytes, moved: new Uint8Array(256) };
    runs.set(key, run);
    for (let byte = 0, from = slabOf(start); byte < 256; byte++) run.moved[byte] |= ((byte >> from) & 1) << slab;
    return length;
  };

  for (const slab of range(8)) {
    for (const { first, axis, length } of linesAround(shape).flatMap((line) => partsIn(line, slabs, slab))) {
      for (let done = 0; done < length; ) {
        done += addPiece({ first: first.with(axis, first[axis] + done), axis, length: length - done }, slab);
      }
    }
  }
  return [...runs.values()];
}

/** Code for one run, in the plane whose first cell is at `cells`. Long runs of adjacent bytes go a vector at a time. */
function copyRun(func: Func, cells: Code, { ghost, ghostStep, cell, cellStep, length, moved }: Run): Code {
  const width = ghostStep === 1 && Math.abs(cellStep) === 1 && length >= VECTOR ? VECTOR : 1;
  const { load, store } = partial[width];
  const [to, bits] = [func.local(), func.local("v128")];
  const isReversed = width > 1 && cellStep < 0;
  const movedFrom = (half: Code, unit: number): Code =>
    i8x16.swizzle(v128.const(range(16).map((value) => moved[value * unit])), v128.and(half, v128.filled(15)));
  const both = v128.or(movedFrom(bits, 1), movedFrom(i32x4.shr(bits, 4), 16));
  return overlapping(func, length, width, (step) => [
    set(to, i32.add(cells, i32.add(ghost, i32.mul(step, ghostStep)))),
    set(bits, load(i32.add(cells, i32.add(isReversed ? cell - (width - 1) : cell, i32.mul(step, cellStep))))),
    isReversed ? set(bits, i8x16.shuffle(range(VECTOR).reverse(), bits, bits)) : [],
    store(to, 0, v128.or(v128.andnot(load(to), v128.filled(moved[255])), both)),
  ]);
}

export interface Seams {
  /** Corrects a halo that was filled as for a plain torus. */
  join(cells: number): void;
}

export function compileSeams(topology: Topology, slabs: Slabs, memory: WebAssembly.Memory, shared: boolean): Seams {
  const module = new ModuleBuilder();
  const [joinPlane, join] = [module.func(1), module.func(1, { name: "join" })];
  joinPlane.body = runsAround(topology, slabs).map((run) => copyRun(joinPlane, joinPlane.params[0], run));
  join.body = range(slabs.encoding.seen).map((plane) =>
    joinPlane.call(i32.add(join.params[0], plane * slabs.planeBytes)),
  );
  return instantiate(module.compile(shared), memory);
}
