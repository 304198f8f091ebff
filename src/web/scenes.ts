import { drawSeed } from "../base/random.js";
import { loadPattern } from "../pattern/catalog.js";
import { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rule/rule.js";
import type { WorldOptions } from "../simulation/make-world.js";
import { Board } from "../space/board.js";
import { dot, forEachPosition, type Shape, stridesOf } from "../space/shape.js";
import { randomBoard } from "../space/soup.js";
import type { Edges } from "../space/topology.js";

/** A world that the app can make by itself: a pattern of the catalog, a few cells, or a soup. It is plain data. */
export interface Scene {
  readonly pattern?: string;
  readonly rle?: string;
  readonly soup?: {
    readonly shape: Shape;
    readonly density: number;
    readonly seed?: number;
    /** Whether it is its own mirror image along every axis, which it then stays for ever. */
    readonly mirrored?: boolean;
  };
  readonly rule?: string | Rule;
  readonly history?: boolean;
  readonly shape?: Shape;
  readonly edges?: Edges;
  readonly comments?: readonly string[];
}

function mirrored(board: Board): Board {
  const { shape, data } = board;
  const [result, strides] = [new Board(shape), stridesOf(shape)];
  let at = 0;
  forEachPosition(
    shape.map(() => 0),
    shape,
    (position) => {
      const twin = position.map((value, axis) => Math.min(value, shape[axis] - 1 - value));
      result.data[at++] = data[dot(twin, strides)];
    },
  );
  return result;
}

export async function worldOf({ pattern, rle, soup, comments, ...options }: Scene): Promise<WorldOptions> {
  if (pattern !== undefined) return { ...options, start: loadPattern(pattern) };
  if (rle !== undefined) {
    const { readPattern } = await import("../formats/read.js");
    return { ...options, start: { pattern: readPattern(rle).pattern, comments } };
  }
  if (!soup) return { ...options, start: { pattern: Pattern.empty(options.shape?.length), comments } };
  const seed = soup.seed ?? drawSeed();
  const cells = randomBoard(soup.shape, { density: soup.density, seed });
  const corner = soup.shape.map((side) => -BigInt(side) / 2n);
  return {
    ...options,
    start: {
      pattern: Pattern.adopt(soup.mirrored ? mirrored(cells) : cells, corner),
      comments: comments ?? ["Random soup", `Density ${soup.density}, seed ${seed}.`],
    },
  };
}
