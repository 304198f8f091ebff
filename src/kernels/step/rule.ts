// The last gates of a kernel that adds: from some terms of a cell's total to its next state.
import { Cache, identityOf } from "../../base/cache.js";
import { bitLength, product, range } from "../../base/numbers.js";
import { add, addCapped, constant, type Sum } from "../../logic/arithmetic.js";
import { type Circuit, type Signal, TRUE } from "../../logic/circuit.js";
import { type Gates, MOST_CASES, shrink } from "../../logic/shrink.js";
import type { Counting, Weighing } from "../../rule/automaton.js";
import type { Datapath } from "../datapath.js";
import { type Code, i32, type Local, memory } from "../wasm/code.js";
import type { Field, KernelBuilder } from "./builder.js";

/** What decides the gates of a rule, wherever its cells lie. */
export type RuleSetting = Pick<KernelBuilder, "automaton" | "transition" | "effort">;

const searched = new Cache<Gates>(64);

/** The largest value that `addForRule` gives for a total of up to `most`. */
export function mostForRule({ transition }: RuleSetting, most: number): number {
  const { birth, survive } = transition.counting as Counting;
  const highest = Math.max(1, birth.at(-1)?.[1] ?? 0, (survive.at(-1)?.[1] ?? 0) + 1);
  return Math.min(most, 2 ** (bitLength(highest) + 1) - 1);
}

/** Part of a total. Most rules give life only at low counts, so one digit stands for all that are too high to matter. */
export function addForRule(builder: RuleSetting, circuit: Circuit, terms: readonly Sum[]): Sum {
  const exact = terms.reduce((total, term) => total + term.most, 0);
  const most = mostForRule(builder, exact);
  if (most === exact) return add(circuit, terms);
  const { bits, over } = addCapped(circuit, terms, bitLength(most) - 1);
  return { bits: [...bits, over], most };
}

/** Gates from a cell's planes and then the digits of some terms, searched for as long as the builder's effort allows. */
function searchedGates({ automaton, effort }: RuleSetting, counting: Counting, mosts: readonly number[]): Gates {
  const { planes, bitsOf } = automaton.encoding;
  const starts = [planes];
  let cases = [...bitsOf];
  for (const [term, most] of mosts.entries()) {
    const values = range(most + 1);
    cases = cases.flatMap((bits) =>
      values.slice(term > 0 ? 0 : bits & 1).map((value) => bits | (value << starts[term])),
    );
    starts.push(starts[term] + bitLength(most));
  }
  const plain: Gates = (circuit, inputs) => {
    const terms = mosts.map((most, term) => ({ bits: inputs.slice(starts[term], starts[term + 1]), most }));
    return counting.gates(circuit, inputs.slice(0, planes), terms);
  };
  return shrink(plain, starts[mosts.length], cases, effort);
}

/** A cell's next planes, given terms that add up to it and its neighbors. The cell itself is in the first. */
export function nextPlanes(setting: RuleSetting, circuit: Circuit, planes: Signal[], terms: readonly Sum[]): Signal[] {
  const { automaton, transition, effort } = setting;
  const { counting } = transition;
  const mosts = terms.map(({ most }) => most);
  const cases = automaton.states.length * product(mosts.map((most) => most + 1));
  const gates =
    counting && effort > 0 && cases <= MOST_CASES
      ? searched.get([identityOf(counting), mosts, effort], () => searchedGates(setting, counting, mosts))
      : undefined;
  return (
    gates?.(circuit, [...planes, ...terms.flatMap(({ bits }) => bits)]) ??
    (counting ?? (transition.weighing as Weighing)).gates(circuit, planes, terms)
  );
}

function planesAt({ automaton, block }: KernelBuilder, path: Datapath, source: Local, offset: number): Signal[] {
  return range(automaton.encoding.planes).map((plane) => path.load(source, offset + plane * block.planeBytes));
}

/** Stores the `nextPlanes` of the cells `offset` from `source`. */
export function applyRule(
  builder: KernelBuilder,
  path: Datapath,
  terms: readonly Sum[],
  [source, target]: readonly Local[],
  offset = 0,
): void {
  const next = nextPlanes(builder, path.circuit, planesAt(builder, path, source, offset), terms);
  path.storeBits(target, offset, builder.block.planeBytes, next);
}

/** The rule for the running totals in a field. */
export interface RunningRule {
  /** Code that sets the totals at an address to that of no cells. */
  reset(totals: Code): Code;
  /** As `applyRule`. */
  apply(path: Datapath, total: Sum, cells: readonly Local[]): void;
}

export function runningRule(builder: KernelBuilder, { most, pitch }: Field): RunningRule {
  const running = (builder.transition.counting as Counting).running(most);
  return {
    reset: (totals) =>
      constant(running.start, most).bits.map((bit, digit) =>
        memory.fill(i32.add(totals, digit * pitch), bit === TRUE ? 255 : 0, pitch),
      ),
    apply(path, total, [source, target]) {
      const next = running.gates(path.circuit, planesAt(builder, path, source, 0), total);
      path.storeBits(target, 0, builder.block.planeBytes, next);
    },
  };
}

/** The terms for a cell in one of some rows, given each row's sum. Two rows share the sum of their own two. */
export function termsDown(builder: RuleSetting, path: Datapath, row: number, sumOf: (row: number) => Sum): Sum[] {
  const upper = row - (row % 2);
  return [addForRule(builder, path.circuit, [sumOf(upper), sumOf(upper + 1)]), sumOf(row % 2 ? row + 1 : row - 1)];
}
