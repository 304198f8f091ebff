// Tiles cost more for each cell than a board does, and win by what sleeps. Counting cells cannot tell how much that
// is: ash has as many as a thin soup. So some pieces of the board are read twice, as far apart in time as tiles
// compare them, and those that differ would have been awake.
import { product, range } from "../base/numbers.js";
import { Random } from "../base/random.js";
import { pieceOf, type Tiling } from "../kernels/tiles/tiling.js";
import { type Box, moved, volumeOf } from "../space/box.js";
import type { View } from "../space/view.js";
import type { Engine } from "./engine.js";

/** Large pieces are fewer, so that together they have about so many cells. */
const [LEAST_PIECES, MOST_PIECES, CELLS] = [12, 32, 2 ** 18];

type Readable = Pick<Engine, "read">;

/** The shape of the pieces that are read of a box, and how many. */
export function piecesToSample(box: Box, tiling: Tiling): { shape: number[]; count: number } {
  const shape = pieceOf(tiling).map((side, axis) => Math.min(side + 2 * tiling.reach, Number(box.shape[axis])));
  const affordable = Math.max(LEAST_PIECES, Math.floor(CELLS / product(shape)));
  return { shape, count: Math.min(MOST_PIECES, affordable, Math.ceil(Number(volumeOf(box)) / product(shape))) };
}

/** Some pieces of a box, as they were in one generation. */
export class ActivitySample {
  /** The generation in which to look again. */
  readonly due: bigint;
  readonly box: Box;
  readonly #pieces: readonly { readonly view: View; readonly before: Uint8Array }[];

  constructor(cells: Readable, generation: bigint, box: Box, tiling: Tiling) {
    this.due = generation + BigInt(2 * tiling.stride);
    this.box = box;
    const sides = box.shape.map(Number);
    const { shape, count } = piecesToSample(box, tiling);
    // Along each axis, one piece falls in each of `count` equal parts.
    const random = new Random(Number(generation % 2n ** 32n));
    const parts = sides.map(() => random.shuffle(range(count)));
    this.#pieces = range(count).map((index) => {
      const corner = sides.map((side, axis) =>
        Math.floor(((parts[axis][index] + random.fraction()) / count) * (side - shape[axis] + 1)),
      );
      const view = { origin: moved(box.origin, corner), shape };
      return { view, before: cells.read(view).data };
    });
  }

  /** The share of the pieces that have changed. */
  awake(cells: Readable): number {
    const changed = this.#pieces.filter(({ view, before }) => {
      const now = cells.read(view).data;
      for (let at = 0; at < now.length; at++) if (now[at] !== before[at]) return true;
      return false;
    });
    return changed.length / this.#pieces.length;
  }
}
