import { Board } from "../../src/space/board.js";

/** A board drawn in text: "." is dead, "O" alive, a digit that state. A blank line starts the next plane. */
export function picture([text]) {
  const state = (mark) => (mark === "." ? 0 : mark === "O" ? 1 : Number(mark));
  const planes = text
    .trim()
    .split(/\n\s*\n/)
    .map((plane) => plane.split("\n").map((row) => row.trim().split("").map(state)));
  return Board.from(planes.length === 1 ? planes[0] : planes);
}
