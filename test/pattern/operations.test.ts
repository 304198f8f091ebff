import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { range } from "../../src/base/numbers.js";
import { readPattern } from "../../src/formats/read.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { randomBoard } from "../../src/space/soup.js";
import { toJson } from "../../src/text/json.js";

/** States by position, which is all that the operations are defined on. */
function cellsOf(pattern) {
  const cells = new Map();
  const origin = pattern.bounds?.origin.map(Number);
  pattern.forEachRun((row, x, length, state) => {
    for (const step of range(length)) cells.set([...row, x + step].map((at, axis) => at + origin[axis]).join(), state);
  });
  expect(pattern.population).toBe(BigInt(cells.size));
  return cells;
}
const placeOf = (key) => key.split(",").map(Number);

function soup(shape, density, seed) {
  const [some, more] = [seed, seed + 500].map((each) => randomBoard(shape, { seed: each, density }).data);
  const origin = shape.map((_, axis) => ((seed * (7 + 4 * axis)) % 23) - 11);
  return Pattern.from({ shape, data: some.map((state, at) => state + more[at]) }, origin);
}
function asTree(pattern) {
  const { tree, corner } = pattern.toQuadtree();
  return Pattern.ofQuadtree(tree, corner);
}

const KINDS = {
  "crowded boards": (seed) => soup([13, 21], 0.4, seed),
  "scattered cells": (seed) => soup([60, 90], 0.003, seed),
  trees: (seed) => asTree(soup([5 + 9 * (seed % 4), 27], 0.3, seed)),
  "a tree and a board": (seed) => (seed % 3 ? asTree : (same) => same)(soup([19, 6], 0.3, seed)),
  "crowded solids": (seed) => soup([14, 15, 6], 0.3, seed),
  "scattered cells in 4-D": (seed) => soup([7, 8, 9, 10], 0.003, seed),
};
const MIXES = {
  union: (a, b) => a ?? b,
  intersection: (a, b) => b && a,
  difference: (a, b) => (b ? undefined : a),
  xor: (a, b) => (a && b ? undefined : (a ?? b)),
};

describe.each(Object.entries(KINDS))("%s", (_, make) => {
  test("combine cell by cell", () => {
    for (const seed of range(8)) {
      const a = make(seed);
      for (const b of [make(seed + 1), a.flip(), Pattern.empty(a.dimensions)]) {
        const [own, other] = [cellsOf(a), cellsOf(b)];
        for (const [name, mix] of Object.entries(MIXES)) {
          const all = [...own.keys(), ...other.keys()].map((key) => [key, mix(own.get(key), other.get(key))]);
          expect(Object.fromEntries(cellsOf(a[name](b))), name).toEqual(
            Object.fromEntries(all.filter(([, state]) => state)),
          );
        }
        expect(b.union(a).xor(a.union(b)).population).toBe(0n);
      }
    }
  });

  test("turn, flip and permute about the corner of their bounds", () => {
    for (const seed of range(4)) {
      const pattern = make(seed);
      const [origin, shape] = [pattern.bounds.origin.map(Number), pattern.bounds.shape.map(Number)];
      const check = (result, move) => {
        const moved = [...cellsOf(pattern)].map(([key, state]) => {
          const place = move(placeOf(key).map((at, axis) => at - origin[axis]));
          return [place.map((at, axis) => at + origin[axis]).join(), state];
        });
        expect(Object.fromEntries(cellsOf(result))).toEqual(Object.fromEntries(moved));
      };
      check(pattern.flip(0), (at) => at.with(0, shape[0] - 1 - at[0]));
      check(pattern.permute([...range(shape.length).slice(1), 0]), (at) => [...at.slice(1), at[0]]);
      check(pattern.rotate(), (at) => at.with(-2, at.at(-1)).with(-1, shape.at(-2) - 1 - at.at(-2)));
      expect(pattern.rotate(-1).equals(pattern.rotate(2).rotate())).toBe(true);
      expect(pattern.rotate(2).equals(pattern)).toBe(false);
      expect(pattern.mapStates((state) => 3 - state).equals(pattern)).toBe(false);
    }
  });

  test("are cropped to a box", () => {
    for (const seed of range(6)) {
      const pattern = make(seed);
      const origin = pattern.bounds.origin.map((at, axis) => Number(at) + ((seed + axis) % 4) - 1);
      const shape = pattern.bounds.shape.map((side) => Math.ceil(Number(side) * 0.7));
      const inside = ([key]) => placeOf(key).every((at, axis) => at >= origin[axis] && at < origin[axis] + shape[axis]);
      expect([...cellsOf(pattern.crop({ origin, shape }))]).toEqual([...cellsOf(pattern)].filter(inside));
    }
  });
});

