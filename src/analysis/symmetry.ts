import { Cache } from "../base/cache.js";
import { range } from "../base/numbers.js";
import { neighborOffsets, neighborTest } from "../rule/neighborhood.js";
import type { Rule, TableRule } from "../rule/rule.js";
import { dot } from "../space/shape.js";
import type { Point } from "./cells.js";

/** A linear map of the grid onto itself, as the rows of its matrix. */
export type Symmetry = readonly Point[];

export function mapped(point: Point, symmetry: Symmetry): Point {
  return symmetry.map((row) => dot(row, point));
}

/** Every way to permute and reverse so many axes. */
export function cubeSymmetries(dimensions: number): Symmetry[] {
  const axes = range(dimensions);
  const extended = (rows: Symmetry): Symmetry[] =>
    axes
      .filter((axis) => rows.every((row) => row[axis] === 0))
      .flatMap((axis) => [1, -1].map((sign) => [...rows, axes.map((each) => (each === axis ? sign : 0))]));
  return axes.reduce<Symmetry[]>((partial) => partial.flatMap(extended), [[]]);
}

/** The turns and reflections of a hexagonal grid, sheared onto the square one. */
function hexagonSymmetries(): Symmetry[] {
  const corners = neighborOffsets({ neighborhood: "hexagonal", radius: 1 }, 2);
  const isCorner = neighborTest({ neighborhood: "hexagonal", radius: 1 });
  return corners.flatMap((down) =>
    corners
      .filter((right) => isCorner([down[0] + right[0], down[1] + right[1]]))
      .map((right) => down.map((step, axis) => [step, right[axis]])),
  );
}

function keepsTable({ table }: TableRule, symmetry: Symmetry): boolean {
  const bits = range(9).map((bit) => {
    const [y, x] = mapped([1 - Math.floor(bit / 3), 1 - (bit % 3)], symmetry);
    // A neighbor that is mapped out of reach must be one that the rule ignores.
    return Math.max(Math.abs(y), Math.abs(x)) > 1 ? 0 : 1 << (4 - 3 * y - x);
  });
  const image = (index: number): number => bits.reduce((sum, to, bit) => ((index >> bit) & 1 ? sum | to : sum), 0);
  return range(512).every((index) => table[index] === table[image(index)]);
}

function findSymmetries(rule: Rule): Symmetry[] {
  if (rule.kind === "counting" && rule.neighborhood === "moore") return cubeSymmetries(2);
  const [offsets, isNeighbor] = [neighborOffsets(rule, 2), neighborTest(rule)];
  const keeps = (symmetry: Symmetry): boolean =>
    rule.kind === "table" ? keepsTable(rule, symmetry) : offsets.every((step) => isNeighbor(mapped(step, symmetry)));
  const [square, hexagon] = [cubeSymmetries(2).filter(keeps), hexagonSymmetries().filter(keeps)];
  return hexagon.length > square.length ? hexagon : square;
}

const known = new Cache<Symmetry[]>(8);

/** The turns and reflections of the plane under which a rule does the same. */
export function symmetriesOf(rule: Rule): readonly Symmetry[] {
  return known.get(rule, () => findSymmetries(rule));
}
