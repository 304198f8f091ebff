import { expect, test } from "vitest";
import { deriveSeed, Random } from "../../src/base/random.js";

// Users' files hold seeds, so these values must never change.
test("a seed gives the same draws in every release", () => {
  const random = new Random(1);
  expect([random.bits(), random.bits(), random.below(1000)]).toEqual([-46416417, -354020207, 673]);
  expect(random.fraction()).toBe(0.22469015771259593);
  expect(random.shuffle([0, 1, 2, 3, 4])).toEqual([2, 0, 1, 3, 4]);
  expect(new Random(2 ** 53 - 1).bits()).toBe(-578705407);
  expect([deriveSeed(1), deriveSeed(1, 2, 3)]).toEqual([216379200822465, 427595393229491]);
});

test("seeds that share their low 32 bits give different draws", () => {
  expect(new Random(2 ** 32 + 1).bits()).not.toBe(new Random(1).bits());
});

test.each([-1, 0.5, 2 ** 53, Number.NaN])("%d is no seed", (seed) => {
  expect(() => new Random(seed)).toThrow("the seed must be a whole number");
});
