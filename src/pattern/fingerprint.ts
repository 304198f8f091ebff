import type { Pattern } from "./pattern.js";

/** A 53-bit hash of a pattern's cells and their places, whatever form holds them. It visits every cell. */
export function fingerprintOf(pattern: Pattern): number {
  let [low, high] = [0, 0];
  const stir = (word: number): void => {
    low = Math.imul(low ^ word ^ (high >>> 13), 0x9e3779b1) + 1;
    high = Math.imul(high ^ (low >>> 11), 0x85ebca6b) + word;
  };
  for (const coordinate of pattern.bounds?.origin ?? []) stir(Number(BigInt.asIntN(32, coordinate)));
  pattern.forEachRun((row, x, length, state) => {
    for (let cell = x; cell < x + length; cell++) {
      row.forEach(stir);
      stir(cell);
      stir(state);
    }
  });
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
