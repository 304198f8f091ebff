import { product, range } from "../base/numbers.js";
import { type Counts, type Interval, normalize } from "../rule/counts.js";
import { formatRule } from "../rule/format.js";
import { neighborCount, neighborOffsets } from "../rule/neighborhood.js";
import { type CountingRule, countedRule, type Rule, withParts } from "../rule/rule.js";
import { dot, stridesOf } from "../space/shape.js";
import type { Resumable } from "../work/resumable.js";
import type { Statistics } from "./analysis.js";
import { Cluster, spanOf } from "./cluster.js";
import { gather, listPhases, moves, type Orbit } from "./orbit.js";
import type { Stepper } from "./stepper.js";

/** An orbit is measured only if its population times its period is at most this. */
const MOST_MEASURED = 2 ** 21;
/** Its range of rules is found only if so many neighbors need counting at most, in a box of at most so many cells. */
const MOST_NEIGHBORS = 2 ** 27;
const LARGEST_BOX = 2 ** 24;

/** The counts from 0 to `most` that are not among some. */
function complement(counts: Counts, most: number): Counts {
  const starts = [0, ...counts.map(([, high]) => high + 1)];
  return normalize(starts.map((start, index): Interval => [start, (counts[index]?.[0] ?? most + 1) - 1]));
}

/** The fewest and the most counts under which each generation leads to the next. */
function* ruleRange(generations: readonly Cluster[], rule: CountingRule): Resumable<Partial<Statistics>> {
  const { dimensions, population } = generations[0];
  const most = neighborCount(rule, dimensions);
  const { low, high } = spanOf(generations);
  const shape = high.map((end, axis) => end - low[axis] + 1 + 2 * rule.radius);
  if (product(shape) > LARGEST_BOX || most * population * generations.length > MOST_NEIGHBORS) return {};
  const strides = stridesOf(shape);
  const corner = dot(
    low.map((start) => start - rule.radius),
    strides,
  );
  const steps = neighborOffsets(rule, dimensions).map((offset) => dot(offset, strides));
  const [now, next, counts] = [0, 1, 2].map(() => new Uint32Array(product(shape)));
  // By a cell's state, and by whether it is alive next: which counts it was seen with. Empty space stays empty.
  const seen = [0, 1].map(() => [0, 1].map(() => new Uint8Array(most + 1)));
  seen[0][0][0] = 1;
  const noteOutcomes = (places: readonly number[]): void => {
    for (const index of places) {
      if (now[index] < 2) seen[now[index]][next[index] === 1 ? 1 : 0][counts[index]] = 1;
      now[index] = next[index] = counts[index] = 0;
    }
  };
  for (let time = 1; time < generations.length; time++) {
    generations[time].forEach((at, state) => (next[dot(at, strides) - corner] = state));
    const places: number[] = [];
    generations[time - 1].forEach((at, state) => {
      const index = dot(at, strides) - corner;
      now[index] = state;
      if (counts[index] === 0) places.push(index);
      // A cell is a neighbor of those that lie the opposite way.
      for (let each = 0; state === 1 && each < steps.length; each++) {
        const other = index - steps[each];
        if (counts[other]++ === 0 && now[other] === 0) places.push(other);
      }
    });
    noteOutcomes(places);
    yield;
  }
  const [[barren, birth], [fatal, survive]] = seen.map((outcomes) =>
    outcomes.map((found) =>
      normalize(range(most + 1).flatMap((count): Interval[] => (found[count] ? [[count, count]] : []))),
    ),
  );
  const [minRule, maxRule] = [
    { birth, survive },
    { birth: complement(barren, most), survive: complement(fatal, most) },
  ].map((parts) => formatRule(withParts(rule, parts), dimensions));
  return { minRule, maxRule };
}

/** Measures an orbit of the stepper's space. Marks, such as walls, are not counted. */
export function* measure(orbit: Orbit, stepper: Stepper, rule: Rule): Resumable<Partial<Statistics>> {
  const { period, displacement, start } = orbit;
  const { automaton, openAxes, dimensions } = stepper;
  if (Number(start.population) * period > MOST_MEASURED) return {};
  const listed = yield* listPhases(orbit, stepper);
  const hasMarks = automaton.states.some(({ role }) => role === "mark");
  const phases = listed.map((cells) =>
    hasMarks ? cells.filter((_, state) => automaton.states[state].role !== "mark") : cells,
  );
  if (phases[0].population === 0) return {};
  const generations = [...phases, phases[0].moved(displacement)];
  const covered: Cluster[] = [];
  let [changes, stator] = [0, phases[0]];
  for (const [time, cells] of phases.entries()) {
    const next = generations[time + 1];
    changes += cells.differences(next);
    if (time === 0 || !moves(orbit)) gather(covered, cells);
    if (stator.population > 0) stator = stator.without(stator.without(next));
    yield;
  }
  const envelope = Cluster.union(covered);
  const greatest = (size: (cells: Cluster) => number): number =>
    phases.reduce((most, cells) => Math.max(most, size(cells)), -Infinity);
  const box = moves(orbit) ? displacement.map((_, axis) => greatest(({ shape }) => shape[axis])) : envelope.shape;
  const counting = openAxes.length === dimensions && !automaton.background && countedRule(rule);
  return {
    heat: changes / period,
    volatility: moves(orbit) ? null : 1 - stator.population / envelope.population,
    minPopulation: BigInt(-greatest(({ population }) => -population)),
    maxPopulation: BigInt(greatest(({ population }) => population)),
    boundingBox: box.map(BigInt),
    ...(counting && (yield* ruleRange(generations, counting))),
  };
}
