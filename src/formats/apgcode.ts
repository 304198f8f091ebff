// The names of Catagolue: a kind, and a picture in strips five cells high (the extended Wechsler format).
//
//     xq4_153         a kind (s and the population, or p or q and the period), and a picture
//     xq1_3_03        with more than two states, a picture for each layer of bits
//     x3q4_33-69-6    polylife's own, outside the plane: the dimensions come first, "-" leads to the next plane,
//                     "--" to the next 3-D block, and so on
//     xl288_...       polylife's own, for a gun or a puffer, which Catagolue names by a hash that draws nothing
import { InputError, quote } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { bitLength, product, range } from "../base/numbers.js";
import { Pattern } from "../pattern/pattern.js";
import { Runs } from "../pattern/runs.js";
import type { Source } from "../pattern/world.js";
import type { Automaton } from "../rule/automaton.js";
import type { Board } from "../space/board.js";
import { checkDimensions, type Shape } from "../space/shape.js";

const STRIP = 5;
const BASE = 36;
/** The most empty columns that one "y" stands for. */
const LONGEST_GAP = 39;
/** A rule of 256 fading states takes so many. */
const MOST_LAYERS = 10;
const CODE = /^x(\d*)([spql])(\d+)_([\da-z][\da-z_-]*)$/;

/** A still life, an oscillator, a spaceship, or what grows linearly. */
export type CodeKind = "s" | "p" | "q" | "l";

/**
 * By state, its bit in each layer. Where cells fade, layer 1 says that a cell does, and the higher ones count the
 * generations that it has left. Otherwise the layers are a state's binary digits.
 */
function layerBits({ states }: Automaton): number[] {
  return states.map(({ role }, state) => (role === "dying" ? 4 * (states.length - state) - 2 : state));
}

export function isApgcode(text: string): boolean {
  return CODE.test(text);
}

/** Visits the cells that one layer's picture draws. The array that `visit` gets is reused. */
function forEachDrawn(picture: string, dimensions: number, visit: (at: readonly number[]) => void): void {
  const at = new Array<number>(dimensions).fill(0);
  const [y, x] = [at.length - 2, at.length - 1];
  let top = 0;
  for (const [mark] of picture.matchAll(/y[^-]?|-+|./g)) {
    const value = Number.parseInt(mark[mark.length - 1], BASE);
    if (mark === "y") throw new InputError('is cut short after a "y"');
    if (mark[0] === "-") {
      if (mark.length > y) throw new InputError(`has "${mark}", which needs ${mark.length + 2} dimensions`);
      at[y - mark.length]++;
      at.fill(0, y - mark.length + 1);
      top = 0;
    } else if (mark === "z") [top, at[x]] = [top + STRIP, 0];
    else if (mark === "w" || mark === "x") at[x] += mark === "w" ? 2 : 3;
    else if (mark.length === 2) at[x] += 4 + value;
    else {
      for (let bit = 0; bit < STRIP; bit++) {
        at[y] = top + bit;
        if ((value >> bit) & 1) visit(at);
      }
      at[x]++;
    }
  }
}

function drawLayers(layers: readonly string[], dimensions: number, automaton?: Automaton): Pattern {
  const runs = new Runs(dimensions);
  if (layers.length === 1) {
    forEachDrawn(layers[0], dimensions, (at) => runs.add(at, at[dimensions - 1], 1, 1));
  } else {
    if (layers.length > MOST_LAYERS)
      throw new InputError(`has ${layers.length} layers, and no rule has so many states`);
    const cells = new Map<string, number>();
    for (const [layer, picture] of layers.entries()) {
      forEachDrawn(picture, dimensions, (at) => cells.set(at.join(), (cells.get(at.join()) ?? 0) | (1 << layer)));
    }
    const bitsOf = automaton && layerBits(automaton);
    for (const [place, bits] of cells) {
      const [at, state] = [place.split(",").map(Number), bitsOf?.indexOf(bits) ?? Math.min(bits, LIMITS.states - 1)];
      if (state < 0) throw new InputError(`draws a state that a rule of ${bitsOf?.length} states does not have`);
      runs.add(at, at[dimensions - 1], 1, state);
    }
  }
  return Pattern.ofRuns(runs, new Array<bigint>(dimensions).fill(0n));
}

