// The flags that crop, turn and move a source. In open space they do what `Pattern`'s methods do. A board is cropped and
// turned with its cells, as an array is, and what is moved over an edge that wraps comes in at the other.
import { InputError, quote } from "../base/errors.js";
import { modulo, range } from "../base/numbers.js";
import { parseCount, parseInteger } from "../base/parse.js";
import { group, type ValuesOf } from "../options/option.js";
import { Pattern } from "../pattern/pattern.js";
import type { Source } from "../pattern/world.js";
import { formatRegion, parseRegion } from "../render/settings.js";
import { automatonOf } from "../rule/lower.js";
import { wrapped } from "../simulation/stamp.js";
import { type Box, offsetFrom, type Position } from "../space/box.js";
import { axisName } from "../space/shape.js";
import { describeTopology, makeTopology, openSpace, type Topology } from "../space/topology.js";

function parseOffset(text: string, what: string): Position {
  const steps = text.split(",").map((part) => {
    const [, sign, size] = /^\s*([-+]?)(\d[\d^e]*)\s*$/.exec(part) ?? [];
    if (!size) throw new InputError(`${what} takes a whole number for each axis, such as 10,-5, not ${quote(text)}`);
    return parseCount(size, `a step of ${what}`) * (sign === "-" ? -1n : 1n);
  });
  return steps.reverse();
}

const parseTurns = (text: string, what: string): number => parseInteger(text, `${what}, in quarter turns,`, -4, 4);

/** Nobody who flips or moves a pattern twice wants only the second. */
const once = true;
export const TRANSFORMS = group("Transforms, made in this order:", {
  crop: {
    once,
    value: "<WxH@X,Y>",
    help: "keep a box: its size and first cell, such as 80x40@-10,5",
    read: parseRegion,
  },
  permute: { once, value: "<axes>", help: "the axes that become x, y, ...: yx transposes, and zyx swaps x and z" },
  flip: { once, value: "<axes>", help: "reverse these axes: x is left to right, y top to bottom, and xy both" },
  rotate: { once, value: "<turns>", help: "quarter turns, clockwise in the plane of x and y", read: parseTurns },
  translate: { once, value: "<X,Y>", help: "move by so many cells, such as 10,-5", read: parseOffset },
});
type Transforms = ValuesOf<typeof TRANSFORMS>;

/** Cells in their space. */
interface Placed {
  readonly pattern: Pattern;
  readonly topology: Topology;
}

/** For each axis in NumPy order, the one that it is taken from, and whether it is reversed. */
type Orientation = readonly { readonly from: number; readonly reversed: boolean }[];

function checkAxisCount(count: number, dimensions: number, flag: string): void {
  if (count !== dimensions) throw new InputError(`${flag} names ${count} of the pattern's ${dimensions} axes`);
}

function parseAxes(text: string, dimensions: number, flag: string): number[] {
  const names = range(dimensions).map((axis) => axisName(axis, dimensions));
  const axes = Array.from(text.toLowerCase().replace(/[\s,]/g, ""), (letter) => names.indexOf(letter));
  if (axes.length > 0 && !axes.includes(-1) && new Set(axes).size === axes.length) return axes;
  throw new InputError(
    `${flag} takes the axes ${names.toReversed().join(", ")}, each once at most, not ${quote(text)}`,
  );
}

function orientationOf({ permute, flip, rotate = 0 }: Transforms, dimensions: number): Orientation {
  const order = permute === undefined ? range(dimensions) : parseAxes(permute, dimensions, "--permute").reverse();
  checkAxisCount(order.length, dimensions, "--permute");
  const flipped = flip === undefined ? [] : parseAxes(flip, dimensions, "--flip");
  const axes = order.map((from, axis) => ({ from, reversed: flipped.includes(axis) }));
  for (let turns = modulo(rotate, 4); turns > 0; turns--) {
    const [down, across] = axes.splice(-2);
    axes.push(across, { ...down, reversed: !down.reversed });
  }
  return axes;
}

function cropped({ pattern, topology: { axes } }: Placed, box: Box): Placed {
  checkAxisCount(box.shape.length, axes.length, "--crop");
  const back = axes.map(({ edges }, axis) => (edges === "open" ? 0n : -box.origin[axis]));
  const sides = axes.map(({ edges }, axis) =>
    edges === "open" ? { edges } : { edges, size: Number(box.shape[axis]) },
  );
  return { pattern: pattern.crop(box).translate(back), topology: makeTopology(sides) };
}

function oriented({ pattern, topology }: Placed, orientation: Orientation): Placed {
  if (topology.seam) throw new InputError(`a ${describeTopology(topology)} cannot be turned; only plain edges can`);
  const axes = orientation.map(({ from }) => topology.axes[from]);
  const permuted = pattern.permute(orientation.map(({ from }) => from));
  const turned = orientation.reduce((cells, { reversed }, axis) => (reversed ? cells.flip(axis) : cells), permuted);
  if (!pattern.bounds) return { pattern, topology: makeTopology(axes) };
  const { origin, shape } = pattern.bounds;
  const corner = orientation.map(({ from, reversed }, axis) => {
    const side = axes[axis];
    if (side.edges === "open") return origin[axis];
    return reversed ? BigInt(side.size) - origin[from] - shape[from] : origin[from];
  });
  return { pattern: turned.translate(offsetFrom(origin, corner)), topology: makeTopology(axes) };
}

function translated({ pattern, topology }: Placed, offset: Position): Placed {
  checkAxisCount(offset.length, pattern.dimensions, "--translate");
  const moved = pattern.translate(offset);
  const pieces = moved.bounds ? wrapped({ pattern: moved, box: moved.bounds }, topology) : [];
  return { pattern: pieces.reduce((all, piece) => all.union(piece.pattern), Pattern.empty(offset.length)), topology };
}

/** A source after the transforms, with a warning if its rule may tell the difference. */
export function transformed(source: Source, transforms: Transforms): Source {
  if (Object.keys(transforms).length === 0) return source;
  const { crop, translate } = transforms;
  const { dimensions } = source.pattern;
  const orientation = orientationOf(transforms, dimensions);
  const turns = orientation.some(({ from, reversed }, axis) => reversed || from !== axis);
  let placed = { pattern: source.pattern, topology: source.topology ?? openSpace(dimensions) };
  if (crop) placed = cropped(placed, crop);
  if (turns) placed = oriented(placed, orientation);
  if (translate) placed = translated(placed, translate);

  const automaton = source.rule && automatonOf(source.rule);
  const matrix = orientation.map(({ from, reversed }) =>
    range(dimensions).map((axis) => (axis !== from ? 0 : reversed ? -1 : 1)),
  );
  const warnings = [...(source.warnings ?? [])];
  const { bounds } = source.pattern;
  if (bounds && !placed.pattern.bounds) warnings.push(`--crop keeps no live cell; they lie in ${formatRegion(bounds)}`);
  if (automaton?.grid === "triangular") warnings.push("the triangles may now point the other way, and run differently");
  else if (turns && automaton?.hasSymmetry(matrix) === false) {
    warnings.push("the rule is not the same when turned this way, so the result may run differently");
  }
  const topology = source.topology && placed.topology;
  return { ...source, pattern: placed.pattern, topology, frame: undefined, layeredCode: undefined, warnings };
}
