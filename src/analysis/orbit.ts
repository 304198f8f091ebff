import { sameCells } from "../pattern/compare.js";
import type { Pattern } from "../pattern/pattern.js";
import { type Box, offsetFrom } from "../space/box.js";
import { keepsCells } from "../space/grid.js";
import type { Resumable } from "../work/resumable.js";
import { Cluster, type Point } from "./cluster.js";
import type { Stepper } from "./stepper.js";

/** A pattern that comes back, in place or moved. */
export interface Orbit {
  readonly start: Pattern;
  readonly period: number;
  readonly displacement: Point;
}

/** What a search may still spend. */
export interface Allowance {
  /** The longest period to look for. */
  readonly period: number;
  /** A pattern that grows past so many cells is given up. */
  readonly population?: number;
  /** The sum of the populations that may yet be stepped. The search draws on it. */
  work: number;
}

/** What a run costs that is listed only at its end, which is far cheaper for each cell than a look at each generation. */
export const workOfLeap = (population: number, generations: number): number => population * (1 + generations / 256);

export function moves({ displacement }: Pick<Orbit, "displacement">): boolean {
  return displacement.some((step) => step !== 0);
}

/** How far the stepper's cells lie from `start`, if they are the same cells. */
function displacementFrom(start: Pattern, stepper: Stepper): Point | undefined {
  const [before, now] = [start.bounds as Box, stepper.cells.bounds() as Box];
  const offset = offsetFrom(before.origin, now.origin);
  const fits = (step: bigint, axis: number): boolean =>
    before.shape[axis] === now.shape[axis] && (step === 0n || stepper.openAxes.includes(axis));
  return offset.every(fits) &&
    keepsCells(stepper.automaton.grid, offset) &&
    sameCells(start.translate(offset), stepper.cells.snapshot())
    ? offset.map(Number)
    : undefined;
}

/** Runs a pattern that is not empty until it first comes back. */
export function* findOrbit(start: Pattern, stepper: Stepper, allowance: Allowance): Resumable<Orbit | undefined> {
  stepper.load(start);
  for (let period = 1; period <= allowance.period && allowance.work > 0; period++) {
    stepper.step();
    const population = stepper.cells.population();
    if (population === 0n || population > (allowance.population ?? Infinity)) break;
    allowance.work -= Number(population);
    const displacement =
      period % stepper.phases === 0 && population === start.population && displacementFrom(start, stepper);
    if (displacement) return { start, period, displacement };
    yield;
  }
  return undefined;
}

/** The cells of so many generations, from that of `start` on. */
export function* listPhases(
  { start, period }: Pick<Orbit, "start" | "period">,
  stepper: Stepper,
): Resumable<Cluster[]> {
  const phases = [Cluster.of(start)];
  stepper.load(start);
  while (phases.length < period) {
    phases.push(stepper.next(phases[phases.length - 1]));
    yield;
  }
  return phases;
}

/** The same, if the allowance covers it. */
export function* listGenerations(
  cells: Cluster,
  count: number,
  stepper: Stepper,
  allowance: Allowance,
): Resumable<Cluster[] | undefined> {
  if (cells.population * count > allowance.work) return undefined;
  allowance.work -= cells.population * count;
  return yield* listPhases({ start: cells.toPattern(), period: count }, stepper);
}

/** Adds to the pieces of a union. Joining only those of like size spares the largest from being copied each time. */
export function gather(pieces: Cluster[], cells: Cluster): void {
  pieces.push(cells);
  while (pieces.length > 1 && pieces[pieces.length - 2].population <= 2 * pieces[pieces.length - 1].population) {
    pieces.push(Cluster.union(pieces.splice(-2)));
  }
}

/** The places where a pattern has a cell in its next generations, looked at with some stride. */
export function* envelopeOf(start: Pattern, generations: number, stride: number, stepper: Stepper): Resumable<Cluster> {
  const pieces = [Cluster.of(start)];
  stepper.load(start);
  for (let time = 1; time <= generations && stepper.cells.population() <= 2n * start.population; time += stride) {
    stepper.step(BigInt(stride));
    gather(pieces, stepper.cluster());
    yield;
  }
  return Cluster.union(pieces);
}
