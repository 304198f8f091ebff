import { expect, test } from "vitest";
import { didYouMean, nameKey, nearest, oneOf } from "../../src/base/suggest.js";

const CHOICES = ["glider", "blinker", "block"];

test("the closest choice is suggested, and none that is far", () => {
  expect(nearest("BLINKR", CHOICES)).toBe("blinker");
  expect(nearest("WireWorld", ["fireworks"])).toBeUndefined();
  expect(nearest("25", ["4", "16"])).toBeUndefined();
  expect(didYouMean("pentomino", CHOICES)).toBe("");
});

test("a wrong choice is refused with all the right ones", () => {
  expect(oneOf("block", CHOICES, "it")).toBe("block");
  expect(() => oneOf("blok", CHOICES, "it")).toThrow(
    'one of glider, blinker, block, not "blok"; did you mean "block"?',
  );
});

test("spellings of a name share a key", () => {
  expect(nameKey("Day & Night’s")).toBe(nameKey("day-and_nights"));
});
