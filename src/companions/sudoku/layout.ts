// Sudoku as exact cover. A *candidate* is a digit in a cell. A *constraint* is a set of candidates of which exactly
// one is true: a cell's digits, or a digit's places in a *unit* (a row, a column or a box). So every candidate lies
// in four constraints, one of each kind, and every constraint has as many *slots* as there are digits.
//
//   cell        row * size + column
//   unit        the rows, then the columns, then the boxes
//   candidate   cell * size + digit, with digits from 0
//   constraint  the cells, then for each unit its digits
import { range } from "../../base/numbers.js";

export const SIZES = [4, 6, 8, 9, 12, 16] as const;

/** The kinds of constraint. */
export const [CELL, ROW, COLUMN, BOX] = [0, 1, 2, 3];
export const KINDS = 4;

/** The geometry of one size of grid. Boxes are as square as can be, and wider than tall. */
export class Layout {
  static readonly #known = new Map<number, Layout>();
  readonly size: number;
  readonly area: number;
  readonly boxHeight: number;
  readonly boxWidth: number;
  /** Every digit, or every slot, as bits. */
  readonly everyDigit: number;
  /** The cells of each unit, in reading order. */
  readonly units: number[][];
  /** The candidate at `constraint * size + slot`. */
  readonly members: Int32Array;
  /** The constraint at `candidate * KINDS + kind`, and the candidate's slot in it. */
  readonly homes: Int32Array;
  readonly slots: Uint8Array;

  static of(size: number): Layout {
    const layout = Layout.#known.get(size) ?? new Layout(size);
    Layout.#known.set(size, layout);
    return layout;
  }

  private constructor(size: number) {
    this.size = size;
    this.area = size * size;
    this.boxHeight = Math.floor(Math.sqrt(size));
    this.boxWidth = size / this.boxHeight;
    this.everyDigit = (1 << size) - 1;
    this.units = range(3 * size).map(() => []);
    this.members = new Int32Array(KINDS * this.area * size);
    this.homes = new Int32Array(this.members.length);
    this.slots = new Uint8Array(this.members.length);
    for (let cell = 0; cell < this.area; cell++) {
      for (let digit = 0; digit < size; digit++) this.#enroll(cell * size + digit, CELL, cell, digit);
      for (const unit of this.unitsOf(cell)) {
        const slot = this.units[unit].push(cell) - 1;
        for (let digit = 0; digit < size; digit++) {
          this.#enroll(cell * size + digit, this.kindOfUnit(unit), this.constraint(unit, digit), slot);
        }
      }
    }
  }

  /** The cell's row, column and box. */
  unitsOf(cell: number): [number, number, number] {
    const { size, boxHeight, boxWidth } = this;
    const row = Math.floor(cell / size);
    const column = cell % size;
    return [row, size + column, 2 * size + row - (row % boxHeight) + Math.floor(column / boxWidth)];
  }

  /** The other cells that share a unit with `cell`. */
  peersOf(cell: number): number[] {
    return [...new Set(this.unitsOf(cell).flatMap((unit) => this.units[unit]))].filter((peer) => peer !== cell);
  }

  kindOfUnit(unit: number): number {
    return ROW + Math.floor(unit / this.size);
  }

  /** The constraint that `digit` appears once in `unit`. */
  constraint(unit: number, digit: number): number {
    return this.area + unit * this.size + digit;
  }

  /** The unit of a constraint that is not a cell's. */
  unitOf(constraint: number): number {
    return Math.floor((constraint - this.area) / this.size);
  }

  home(candidate: number, kind: number): number {
    return this.homes[candidate * KINDS + kind];
  }

  cellOf(candidate: number): number {
    return this.home(candidate, CELL);
  }

  /** The digit of a candidate, or of a constraint that is not a cell's. */
  digitOf(candidate: number): number {
    return candidate % this.size;
  }

  #enroll(candidate: number, kind: number, constraint: number, slot: number): void {
    this.members[constraint * this.size + slot] = candidate;
    this.homes[candidate * KINDS + kind] = constraint;
    this.slots[candidate * KINDS + kind] = slot;
  }
}
