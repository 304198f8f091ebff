import { type Box, boxOf } from "./box.js";
import type { Shape } from "./shape.js";

/** The cells from `low` up to `high` along each axis, where coordinates are plain numbers. */
export interface Region {
  readonly low: readonly number[];
  readonly high: readonly number[];
}

export function whole(shape: Shape): Region {
  return { low: shape.map(() => 0), high: shape };
}

/** The part of an array that a region covers, if the array's first cell is at `corner` (by default 0). */
export function clip(shape: Shape, { low, high }: Region, corner?: readonly number[]): Region {
  return {
    low: low.map((start, axis) => Math.max(start - (corner?.[axis] ?? 0), 0)),
    high: high.map((end, axis) => Math.min(end - (corner?.[axis] ?? 0), shape[axis])),
  };
}

/**
 * The smallest box around an array's cells, or null if it has none. It closes in from each side, by layers that
 * double while they are empty and halve after that, so a full array is hardly looked at.
 */
export function closeIn(shape: Shape, inUse: (region: Region) => boolean): Box | null {
  const [low, high] = [shape.map(() => 0), [...shape]];
  for (let axis = 0; axis < shape.length; axis++) {
    for (const side of [low, high]) {
      for (let depth = 1, growing = true; depth >= 1; depth = growing ? depth * 2 : Math.floor(depth / 2)) {
        if (low[axis] === high[axis]) return null;
        const cut = side === low ? Math.min(low[axis] + depth, high[axis]) : Math.max(high[axis] - depth, low[axis]);
        if (inUse(side === low ? { low, high: high.with(axis, cut) } : { low: low.with(axis, cut), high }))
          growing = false;
        else side[axis] = cut;
      }
    }
  }
  return boxOf(
    high.map((end, axis) => end - low[axis]),
    low.map(BigInt),
  );
}
