import { type Color, channels } from "../render/palette.js";
import type { Shade } from "../render/state-colors.js";
import type { Clip } from "../session/clip.js";
import { inScreenOrder } from "../session/viewport.js";
import { fixedColors, type Look, shadeColors } from "./colors.js";

/** Colors as the words of an ImageData, in this machine's byte order. Only a missing one is 0. */
function wordsOf(colors: readonly (Color | undefined)[]): Uint32Array {
  const bytes = colors.flatMap((color) => (color === undefined ? [0, 0, 0, 0] : [...channels(color), 255]));
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

/** One pixel for each of a frame's, with its slices one below the other. */
export function pictureOf(
  cells: Clip,
  shades: Uint8Array,
  axes: readonly number[],
  look: Look,
  states: readonly Shade[],
): ImageData {
  const { shape, data } = inScreenOrder({ shape: cells.shape, data: shades }, axes);
  const image = new ImageData(shape[3], data.length / shape[3]);
  const pixels = new Uint32Array(image.data.buffer);
  const byShade = wordsOf(shadeColors(look));
  for (let at = 0; at < data.length; at++) pixels[at] = byShade[data[at]];
  const own = fixedColors(look.theme, states, look.palette);
  if (own.some((color) => color !== undefined)) {
    const byState = wordsOf(own);
    const inOrder = inScreenOrder(cells, axes).data;
    for (let at = 0; at < data.length; at++) pixels[at] = byState[inOrder[at]] || pixels[at];
  }
  return image;
}
