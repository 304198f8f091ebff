import { describe, expect, test } from "vitest";
import { chooseEngine, fallbacks, obstacle } from "../../src/engines/choose.js";
import { chooseLayout } from "../../src/engines/dense/layout.js";
import { Race } from "../../src/engines/race.js";
import { automatonOf } from "../../src/rule/lower.js";
import { parseRule } from "../../src/rule/parse.js";
import { CONWAY, countingRule } from "../../src/rule/rule.js";
import { boxOf } from "../../src/space/box.js";
import { bounded, makeTopology, openSpace } from "../../src/space/topology.js";

const jobOf = ({ rule = CONWAY, ...parts }) => ({
  automaton: automatonOf(rule),
  topology: openSpace(2),
  generations: 100n,
  population: 5n,
  bounds: boxOf([3, 3]),
  ...parts,
});
const WIDE = { topology: bounded([9000, 9000], "wrap") };
const MODEST = { topology: bounded([1000, 1000], "wrap") };
const TUBE = { topology: makeTopology([{ edges: "wrap", size: 300 }, { edges: "open" }]) };
const KLEIN = { topology: makeTopology(WIDE.topology.axes, { kind: "klein", axis: 0, shift: 0 }) };
const SOUP = { population: 10n ** 6n, bounds: boxOf([2000, 2000]) };
const FAR = { generations: 2n ** 100n };
const SCATTERED = { bounds: { origin: [0n, 0n], shape: [1n, 2n ** 80n] } };
const RADIUS_2 = { rule: countingRule({ radius: 2 }) };

test.each([
  ["a small board", { topology: bounded([100, 100], "wrap") }, "dense"],
  ["a soup on a wide board", { ...WIDE, ...SOUP, bounds: boxOf([4000, 4000]) }, "dense"],
  ["a soup in a corner of a wide board", { ...WIDE, ...SOUP }, "sparse"],
  ["a glider on a wide board", WIDE, "sparse"],
  ["a short flight on a modest board", MODEST, "dense"],
  ["a long flight on a modest board", { ...MODEST, generations: 10_000n }, "sparse"],
  ["a long flight on a small board", { topology: bounded([100, 100], "wrap"), ...FAR }, "dense"],
  ["two ships far apart in a tube", { ...TUBE, population: 18n, bounds: boxOf([4, 9000]) }, "sparse"],
  ["a soup in a tube", { ...TUBE, ...SOUP, bounds: boxOf([300, 9000]) }, "dense"],
  ["a glider on a wide Klein bottle", KLEIN, "dense"],
  ["birth on 0 on a wide board", { ...WIDE, rule: countingRule({ birth: 0 }) }, "dense"],
  ["a board too large for an array", { topology: bounded([1e6, 1e6], "dead"), bounds: boxOf([1e6, 1e6]) }, "sparse"],
  ["a short run in the plane", {}, "sparse"],
  ["a long jump", FAR, "hashlife"],
  ["a long jump from a soup", { ...FAR, ...SOUP }, "sparse"],
  ["a large pattern that is a tree already", { ...SOUP, costs: { slowToList: true } }, "hashlife"],
  ["cells 2^80 apart", SCATTERED, "hashlife"],
  ["a long jump at radius 2", { ...FAR, ...RADIUS_2 }, "sparse"],
  ["a long jump in 3-D", { ...FAR, topology: openSpace(3) }, "sparse"],
  ["anything without WebAssembly", { simdObstacle: "it is blocked" }, "reference"],
])("%s starts on an engine that can run it", (_, parts, name) => {
  const job = jobOf(parts);
  expect(chooseEngine(job).name).toBe(name);
  expect(obstacle(name, job)).toBeUndefined();
});

test.each([
  ["sparse", "the plane", {}, ["hashlife"]],
  ["sparse", "a board", WIDE, ["dense"]],
  ["sparse", "the plane at radius 2", RADIUS_2, []],
  ["dense", "a board", WIDE, ["sparse"]],
  ["dense", "a Klein bottle", KLEIN, []],
  ["hashlife", "the plane", {}, ["sparse"]],
  ["hashlife", "cells 2^80 apart", SCATTERED, []],
])("when the %s engine is full, %s has its fallbacks", (full, _, parts, names) => {
  expect(fallbacks(full, jobOf(parts)).map(({ name }) => name)).toEqual(names);
});

describe("the race", () => {
  const LEG = 0.05;

  /** The seconds that each engine gets in a minute. `rates` gives their generations a second at some time. */
  function share(first, rates, job = jobOf({ ...SOUP, generations: 10n ** 12n })) {
    const race = new Race();
    const seconds = { sparse: 0, hashlife: 0 };
    for (let time = 0, engine = first; time < 60; time += LEG) {
      seconds[engine] += LEG;
      engine = race.judge(engine, LEG, BigInt(Math.round(rates(time)[engine] * LEG)), job)?.name ?? engine;
    }
    return seconds;
  }
  const chaos = () => ({ sparse: 8000, hashlife: 100 });
  const order = () => ({ sparse: 8000, hashlife: 1e9 });

  test.each(["sparse", "hashlife"])("leaves chaos mostly to tiles, starting on %s", (first) => {
    expect(share(first, chaos).sparse).toBeGreaterThan(45);
  });

  test("soon gives a regular pattern to HashLife for good", () => {
    const job = jobOf({ ...SOUP, population: 100_000n, generations: 10n ** 12n });
    expect(share("sparse", order, job).sparse).toBeLessThan(1);
  });

  test("waits longer with a million cells, which take seconds to move and move back", () => {
    const { sparse } = share("sparse", order);
    expect(sparse).toBeGreaterThan(2);
    expect(sparse).toBeLessThan(6);
  });

  test("tries HashLife again, and so notices a soup that has settled", () => {
    expect(share("sparse", (time) => (time < 10 ? chaos() : order())).hashlife).toBeGreaterThan(30);
  });

  test("does not try HashLife for a caller who asks for a few generations at a time", () => {
    expect(share("sparse", () => ({ sparse: 100 }), jobOf({ generations: 0n })).hashlife).toBe(0);
  });

  test("never takes from HashLife what tiles cannot hold", () => {
    expect(share("hashlife", chaos, jobOf(SCATTERED)).sparse).toBe(0);
  });
});

test.each([
  [[128, 128, 128], 10, 0],
  [[256, 256, 256], 25, 0],
  [[32, 512, 512], 5, 1],
  [[2048, 2048], 100, 1],
])("%j at radius %i is cut along axis %i, which was measured to be the quickest", (shape, radius, cut) => {
  const automaton = automatonOf(parseRule(`R${radius},C2,S9-20,B9-20`, shape.length));
  const topology = makeTopology(shape.map((size) => ({ edges: "wrap", size })));
  expect(chooseLayout(automaton, topology).slabs.cut).toBe(cut);
});
