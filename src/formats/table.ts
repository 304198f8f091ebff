// A 2-D grid of states as spreadsheets, editors, pandas and numpy.savetxt write it.
import { InputError, quote } from "../base/errors.js";
import { counted } from "../base/numbers.js";
import type { Source } from "../pattern/world.js";
import { Board } from "../space/board.js";
import { arraySource, isState, WHAT_A_STATE_IS } from "./array.js";
import type { Output } from "./output.js";
import { EMPTY, type Row, readRows, WORDS } from "./table-fields.js";
import { bareCellsDrop, forEachBoxRow, type Shortfall, savedBox, writeStates } from "./writer.js";

/** The rows that hold cells, and which of their fields do. */
interface Table {
  readonly rows: readonly Row[];
  readonly left: number;
  readonly warnings: readonly string[];
}

/** Fewer numbers in a row than this could as well be cells. */
const SHORTEST_NUMBERING = 4;

const isBlank = ({ fields }: Row): boolean => fields.every((field) => field === EMPTY);
const hasNoNumber = ({ fields }: Row): boolean => fields.every((field) => field === EMPTY || field === WORDS);
const isNumbering = (fields: ArrayLike<number>): boolean =>
  (fields[0] === 0 || fields[0] === 1) && Array.from(fields).every((field, at) => field === fields[0] + at);
const twoStates = (rows: readonly Row[], left: number): boolean =>
  rows.every(({ fields }) => fields.subarray(left).every((field) => field <= 1));

/** Leaves out the words above and below the numbers, and the empty rows of a table that spells out its zeros. */
function withoutWords(rows: readonly Row[], blankIsDead: boolean): Table {
  const isText = (row: Row): boolean => (hasNoNumber(row) && !isBlank(row)) || isTitle(row);
  const isTitle = ({ fields }: Row): boolean =>
    fields[0] === WORDS && fields.length < rows[rows.length >> 1].fields.length - 1;
  const [first, last] = [
    rows.findIndex((row) => !hasNoNumber(row) && !isTitle(row)),
    rows.findLastIndex((row) => !hasNoNumber(row)),
  ];
  if (first < 0) throw new InputError("the table is empty: it has no numbers");
  const start = rows.slice(0, first).findLastIndex(isText) + 1;
  const after = rows.findIndex((row, at) => at > last && isText(row));
  const kept = rows.slice(start, after < 0 ? rows.length : after);
  const skipped = rows.filter((row, at) => (at < start || at > last) && isText(row)).map(({ line }) => line);
  return {
    rows: blankIsDead ? kept : kept.filter((row) => !isBlank(row)),
    left: 0,
    warnings: skipped.length > 0 ? [`skipped ${counted(skipped.length, "line")} of text, from line ${skipped[0]}`] : [],
  };
}

/** Leaves out a row that numbers the columns, and a column that numbers or names the rows. */
function withoutLabels({ rows, warnings }: Table): Table {
  const titled = warnings.length > 0;
  const [{ fields: top }, ...below] = rows;
  const firstColumn = (part: readonly Row[]): number[] => part.map(({ fields }) => fields[0]);
  const labels = (part: readonly Row[], sure: boolean): boolean =>
    part.length > 0 &&
    part[0].fields.length > 1 &&
    (firstColumn(part).every((field) => field === WORDS) ||
      (isNumbering(firstColumn(part)) && (sure || (part.length >= SHORTEST_NUMBERING && twoStates(part, 1)))));
  const [header, index] = ["the first row numbers the columns", "the first column labels the rows"];
  const skipping = (...what: string[]): string[] => [...warnings, `${what.join(" and ")}: not read as cells`];
  const corner = top[0] === EMPTY || top[0] === WORDS;
  // An empty field and a 1 are a dead cell and a live one.
  const numbered = corner
    ? isNumbering(top.subarray(1)) && !(top[0] === EMPTY && top.at(-1) === 1 && top.length === 2)
    : isNumbering(top) && top.length + 1 === below[0]?.fields.length;
  if (numbered && labels(below, true)) return { rows: below, left: 1, warnings: skipping(header, index) };
  if (top.length >= SHORTEST_NUMBERING && isNumbering(top) && below.length > 0 && twoStates(below, 0)) {
    return { rows: below, left: 0, warnings: skipping(header) };
  }
  return labels(rows, titled && rows.length > 2 && twoStates(rows, 1))
    ? { rows, left: 1, warnings: skipping(index) }
    : { rows, left: 0, warnings };
}

