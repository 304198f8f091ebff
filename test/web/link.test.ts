import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readPattern } from "../../src/formats/read.js";
import { readLink, writeLink } from "../../src/web/link.js";

test("a link of version 1 keeps its meaning", () => {
  const text = readFileSync(new URL("../fixtures/web/link-1.txt", import.meta.url), "utf8");
  const { world, ...settings } = readLink(text.trim().slice(1));
  expect(readPattern(world)).toMatchObject({
    generation: 4n,
    rule: {
      birth: [
        [3, 3],
        [6, 6],
      ],
    },
  });
  const viewport = { zoom: 4, center: [0n, 0n], fraction: [0, 0], axes: [1, 0] };
  expect(settings).toEqual({ running: false, limit: 900n, color: "state", trails: false, speed: 10, viewport });
});

test("what is written is read back, however far away the view is", () => {
  const link = {
    world: Uint8Array.from({ length: 256 }, (_, byte) => byte),
    speed: Infinity,
    limit: 1n << 100n,
    solid: false,
    viewport: { zoom: -61.5, center: [-(1n << 90n), 3n, 0n], fraction: [0.25, 0.5], axes: [0, 2, 1] },
  };
  expect(readLink(writeLink(link))).toEqual(link);
});

test.each([
  ["v=2", /newer polylife/],
  ["world=a%20b", /damaged/],
  ["speed=-1", /"speed"/],
  ["limit=soon", /"limit"/],
  ["color=red", /"color"/],
  ["view=4*0_0*0_0*1_1", /view/],
  ["view=NaN*0_0*0_0*1_0", /view/],
  ["view=4*0_0.5*0_0*1_0", /view/],
])("the link %s is refused", (text, message) => {
  expect(() => readLink(text)).toThrow(InputError);
  expect(() => readLink(text)).toThrow(message);
});

test("a pattern too large for a link is refused with advice", () => {
  expect(() => writeLink({ world: new Uint8Array(2 ** 17) })).toThrow(/save a file/);
});
