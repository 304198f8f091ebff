import { LimitError } from "./errors.js";
import { grouped } from "./numbers.js";

/** The limits of docs/limits.md that more than one part of the program shares. */
export const LIMITS = {
  dimensions: 16,
  radius: 500,
  states: 256,
  threads: 256,
  /** Cells held as one array of bytes. */
  cells: 2 ** 32,
  /** Cells along one bounded axis. */
  side: 2 ** 31,
  /** The width of a pattern that is listed run by run, so that positions inside it are exact numbers. */
  extent: 2 ** 50,
  /** Binary digits in a step count or a generation. */
  countBits: 4096,
  /** Bytes in an input file, before and after decompression. */
  fileBytes: 2 ** 31 - 1,
  /** Bytes in a text file: the longest string that V8 holds is just under 512 MiB. */
  textBytes: 500 * 2 ** 20,
} as const;

/** Refuses `amount` if it is past `limit`. Call it before allocating. `what` is a plural: "cells on the board". */
export function withinLimit(amount: number | bigint, limit: number, what: string, advice?: string): void {
  if (amount <= limit) return;
  const problem = `too large: ${grouped(amount)} ${what}, and the limit is ${grouped(limit)}`;
  throw new LimitError(advice === undefined ? problem : `${problem}; ${advice}`);
}
