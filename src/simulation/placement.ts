import { InputError } from "../base/errors.js";
import { decodeApgcode } from "../formats/apgcode.js";
import { Pattern } from "../pattern/pattern.js";
import { Runs } from "../pattern/runs.js";
import type { Source } from "../pattern/world.js";
import { statesUnder } from "../rule/conversion.js";
import { automatonOf } from "../rule/lower.js";
import { gridOf } from "../rule/neighborhood.js";
import { hasMarks, type Rule } from "../rule/rule.js";
import type { Box } from "../space/box.js";
import { moved } from "../space/box.js";
import { keepsCells } from "../space/grid.js";
import { formatSize } from "../space/shape.js";
import { checkDimensionsMatch, describeTopology, type Topology } from "../space/topology.js";

/** Whether a box lies on the board along every bounded axis. */
function liesOn({ axes }: Topology, box: Box): boolean {
  return axes.every(
    (axis, index) =>
      axis.edges === "open" || (box.origin[index] >= 0n && box.origin[index] + box.shape[index] <= axis.size),
  );
}

/** A pattern rebuilt run by run, with axes added in front. */
function rebuilt(pattern: Pattern, dimensions: number): Pattern {
  const added = new Array<number>(dimensions - pattern.dimensions).fill(0);
  if (!pattern.bounds) return Pattern.empty(dimensions);
  const runs = new Runs(dimensions);
  pattern.forEachRun((row, x, length, state) => runs.add([...added, ...row], x, length, state));
  return Pattern.ofRuns(runs, [...added.map(BigInt), ...pattern.bounds.origin]);
}

/** Cells under another rule, which may lack some of their states. */
export function carriedOver(pattern: Pattern, from: Rule, to: Rule): Pattern {
  const states = statesUnder(from, to);
  const unchanged = states.every((next, state) => next === state || state > pattern.highestState);
  return unchanged ? pattern : pattern.mapStates((state) => states[state] ?? state);
}

/** A source's cells under a rule. Marks that the rule lacks are dropped; any other state that it lacks is a mistake. */
export function cellsUnder({ pattern, rule: own, layeredCode }: Source, rule: Rule): Pattern {
  if (layeredCode) return decodeApgcode(layeredCode, automatonOf(rule));
  return own && hasMarks(own) ? carriedOver(pattern, own, rule) : pattern;
}

/** A source with more axes: a flat pattern becomes one slice of a deeper space. */
export function lifted(source: Source, dimensions: number): Source {
  const { pattern } = source;
  if (pattern.dimensions === dimensions) return source;
  if (pattern.dimensions > dimensions) {
    throw new InputError(`a pattern in ${pattern.dimensions} dimensions does not fit a board with ${dimensions}`);
  }
  return { ...source, pattern: rebuilt(pattern, dimensions), frame: undefined, topology: undefined };
}

const ASIDE = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/**
 * A pattern in the middle of a board, where Golly would put it. What is centered is the box that its file
 * declares, or just the live cells if they would not fit that way. Triangles may lie a cell aside, to keep
 * their parity.
 */
export function centered({ pattern, frame, rule }: Source, topology: Topology): Pattern {
  const { bounds } = pattern;
  if (!bounds) return pattern;
  const grid = rule ? gridOf(rule.neighborhood) : "square";
  for (const box of [frame ?? bounds, bounds]) {
    const middle = topology.axes.map((axis, index) =>
      axis.edges === "open" ? 0n : BigInt(axis.size) / 2n - box.shape[index] / 2n - box.origin[index],
    );
    const nearby = keepsCells(grid, middle) ? [middle] : ASIDE.map((step) => moved(middle, step));
    const offset = nearby.find((each) => liesOn(topology, { ...bounds, origin: moved(bounds.origin, each) }));
    if (offset) return pattern.translate(offset);
  }
  throw new InputError(
    `the pattern is ${formatSize(bounds.shape)} and does not fit on a ${describeTopology(topology)}`,
  );
}

/** Refuses cells that lie off the board or are in a state that the rule lacks. */
export function checkCells(pattern: Pattern, topology: Topology, states: number): void {
  checkDimensionsMatch("the cells have", pattern.dimensions, topology);
  if (pattern.bounds && !liesOn(topology, pattern.bounds)) {
    throw new InputError(`some live cells do not fit on the ${describeTopology(topology)}`);
  }
  checkState(pattern.highestState, states);
}

export function checkState(state: number, states: number): void {
  if (state < states) return;
  const advice = "save live cells as 1, or give a rule with more states";
  throw new InputError(`a cell has the value ${state}, and the rule's states are 0 to ${states - 1}; ${advice}`);
}

/** Refuses a box that does not lie on the board. */
export function checkLiesOn(topology: Topology, box: Box): void {
  if (liesOn(topology, box)) return;
  throw new InputError(`cells at [${box.origin.join(", ")}] do not fit on the ${describeTopology(topology)}`);
}
