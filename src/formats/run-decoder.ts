// The cell data that RLE, RLE3, MCell and our JSON share: counts, states, "$" for the next row, "!" for the end.
import { InputError } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import type { Runs } from "../pattern/runs.js";
import { lineEnd, locateAt, unexpected } from "./lines.js";

// What a character means. Below DIGIT it is a state.
const DIGIT = 32;
export const PREFIX = 64;
export const [SPACE, ROW, PLANE, END, COMMENT, INVALID] = [128, 129, 130, 131, 132, 133];
/** The states that have a letter of their own. A prefix adds a multiple of this. */
export const LETTERS = 24;
const STATE_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX";

/** How a format spells its cells. */
export interface Dialect {
  readonly meanings: Uint8Array;
  /** For messages. */
  readonly expected: string;
}

function dialect(expected: string, prefixes: string, marks: Record<string, number>): Dialect {
  const meanings = new Uint8Array(256).fill(INVALID);
  const assign = (characters: string, first: number, step: number): void => {
    for (let at = 0; at < characters.length; at++) meanings[characters.charCodeAt(at)] = first + at * step;
  };
  assign(`.${STATE_LETTERS}`, 0, 1);
  assign("0123456789", DIGIT, 1);
  assign(prefixes, PREFIX + 1, 1);
  assign(" \t\n", SPACE, 0);
  for (const [mark, meaning] of Object.entries(marks)) assign(mark, meaning, 0);
  return { meanings, expected };
}

const RLE_MARKS = { b: 0, o: 1, $: ROW, "!": END, "#": COMMENT };
export const RLE = dialect("a count, b, o, $ or !", "pqrstuvwxy", RLE_MARKS);
export const RLE3 = dialect("a count, b, o, $, / or !", "pqrstuvwxy", { ...RLE_MARKS, "/": PLANE });
export const MCELL = dialect('a count, ".", A to X or $', "abcdefghij", { $: ROW });
export const ONE_ROW = dialect('a count, b, o, "." or A to X', "pqrstuvwxy", { b: 0, o: 1 });

/** Cell data inside a text. */
export interface RunData {
  readonly text: string;
  readonly start: number;
  readonly dialect: Dialect;
}

/** How the data ended. */
export interface Ending {
  /** Just past the last character of the data. */
  readonly end: number;
  /** Whether that was a "!". */
  readonly closed: boolean;
}

const meaningAt = (text: string, at: number, meanings: Uint8Array): number => meanings[text.charCodeAt(at)] ?? INVALID;

/** Where the letter that completes a prefix is, which wrapping may have put on the next line; else -1. */
function letterAfter({ text, dialect: { meanings } }: RunData, prefix: number): number {
  let at = prefix + 1;
  while (meaningAt(text, at, meanings) === SPACE) at++;
  return at < text.length && STATE_LETTERS.includes(text[at]) ? at : -1;
}

/** Adds the cells to `runs`, starting in `row`, which is left at the last row reached. */
export function decodeRuns(data: RunData, runs: Runs, row: number[]): Ending {
  const { text } = data;
  const { meanings, expected } = data.dialect;
  let [at, x, count] = [data.start, 0, 0];
  // The run that the next one may continue: "ooo" is stored as "3o".
  let [runStart, runState] = [0, 0];
  const closeRun = (): void => {
    runs.add(row, runStart, x - runStart, runState);
    runStart = x;
  };
  const decode = (): void => {
    for (; at < text.length; at++) {
      let meaning = meaningAt(text, at, meanings);
      if (meaning === SPACE) continue;
      if (meaning >= DIGIT && meaning < PREFIX) {
        count = count * 10 + meaning - DIGIT;
        if (count > LIMITS.extent) withinLimit(count, LIMITS.extent, "or more cells in one run");
        continue;
      }
      if (meaning < SPACE) {
        if (meaning > PREFIX) [at, meaning] = prefixedState(data, at);
        if (meaning !== runState) closeRun();
        runState = meaning;
        x += count || 1;
      } else if (meaning === ROW || meaning === PLANE) {
        closeRun();
        if (meaning === PLANE) row[1] = 0;
        row[meaning === PLANE ? 0 : row.length - 1] += count || 1;
        x = runStart = 0;
      } else if (meaning === END) break;
      else if (meaning === COMMENT && /^$|\s/.test(text.charAt(at - 1))) {
        at = lineEnd(text, at);
        continue;
      } else throw unexpected(text[at], "the cell data", expected, {});
      count = 0;
    }
    if (count > 0 && at === text.length) {
      throw new InputError(`the cell data ends with the count ${count}; it seems to be cut short`);
    }
    closeRun();
  };
  locateAt(text, () => at, decode);
  return { end: Math.min(at + 1, text.length), closed: at < text.length };
}

/** The state that starts with a prefix, and where it ends. */
function prefixedState(data: RunData, at: number): [end: number, state: number] {
  const { text } = data;
  const { meanings, expected } = data.dialect;
  const letter = letterAfter(data, at);
  // Some collections mark live cells of interest with x and y.
  if (letter < 0 && "xy".includes(text[at]) && at + 1 < text.length) return [at, 1];
  if (letter < 0) throw unexpected(text[at], "the cell data", expected, {});
  const state = (meaningAt(text, at, meanings) - PREFIX) * LETTERS + meaningAt(text, letter, meanings);
  if (state < LIMITS.states) return [letter, state];
  throw new InputError(`${text[at]}${text[letter]} would be state ${state}, and the highest is ${LIMITS.states - 1}`);
}
