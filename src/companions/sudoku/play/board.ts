import picocolors from "picocolors";
import { range } from "../../../base/numbers.js";
import { bitList } from "../bits.js";
import type { Layout } from "../layout.js";
import { conflictsIn, inGroups, SYMBOLS } from "../puzzle.js";
import type { Controls } from "./controls.js";

/** Pencil marks are written small, so that a lone mark is not taken for a value. */
const SMALL_SYMBOLS = "¹²³⁴⁵⁶⁷⁸⁹ᴬᴮᶜᴰᴱᶠᴳ";
/** The width of the row numbers. */
const MARGIN = 3;

/** Bold and inverse are no colors, and are used even where colors are not. */
export const styles = picocolors.createColors(true);
export type Colors = typeof styles;

function centered(text: string, width: number): string {
  return text.padStart(Math.ceil((width + text.length) / 2)).padEnd(width);
}

function marksText(marks: number, width: number): string {
  const all = bitList(marks).map((digit) => SMALL_SYMBOLS[digit]);
  return (all.length < width ? all : [...all.slice(0, width - 2), "⁺"]).join("") || "·";
}

/** The grid on the screen, with cells `cellWidth` wide and, if `airy`, an empty line between the rows of a box. */
export class Board {
  readonly #layout: Layout;
  readonly #cellWidth: number;
  readonly #pitch: number;

  constructor(layout: Layout, cellWidth: number, airy: boolean) {
    this.#layout = layout;
    this.#cellWidth = cellWidth;
    this.#pitch = airy ? 2 : 1;
  }

  get width(): number {
    return this.#left(this.#layout.size);
  }

  get height(): number {
    return this.#top(this.#layout.size);
  }

  /** The cell at a place on the screen. */
  cellAt(x: number, y: number): number | undefined {
    const { size } = this.#layout;
    const row = range(size).find((index) => this.#top(index) === y);
    const column = range(size).find((index) => x >= this.#left(index) && x < this.#left(index) + this.#cellWidth);
    return row === undefined || column === undefined ? undefined : row * size + column;
  }

  /** Lines that are each `width` wide. */
  draw(controls: Controls, colors: Colors): string[] {
    const { size, boxWidth, boxHeight } = this.#layout;
    const across = (label: string, cells: string[], [left, middle, right]: string): string =>
      colors.dim(label.padStart(MARGIN - 1).padEnd(MARGIN)) +
      left +
      inGroups(cells, boxWidth)
        .map((box) => box.join(""))
        .join(middle) +
      right;
    const filled = (character: string): string[] => range(size).map(() => character.repeat(this.#cellWidth));
    const lines = range(this.height).map(() => across("", filled(" "), "│││"));
    const numbers = range(size).map((column) => colors.dim(centered(String(column + 1), this.#cellWidth)));
    lines[0] = across("", numbers, "   ");
    for (let row = 0; row <= size; row += boxHeight) {
      lines[this.#top(row) - 1] = across("", filled("─"), row === 0 ? "┌┬┐" : row === size ? "└┴┘" : "├┼┤");
    }
    inGroups(this.#cells(controls, colors), size).forEach((cells, row) => {
      lines[this.#top(row)] = across(String(row + 1), cells, "│││");
    });
    return lines;
  }

  #cells({ game, cursor, hint }: Controls, colors: Colors): string[] {
    const clashing = new Set(conflictsIn(game.values).flatMap((conflict) => conflict.cells));
    const hinted = new Set([...(hint?.cells ?? []), ...(hint?.move.slice(0, 1).map(({ cell }) => cell) ?? [])]);
    return game.squares.map(({ cell, value, marks }) => {
      const content = value === 0 ? marksText(marks, this.#cellWidth) : SYMBOLS.usual[value];
      let text = centered(content, this.#cellWidth);
      if (clashing.has(cell)) text = colors.red(text.replace(`${content} `, `${content}!`));
      else if (hinted.has(cell)) text = styles.underline(colors.yellow(text));
      else if (value !== 0 && game.puzzle[cell] === 0) text = colors.cyan(text);
      if (game.puzzle[cell] !== 0) text = styles.bold(text);
      return cell === cursor ? styles.inverse(text) : text;
    });
  }

  #left(column: number): number {
    return MARGIN + 1 + column * this.#cellWidth + Math.floor(column / this.#layout.boxWidth);
  }

  /** Under the column numbers and the top rule. In an airy board the rules take the place of empty lines. */
  #top(row: number): number {
    return 2 + row * this.#pitch + (this.#pitch === 1 ? Math.floor(row / this.#layout.boxHeight) : 0);
  }
}
