/** The rungs of the ladder of techniques, from the lowest. */
export const DIFFICULTIES = ["easy", "medium", "hard", "expert"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** Negative if `a` is the easier, and positive if it is the harder. */
export function compareDifficulty(a: Difficulty, b: Difficulty): number {
  return DIFFICULTIES.indexOf(a) - DIFFICULTIES.indexOf(b);
}