test.each([(same) => same, asTree])(
  "copies of a part are found and replaced, unless other cells touch them",
  (form) => {
    const [part, other] = [Pattern.from([[1, 2]], [3, 4]), Pattern.from([[3], [1]], [3, 4])];
    const at = (cells, ...offsets) => offsets.map((offset) => cells.translate(offset)).reduce((a, b) => a.union(b));
    const rest = at(part.flip(), [30, 0]).union(at(part, [20, 0], [21, 2]));
    const whole = form(rest.union(at(part, [-9, 100], [0, 0])));
    expect(whole.find(part).map(String)).toEqual(["-9,100", "0,0"]);
    expect(whole.find(part, 0).map(String)).toEqual(["-9,100", "0,0", "20,0", "21,2"]);
    expect(whole.replace(part, other).equals(rest.union(at(other, [-9, 100], [0, 0])))).toBe(true);
    expect(whole.replace(part, Pattern.empty()).equals(rest)).toBe(true);
    expect(whole.replace(other, part).equals(whole)).toBe(true);
  },
);

test("a macrocell of over 10^20 cells is turned, combined and cropped without being expanded", () => {
  const levels = range(37).map((index) => `${index + 4} ${`${index + 1} `.repeat(4)}`);
  const { pattern } = readPattern(["[M2]", "**$*$", ...levels].join("\n"));
  const copies = 4n ** 37n;
  expect(pattern.population).toBe(3n * copies);
  expect(pattern.union(pattern.rotate()).population).toBe(4n * copies);
  expect(pattern.intersection(pattern.translate([0, 1])).population).toBe(copies);
  expect(
    pattern
      .rotate()
      .flip()
      .equals(pattern.permute([1, 0])),
  ).toBe(true);
  expect(
    pattern.replace(
      Pattern.from([
        [1, 1],
        [1, 0],
      ]),
      Pattern.from([[1]]),
    ).population,
  ).toBe(copies);
  const half = pattern.crop({ origin: pattern.bounds.origin, shape: [2n ** 39n + 1n, 2n ** 40n] });
  expect(half.population).toBe((3n * copies) / 2n + 2n * 2n ** 37n);
});

test.each([
  [(flat) => flat.flip(2), /an axis/],
  [(flat) => flat.permute([1, -1]), /names an axis twice/],
  [(flat) => flat.rotate(90), /the quarter turns/],
  [(flat) => flat.find(Pattern.empty()), /has no cells/],
  [(flat) => flat.union([[1]]), /expected a Pattern/],
  [(flat) => flat.xor(Pattern.empty(3)), /2 dimensions, and the other has 3/],
])("%s is refused", (misuse, message) => {
  expect(() => misuse(Pattern.from([[1]]))).toThrow(message);
});

test.each(["union", "intersection", "difference", "xor"])("%s takes several patterns in turn", (operation) => {
  const [a, b, c] = [1, 2, 3].map((seed) => soup([30, 30], 0.4, seed));
  expect(a[operation](b, c).equals(a[operation](b)[operation](c))).toBe(true);
  expect(a[operation](b, c).equals(a[operation](b))).toBe(false);
});

test("a box may be given in plain numbers", () => {
  const pattern = Pattern.from([[1, 2, 3]], [0, 1]);
  expect(pattern.toBoard({ shape: [1, 3] }).toArray()).toEqual([[0, 1, 2]]);
});

test.each([48n, 49n, 50n, 53n, 55n, 70n])("patterns 2^%i cells apart are combined exactly, or refused", (power) => {
  for (const [axis, sign] of [
    [0, 1n],
    [0, -1n],
    [1, 1n],
    [1, -1n],
  ]) {
    const near = soup([4, 5], 0.4, 1);
    const far = near.translate([0n, 0n].with(axis, sign << power));
    const both = near.union(far);
    expect([both.population, near.xor(far).population]).toEqual([2n * near.population, 2n * near.population]);
    expect(
      [both.crop(far.bounds), both.difference(near), far.difference(near)].map((each) => each.equals(far)),
    ).toEqual([true, true, true]);
  }
  const solid = soup([3, 3, 3], 0.4, 1);
  const join = () => solid.union(solid.translate([0n, 0n, 1n << power])).population;
  if (power < 49n) expect(join()).toBe(2n * solid.population);
  else expect(join).toThrow("cells from one pattern to the other");
});

test("toJson refuses at once a pattern that is mostly gaps", () => {
  const pair = Pattern.from([[1]]).union(Pattern.from([[1]], [30_000, 30_000]));
  expect(() => toJson(pair)).toThrow("writePattern leaves out the gaps");
});

test("a pattern shows in JSON and in the console", () => {
  const pattern = soup([4, 5], 0.4, 1);
  const { cells, origin } = JSON.parse(toJson({ pattern })).pattern;
  expect(Pattern.from(cells, origin).equals(pattern)).toBe(true);
  expect(inspect(pattern)).toContain(`population: ${pattern.population}n`);
});
