// Cuts a pattern into objects at their places. Cells that have settled are cut as a census cuts them. A group that has
// not is cut where its cells lie ever less far apart, in case some of it has.
import { Cluster } from "../analysis/cluster.js";
import { splitCells } from "../analysis/groups.js";
import { Separator } from "../analysis/objects.js";
import type { Allowance } from "../analysis/orbit.js";
import { type Part, Tracker } from "../analysis/parts.js";
import { contactDistance, settle } from "../analysis/settle.js";
import { Stepper } from "../analysis/stepper.js";
import { withinLimit } from "../base/limits.js";
import { bigMax } from "../base/numbers.js";
import { checkOptions } from "../base/options.js";
import type { Pattern } from "../pattern/pattern.js";
import { automatonIn } from "../rule/lower.js";
import { makeWorld, type RuleOptions, type Start } from "../simulation/make-world.js";
import { periodOf } from "../space/grid.js";
import { finish, type Resumable } from "../work/resumable.js";

const MOST_CELLS = 2 ** 18;
const LONGEST_SIDE = 2 ** 44;
const EFFORT = { period: 128, work: 2 ** 20, widenings: 2 };
/** The gaps at which cells are cut, as multiples of the distance at which they share a neighbor. */
const GAPS = [27, 9, 3, 1];

/** Its tracks start where their cells lie, so that the objects which a separator finds keep their places. */
class PlacingTracker extends Tracker {
  override *partOf(cells: Cluster, allowance: Allowance): Resumable<Part | undefined> {
    const part = yield* super.partOf(cells, allowance);
    return part && { ...part, track: { ...part.track, start: cells.toPattern() } };
  }
}

function* objectsIn(whole: Cluster, stepper: Stepper): Resumable<Pattern[]> {
  const [tracker, separator] = [new Tracker(stepper), new Separator(new PlacingTracker(stepper))];
  const objects: Pattern[] = [];
  let unsettled = [whole];
  for (const gap of GAPS) {
    const gaps = whole.low.map(() => gap * contactDistance(stepper));
    const groups = unsettled.flatMap((cells) => splitCells(cells, gaps));
    unsettled = [];
    for (const cells of groups) {
      const parts = yield* settle(cells, tracker, { ...EFFORT });
      if (!parts) unsettled.push(cells);
      for (const { track, offset } of parts ?? []) {
        for (const { orbit } of yield* separator.objectsOf(track)) objects.push(orbit.start.translate(offset));
      }
    }
  }
  return [...objects, ...unsettled.map((cells) => cells.toPattern())];
}

function byCorner(a: Pattern, b: Pattern): number {
  const orders = a.bounds?.origin.map((start, axis) => Number(start - (b.bounds?.origin[axis] ?? 0n)));
  return orders?.find((order) => order !== 0) ?? 0;
}

/**
 * The objects of a start in open space, at their places and in the order of their corners. Still lifes, oscillators and
 * ships of periods up to 128 are told apart as in a census. Other cells stay together where they share a neighbor.
 */
export function splitPattern(start: Start, options: RuleOptions = {}): Pattern[] {
  checkOptions("splitPattern", options);
  const { pattern, rule, topology } = makeWorld({ ...options, start, edges: "open" });
  if (!pattern.bounds) return [];
  withinLimit(pattern.population, MOST_CELLS, "cells to split into objects", "crop the pattern first");
  withinLimit(pattern.bounds.shape.reduce(bigMax), LONGEST_SIDE, "cells along a side of a pattern to split");
  const stepper = new Stepper({ automaton: automatonIn(rule, topology), topology });
  const period = BigInt(periodOf(stepper.automaton.grid));
  const anchor = pattern.bounds.origin.map((corner) => (corner / period) * period);
  try {
    return finish(objectsIn(Cluster.of(pattern, anchor), stepper))
      .map((object) => object.translate(anchor))
      .sort(byCorner);
  } finally {
    stepper.dispose();
  }
}
