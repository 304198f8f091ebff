import { Names } from "../names.js";
import { type Cells, conflictsIn, layoutOf } from "../puzzle.js";
import type { Answer } from "../search/solver.js";

/** Why a puzzle is no proper one, for an answer other than "one". */
export function describeFlaw(puzzle: Cells, { solutions }: Answer, symbols: string): string {
  if (solutions === "many") return "more than one solution";
  const conflict = conflictsIn(puzzle).at(0);
  return conflict ? `no solution: ${new Names(layoutOf(puzzle), symbols).conflict(conflict, puzzle)}` : "no solution";
}
