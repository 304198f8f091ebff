// The names of Catagolue: a kind, and a picture in strips five cells high (the extended Wechsler format).
import { InputError, quote } from "../base/errors.js";
import { Pattern } from "../pattern/pattern.js";
import { Runs } from "../pattern/runs.js";
import type { Board } from "../space/board.js";

const STRIP = 5;
const BASE = 36;
/** The most empty columns that one "y" stands for. */
const LONGEST_GAP = 39;

export function isApgcode(text: string): boolean {
  return /^x[spq]\d+_[\da-z]+$/.test(text);
}

/** The cells that a code such as "xq4_153" draws, from (0, 0). */
export function decodeApgcode(code: string): Pattern {
  if (!isApgcode(code)) throw new InputError(`${quote(code)} is not an apgcode such as xs4_33, xp2_7 or xq4_153`);
  const [kind, picture] = code.split("_");
  const runs = new Runs(2);
  let [top, x] = [0, 0];
  for (const [mark] of picture.matchAll(/y.?|./g)) {
    if (mark === "y") throw new InputError(`the apgcode ${quote(code)} is cut short after its last "y"`);
    const value = Number.parseInt(mark[mark.length - 1], BASE);
    if (mark === "z") [top, x] = [top + STRIP, 0];
    else if (mark === "w" || mark === "x") x += mark === "w" ? 2 : 3;
    else if (mark.length === 2) x += 4 + value;
    else {
      for (let bit = 0; bit < STRIP; bit++) runs.add([top + bit], x, 1, (value >> bit) & 1);
      x++;
    }
  }
  const pattern = Pattern.ofRuns(runs, [0n, 0n]);
  if (kind.startsWith("xs") && Number(kind.slice(2)) !== Number(pattern.population)) {
    throw new InputError(`the apgcode ${quote(code)} draws ${pattern.population} cells, not ${kind.slice(2)}`);
  }
  return pattern;
}

function gap(columns: number): string {
  const rest = columns % LONGEST_GAP;
  const short = rest < 4 ? ["", "0", "w", "x"][rest] : `y${(rest - 4).toString(BASE)}`;
  return "yz".repeat(Math.floor(columns / LONGEST_GAP)) + short;
}

/** The part of an apgcode after the "_", for a 2-D board as it lies. Every cell that is not 0 is alive. */
export function wechsler({ shape: [height, width], data }: Board): string {
  const strips: string[] = [];
  for (let top = 0; top < height; top += STRIP) {
    let [strip, empty] = ["", 0];
    for (let x = 0; x < width; x++) {
      let column = 0;
      for (let y = top; y < Math.min(top + STRIP, height); y++) if (data[y * width + x]) column |= 1 << (y - top);
      if (column === 0) empty++;
      else [strip, empty] = [strip + gap(empty) + column.toString(BASE), 0];
    }
    strips.push(strip);
  }
  return strips.join("z") || "0";
}
