import { describeValue, InputError } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { drawSeed, Random } from "../base/random.js";
import { BitBoard } from "./bit-board.js";
import type { Board } from "./board.js";
import { formatSize, type Shape } from "./shape.js";
import { fittedShape, follow, leadersOf, type SoupSymmetry } from "./soup-symmetry.js";

/** A random start. */
export interface Soup {
  /** The chance that a cell is alive; by default 0.5. */
  readonly density?: number;
  /** By default "C1", which is none. */
  readonly symmetry?: SoupSymmetry;
  /** A whole number from 0 to 2^53 - 1. The same seed, density and shape give the same board in every release. */
  readonly seed?: number;
}

/** The binary digits of a fraction, up to its last 1. Each is 32 times 0, or 32 times 1. */
function digitsOf(fraction: number): number[] {
  const digits: number[] = [];
  for (let rest = fraction; rest > 0; rest = (2 * rest) % 1) digits.push(rest >= 0.5 ? -1 : 0);
  return digits;
}

/**
 * 32 cells at once. Each is alive if its own random fraction is below `density`, and the fractions are drawn
 * one binary digit at a time, only until every comparison is decided.
 */
function drawCells(random: Random, density: readonly number[]): number {
  let alive = 0;
  let undecided = -1;
  for (let place = 0; undecided !== 0 && place < density.length; place++) {
    const digit = density[place];
    const differs = undecided & (random.bits() ^ digit);
    alive |= differs & digit;
    undecided ^= differs;
  }
  return alive;
}

function fillRandomly({ words, cells }: BitBoard, random: Random, density: number): void {
  const [digits, last] = [digitsOf(density), Math.floor(cells / 32)];
  if (density === 1) words.fill(-1, 0, last + 1);
  else for (let at = 0; at <= last; at++) words[at] = drawCells(random, digits);
  words[last] &= 2 ** (cells % 32) - 1;
}

/** The cells of `randomBoard`, left a bit each unless they have a symmetry. */
export function randomCells(shape: Shape, soup: Soup): Board | BitBoard {
  checkOptions("randomBoard", soup);
  if (typeof soup !== "object" || soup === null) {
    throw new InputError(`a random start is { density, seed }, both optional, not ${describeValue(soup)}`);
  }
  const { density = 0.5, symmetry = "C1", seed = drawSeed() } = soup;
  if (typeof density !== "number" || !(density >= 0 && density <= 1)) {
    throw new InputError(`the density must be from 0 to 1, not ${describeValue(density)}`);
  }
  const random = new Random(seed);
  const bits = new BitBoard(shape);
  fillRandomly(bits, random, density);
  if (symmetry === "C1") return bits;
  const fitted = fittedShape(shape, symmetry);
  if (String(fitted) !== String(shape)) {
    throw new InputError(
      `the symmetry ${symmetry} does not fit a size of ${formatSize(shape)}; use ${formatSize(fitted)}`,
    );
  }
  const board = bits.toBoard();
  follow(board.data, leadersOf(shape, symmetry));
  return board;
}

/** A random board. It is filled in C order, 32 cells a draw, low bit first; stored seeds depend on that. */
export function randomBoard(shape: Shape, soup: Soup = {}): Board {
  const cells = randomCells(shape, soup);
  return cells instanceof BitBoard ? cells.toBoard() : cells;
}
