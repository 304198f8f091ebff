import { listCells, patternOf } from "../../src/analysis/cells.js";
import { loadPattern } from "../../src/pattern/catalog.js";
import { Pattern } from "../../src/pattern/pattern.js";

/** The cells of a built-in pattern or a board, with some axes reversed, moved to a place. */
export function placed(what, place, signs = place.map(() => 1)) {
  const pattern = typeof what === "string" ? loadPattern(what).pattern : Pattern.from(what);
  return listCells(pattern).map(({ at, state }) => ({
    at: at.map((value, axis) => place[axis] + signs[axis] * value),
    state,
  }));
}

/** One pattern of several lists of cells. */
export const scene = (...lists) => patternOf(lists.flat(), lists[0][0].at.length);

/** The objects of some analyses or censuses as { name or apgcode: count }. */
export function countsOf(...results) {
  const counts = {};
  for (const { name, apgcode, count } of results.flatMap(({ objects }) => objects ?? [])) {
    counts[name ?? apgcode] = (counts[name ?? apgcode] ?? 0) + count;
  }
  return counts;
}
