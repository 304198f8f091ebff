import { LIMITS } from "../base/limits.js";
import { Pattern } from "../pattern/pattern.js";
import type { Source } from "../pattern/world.js";
import type { Board } from "../space/board.js";
import { boxOf } from "../space/box.js";
import { bounded } from "../space/topology.js";

/** An array or a table is a torus of its shape. The board is not copied. */
export function arraySource(board: Board): Source {
  return { pattern: Pattern.adopt(board), topology: bounded(board.shape, "wrap"), frame: boxOf(board.shape) };
}

export function isState(value: number): boolean {
  return (value & (LIMITS.states - 1)) === value;
}

export const WHAT_A_STATE_IS = `a cell is 0 (dead), 1 (alive) or a whole number up to ${LIMITS.states - 1}`;

/** The number that a program or a spreadsheet means by a word such as 1, 1.0e+00, 1,0 or TRUE; else NaN. */
export function cellValue(word: string): number {
  if (/^(true|wahr|vrai|verdadero|vero)$/i.test(word)) return 1;
  if (/^(false|falsch|faux|falso)$/i.test(word)) return 0;
  return /^[-+]?(\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(word) ? Number(word.replace(",", ".")) : Number.NaN;
}
