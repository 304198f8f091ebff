// The user's own start, which a study runs once at each point in place of random boards. Settings and batches hold it
// as the text of a JSON world.
import { Cache } from "../base/cache.js";
import { locate } from "../base/errors.js";
import { withinLimit } from "../base/limits.js";
import { counted } from "../base/numbers.js";
import { readPattern } from "../formats/read.js";
import { writePattern } from "../formats/write.js";
import { fingerprintOf } from "../pattern/compare.js";
import type { Source } from "../pattern/world.js";
import { type Start, toSource } from "../simulation/make-world.js";
import { formatSize } from "../space/shape.js";
import { type Edges, shapeOf } from "../space/topology.js";

/** Where a study's folder keeps its start, for the report's commands. */
export const START_FILE = "study-start.json";
/** Every batch carries the start. */
const MOST_CELLS = 2 ** 22;
/** The least side of the board that a pattern gets, in two dimensions and in more. */
const [FLAT_SIDE, DEEP_SIDE] = [128, 32];

const starts = new Cache<Source>(1);

export function readStart(text: string): Source {
  return starts.get([text], () => readPattern(text, { name: "the start" }));
}

/** The cells and their board. Their rule and generation are left out, since a study has its own. */
export function writeStart(start: Start): string {
  const { pattern, topology } = locate({ file: "the start" }, () => toSource(start));
  withinLimit(pattern.population, MOST_CELLS, "live cells in a study's start");
  return new TextDecoder().decode(writePattern({ pattern, topology }, { format: "json" }).bytes);
}

/** The start's own board, or else a torus with room around it. */
export function boardFor(text: string): { size: string; edges: Edges } {
  const { pattern, topology } = readStart(text);
  const own = topology && shapeOf(topology);
  if (own) return { size: formatSize(own), edges: topology.axes[0].edges };
  const sides = pattern.bounds?.shape.map(Number) ?? new Array<number>(pattern.dimensions).fill(0);
  const least = pattern.dimensions === 2 ? FLAT_SIDE : DEEP_SIDE;
  return { size: formatSize(sides.map((side) => Math.max(2 * side, least))), edges: "wrap" };
}

/** A few words that tell one start from another. */
export function describeStart(text: string): string {
  const { pattern } = readStart(text);
  const place = pattern.bounds ? ` at [${pattern.bounds.origin.join(", ")}]` : "";
  return `${counted(pattern.population, "cell")}${place}, fingerprint ${fingerprintOf(pattern).toString(16)}`;
}
