import { expect, test } from "vitest";
import * as numbers from "../../src/base/numbers.js";

const { abbreviated, bitLength, counted, duration, floorDiv, grouped, modulo, popcount } = numbers;

test("digits are grouped in threes, however many there are", () => {
  expect([999, -1234, 1e21, 2n ** 64n].map(grouped)).toEqual([
    "999",
    "-1,234",
    "1,000,000,000,000,000,000,000",
    "18,446,744,073,709,551,616",
  ]);
  expect([counted(1n, "cell"), counted(2048, "cell")]).toEqual(["1 cell", "2,048 cells"]);
});

test("an abbreviation that rounds up takes the next prefix", () => {
  expect([0, 12_345, 999_999, 4.56e9, 1e30].map(abbreviated)).toEqual(["0", "12.3k", "1M", "4.56G", "1.00e+30"]);
});

test("a duration takes the unit that suits it", () => {
  const texts = [0.012, 3.44, 306, 25_680, 864_000].map(duration);
  expect(texts).toEqual(["12 ms", "3.4 s", "5 min 6 s", "7 h 8 min", "10 days"]);
});

test("division and remainder round down", () => {
  expect([modulo(-1, 5), modulo(-5, 5), modulo(7, 5)]).toEqual([4, 0, 2]);
  expect([floorDiv(-1n, 5n), floorDiv(-5n, 5n), floorDiv(7n, 5n)]).toEqual([-1n, -1n, 1n]);
});

test("bits are counted", () => {
  expect([0, 1, 255, 256, 2n ** 100n].map(bitLength)).toEqual([0, 1, 8, 9, 101]);
  expect([0, 0b1011, -1, 2 ** 31].map(popcount)).toEqual([0, 3, 32, 1]);
});
