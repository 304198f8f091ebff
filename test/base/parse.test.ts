import { expect, test } from "vitest";
import { InputError, LimitError } from "../../src/base/errors.js";
import { parseBytes, parseCount, parseInteger, parseShare, toBigInt } from "../../src/base/parse.js";

test.each([
  [" 500 ", 500n],
  ["1,000,000", 1_000_000n],
  ["1_000", 1000n],
  ["2.5e6", 2_500_000n],
  ["1e30", 10n ** 30n],
  ["2^100", 2n ** 100n],
  ["2**4096", 2n ** 4096n],
])("the count %j is read exactly", (text, count) => {
  expect(parseCount(text, "--steps")).toBe(count);
});

test.each(["", "-1", "1.000", "1,00", "1.25e1", "ten", "0x10"])("%j is no count", (text) => {
  expect(() => parseCount(text, "--steps")).toThrow("--steps must be a whole number");
});

test.each(["2^4097", "9^999999999999", "1e999999999"])("%s is past the limit", (text) => {
  expect(() => parseCount(text, "--steps")).toThrow(LimitError);
});

test("an integer must lie in its range", () => {
  expect(parseInteger("1e3", "n", 0)).toBe(1000);
  expect(() => parseInteger("9", "n", 1, 8)).toThrow("n must be a whole number from 1 to 8, not 9");
  expect(() => parseInteger("", "n", 0)).toThrow(InputError);
  expect(() => toBigInt(0.5, "n")).toThrow("not 0.5");
});

test("a share is a fraction or a percentage", () => {
  expect(["0.35", ".35", "35 %", "1"].map((text) => parseShare(text, "p"))).toEqual([0.35, 0.35, 0.35, 1]);
  for (const text of ["35", "-0.1", "101%", ""]) expect(() => parseShare(text, "p")).toThrow(InputError);
});

test("a size without a unit is in megabytes", () => {
  const sizes = ["2", "2M", "1.5GB", "1KiB", "100b"].map((text) => parseBytes(text, "m"));
  expect(sizes).toEqual([2 ** 21, 2 ** 21, 1.5 * 2 ** 30, 1024, 100]);
  expect(() => parseBytes("lots", "m")).toThrow(InputError);
});
