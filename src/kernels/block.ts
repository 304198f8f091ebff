import { roundUp } from "../base/numbers.js";
import { dot } from "../space/shape.js";
import { type Code, i32, type Local, partial, stepThrough } from "./wasm/code.js";

// A layout with no shifts. The cells are cut into 8 slabs along one axis, and bit k of every byte belongs to slab k:
//
//     cells                      bytes, inside a halo
//     ┌──────────┐               ┌──────────────┐
//     │ slab 0   │ ── bit 0 ──▶  │ ┌──────────┐ │     A neighbor in any direction is then the same bit of
//     │ slab 1   │ ── bit 1 ──▶  │ │ 76543210 │ │     a byte at a fixed offset, so one unaligned 128-bit
//     │   ...    │               │ └──────────┘ │     load fetches that neighbor for 128 cells.
//     └──────────┘               └──────────────┘
//
// Kernels see only the bytes. Which axis was cut, and what the edges mean, matter only to whoever fills the halo.

export const VECTOR = 16;
/** Kernels read a little before the first halo and after the last, and discard what they find there. */
const MARGIN = 64;
/** Rows this long start on a multiple of 16 bytes, for which the padding is a small price. */
const LONG_ROW = 192;
/** Addresses this far apart compete for the same places in the nearest cache. */
const CACHE_WAY = 4096;
/** Slices that are stepped together run a seventh faster if they miss such a distance by this much. */
const STAGGER = 256;

/** An array of bytes inside a halo. Its axes are in memory order; a slice is one step along the first. */
export interface Block {
  /** For each axis, the axis of the world that it holds. */
  readonly order: readonly number[];
  readonly sides: readonly number[];
  /** The halo on each side. Where it is 0 the kernel wraps by itself, which only the box kernel can do. */
  readonly halos: readonly number[];
  readonly strides: readonly number[];
  /** For each axis, the bytes of halo that come before the first cell in one step along it. */
  readonly leads: readonly number[];
  /** The bytes from a slice's first cell to its last, in whole vectors. Kernels write all of them. */
  readonly span: number;
  /** Where the first cell lies in a plane. */
  readonly origin: number;
  /** The distance from one bit plane to the next. */
  readonly planeBytes: number;
}

/** A distance between arrays that are used together, such that they do not compete for the same cache sets. */
export function pitchFor(bytes: number): number {
  return roundUp(bytes, 128) + 64;
}

function staggered(stride: number): number {
  const ways = Math.round(stride / CACHE_WAY) * CACHE_WAY;
  return ways > 0 && stride > ways - STAGGER / 2 ? Math.max(stride, ways + STAGGER) : stride;
}

export function makeBlock(order: readonly number[], sides: readonly number[], halos: readonly number[]): Block {
  const last = sides.length - 1;
  const strides = sides.map(() => 1);
  const leads = sides.map(() => 0);
  for (let axis = last - 1; axis >= 0; axis--) {
    strides[axis] = (sides[axis + 1] + 2 * halos[axis + 1]) * strides[axis + 1];
    if (axis === last - 1 && sides[last] >= LONG_ROW) strides[axis] = roundUp(strides[axis], VECTOR);
    leads[axis] = leads[axis + 1] + halos[axis + 1] * strides[axis + 1];
  }
  const used = dot([0, ...sides.slice(1).map((side) => side - 1)], strides) + 1;
  // A kernel's last vector in a slice must not reach the next slice, which may be another thread's.
  strides[0] = staggered(roundUp(Math.max(strides[0], leads[0] + used + VECTOR - 1), VECTOR));
  const origin = MARGIN + halos[0] * strides[0] + roundUp(leads[0], 64);
  const planeBytes = pitchFor(origin + (sides[0] + halos[0]) * strides[0] + MARGIN);
  return { order, sides, halos, strides, leads, span: roundUp(used, VECTOR), origin, planeBytes };
}

/** The stride of each axis of the world. */
export function worldStrides({ order, strides }: Block): number[] {
  return order.map((_, axis) => strides[order.indexOf(axis)]);
}

/** Longer ranges are covered by a loop. */
const MOST_UNROLLED = 8;

/** Loads and stores of one width. */
export type Access = (typeof partial)[number];

/**
 * Covers exactly `bytes` bytes with pieces of one width, of which the last may overlap the one before it.
 * `piece` is given how to turn a pointer into the address at which its offset counts.
 */
export function cover(
  bytes: number,
  counter: Local,
  piece: (access: Access, at: (pointer: Code) => Code, offset: number) => Code,
): Code {
  const width = Math.min(VECTOR, 2 ** Math.floor(Math.log2(bytes)));
  const whole = Math.floor(bytes / width);
  const fixed = (offset: number): Code => piece(partial[width], (pointer) => pointer, offset);
  const looped = (): Code => piece(partial[width], (pointer) => i32.add(pointer, counter), 0);
  return [
    whole > MOST_UNROLLED
      ? stepThrough(counter, 0, whole * width, width, looped())
      : Array.from({ length: whole }, (_, index) => fixed(index * width)),
    whole * width < bytes ? fixed(bytes - width) : [],
  ];
}
