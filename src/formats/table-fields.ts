// Cuts the lines of a table into fields. A CSV library would cost every command more to load than a table takes to read.
import { cellValue, isState } from "./array.js";

// What a field holds, where it is not a whole number from 0 up.
export const EMPTY = -1;
export const WORDS = -2;
export const OTHER_NUMBER = -3;

/** What parts the fields: a character, " " for any run of spaces, or "" where each digit is a cell. */
export type Separator = string;

/** The separator of a line of values. Commas come late, because they may be decimal ones. */
export function separatorOf(line: string): Separator {
  const bare = line.replace(/"[^"]*"/g, "0");
  const mark = [";", "\t", "|"].find((candidate) => bare.trim().includes(candidate));
  if (mark) return mark;
  if (bare.includes(",") && !/\d,\d[\de+-]* +\d/i.test(bare)) return ",";
  if (/\S\s+\S/.test(bare)) return " ";
  return /^\s*\d+\s*$/.test(line) ? "" : ",";
}

function splitQuoted(line: string, separator: Separator): string[] {
  const fields = [""];
  let quoted = false;
  for (const character of line) {
    if (character === '"') quoted = !quoted;
    else if (character === separator && !quoted) fields.push("");
    else fields[fields.length - 1] += character;
  }
  return fields;
}

export function splitFields(line: string, separator: Separator): string[] {
  if (separator === "") return line.trim().split("");
  const text = separator === " " ? line.trim().replace(/\s+/g, " ") : line;
  return text.includes('"') ? splitQuoted(text, separator) : text.split(separator);
}

function contentOf(field: string): number {
  const word = field.trim();
  if (word === "") return EMPTY;
  const value = cellValue(word);
  if (Number.isNaN(value)) return WORDS;
  return Number.isInteger(value) && value >= 0 && value < 2 ** 31 ? value : OTHER_NUMBER;
}

const ZERO = "0".charCodeAt(0);

/** For each field its whole number, or EMPTY, WORDS or OTHER_NUMBER. */
export function readFields(line: string, separator: Separator, known = new Map<string, number>()): Int32Array {
  const fields = splitFields(line, separator);
  const contents = new Int32Array(fields.length);
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at];
    const digit = field.length === 1 ? field.charCodeAt(0) - ZERO : -1;
    const content = digit >= 0 && digit <= 9 ? digit : (known.get(field) ?? contentOf(field));
    if (digit < 0 && isState(content) && known.size < 1000) known.set(field, content);
    contents[at] = content;
  }
  return contents;
}

/** Whether a line is mostly numbers or truth values. */
export function isTableRow(line: string): boolean {
  const contents = readFields(line, separatorOf(line)).filter((content) => content !== EMPTY);
  return contents.length > 0 && contents.filter((content) => content === WORDS).length * 2 <= contents.length;
}
