import { withinLimit } from "../base/limits.js";
import type { Pattern } from "./pattern.js";

const MOST_LISTED = 2 ** 30;

function sameItems(a: ArrayLike<number | bigint>, b: ArrayLike<number | bigint>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const [first, second] = [a, b].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const whole = a.length - (a.length % 4);
  for (let at = 0; at < whole; at += 4) if (first.getInt32(at, true) !== second.getInt32(at, true)) return false;
  return sameItems(a.subarray(whole), b.subarray(whole));
}

/** Row, state, start and end of each run, with the pieces of a long run joined. */
function listRuns(pattern: Pattern): number[] {
  withinLimit(pattern.population, MOST_LISTED, "cells to compare one by one");
  const list: number[] = [];
  pattern.forEachRun((row, x, length, state) => {
    const last = list.length - row.length - 3;
    const joins = list.at(-1) === x && list.at(-3) === state && row.every((value, axis) => list[last + axis] === value);
    if (joins) list[list.length - 1] += length;
    else list.push(...row, state, x, x + length);
  });
  return list;
}

/** Whether two patterns have the same cells in the same places, whatever their forms. */
export function sameCells(a: Pattern, b: Pattern): boolean {
  const [first, second] = [a.grid, b.grid];
  if (first && second && sameItems(first.origin, second.origin) && sameItems(first.board.shape, second.board.shape)) {
    return sameBytes(first.board.data, second.board.data);
  }
  if (!a.bounds || !b.bounds) return a.bounds === b.bounds;
  return (
    sameItems(a.bounds.origin, b.bounds.origin) &&
    sameItems(a.bounds.shape, b.bounds.shape) &&
    sameItems(listRuns(a), listRuns(b))
  );
}
