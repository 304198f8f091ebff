// A board has finitely many states, so it can only die out or repeat in place. What is left on it is then looked at
// once more in open space, where it has a name, and where a ship that goes round a torus shows as a ship.
import { range } from "../base/numbers.js";
import type { World } from "../pattern/world.js";
import { automatonIn } from "../rule/lower.js";
import type { Simulation } from "../simulation/simulation.js";
import { openSpace, resolve, type Topology, wrapSizes } from "../space/topology.js";
import { finishInSlices, type Resumable } from "../work/resumable.js";
import type { Known } from "./analysis.js";
import { Cluster } from "./cluster.js";
import { describeSpeed } from "./describe.js";
import { identify } from "./naming.js";
import { findOrbit, moves, type Orbit } from "./orbit.js";
import { Tracker } from "./parts.js";
import { Reporter } from "./report.js";
import { measure } from "./statistics.js";
import { Stepper } from "./stepper.js";

/** The cells that are stepped to see what a board's cells do in open space. */
const OPEN_WORK = 2 ** 19;
/** The longest period of a ship that is sought on a board that has not repeated. */
const LONGEST_SHIP = 256;

/** A board's cells with each wrapping axis cut open at its widest gap, so that what lies across an edge is whole. */
function unwrapped(cells: Cluster, topology: Topology): Cluster {
  const cuts = wrapSizes(topology).map((size, axis) => {
    if (size === null) return { before: 0, size: 0 };
    const used = new Set<number>();
    cells.forEach((at) => used.add(at[axis]));
    const places = [...used].sort((a, b) => a - b);
    const gaps = places.map((place, index) => place - (places[index - 1] ?? places[places.length - 1] - size));
    return { before: places[gaps.indexOf(gaps.reduce((a, b) => Math.max(a, b)))], size };
  });
  const numbers: number[] = [];
  cells.forEach((at, state) => {
    numbers.push(...cuts.map(({ before, size }, axis) => (at[axis] < before ? at[axis] + size : at[axis])), state);
  });
  return Cluster.unordered(cuts.length, numbers);
}

/** Whether an orbit of open space, wrapped round a torus, is what the torus does. */
function* goesRound(orbit: Orbit, world: World, open: Stepper, board: Stepper): Resumable<boolean> {
  const { topology, pattern } = world;
  const wraps = topology.axes.every(({ edges }, axis) => orbit.displacement[axis] === 0 || edges === "wrap");
  if (!wraps || topology.seam) return false;
  open.load(orbit.start);
  board.load(pattern);
  for (const _ of range(orbit.period)) {
    open.step();
    board.step();
    const [cells, numbers] = [open.cluster(), [] as number[]];
    cells.forEach((at, state) => numbers.push(...(resolve(topology, at) ?? at), state));
    const wrapped = Cluster.unordered(cells.dimensions, numbers);
    if (wrapped.population !== cells.population || !wrapped.equals(board.cluster())) return false;
    yield;
  }
  return true;
}

function* addDetails(known: Known, world: World, board: Stepper, open?: Stepper): Resumable<void> {
  const { pattern, rule, topology } = world;
  const period = Number(known.period ?? LONGEST_SHIP);
  const cells = Number(pattern.population);
  const orbit =
    open && cells <= OPEN_WORK / 8
      ? yield* findOrbit(unwrapped(Cluster.of(pattern), topology).toPattern(), open, {
          period,
          work: OPEN_WORK,
          population: 64 + 8 * cells,
        })
      : undefined;
  if (open && orbit && moves(orbit) && (yield* goesRound(orbit, world, open, board))) {
    const { displacement } = orbit;
    const speed = describeSpeed(displacement, orbit.period);
    const motion = { period: BigInt(orbit.period), displacement: displacement.map(BigInt), speed };
    known.ship = { ...motion, ...(yield* identify(orbit, open)) };
    Object.assign(known, yield* measure(orbit, open, rule));
  } else if (known.period === null) {
    return;
  } else if (open && orbit?.period === period && !moves(orbit)) {
    yield* new Reporter(known, new Tracker(open), rule).add({ kind: "orbit", orbit }, orbit.start);
  } else {
    Object.assign(
      known,
      yield* measure({ start: pattern, period, displacement: topology.axes.map(() => 0) }, board, rule),
    );
  }
}

export async function followBoard(
  known: Known,
  simulation: Simulation,
  steps: bigint,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (advanced: bigint) => void },
): Promise<void> {
  const { stopped, period, cycleStart } = await simulation.run(steps, { signal, onProgress, stopOnCycle: true });
  const { generation, population, rule, topology } = simulation;
  Object.assign(known, { generation, population });
  if (stopped === "extinct") {
    Object.assign(known, { fate: "extinct", lifespan: generation });
    return;
  }
  if (period === undefined || cycleStart === undefined) {
    known.stopped = stopped === "limit" ? stopped : "interrupted";
  } else {
    // Only a very long cycle is noticed later than at its first repeat.
    await simulation.run((period - ((generation - cycleStart) % period)) % period);
    const displacement = topology.axes.map(() => 0n);
    Object.assign(known, { fate: period === 1n ? "still" : "oscillator", lifespan: cycleStart, period, displacement });
    Object.assign(known, { generation: cycleStart, population: simulation.population });
  }
  // A board that is too full for any detail is not copied.
  if (simulation.population === 0n || simulation.population > 4 * OPEN_WORK) return;
  const automaton = automatonIn(rule, topology);
  const board = new Stepper({ automaton, topology });
  const open = automaton.fillsEmptySpace
    ? undefined
    : new Stepper({ automaton, topology: openSpace(topology.axes.length) });
  try {
    await finishInSlices(addDetails(known, simulation.snapshot(), board, open), signal);
    if (signal?.aborted) known.stopped = "interrupted";
  } finally {
    open?.dispose();
    board.dispose();
  }
}
