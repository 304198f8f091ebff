import type { Pattern } from "../pattern/pattern.js";
import type { Output } from "./output.js";
import { LETTERS } from "./run-decoder.js";

const code = (character: string): number => character.charCodeAt(0);
const [ZERO, NEWLINE, FIRST_LETTER, FIRST_PREFIX] = ["0", "\n", "A", "p"].map(code);
const [ROW, PLANE, END] = ["$", "/", "!"].map(code);
const LINE_WIDTH = 70;

/** Spells runs of cells as RLE does. They come from left to right, and neighbors of one state are joined. */
export class RunEncoder {
  readonly #output: Output;
  readonly #lineWidth: number;
  readonly #dead: number;
  /** The letter of state 1. Those of the next states follow it. */
  readonly #alive: number;
  #column = 0;
  /** The run that is not written yet. */
  #start = 0;
  #end = 0;
  #state = 0;

  constructor(output: Output, manyStates: boolean, lineWidth = Infinity) {
    this.#output = output;
    this.#lineWidth = lineWidth;
    this.#dead = code(manyStates ? "." : "b");
    this.#alive = manyStates ? FIRST_LETTER : code("o");
  }

  add(x: number, length: number, state: number): void {
    if (x !== this.#end || state !== this.#state) {
      this.#writePending();
      this.mark(x - this.#end, this.#dead);
      this.#start = x;
      this.#state = state;
    }
    this.#end = x + length;
  }

  /** Writes what is left of the row, and goes back to its start. */
  endRow(): void {
    this.#writePending();
    this.#start = this.#end = this.#state = 0;
  }

  /** Writes a count and a symbol, which are never parted by a line end. */
  mark(count: number, symbol: number, prefix = 0): void {
    if (count === 0) return;
    const digits = count < 10 ? "" : String(count);
    const width = (digits.length || (count > 1 ? 1 : 0)) + (prefix ? 2 : 1);
    if (this.#column + width > this.#lineWidth) {
      this.#output.byte(NEWLINE);
      this.#column = 0;
    }
    this.#column += width;
    if (count >= 10) this.#output.text(digits);
    else if (count > 1) this.#output.byte(ZERO + count);
    if (prefix) this.#output.byte(prefix);
    this.#output.byte(symbol);
  }

  #writePending(): void {
    const [length, index] = [this.#end - this.#start, this.#state - 1];
    if (index < LETTERS) this.mark(length, this.#alive + index);
    else this.mark(length, FIRST_LETTER + (index % LETTERS), FIRST_PREFIX + Math.floor(index / LETTERS) - 1);
  }
}

/** Writes the cell data of a 2-D or 3-D pattern, from the corner of its bounds. */
export function encodeRuns(pattern: Pattern, manyStates: boolean, output: Output): void {
  const encoder = new RunEncoder(output, manyStates, LINE_WIDTH);
  let [y, z] = [0, 0];
  pattern.forEachRun((row, x, length, state) => {
    const nextZ = row.length > 1 ? row[0] : 0;
    const nextY = row[row.length - 1];
    if (nextY !== y || nextZ !== z) {
      encoder.endRow();
      encoder.mark(nextZ - z, PLANE);
      encoder.mark(nextZ === z ? nextY - y : nextY, ROW);
      [y, z] = [nextY, nextZ];
    }
    encoder.add(x, length, state);
  });
  encoder.endRow();
  encoder.mark(1, END);
  output.byte(NEWLINE);
}
