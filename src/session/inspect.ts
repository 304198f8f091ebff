import { floorDiv, product } from "../base/numbers.js";
import { needsOwnColors } from "../render/state-colors.js";
import type { Explanation, StateMeaning } from "../rule/automaton.js";
import { phaseAt } from "../rule/automaton.js";
import { automatonIn } from "../rule/lower.js";
import type { Offset } from "../rule/neighborhood.js";
import { farthestStep, forEachNeighbor } from "../rule/neighborhood.js";
import type { AsyncWorld } from "../simulation/async-world.js";
import type { Board } from "../space/board.js";
import { moved, type Position } from "../space/box.js";
import { onBoard } from "../space/footprint.js";
import { parityOf } from "../space/grid.js";
import { resolve } from "../space/topology.js";

export interface Inspection extends Explanation {
  readonly cell: Position;
  readonly state: number;
  /** Each at its place on the board. Those beyond a dead edge are left out. */
  readonly neighbors: readonly { readonly cell: Position; readonly alive: boolean }[];
  readonly count: number;
  /** In the names of the states, under a rule for which a count of live neighbors is not the whole story. */
  readonly named?: { readonly state: string; readonly neighbors: string; readonly outcome: string };
}

/** Listing more cells than this for every frame would make the view stutter. */
const MOST_INSPECTED = 2 ** 14;

/** Reads single cells through blocks of a given side, of which a neighborhood touches few. */
function blockReader(world: AsyncWorld, side: number): (cell: Position) => Promise<number> {
  const blocks = new Map<string, Board>();
  return async (cell) => {
    const origin = cell.map((value) => floorDiv(value, BigInt(side)) * BigInt(side));
    const block = blocks.get(origin.join()) ?? (await world.read({ origin, shape: origin.map(() => side) }));
    blocks.set(origin.join(), block);
    return block.get(cell.map((value, axis) => Number(value - origin[axis])));
  };
}

/** Such as "1 × electron head; 2 × wire". */
function tally(states: readonly StateMeaning[], neighbors: readonly number[]): string {
  const present = [...new Set(neighbors)].filter((state) => state !== 0).sort((a, b) => a - b);
  const parts = present.map((state) => `${neighbors.filter((each) => each === state).length} × ${states[state].name}`);
  return parts.join("; ") || `all ${states[0].name}`;
}

/** Null for a cell off the board, or a neighborhood too large to list. */
export async function inspect(world: AsyncWorld, cell: Position): Promise<Inspection | null> {
  const { rule, topology, generation } = world;
  const dimensions = topology.axes.length;
  const side = 2 * farthestStep(rule) + 1;
  if (cell.length !== dimensions || product(cell.map(() => side)) > MOST_INSPECTED) return null;
  if (!onBoard({ origin: cell, shape: cell.map(() => 1n) }, topology)) return null;
  const stateAt = blockReader(world, side);
  // Along an open axis a coordinate may be too large for a number, so there it counts from the cell.
  const anchor = cell.map((value, axis) => (topology.axes[axis].edges === "open" ? value : 0n));
  const places: (Position | null)[] = [];
  const visit = (offset: Offset): void => {
    const beside = offset.map((step, axis) => Number(cell[axis] - anchor[axis]) + step);
    const place = resolve(topology, beside);
    places.push(place && moved(anchor, place));
  };
  forEachNeighbor(rule, dimensions, visit, parityOf(cell));
  const around: number[] = [];
  for (const place of places) around.push(place ? await stateAt(place) : 0);
  const [automaton, state] = [automatonIn(rule, topology), await stateAt(cell)];
  const neighbors = places.flatMap((place, index) =>
    place ? [{ cell: place, alive: automaton.states[around[index]].role === "live" }] : [],
  );
  const phase = phaseAt(automaton, generation);
  const count = neighbors.filter(({ alive }) => alive).length;
  const inspection = { cell, state, neighbors, count, ...automaton.explain(state, around, phase) };
  const { states, transitions } = automaton;
  if (!needsOwnColors(states)) return inspection;
  const next = transitions[phase].next(state, around);
  const outcome = next === state ? "stays as it is" : `becomes ${states[next].name}`;
  return { ...inspection, named: { state: states[state].name, neighbors: tally(states, around), outcome } };
}
