// MagicaVoxel's format, version 150: chunks, each with a name, the size of its content and the size of its children.
//
//     "VOX " 150 MAIN ─┬─ SIZE   x, y, z
//                      ├─ XYZI   how many voxels, and for each the bytes x, y, z and color
//                      └─ RGBA   256 colors, of which the first is color 1
//
// Its z points up and its y away. The model stands as the app shows it: x to the right, y down and z towards the viewer.
import { concatenate } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { range } from "../base/numbers.js";
import type { Source } from "../pattern/world.js";
import { automatonOf } from "../rule/lower.js";
import type { Box } from "../space/box.js";
import { formatSize } from "../space/shape.js";
import type { Output } from "./output.js";
import { bareCellsDrop, type Shortfall, savedBox } from "./writer.js";

const VERSION = 150;
/** A coordinate is a byte. */
const LONGEST_SIDE = 256n;
/** States without a color of their own run from the first of these to the second. */
const [FIRST_COLOR, LAST_COLOR] = [
  [0x7d, 0xd3, 0xfc],
  [0x31, 0x2e, 0x81],
];

export function checkVoxFits({ shape }: Box): void {
  if (shape.every((side) => side <= LONGEST_SIDE)) return;
  const advice = "save it as .json, and take a part with convert --crop";
  throw new InputError(`.vox holds ${LONGEST_SIDE} cells a side, and the world is ${formatSize(shape)}; ${advice}`);
}

function integers(...values: number[]): Uint8Array {
  return Uint8Array.from(values.flatMap((value) => [value, value >> 8, value >> 16, value >> 24]));
}

function chunk(name: string, content: Uint8Array, children: Uint8Array = new Uint8Array()): Uint8Array {
  return concatenate([new TextEncoder().encode(name), integers(content.length, children.length), content, children]);
}

/** A state is its own color's number. */
function paletteOf({ rule, pattern }: Source): Uint8Array {
  const meanings = rule ? automatonOf(rule).states : [];
  const steps = Math.max(meanings.length - 2, pattern.highestState - 1, 1);
  const colors = range(LIMITS.states).flatMap((index) => {
    const [own, share] = [meanings.at(index + 1)?.color, Math.min(index / steps, 1)];
    const faded = FIRST_COLOR.map((part, at) => Math.round(part + (LAST_COLOR[at] - part) * share));
    return [...(own === undefined ? faded : [own >> 16, own >> 8, own]), 255];
  });
  return Uint8Array.from(colors);
}

export function writeVox(source: Source, output: Output): Shortfall {
  const box = savedBox(source);
  checkVoxFits(box);
  const { shape, data } = source.pattern.toBoard(box);
  const [depth, height, width] = shape;
  const count = Number(source.pattern.population);
  const voxels = new Uint8Array(4 + 4 * count);
  voxels.set(integers(count));
  let end = 4;
  data.forEach((state, at) => {
    if (state === 0) return;
    const [z, y, x] = [Math.floor(at / width / height), Math.floor(at / width) % height, at % width];
    voxels.set([x, depth - 1 - z, height - 1 - y, state], end);
    end += 4;
  });
  const model = [
    chunk("SIZE", integers(width, depth, height)),
    chunk("XYZI", voxels),
    chunk("RGBA", paletteOf(source)),
  ];
  output.text("VOX ");
  output.bytes(integers(VERSION));
  output.bytes(chunk("MAIN", new Uint8Array(), concatenate(model)));
  return { dropped: [...bareCellsDrop(source, "open"), "comments"] };
}
