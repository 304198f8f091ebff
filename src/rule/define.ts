// A rule as a function. It is called once for every case that can occur, and the answers become a rule file with a
// decision tree. From then on it is a rule like any other: plain data, which is compiled, stored and sent to threads.

import { describeValue, InputError, quote } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { product, range } from "../base/numbers.js";
import { checkOptions } from "../base/options.js";
import { checkInteger } from "../base/parse.js";
import { TreeBuilder } from "../logic/decision-tree.js";
import { type Neighborhood, nativeDimensions } from "./neighborhood.js";
import { readRuleFile, walkOrder, writeTree } from "./notations/rule-file.js";
import { countingRule, type DefinedRule } from "./rule.js";

/** About a second's worth of calls. */
const MOST_CASES = 2 ** 24;

/** A rule, described by a function. */
export interface DefineRuleOptions {
  /** How many states a cell can have, from 2 to 256. State 0 is empty space. */
  readonly states: number;
  /**
   * A cell's next state. Its neighbors come row by row from the top left, in an array that is reused.
   * It must depend on nothing else.
   */
  readonly next: (cell: number, neighbors: readonly number[]) => number;
  /** Which cells within the radius are neighbors. By default all are. */
  readonly neighborhood?: Neighborhood;
  /** By default 1. */
  readonly radius?: number;
  /** By default 2. */
  readonly dimensions?: number;
  /** A promise that it does not matter which neighbor is where, which allows far more states or neighbors. */
  readonly unordered?: boolean;
  /** What files call it: letters, digits, - and _. */
  readonly name?: string;
  /** What each state is called. */
  readonly names?: readonly string[];
  /** Each state's color, such as "#ff8000". */
  readonly colors?: readonly string[];
}

/** For a caller who knows which states a neighbor need not be told apart in: the state that stands for one there. */
export type StandIn = (neighbor: number, state: number) => number;

function tabulate(builder: TreeBuilder, order: readonly number[], rule: DefineRuleOptions, standIn: StandIn): number {
  const { states, next, unordered } = rule;
  const neighbors = new Array<number>(order.length - 1).fill(0);
  const resultFor = (cell: number): number => {
    const result = next(cell, neighbors);
    if (Number.isInteger(result) && result >= 0 && result < states) return result;
    const which = `a cell in state ${cell} with the neighbors ${neighbors.join(", ")}`;
    throw new InputError(`for ${which}, next gave ${describeValue(result)}; the states are 0 to ${states - 1}`);
  };
  const inOrder = (level: number): number => {
    if (level === neighbors.length) return builder.branch(level, resultFor);
    const [neighbor, children] = [order[level] - 1, [] as number[]];
    return builder.branch(level, (state) => {
      const same = (neighbors[neighbor] = standIn(neighbor, state));
      return (children[same] ??= inOrder(level + 1));
    });
  };
  /** What is left to decide depends only on how many neighbors so far had each state. */
  const [counts, known] = [new Array<number>(states).fill(0), new Map<string, number>()];
  const inAnyOrder = (level: number): number => {
    const key = String.fromCharCode(...counts);
    builder.spend(states);
    const node =
      known.get(key) ??
      builder.branch(level, (state) => {
        if (level === neighbors.length) return resultFor(state);
        neighbors[level] = state;
        counts[state]++;
        const child = inAnyOrder(level + 1);
        counts[state]--;
        return child;
      });
    known.set(key, node);
    return node;
  };
  return (unordered ? inAnyOrder : inOrder)(0);
}

function checkCases({ states, unordered }: DefineRuleOptions, neighbors: number, standIn: StandIn): void {
  const kinds = range(neighbors).map(
    (neighbor) => new Set(range(states).map((state) => standIn(neighbor, state))).size,
  );
  const around = unordered ? product(range(neighbors).map((taken) => (states + taken) / (taken + 1))) : product(kinds);
  const advice = `use fewer states or neighbors${unordered ? "" : ", or say unordered: true if only their states matter, not their places"}`;
  withinLimit(
    BigInt(Math.round(Math.min(states * around, 1e30))),
    MOST_CASES,
    "cases of a cell and its neighbors",
    advice,
  );
}

function colorLine(color: string, state: number): string {
  const channels = /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(
    String(color).replace(/^#?(.)(.)(.)$/, "$1$1$2$2$3$3"),
  );
  if (!channels) throw new InputError(`a color is written like "#ff8000", not ${describeValue(color)}`);
  return [state, ...channels.slice(1).map((channel) => Number.parseInt(channel, 16))].join(" ");
}

/** As `defineRule`, with fewer calls where some states of a neighbor are known to act alike. */
export function defineRuleWith(rule: DefineRuleOptions, standIn: StandIn): DefinedRule {
  const { name = "Custom", names = [], colors = [] } = rule;
  if (!/^[\w-]+$/.test(name))
    throw new InputError(`a rule's name is letters, digits, - and _, not ${quote(String(name))}`);
  const { neighborhood, radius } = countingRule({ neighborhood: rule.neighborhood, radius: rule.radius });
  const builder = new TreeBuilder(checkInteger(rule.states, "the number of states", 2, LIMITS.states));
  const given = rule.dimensions ?? nativeDimensions(neighborhood) ?? 2;
  const space = {
    neighborhood,
    radius,
    dimensions: checkInteger(given, "the number of dimensions", 2, LIMITS.dimensions),
  };
  const order = walkOrder(space);
  checkCases(rule, order.length - 1, standIn);
  const tree = builder.finish(tabulate(builder, order, rule, standIn), order);
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [heading, ...lines] : [];
  const nameLines = names.map((each, state) => `${state} ${String(each).replace(/\s+/g, " ")}`);
  const looks = [...section("@NAMES", nameLines), ...section("@COLORS", colors.map(colorLine))];
  return readRuleFile([`@RULE ${name}`, writeTree({ ...space, tree }), ...looks].join("\n"));
}

/** Makes a rule of a function. It is compiled like any other, and can be saved with its worlds. */
export function defineRule(rule: DefineRuleOptions): DefinedRule {
  checkOptions("defineRule", rule);
  if (typeof rule?.next !== "function") throw new InputError("next must be a function of a cell and its neighbors");
  return defineRuleWith(rule, (_, state) => state);
}
