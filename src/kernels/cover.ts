import { VECTOR } from "./block.js";
import { type Code, i32, type Local, partial, stepThrough } from "./wasm/code.js";

/** Longer ranges are covered by a loop. */
const MOST_UNROLLED = 8;

/** Loads and stores of one width. */
export type Access = (typeof partial)[number];

/**
 * Covers exactly `bytes` bytes with pieces of one width, of which the last may overlap the one before it.
 * `piece` is given how to turn a pointer into the address at which its offset counts.
 */
export function cover(
  bytes: number,
  counter: Local,
  piece: (access: Access, at: (pointer: Code) => Code, offset: number) => Code,
): Code {
  const width = Math.min(VECTOR, 2 ** Math.floor(Math.log2(bytes)));
  const whole = Math.floor(bytes / width);
  const fixed = (offset: number): Code => piece(partial[width], (pointer) => pointer, offset);
  const looped = (): Code => piece(partial[width], (pointer) => i32.add(pointer, counter), 0);
  return [
    whole > MOST_UNROLLED
      ? stepThrough(counter, 0, whole * width, width, looped())
      : Array.from({ length: whole }, (_, index) => fixed(index * width)),
    whole * width < bytes ? fixed(bytes - width) : [],
  ];
}
