import type { Board } from "../space/board.js";
import type { Box, Position } from "../space/box.js";
import type { View } from "../space/view.js";

/** Gets `length` cells of one state from `x` on, in the row that the other coordinates name. `row` is reused. */
export type RunVisitor = (row: readonly number[], x: number, length: number, state: number) => void;

/** One way to hold a pattern's cells. Its coordinates count from the pattern's anchor. */
export interface Form {
  bounds(): Box | null;
  population(): bigint;
  highestState(): number;
  /** Visits the runs of non-zero cells in C order, with coordinates that count from the corner of `bounds`. */
  forEachRun(bounds: Box, visit: RunVisitor): void;
  read(view: View, anchor: Position): Board;
}
