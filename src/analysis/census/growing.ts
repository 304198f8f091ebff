// Counts a soup that will never settle because it has made guns or puffers, such as Life's switch engines.

import { product, sum } from "../../base/numbers.js";
import { encodeApgcode } from "../../formats/apgcode.js";
import { finish } from "../../work/resumable.js";
import { boardOf } from "../canonical.js";
import { Cluster } from "../cluster.js";
import { findGrowth, growthPeriod } from "../emitters.js";
import { type Emitter, withoutTrails } from "../growth.js";
import { MOST_DRAWN } from "../naming.js";
import { Tracker } from "../parts.js";
import { settle } from "../settle.js";
import type { Stepper } from "../stepper.js";
import type { Identifier } from "./identifier.js";
import { LOOK } from "./limits.js";
import type { Species } from "./tally.js";

const LONGEST_PERIOD = 1024;
/** Populations must have risen steadily over three periods, and over at least so many looks. */
const FEWEST_LOOKS = 16;
const EFFORT = { period: 64, widenings: 2, work: 2 ** 23 };

/** The generations over which the latest populations, a look apart, have always gained the same. */
export function steadyGrowth(populations: readonly number[]): number | undefined {
  const last = populations.length - 1;
  for (let lag = 1; lag * LOOK <= LONGEST_PERIOD; lag++) {
    const first = last - Math.max(2 * lag, FEWEST_LOOKS);
    if (first < lag) break;
    const gain = populations[last] - populations[last - lag];
    let look = last;
    while (look >= first && populations[look] - populations[look - lag] === gain) look--;
    if (look < first) return gain > 0 ? lag * LOOK : undefined;
  }
  return undefined;
}

/** A core has no one picture, since any length of trail may go with it, so emitters are told apart by what they do. */
function speciesOf({ core, anchor, outputs }: Emitter, tracker: Tracker): Species {
  const meanPopulations = outputs.map((output) => {
    const phases = finish(tracker.phasesOf(output.track));
    return sum(phases.map(({ population }) => population)) / phases.length;
  });
  const { period, displacement } = core.track;
  const steps = displacement.map(Math.abs).sort((a, b) => a - b);
  const apgcode = `yl${period}_${Math.round(sum(meanPopulations))}_${steps.join("-")}`;
  const cells = anchor ? Cluster.union([core.cells, anchor.cells]) : core.cells;
  const { automaton } = tracker.stepper;
  const canDraw = product(cells.shape) <= MOST_DRAWN;
  const code = canDraw ? encodeApgcode(boardOf(cells, automaton), "l", period, automaton) : apgcode;
  return { code, apgcode, name: null, period, displacement };
}

/** The emitters of a world whose `steadyGrowth` is `period`, and the objects outside their trails, if all is proven. */
export function growingObjects(world: Stepper, period: number, identifier: Identifier): Species[] | undefined {
  const { stepper } = identifier.tracker;
  // What a tracker remembers saves work, and where work is limited that would make a soup depend on those before it.
  const tracker = new Tracker(stepper);
  const cells = world.cluster();
  const lag = finish(growthPeriod(cells.toPattern(), stepper, { period, work: Infinity }));
  const growth = lag && finish(findGrowth(cells, lag, tracker, { ...EFFORT }));
  if (!growth) return undefined;
  const rest = finish(withoutTrails(growth, tracker));
  const ash = rest ? finish(settle(rest, tracker, { ...EFFORT })) : [];
  return ash && [...growth.emitters.map((emitter) => speciesOf(emitter, tracker)), ...identifier.objectsIn(ash)];
}
