// An object's code is its shortest picture, and of those the first, over its phases and over the orientations in which
// the rule is the same. In the plane all are tried, as on Catagolue. Elsewhere there are too many (384 in 4-D), so only
// those are drawn whose population is least and whose axes are in a standard order and direction.

import { modulo, range } from "../base/numbers.js";
import { type CodeKind, encodeApgcode } from "../formats/apgcode.js";
import type { Automaton } from "../rule/automaton.js";
import { symmetriesOf } from "../rule/lower.js";
import type { Board } from "../space/board.js";
import { cubeSymmetries, hexahedralSymmetries, type Symmetry } from "../space/symmetry.js";
import type { Resumable } from "../work/resumable.js";
import { Cluster } from "./cluster.js";

/** An object has no code if more of its orientations than this are equally standard. No 6-D one has so many. */
const MOST_ORIENTATIONS = 50_000;

/** Takes each axis from the one that `sources` names, reversed where `signs` is -1. */
function rearrangement(sources: readonly number[], signs = sources.map(() => 1)): Symmetry {
  return sources.map((source, axis) => sources.map((_, each) => (each === source ? signs[axis] : 0)));
}

const reversal = (axes: number[], axis: number): Symmetry =>
  rearrangement(
    axes,
    axes.map((each) => (each === axis ? -1 : 1)),
  );
const swapWithPrevious = (axes: number[], axis: number): Symmetry =>
  rearrangement(axes.with(axis - 1, axis).with(axis, axis - 1));

/** For each axis, the sum of the states in each slice across it. */
function profilesOf({ packed, dimensions, shape }: Cluster): number[][] {
  const profiles = shape.map((side) => new Array<number>(side).fill(0));
  for (let at = 0; at < packed.length; at += dimensions + 1) {
    for (let axis = 0; axis < dimensions; axis++) profiles[axis][packed[at + axis]] += packed[at + dimensions];
  }
  return profiles;
}

function compareProfiles(a: readonly number[], b: readonly number[]): number {
  return a.length - b.length || (a.map((value, index) => value - b[index]).find((order) => order !== 0) ?? 0);
}

/** The orientations in which the profiles are in order, and none comes after its own reverse. */
function* standardOrientations(cells: Cluster): Resumable<Cluster[] | undefined> {
  const axes = range(cells.dimensions);
  const sorted = profilesOf(cells)
    .map((profile, source) => {
      const lean = compareProfiles(profile, profile.toReversed());
      return { source, lean, profile: lean > 0 ? profile.toReversed() : profile };
    })
    .sort((a, b) => compareProfiles(a.profile, b.profile));
  const ties = axes.flatMap((axis) => [
    ...(sorted[axis].lean === 0 ? [reversal(axes, axis)] : []),
    ...(axis > 0 && compareProfiles(sorted[axis - 1].profile, sorted[axis].profile) === 0
      ? [swapWithPrevious(axes, axis)]
      : []),
  ]);
  const [sources, signs] = [sorted.map(({ source }) => source), sorted.map(({ lean }) => (lean > 0 ? -1 : 1))];
  const found = [cells.turned(rearrangement(sources, signs))];
  const byHash = new Map([[found[0].hash, [found[0]]]]);
  for (const known of found) {
    for (const turn of ties.map((tie) => known.turned(tie))) {
      const alike = byHash.get(turn.hash) ?? [];
      if (alike.some((other) => other.sameShape(turn))) continue;
      byHash.set(turn.hash, [...alike, turn]);
      if (found.push(turn) > MOST_ORIENTATIONS) return undefined;
    }
    yield;
  }
  return found;
}

/** By dimensions: the symmetries of a rule that lacks some of the cube's, or null. */
const partialSymmetries = new WeakMap<Automaton, (readonly Symmetry[] | null)[]>();

/** The orientations that must all be tried, or null if the standard ones will do. */
function symmetriesToTry(automaton: Automaton, dimensions: number): readonly Symmetry[] | null {
  if (dimensions === 2) return symmetriesOf(automaton);
  const known = partialSymmetries.get(automaton) ?? [];
  partialSymmetries.set(automaton, known);
  if (known[dimensions] === undefined) {
    const axes = range(dimensions);
    const holds = (symmetry: Symmetry): boolean => automaton.hasSymmetry(symmetry);
    const hasAll = axes.every((axis) => holds(axis === 0 ? reversal(axes, 0) : swapWithPrevious(axes, axis)));
    const isHexahedral = !hasAll && dimensions === 3 && hexahedralSymmetries().every(holds);
    if (isHexahedral) known[dimensions] = hexahedralSymmetries();
    else known[dimensions] = hasAll ? null : cubeSymmetries(dimensions).filter(holds);
  }
  return known[dimensions];
}

/** A code draws from (0, 0), so a picture of triangles starts a column early if its corner points the other way. */
export function boardOf(cells: Cluster, { grid }: Automaton): Board {
  const [y, x] = cells.low;
  return grid === "triangular" ? cells.toBoard([y, x - modulo(x + y, 2)]) : cells.toBoard();
}

function pictureOf(cells: Cluster, symmetry: Symmetry, automaton: Automaton): Board {
  return automaton.grid === "triangular" ? boardOf(cells.turned(symmetry), automaton) : cells.toTurnedBoard(symmetry);
}

/** The code of the object that has these phases. */
export function* canonicalCode(
  phases: readonly Cluster[],
  kind: CodeKind,
  period: number,
  automaton: Automaton,
): Resumable<string | null> {
  const symmetries = symmetriesToTry(automaton, phases[0].dimensions);
  const fewest = phases.reduce((least, { population }) => Math.min(least, population), Infinity);
  let best: string | null = null;
  const ofFirst = new Set<string>();
  for (const phase of phases) {
    if (!symmetries && phase.population > fewest) continue;
    const turns: readonly (Symmetry | Cluster)[] | undefined = symmetries ?? (yield* standardOrientations(phase));
    if (!turns) return null;
    for (const turn of turns) {
      const picture = turn instanceof Cluster ? turn.toBoard() : pictureOf(phase, turn, automaton);
      const code = encodeApgcode(picture, kind, period, automaton);
      if (phase === phases[0]) ofFirst.add(code);
      // It has come back turned, so the later phases are only the earlier ones turned.
      else if (ofFirst.has(code)) return best;
      if (best === null || code.length < best.length || (code.length === best.length && code < best)) best = code;
      yield;
    }
  }
  return best;
}
