import { InputError, locate, type Place } from "../base/errors.js";

import { withinLimit } from "../base/limits.js";

/** The most lines that a reader holds all at once: the rows of a table or a picture, or comments. */
const MOST_LINES_HELD = 2 ** 21;

/** Adds to a list that grows with the lines of a file. */
export function hold<T>(lines: T[], line: T): void {
  withinLimit(lines.push(line), MOST_LINES_HELD, "or more rows or comments");
}

/** One line of a text, without its line end. */
export interface Line {
  readonly text: string;
  /** Counts from 1. */
  readonly number: number;
  /** Where it starts in the whole text. */
  readonly start: number;
}

/** Where the line that holds `index` ends. */
export function lineEnd(text: string, index: number): number {
  const end = text.indexOf("\n", index);
  return end < 0 ? text.length : end;
}

/** Where the line that holds `index` starts. */
export function lineStart(text: string, index: number): number {
  return index === 0 ? 0 : text.lastIndexOf("\n", index - 1) + 1;
}

/** The line and column of a character. It takes a pass over the text, so it is for errors only. */
export function placeAt(text: string, index: number): Place {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < index; at = text.indexOf("\n", at + 1)) line++;
  return { line, column: index - lineStart(text, index) + 1 };
}

/** The lines of a text, one at a time, so that a large file is never held twice. */
export function* linesOf(text: string): Generator<Line> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = lineEnd(text, start);
    yield { text: text.slice(start, end), number, start };
    start = end + 1;
  }
}

/** The error for a character that has no meaning where it stands. */
export function unexpected(character: string, where: string, expected: string, place: Place): InputError {
  return new InputError(`unexpected ${JSON.stringify(character)} in ${where}; expected ${expected}`, place);
}

/** Gives `read` every line that is not blank, trimmed, and adds the line's number to what it throws. */
export function readLines(text: string, read: (line: string) => void): void {
  const place = { line: 0 };
  locate(place, () => {
    for (const line of linesOf(text)) {
      place.line = line.number;
      const trimmed = line.text.trim();
      if (trimmed !== "") read(trimmed);
    }
  });
}

/** Runs `work`, and adds to what it throws the place that it had reached in a text. */
export function locateAt(text: string, reached: () => number, work: () => void): void {
  try {
    work();
  } catch (error) {
    locate(placeAt(text, Math.min(reached(), text.trimEnd().length)), () => {
      throw error;
    });
  }
}
