import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readPattern } from "../../src/formats/read.js";
import { readLink, writeLink } from "../../src/viewer/link.js";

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
    pane: [1080, 770],
    camera: [1.5, -2, 0.125, 0, 0, 0.5],
    viewport: { zoom: -61.5, center: [-(1n << 90n), 3n, 0n], fraction: [0.25, 0.5], axes: [0, 2, 1] },
  };
  const text = writeLink(link);
  expect(text).toMatch(/^[a-z\d=&,./-]+\d$/i);
  for (const end of ["", ".", ")", ").", "!", ",", '">', "%29"]) expect(readLink(text + end)).toEqual(link);
});

test("punctuation after a link of version 1 is left out, and what may be its own is not", () => {
  expect(readLink("v=1&world=AAD_).").world).toEqual(Uint8Array.of(0, 0, 255));
  expect(readLink("pattern=glider&rule=B3/S23:K30,20*.").rule).toBe("B3/S23:K30,20*");
});

test("a link of version 2 keeps its meaning", () => {
  const text = "view=4/-1,0,2/0.50,0.00/2,1,0&pane=640,480&camera=1,2,3,0,0,0.5&world=-/8&v=2";
  expect(readLink(text)).toEqual({
    world: Uint8Array.of(251, 255),
    viewport: { zoom: 4, center: [-1n, 0n, 2n], fraction: [0.5, 0], axes: [2, 1, 0] },
    pane: [640, 480],
    camera: [1, 2, 3, 0, 0, 0.5],
  });
});

test.each([
  ["v=3", /newer polylife/],
  ["world=a%20b", /damaged/],
  ["camera=1,2,3", /camera/],
  ["pane=0,NaN", /pane/],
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
