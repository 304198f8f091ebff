// The meaning of a rule that looks only at how many neighbors are alive. Its gates see a total that includes the cell
// itself, because such totals are what neighboring cells can share.

import { Cache } from "../../base/cache.js";
import { bitLength, modulo, range } from "../../base/numbers.js";
import { add, addCapped, count, isAmong, type Sum, single } from "../../logic/arithmetic.js";
import { type Circuit, cheapest, Formula, not, type Signal } from "../../logic/circuit.js";
import { inputWires, synthesize, truthTable } from "../../logic/synthesis.js";
import type { Automaton, CellWires, Counting, Explanation, Prospect, RunningCount } from "../automaton.js";
import { type Counts, countsInWords, includes, shifted, turned, upTo } from "../counts.js";
import { gridOf, keepsNeighbors, nativeDimensions, neighborOffsets } from "../neighborhood.js";
import type { CountingRule } from "../rule.js";
import { aged, agedPlanes, agingStates, DYING, ownPlanes } from "./aging.js";

/** Wider totals are only compared with the rule's bounds: a search would take longer than it saves. */
const WIDEST_SEARCHED = 7;
/** If a rule's ranges have no more ends than this, each is tried as the place where a running total wraps around. */
const MOST_WRAPS = 8;

/** Its inputs are the center, then the digits of a total that includes the center and counts from `start`. */
function comparison(rule: CountingRule, most: number, digits: number, start = 0): Formula {
  const lives = [shifted(rule.survive, 1), rule.birth].map((counts) => turned(upTo(counts, most), start, 2 ** digits));
  return new Formula(1 + digits, (circuit, [center, ...bits]) => {
    const [survives, isBorn] = lives.map((counts) => isAmong(circuit, { bits, most: most + start }, counts));
    return circuit.choose(center, survives, isBorn);
  });
}

/** Its inputs are the center, then the lowest digits of a total that includes the center and has no higher ones. */
function lifeFormula(rule: CountingRule, most: number, digits: number): Formula {
  const inputs = 1 + digits;
  const survive = shifted(rule.survive, 1);
  const compared = comparison(rule, most, digits);
  if (digits > WIDEST_SEARCHED) return compared;
  const possible = truthTable(inputs, (bits) => bits >> 1 >= (bits & 1) && bits >> 1 < most + (bits & 1));
  const lives = truthTable(inputs, (bits) => includes(bits & 1 ? survive : rule.birth, bits >> 1));
  const searched = new Formula(inputs, (circuit, signals) =>
    synthesize(circuit, inputWires(signals), possible & lives, possible & ~lives),
  );
  return cheapest([compared, searched]);
}

function runningCount(rule: CountingRule, most: number): RunningCount {
  const digits = bitLength(most);
  const ends = [...rule.birth, ...shifted(rule.survive, 1)].flatMap(([low, high]) => [low, high + 1]);
  const starts = [0, ...(ends.length > MOST_WRAPS ? [] : ends).map((end) => modulo(-end, 2 ** digits))];
  const formulas = starts.map((start) =>
    start ? comparison(rule, most, digits, start) : lifeFormula(rule, most, digits),
  );
  const formula = cheapest(formulas);
  return {
    start: starts[formulas.indexOf(formula)],
    gates: (circuit, planes, { bits }) =>
      agedPlanes(circuit, rule.states, planes, formula.apply(circuit, [planes[0], ...bits])),
  };
}

function countingOf(rule: CountingRule): Counting {
  const formulas = new Cache<Formula>(8);
  // Most rules give life only at low counts, so the high digits of a large total need not be told apart.
  const width = bitLength(Math.max(1, rule.birth.at(-1)?.[1] ?? 0, (rule.survive.at(-1)?.[1] ?? 0) + 1));
  const gates = (circuit: Circuit, planes: readonly Signal[], terms: readonly Sum[]): Signal[] => {
    const most = terms.reduce((total, term) => total + term.most, 0);
    const capped = terms.length > 1 && width + 1 < bitLength(most);
    const { bits, over } = addCapped(circuit, terms, capped ? width : bitLength(most));
    const formula = formulas.get([most, bits.length], () => lifeFormula(rule, most, bits.length));
    const lives = formula.apply(circuit, [planes[0], ...bits]);
    return agedPlanes(circuit, rule.states, planes, capped ? circuit.and(lives, not(over)) : lives);
  };
  return { birth: rule.birth, survive: rule.survive, gates, running: (most) => runningCount(rule, most) };
}

/** Terms that add up to a cell and its live neighbors. A square is summed by rows, which the cells of a column share. */
function termsAround(circuit: Circuit, rule: CountingRule, cells: CellWires): Sum[] {
  const { dimensions } = cells;
  if (rule.neighborhood === "moore" && dimensions === 2) {
    const steps = range(2 * rule.radius + 1).map((step) => step - rule.radius);
    const row = (y: number): Sum[] => steps.map((x) => single(cells.at([y, x], 0)));
    return steps.map((y) => add(circuit, row(y)));
  }
  const offsets = [...neighborOffsets(rule, dimensions), new Array<number>(dimensions).fill(0)];
  const alive = offsets.map((offset) => cells.at(offset, 0));
  return [count(circuit, alive, cells.settle)];
}

function causeOfDeath(survive: Counts, living: number): Prospect {
  if (survive.length === 0) return "dies";
  if (living < survive[0][0]) return "lonely";
  return living > survive[survive.length - 1][1] ? "overcrowded" : "dies";
}

/** What becomes of a cell with so many live neighbors. */
export function explainCount(
  { birth, survive }: Pick<Counting, "birth" | "survive">,
  state: number,
  living: number,
): Explanation {
  if (state > 1) return DYING;
  const [counts, event] = state === 1 ? [survive, "Survival"] : [birth, "Birth"];
  const reason =
    counts.length === 0 ? `This rule has no ${event.toLowerCase()}.` : `${event} takes ${countsInWords(counts)}.`;
  if (state === 0) return { prospect: includes(birth, living) ? "born" : "stays dead", reason };
  return { prospect: includes(survive, living) ? "survives" : causeOfDeath(survive, living), reason };
}

const livingAmong = (neighbors: readonly number[]): number => neighbors.filter((state) => state === 1).length;

export function countingAutomaton(rule: CountingRule): Automaton {
  const { radius, neighborhood, states, birth, survive } = rule;
  const counting = countingOf(rule);
  return {
    radius,
    neighborhood,
    dimensions: nativeDimensions(neighborhood),
    grid: gridOf(neighborhood),
    ...agingStates(states),
    transitions: [
      {
        next: (state, neighbors) =>
          aged(states, state, includes(state === 1 ? survive : birth, livingAmong(neighbors))),
        gates: (circuit, cells) => counting.gates(circuit, ownPlanes(states, cells), termsAround(circuit, rule, cells)),
        counting,
      },
    ],
    fillsEmptySpace: includes(birth, 0),
    // A square of any size has the symmetries of the smallest.
    hasSymmetry: (symmetry) => keepsNeighbors(neighborhood === "moore" ? { neighborhood, radius: 1 } : rule, symmetry),
    explain: (state, neighbors) => explainCount(rule, state, livingAmong(neighbors)),
  };
}