function badField({ line, fields, words }: Row, at: number): InputError {
  const problem =
    fields[at] === EMPTY ? "is empty, while other dead cells are 0" : `is ${quote(words[at])}; ${WHAT_A_STATE_IS}`;
  return new InputError(`value ${at + 1} of the row ${problem}`, { line });
}

/** The columns from the first that has a value, up to the last that does and that the first row reaches. */
function filledColumns(rows: readonly Row[], left: number): [start: number, end: number] {
  const isFilled = (field: number, at: number): boolean => at >= left && field !== EMPTY;
  let [start, end] = [Infinity, left + 1];
  for (const { fields } of rows) {
    start = Math.min(start, Math.max(fields.findIndex(isFilled), left));
    end = Math.max(end, fields.findLastIndex(isFilled) + 1);
  }
  return [start, Math.min(end, rows[0].fields.length)];
}

function toBoard({ rows, left }: Table, blankIsDead: boolean): Board {
  const [start, end] = blankIsDead ? [left, rows[0].fields.length] : filledColumns(rows, left);
  for (const { line, fields } of rows) {
    if (fields.length >= end && fields.subarray(end).every((field) => field === EMPTY)) continue;
    const lengths = `${counted(fields.length - start, "value")}, and the first row has ${end - start}`;
    throw new InputError(`this row has ${lengths}; all rows must be equally long`, { line });
  }
  const board = new Board([rows.length, end - start]);
  let cell = 0;
  for (const row of rows) {
    for (let at = start; at < end; at++) {
      const state = blankIsDead && row.fields[at] === EMPTY ? 0 : row.fields[at];
      if (!isState(state)) throw badField(row, at);
      board.data[cell++] = state;
    }
  }
  return board;
}

function gapWarnings(rows: readonly Row[], blankIsDead: boolean): string[] {
  const gaps = rows.filter(({ line }, at) => at > 0 && line > rows[at - 1].line + 1);
  const isDoubleSpaced = gaps.length === rows.length - 1 && !blankIsDead;
  if (gaps.length === 0 || isDoubleSpaced) return [];
  return [`a gap before line ${gaps[0].line} was skipped; a table is read as one 2-D board`];
}

export function readTable(text: string): Source {
  const lines = readRows(text);
  // Only in a single column can an empty line be a cell.
  const isColumn = lines.every((row) => row.fields.length === 1 || (hasNoNumber(row) && !isBlank(row)));
  const all = isColumn ? lines : lines.filter((row) => row.fields.length > 1 || !isBlank(row));
  // In a spreadsheet, people often fill in the live cells only.
  const blankIsDead = !all.some(({ fields }) => fields.includes(0)) && all.some(({ fields }) => fields.includes(EMPTY));
  const table = withoutLabels(withoutWords(all, blankIsDead));
  const warnings = [...table.warnings, ...gapWarnings(table.rows, blankIsDead)];
  if (blankIsDead) warnings.push("the table has no zeros, so its empty fields were read as dead cells");
  return { ...arraySource(toBoard(table, blankIsDead)), warnings };
}

export function writeCsv(source: Source, output: Output): Shortfall {
  forEachBoxRow(source.pattern, savedBox(source), (row) => {
    writeStates(row, output);
    // Alone on its line, 12 would be read as two cells.
    output.line(row.length === 1 && source.pattern.highestState > 9 ? "," : "");
  });
  return { dropped: [...bareCellsDrop(source, "wrap"), "comments"] };
}
