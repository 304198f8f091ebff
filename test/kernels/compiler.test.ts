import { expect, test } from "vitest";
import { LimitError } from "../../src/base/errors.js";
import { bitLength, range } from "../../src/base/numbers.js";
import { Random } from "../../src/base/random.js";
import { gatesPerCell } from "../../src/kernels/cell-step.js";
import { Circuit, Formula } from "../../src/logic/circuit.js";
import { automatonOf } from "../../src/rule/lower.js";
import { neighborOffsets } from "../../src/rule/neighborhood.js";
import { parseRule } from "../../src/rule/parse.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { evaluate } from "../support/circuit.js";
import { anyRule } from "../support/worlds.js";

// With a better synthesis, lower these.
test.each([
  ["B3/S23", 2, 33],
  ["B36/S23", 2, 34],
  ["B3678/S34678", 2, 37],
  ["B2/S", 2, 31],
  ["B2/S/C3", 2, 36],
  ["B2/S345/C4", 2, 42],
  ["B2/S34H", 2, 25],
  ["B2-a/S12", 2, 43],
  ["B3/S2-i34q", 2, 48],
  ["W110", 2, 4],
  ["4555", 3, 118],
  ["R5,C2,S33-57,B34-45", 2, 610],
])("%s in %i dimensions takes at most %i gates a cell, with nothing shared", (rule, dimensions, most) => {
  const [transition] = automatonOf(parseRule(rule, dimensions)).transitions;
  expect(gatesPerCell(transition, dimensions)).toBeLessThanOrEqual(most);
});

test.each([
  ["R10,C2,S122-211,B123-170", 441, 14],
  ["R5,C2,S33-57,B34-45", 121, 13],
])("%s judges a running total of up to %i in at most %i gates", (rule, most, gates) => {
  const running = automatonOf(parseRule(rule)).transitions[0].counting.running(most);
  const judge = (circuit, [center, ...bits]) => running.gates(circuit, [center], { bits, most })[0];
  expect(new Formula(1 + bitLength(most), judge).cost).toBeLessThanOrEqual(gates);
});

test("an automaton's gates give the same state as its plain function", () => {
  for (const seed of range(60)) {
    const random = new Random(seed);
    const dimensions = seed % 4 ? 2 : 3;
    const rule = anyRule(random, { dimensions, radii: dimensions === 2 ? [1, 1, 2, 3] : [1], birthOnZero: true });
    const { encoding, transitions } = automatonOf(rule);
    const circuit = new Circuit();
    const offsets = [new Array(dimensions).fill(0), ...neighborOffsets(rule, dimensions)];
    const wires = new Map(offsets.map((offset) => [offset.join(), range(encoding.planes).map(() => circuit.input())]));
    const next = transitions[0].gates(circuit, { dimensions, at: (offset, plane) => wires.get(offset.join())[plane] });
    for (const _ of range(20)) {
      const states = offsets.map(() => (random.below(3) ? random.below(2) : random.below(rule.states)));
      const inputs = [...wires.values()].flatMap((planes, cell) =>
        planes.map((signal, plane) => [signal, (encoding.bitsOf[states[cell]] >> plane) & 1]),
      );
      const wanted = transitions[0].next(states[0], states.slice(1));
      expect(evaluate(circuit, inputs, next), `seed ${seed}`).toBe(encoding.bitsOf[wanted]);
    }
  }
});

const after = (options, engine) => {
  const simulation = new Simulation({ ...options, engine, shape: [9, 11], random: { seed: 1, density: 0.3 } });
  simulation.advance(1);
  return simulation.read({ shape: [9, 11] }).toArray();
};

test("radius 50 runs with birth on every odd count, and with survival on thousands of random ones", () => {
  const random = new Random(1);
  const counts = range(101 ** 2);
  const rule = {
    radius: 50,
    birth: counts.filter((count) => count % 2),
    survive: counts.filter(() => random.below(2)),
  };
  expect(after(rule, "dense")).toEqual(after(rule, "reference"));
});

test("counts too irregular to compile are refused, with the way out", () => {
  const random = new Random(1);
  const rule = { radius: 300, birth: range(601 ** 2).filter(() => random.below(2)) };
  expect(() => after(rule, "dense")).toThrow(LimitError);
  expect(() => after(rule, "dense")).toThrow(/gates.*reference engine/);
});
