// The settings of a picture, in the words of flags and configuration files.
import { InputError, quote } from "../base/errors.js";
import { parseCount } from "../base/parse.js";
import type { Box } from "../space/box.js";
import { checkDimensions, formatSize } from "../space/shape.js";

export const PICTURE_FORMATS = ["png", "svg", "gif"] as const;
/** The kinds of picture that polylife draws. */
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

export const MOST_SCALE = 256;
export const MOST_TRAIL = 100;
/** Browsers slow down frames that last under two hundredths of a second. */
const MOST_FPS = 50;
/** The smallest power of two that a number holds at full precision. */
const LEAST_SCALE = 2 ** -1022;

/** Returns `scale` if it is a whole number of pixels a cell, or one pixel for a power of two of cells. */
export function checkScale(scale: number, shown = String(scale)): number {
  const valid = scale >= 1 ? Number.isInteger(scale) : 2 ** Math.round(Math.log2(scale)) === scale;
  if (valid && scale >= LEAST_SCALE && scale <= MOST_SCALE) return scale;
  const expected = `a whole number from 1 to ${MOST_SCALE}, or 1/2, 1/4, 1/8 and so on`;
  throw new InputError(`the scale must be ${expected}, not ${shown}`);
}

/** Reads 8, 0.25, 1/16 or 1/2^40. */
export function parseScale(text: string): number {
  const divisor = /^\s*1\s*\/(.+)$/.exec(text)?.[1];
  return checkScale(divisor ? 1 / Number(parseCount(divisor, "the scale's divisor")) : Number(text), quote(text));
}

export function checkFps(fps: number, shown = String(fps)): number {
  if (fps >= 0.1 && fps <= MOST_FPS) return fps;
  throw new InputError(`the frames a second must be from 0.1 to ${MOST_FPS}, not ${shown}`);
}

export function parseFps(text: string): number {
  return checkFps(Number(text), quote(text));
}

/** Reads a size and its first cell, width and x first: 80x40@-10,5. Without a first cell, it is 0. */
export function parseRegion(text: string): Box {
  const match = /^([\d^e]+(?:[x×][\d^e]+)+)(?:@(-?[\d^e]+(?:,-?[\d^e]+)+))?$/i.exec(text.replace(/\s/g, ""));
  const exact = (part: string): bigint =>
    parseCount(part.replace("-", ""), "a region's number") * (part[0] === "-" ? -1n : 1n);
  const shape = match?.[1].split(/[x×]/i).map(exact).reverse() ?? [];
  const origin = match?.[2]?.split(",").map(exact).reverse() ?? shape.map(() => 0n);
  if (!match || origin.length !== shape.length || shape.includes(0n)) {
    throw new InputError(
      `a region is a size and its first cell, such as 80x40@-10,5 or 32x32x1@0,0,7, not ${quote(text)}`,
    );
  }
  checkDimensions(shape.length);
  return { origin, shape };
}

/** As `parseRegion` reads it. */
export function formatRegion({ origin, shape }: Box): string {
  return `${formatSize(shape)}@${origin.toReversed().join()}`;
}
