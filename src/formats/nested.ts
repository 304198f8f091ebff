// Nested arrays of states, as JSON has them and as Python and NumPy print them.
import { InputError, quote } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { counted } from "../base/numbers.js";
import type { Pattern } from "../pattern/pattern.js";
import { Board } from "../space/board.js";
import type { Box } from "../space/box.js";
import { stridesOf } from "../space/shape.js";
import { cellValue, isState, WHAT_A_STATE_IS } from "./array.js";
import { locateAt } from "./lines.js";
import type { Output } from "./output.js";
import { findFrom } from "./post.js";
import { forEachBoxRow, listedShape, writeStates } from "./writer.js";

const WORD = /[^\s,[\]]+/y;
const [ZERO, COMMA, SPACE, OPEN, CLOSE] = ["0", ",", " ", "[", "]"].map((mark) => mark.charCodeAt(0));

/** Follows the brackets, and insists that the arrays of one depth are equally long. */
class Nesting {
  readonly shape: number[] = [];
  /** The items so far in each array that is open. */
  readonly #counts: number[] = [];
  #cellDepth = 0;

  get depth(): number {
    return this.#counts.length;
  }

  open(): void {
    if (this.depth > 0) this.#counts[this.depth - 1]++;
    withinLimit(this.#counts.push(0), LIMITS.dimensions, "or more arrays inside each other");
    if (this.#cellDepth > 0 && this.depth > this.#cellDepth) throw new InputError("expected a cell, not an array");
  }

  cell(): void {
    this.#cellDepth ||= this.depth;
    if (this.depth !== this.#cellDepth) throw new InputError("expected an array, not a cell");
    this.#counts[this.depth - 1]++;
  }

  close(): void {
    const count = this.#counts.pop() ?? 0;
    if (count === 0) throw new InputError("this array is empty");
    const expected = (this.shape[this.depth] ??= count);
    if (count === expected) return;
    throw new InputError(
      `the board is ragged: this array has ${counted(count, "item")}, and the first has ${expected}`,
    );
  }
}

function stateOf(word: string): number {
  const value = cellValue(word.replace(/^["'](.*)["']$/, "$1"));
  if (isState(value)) return value;
  throw new InputError(`the value ${quote(word)} is not a state: ${WHAT_A_STATE_IS}`);
}

/** Reads the arrays that start at `start`, without making an object for each of them. */
export function readNested(text: string, start: number): { board: Board; end: number } {
  const nesting = new Nesting();
  const cells = new Uint8Array(Math.ceil((text.length - start) / 2));
  const known = new Map<string, number>();
  let [at, filled, afterComma] = [start, 0, false];
  const readCell = (code: number): number => {
    const next = text.charCodeAt(at + 1);
    if (code >= ZERO && code <= ZERO + 9 && (next === COMMA || next === CLOSE)) return code - ZERO;
    const word = findFrom(WORD, text, at)?.[0] ?? text[at];
    const state = known.get(word) ?? stateOf(word);
    if (known.size < 1000) known.set(word, state);
    at += word.length - 1;
    return state;
  };
  const readAll = (): void => {
    do {
      if (at >= text.length) throw new InputError('the arrays are cut short: expected "]"');
      const code = text.charCodeAt(at);
      if (code === OPEN) nesting.open();
      else if (code === CLOSE) nesting.close();
      else if (code === COMMA && afterComma) throw new InputError("a value is missing between two commas");
      else if (code !== COMMA && code > SPACE) {
        nesting.cell();
        cells[filled++] = readCell(code);
      }
      if (code > SPACE) afterComma = code === COMMA;
      at++;
    } while (nesting.depth > 0);
  };
  locateAt(text, () => at, readAll);
  return { board: new Board(nesting.shape, cells.slice(0, filled)), end: at };
}

/** Writes the cells of a box as nested arrays, a row on each line. */
export function writeNested(pattern: Pattern, box: Box, output: Output): void {
  const outer = listedShape(box).slice(0, -1);
  const blockRows = stridesOf(outer).map((stride, axis) => stride * outer[axis]);
  const brackets = (rows: number): number => 1 + blockRows.filter((size) => rows % size === 0).length;
  let rows = 0;
  forEachBoxRow(pattern, box, (row) => {
    output.text(`${rows > 0 ? "," : ""}\n    ${"[".repeat(brackets(rows)).padStart(outer.length + 1)}`);
    writeStates(row, output);
    output.text("]".repeat(brackets(++rows)));
  });
}
