// Cuts a part into objects as Catagolue counts them.
//
//     OO.OO     OO..      An island is cells that touch, in one generation or from one to the next. Islands are apart
//     OO.OO     O..O      if each does alone just what it does in company: the two blocks on the left are two objects.
//               ..OO      Neither island of the aircraft carrier on the right would last alone, so it is one.
import { sameCells } from "../pattern/same-cells.js";
import { type Cell, inCOrder, movedCells, patternOf } from "./cells.js";
import { groupNearby } from "./groups.js";
import { type Identity, identify, kindOf } from "./naming.js";
import { findOrbit, listPhases, type Orbit } from "./orbit.js";
import type { Resumable } from "./resumable.js";
import type { Stepper } from "./stepper.js";

/** An object that cannot be cut into ones that work apart. */
export interface Specimen extends Identity {
  readonly orbit: Orbit;
}

/** An island's cells in each generation of a period, and in the one after. */
type Island = readonly (readonly Cell[])[];

/** How many sets of islands are run before a part is taken as it is. Any set of up to 9 needs fewer. */
const MOST_TRIALS = 512;

function findIslands(phases: readonly Cell[][], orbit: Orbit, stepper: Stepper): Island[] {
  const { radius } = stepper.rule;
  const generations = [...phases, movedCells(phases[0], orbit.displacement)];
  const events = generations.flatMap((cells, time) => cells.map((cell) => ({ cell, time })));
  // Time is one more axis, scaled so that a generation is as long as the radius.
  const points = events.map(({ cell, time }) => [...cell.at, time * radius]).map((at) => ({ low: at, high: at }));
  const groups = groupNearby(points, radius, [...points[0].low.keys()]);
  const again = events.length - phases[0].length;
  for (const index of phases[0].keys()) groups.join(index, again + index);
  return groups.gather(events).map((group) => {
    const island = generations.map((): Cell[] => []);
    for (const { cell, time } of group) island[time].push(cell);
    return island;
  });
}

/** Every way to choose `size` of some items from the index `from` on. */
function* choices<T>(items: readonly T[], size: number, from = 0): Generator<T[]> {
  if (size === 0) yield [];
  for (let index = from; size > 0 && index + size <= items.length; index++) {
    for (const rest of choices(items, size - 1, index + 1)) yield [items[index], ...rest];
  }
}

function cellsAt(islands: readonly Island[], time: number): Cell[] {
  return islands.flatMap((island) => island[time]).sort(inCOrder);
}

function* worksAlone(islands: readonly Island[], stepper: Stepper): Resumable<boolean> {
  stepper.load(patternOf(cellsAt(islands, 0), stepper.dimensions));
  for (let time = 1; time < islands[0].length; time++) {
    stepper.step();
    const expected = patternOf(cellsAt(islands, time), stepper.dimensions);
    if (stepper.cells.population() !== expected.population) return false;
    if (!sameCells(stepper.cells.snapshot(), expected)) return false;
    yield;
  }
  return true;
}

/** Cuts islands into sets that work alone, the smallest first, or gives undefined if they have no such cut. */
function* cut(islands: Island[], stepper: Stepper, trials: { left: number }): Resumable<Island[][] | undefined> {
  for (let size = 1; size <= islands.length / 2; size++) {
    for (const some of choices(islands, size)) {
      if (trials.left-- <= 0) return undefined;
      if (!(yield* worksAlone(some, stepper))) continue;
      const others = islands.filter((island) => !some.includes(island));
      const rest = yield* cut(others, stepper, trials);
      if (rest || (yield* worksAlone(others, stepper))) return [some, ...(rest ?? [others])];
    }
  }
  return undefined;
}

/** The objects that an orbit in open space consists of. */
export function* separate(orbit: Orbit, stepper: Stepper): Resumable<Specimen[]> {
  const islands = findIslands(yield* listPhases(orbit, stepper), orbit, stepper);
  const specimens: Specimen[] = [];
  for (const set of (yield* cut(islands, stepper, { left: MOST_TRIALS + islands.length })) ?? [islands]) {
    const start = patternOf(cellsAt(set, 0), stepper.dimensions);
    const own = (yield* findOrbit(start, stepper, { period: orbit.period, work: Infinity })) as Orbit;
    specimens.push({ ...(yield* identify(own, stepper)), orbit: own });
  }
  return specimens;
}

/** An object's apgcode, or for one too large to have any, Catagolue's stand-in such as ov_p30. */
export function codeOf({ apgcode, orbit }: Specimen): string {
  return apgcode ?? `ov_${kindOf(orbit)}`;
}
