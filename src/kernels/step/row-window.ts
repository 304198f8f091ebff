import { bitLength, range, roundUp, sum } from "../../base/numbers.js";
import { add, type Sum } from "../../logic/arithmetic.js";
import { VECTOR } from "../block.js";
import type { Datapath } from "../datapath.js";
import { type Code, i32, type Local } from "../wasm/code.js";
import type { Func } from "../wasm/module.js";
import { type Field, type KernelBuilder, load, scratchField, store } from "./builder.js";

/** Each partial sum of a row is made from one of these numbers of the one before. */
const FACTORS = [3, 5, 7];
/** Reading a digit costs a load and an adder. Writing one costs a store, and shows that an adder was not needed. */
const [READ_COST, WRITE_COST] = [5.5, -3];

interface RowWindow {
  /** How many pointers `prepare` gives and `total` takes. */
  readonly pointers: number;
  /** Code that readies the partial sums of the row whose first window starts at `row`, and pointers to them. */
  prepare(row: Local, scratch: Local): { readonly code: Code; readonly pointers: Code[] };
  total(path: Datapath, pointers: readonly Local[]): Sum;
}

/** The widths of partial sums, from 1 up, and roughly the instructions that a window takes by them. */
interface Plan {
  readonly spans: readonly number[];
  readonly cost: number;
}

/** How a window is covered by partial sums, the widest first. */
function termsOf(spans: readonly number[], window: number): { stage: number; offset: number }[] {
  const terms = [];
  for (let stage = spans.length - 1, offset = 0; stage >= 0; stage--) {
    for (; offset + spans[stage] <= window; offset += spans[stage]) terms.push({ stage, offset });
  }
  return terms;
}

function cheapestPlan(most: number, window: number, { spans, cost }: Plan = { spans: [1], cost: 0 }): Plan {
  const digits = (cells: number): number => bitLength(cells * most);
  const span = spans[spans.length - 1];
  const reads = sum(termsOf(spans, window).map(({ stage }) => digits(spans[stage])));
  const longer = FACTORS.filter((factor) => factor * span <= window).map((factor) => {
    const pass = READ_COST * factor * digits(span) + WRITE_COST * digits(factor * span);
    return cheapestPlan(most, window, { spans: [...spans, factor * span], cost: cost + pass });
  });
  return longer.reduce((best, plan) => (plan.cost < best.cost ? plan : best), {
    spans,
    cost: cost + READ_COST * reads,
  });
}

/** Sums of `window` cells along a row, from ever wider partial sums, at a cost that grows with its logarithm. */
export function rowWindow(builder: KernelBuilder, input: Field, width: number, window: number): RowWindow {
  const fields = [input];
  const stages: { readonly pass: Func; readonly offset: number }[] = [];
  const { spans } = cheapestPlan(input.most, window);
  for (const [stage, span] of spans.slice(1).entries()) {
    const length = roundUp(width, VECTOR) + window - span;
    const to = scratchField(builder, input.most * span, length);
    const pass = builder.pass(2, length, (path, [result, from]) => {
      const terms = range(span / spans[stage]).map((term) => load(path, fields[stage], from, term * spans[stage]));
      store(path, to, result, add(path.circuit, terms));
    });
    stages.push({ pass, offset: to.offset });
    fields.push(to);
  }
  return {
    pointers: fields.length,
    prepare(row, scratch) {
      const pointers = [row, ...stages.map(({ offset }) => i32.add(scratch, offset))];
      return { code: stages.map(({ pass }, stage) => pass.call(pointers[stage + 1], pointers[stage])), pointers };
    },
    total(path, pointers) {
      const terms = termsOf(spans, window).map(({ stage, offset }) =>
        load(path, fields[stage], pointers[stage], offset),
      );
      return add(path.circuit, terms);
    },
  };
}
