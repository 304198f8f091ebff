// The other engines are held to this one, so it is held to facts that come from no engine.
import { expect, test } from "vitest";
import { Pattern } from "../../src/pattern/pattern.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { Board } from "../../src/space/board.js";
import { picture } from "../support/picture.js";

const GLIDER = Pattern.from(picture`
  .O.
  ..O
  OOO`);

function after(generations, options) {
  const simulation = new Simulation({ ...options, engine: "reference" });
  simulation.advance(generations);
  return simulation;
}

test("a glider moves one cell down and to the right in four generations", () => {
  const simulation = after(4, { start: GLIDER });
  expect([simulation.bounds.origin, simulation.read()]).toEqual([[1n, 1n], GLIDER.toBoard()]);
});

test.each([
  [[3, 3, 3], 112n],
  [[3, 3, 3, 3], 848n],
])("a flat glider lifted to %j has the population of Advent of Code 2020, day 17", (shape, population) => {
  expect(after(6, { start: GLIDER, shape, edges: "open" }).population).toBe(population);
});

test("past a dead edge nothing is born, and past a wrapping one the other side is", () => {
  const start = picture`
    .OOO.
    .....
    .....
    .....`;
  expect(after(1, { start, edges: "dead" }).bounds).toEqual({ origin: [0n, 2n], shape: [2n, 1n] });
  expect(after(1, { start }).read()).toEqual(picture`
    ..O..
    ..O..
    .....
    ..O..`);
});

test.each([
  [1, 8],
  [2, 24],
])("on a 1x1 torus at radius %i a cell is its own neighbor %i times", (radius, count) => {
  const survives = (survive) => after(1, { start: [[1]], radius, survive }).population;
  expect([count - 1, count, count + 1].map(survives)).toEqual([0n, 1n, 0n]);
});

test("one cell under birth on 1 draws its neighborhood", () => {
  const drawn = (neighborhood) => after(1, { start: [[1]], edges: "open", radius: 2, birth: 1, neighborhood }).read();
  expect(drawn("von-neumann")).toEqual(picture`
    ..O..
    .OOO.
    OO.OO
    .OOO.
    ..O..`);
  expect(drawn("circular")).toEqual(picture`
    .OOO.
    OOOOO
    OO.OO
    OOOOO
    .OOO.`);
});

test("a dying cell ages, is no neighbor, and cannot be born", () => {
  const simulation = after(1, { start: picture`.O2.3.`, edges: "dead", birth: 1, survive: [], states: 4 });
  expect(simulation.read()).toEqual(picture`O23...`);
});

test("birth on 0 fills an empty board", () => {
  expect(after(1, { start: new Board([2, 3]), rule: "B0/S" }).population).toBe(6n);
});

test("a table rule reads its neighbors the right way round: Wolfram's 110 grows down and to the left", () => {
  expect(after(4, { start: [[1]], edges: "open", rule: "W110" }).read()).toEqual(picture`
    ....O
    ...OO
    ..OOO
    .OO.O
    OOOOO`);
});
