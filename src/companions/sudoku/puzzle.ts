import { Layout } from "./layout.js";

/** A grid's values in reading order: 1 up to its size, or 0 for a blank. */
export type Cells = Uint8Array;

/** How values are written, from the blank up. Large grids are also found with other symbols. */
export const SYMBOLS = { usual: ".123456789ABCDEFG", hexadecimal: ".0123456789ABCDEF", letters: ".ABCDEFGHIJKLMNOP" };

export function layoutOf(cells: Cells): Layout {
  return Layout.of(Math.sqrt(cells.length));
}

const POOL_BYTES = 2 ** 14;
let pool = new ArrayBuffer(0);
let poolUsed = 0;

/** Grids are cut from a shared buffer: one of their own costs about as much as solving an easy puzzle. */
export function blankCells(length: number): Cells {
  if (poolUsed + length > pool.byteLength) [pool, poolUsed] = [new ArrayBuffer(POOL_BYTES), 0];
  poolUsed += length;
  return new Uint8Array(pool, poolUsed - length, length);
}

/** The cells of a line of valid symbols. */
export function fromLine(line: string, symbols = SYMBOLS.usual): Cells {
  const values = valuesOf(symbols);
  const cells = blankCells(line.length);
  for (let cell = 0; cell < line.length; cell++) cells[cell] = values[line.charCodeAt(cell)];
  return cells;
}

const valueTables = new Map<string, Uint8Array>();

function valuesOf(symbols: string): Uint8Array {
  let values = valueTables.get(symbols);
  if (values) return values;
  values = new Uint8Array(128);
  for (let value = 0; value < symbols.length; value++) values[symbols.charCodeAt(value)] = value;
  valueTables.set(symbols, values);
  return values;
}

export function toLine(cells: Cells, symbols = SYMBOLS.usual): string {
  const codes = new Array<number>(cells.length);
  for (let cell = 0; cell < cells.length; cell++) codes[cell] = symbols.charCodeAt(cells[cell]);
  return String.fromCharCode(...codes);
}

/** `items` in consecutive groups of `length`. */
export function inGroups<T>(items: readonly T[], length: number): T[][] {
  return Array.from({ length: items.length / length }, (_, group) => items.slice(group * length, (group + 1) * length));
}

/** A row a line, with rules between the boxes. */
export function toGrid(cells: Cells, symbols = SYMBOLS.usual): string {
  const { size, boxWidth, boxHeight } = layoutOf(cells);
  const rows = inGroups(Array.from(toLine(cells, symbols)), size).map((row) =>
    inGroups(row, boxWidth)
      .map((box) => box.join(" "))
      .join(" | "),
  );
  const rule = rows[0].replace(/[^|]/g, "-").replaceAll("|", "+");
  return inGroups(rows, boxHeight)
    .map((band) => band.join("\n"))
    .join(`\n${rule}\n`);
}

/** Two cells of a unit that hold the same value. */
export interface Conflict {
  readonly unit: number;
  readonly cells: readonly [number, number];
}

export function conflictsIn(cells: Cells): Conflict[] {
  return layoutOf(cells).units.flatMap((members, unit) =>
    members.flatMap((cell): Conflict[] => {
      const first = members.find((other) => cells[other] === cells[cell]) ?? cell;
      return cells[cell] === 0 || first === cell ? [] : [{ unit, cells: [first, cell] }];
    }),
  );
}