/** The cells that a code such as "xq4_153" draws, from 0. Without a rule, layers are taken as binary digits. */
export function decodeApgcode(code: string, automaton?: Automaton): Pattern {
  const match = CODE.exec(code);
  if (!match) throw new InputError(`${quote(code)} is not an apgcode such as xs4_33, xp2_7 or xq4_153`);
  const [, written, kind, count, pictures] = match;
  const [dimensions, layers] = [Number(written || 2), pictures.split("_")];
  checkDimensions(dimensions);
  try {
    const pattern = drawLayers(layers, dimensions, automaton);
    if (kind === "s" && layers.length === 1 && Number(count) !== Number(pattern.population)) {
      throw new InputError(`draws ${pattern.population} cells, not ${count}`);
    }
    return pattern;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`the apgcode ${quote(code)} ${error.message}`) : error;
  }
}

/** A code as a source. What its layers mean depends on the rule, so such a code is kept to be drawn again. */
export function readApgcode(code: string): Source {
  return { pattern: decodeApgcode(code), ...(code.split("_").length > 2 && { layeredCode: code }) };
}

const SHORT_GAPS = ["", "0", "w", "x", ...range(BASE - 1).map((more) => `y${more.toString(BASE)}`)];

function gap(columns: number): string {
  return columns < LONGEST_GAP ? SHORT_GAPS[columns] : "yz".repeat(columns / LONGEST_GAP) + gap(columns % LONGEST_GAP);
}

const COLUMNS = range(2 ** STRIP).map((column) => column.toString(BASE));

/** The picture of cells that are 0 or 1. */
function wechsler(cells: Uint8Array, shape: Shape): string {
  if (shape.length > 2) {
    const size = product(shape.slice(1));
    const slices = range(shape[0]).map((at) => wechsler(cells.subarray(at * size, (at + 1) * size), shape.slice(1)));
    while (slices.length > 1 && slices.at(-1) === "0") slices.pop();
    return slices.join("-".repeat(shape.length - 2));
  }
  const [height, width] = shape;
  const words = new DataView(cells.buffer, cells.byteOffset, cells.length);
  const strips: string[] = [];
  for (let top = 0; top < height; top += STRIP) {
    const rows = Math.min(STRIP, height - top);
    let strip = "";
    for (let x = 0, drawn = 0; x < width; ) {
      // Four columns at a time, a byte each, since most are empty.
      const isWhole = x + 4 <= width;
      let columns = 0;
      for (let y = 0, at = top * width + x; y < rows; y++, at += width) {
        columns |= (isWhole ? words.getInt32(at, true) : cells[at]) << y;
      }
      for (let at = x; columns !== 0; columns >>>= 8, at++) {
        if ((columns & 255) === 0) continue;
        strip += at > drawn ? gap(at - drawn) + COLUMNS[columns & 255] : COLUMNS[columns & 255];
        drawn = at + 1;
      }
      x += isWhole ? 4 : 1;
    }
    strips.push(strip);
  }
  while (strips.at(-1) === "") strips.pop();
  return strips.join("z") || "0";
}

/** The code of a board as it lies. A still life's population is that of its first layer. */
export function encodeApgcode({ shape, data }: Board, kind: CodeKind, period: number, automaton: Automaton): string {
  const bitsOf = layerBits(automaton);
  const depth = (): number => bitLength(data.reduce((all, state) => all | bitsOf[state], 1));
  const layers =
    bitsOf.length === 2 ? [data] : range(depth()).map((layer) => data.map((state) => (bitsOf[state] >> layer) & 1));
  const count = kind === "s" ? layers[0].reduce((total, bit) => total + bit) : period;
  const pictures = layers.map((layer) => wechsler(layer, shape));
  return `x${shape.length === 2 ? "" : shape.length}${kind}${count}_${pictures.join("_")}`;
}
