// A rule as gates. A cell is held as bit planes: plane 0 says that it is alive, and the others
// hold its age, which is 0 for a cell that is dead or alive and its state less one while it is dying.
import { Cache } from "../../base/cache.js";
import { bitLength, range } from "../../base/numbers.js";
import { type Counts, includes, shifted } from "../../rule/counts.js";
import { neighborOffsets } from "../../rule/neighborhood.js";
import type { CountingRule, Rule, TableRule } from "../../rule/rule.js";
import { add, addCapped, atLeast, count, type Sum, single } from "./arithmetic.js";
import { type Circuit, FALSE, Formula, not, type Signal } from "./circuit.js";
import { inputWires, synthesize, truthTable } from "./synthesis.js";

/** Wider totals are only compared with the rule's bounds: a search would take longer than it saves. */
const WIDEST_SEARCHED = 7;

const formulas = new Cache<Formula>(64);

export function planeCount(states: number): number {
  return 1 + bitLength(states - 2);
}

/** A state as one bit for each plane, plane 0 the lowest. */
export function toPlanes(state: number): number {
  return state < 2 ? state : (state - 1) << 1;
}

export function fromPlanes(bits: number): number {
  return bits < 2 ? bits : (bits >> 1) + 1;
}

function cheapest(candidates: readonly Formula[]): Formula {
  return candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best));
}

/** Its inputs are the center, then the lowest digits of a total that includes the center and has no higher ones. */
function countingFormula(rule: CountingRule, most: number, digits: number): Formula {
  const inputs = 1 + digits;
  const survive = shifted(rule.survive, 1);
  const compared = new Formula(inputs, (circuit, [center, ...bits]) => {
    const reaches = (bound: number): Signal => atLeast(circuit, { bits, most }, bound);
    const within = (counts: Counts): Signal =>
      counts.reduce((any, [low, high]) => circuit.or(any, circuit.and(reaches(low), not(reaches(high + 1)))), FALSE);
    return circuit.choose(center, within(survive), within(rule.birth));
  });
  if (inputs - 1 > WIDEST_SEARCHED) return compared;
  const possible = truthTable(inputs, (bits) => bits >> 1 >= (bits & 1) && bits >> 1 < most + (bits & 1));
  const lives = truthTable(inputs, (bits) => includes(bits & 1 ? survive : rule.birth, bits >> 1));
  const searched = new Formula(inputs, (circuit, signals) =>
    synthesize(circuit, inputWires(signals), possible & lives, possible & ~lives),
  );
  return cheapest([compared, searched]);
}

/** Its inputs are the nine cells in the order of the table's index bits, lowest first. */
function tableFormula({ table }: TableRule): Formula {
  const lives = truthTable(9, (index) => table[index] === "1");
  const dies = truthTable(9, (index) => table[index] === "0");
  const neighbors = (index: number): number => (index & ~16).toString(2).replaceAll("0", "").length;
  const plain = new Formula(9, (circuit, cells) => synthesize(circuit, inputWires(cells), lives, dies));
  // Most table rules differ from a counting rule in a few cases, so the count is usually worth its adders.
  const counted = new Formula(9, (circuit, cells) => {
    const digits = count(circuit, cells.toSpliced(4, 1)).bits.map((signal, weight) => ({
      signal,
      table: truthTable(9, (index) => ((neighbors(index) >> weight) & 1) === 1),
    }));
    return synthesize(circuit, [...digits, ...inputWires(cells)], lives, dies);
  });
  return cheapest([plain, counted]);
}

function livesByDigits(circuit: Circuit, rule: CountingRule, { bits, most }: Sum, center: Signal): Signal {
  const key = [rule.birth, rule.survive, most, bits.length];
  return formulas.get(key, () => countingFormula(rule, most, bits.length)).apply(circuit, [center, ...bits]);
}

/** Whether a cell would be born or survive, given some terms that add up to it and its live neighbors. */
export function livesByTotal(circuit: Circuit, rule: CountingRule, terms: readonly Sum[], center: Signal): Signal {
  const most = terms.reduce((total, term) => total + term.most, 0);
  // Most rules give life only at low counts, so the high digits of a large total need not be told apart.
  const highest = Math.max(1, rule.birth.at(-1)?.[1] ?? 0, (rule.survive.at(-1)?.[1] ?? 0) + 1);
  if (terms.length === 1 || bitLength(highest) + 1 >= bitLength(most)) {
    return livesByDigits(circuit, rule, add(circuit, terms), center);
  }
  const { bits, over } = addCapped(circuit, terms, bitLength(highest));
  return circuit.and(livesByDigits(circuit, rule, { bits, most }, center), not(over));
}

/**
 * Whether a cell would be born or survive, given the alive bit at each offset from it. Cells of one circuit
 * that lie in a column share the sums of their rows, provided `aliveAt` gives one signal for one place.
 */
export function livesByCells(
  circuit: Circuit,
  rule: Rule,
  dimensions: number,
  aliveAt: (offset: readonly number[]) => Signal,
  settle?: (partial: Sum) => void,
): Signal {
  const square = range(2 * rule.radius + 1).map((step) => step - rule.radius);
  if (rule.kind === "table") {
    const cells = square.flatMap((y) => square.map((x) => aliveAt([y, x])));
    return formulas.get(rule.table, () => tableFormula(rule)).apply(circuit, cells.reverse());
  }
  const center = new Array<number>(dimensions).fill(0);
  const terms =
    rule.neighborhood === "moore" && dimensions === 2
      ? square.map((y) =>
          add(
            circuit,
            square.map((x) => single(aliveAt([y, x]))),
          ),
        )
      : [count(circuit, [...neighborOffsets(rule, dimensions), center].map(aliveAt), settle)];
  return livesByTotal(circuit, rule, terms, aliveAt(center));
}

/** A cell's planes one generation on, given whether it would live. A dying cell cannot be born. */
export function nextPlanes(circuit: Circuit, states: number, planes: readonly Signal[], lives: Signal): Signal[] {
  const [alive, ...age] = planes;
  const dying = age.reduce((any, bit) => circuit.or(any, bit), FALSE);
  const oldest = atLeast(circuit, { bits: age, most: states - 2 }, states - 2);
  const tick = circuit.or(dying, circuit.and(alive, not(lives)));
  const older = add(circuit, [{ bits: age, most: states - 2 }, single(tick)], states - 2);
  return [circuit.and(lives, not(dying)), ...older.bits.map((bit) => circuit.and(bit, not(oldest)))];
}
