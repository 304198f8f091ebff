import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { GifReader } from "omggif";
import { describe, expect, test } from "vitest";
import { loadPattern } from "../../src/pattern/catalog.js";
import { renderPicture } from "../../src/render/picture.js";
import { parseRegion, parseScale } from "../../src/render/settings.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { picture } from "../support/picture.js";
import { runProgram, scratchFolder } from "../support/program.js";

const glider = () => new Simulation({ start: loadPattern("glider") });

/** The shades of a PNG at a pixel a cell, a line a row. */
async function shades(simulation, options) {
  const { width, data } = decode((await renderPicture(simulation, { format: "png", scale: 1, ...options })).bytes);
  return Array.from(data, (shade) => (shade === 0 ? "." : shade.toString(36)))
    .join("")
    .match(new RegExp(`.{${width}}`, "g"));
}

const blinker = () =>
  new Simulation({
    start: picture`
      .....
      .....
      .OOO.
      .....
      .....`,
  });

test("a still shows the board after its steps, or a region of it", async () => {
  expect(await shades(blinker(), { steps: 1 })).toEqual([".....", "..1..", "..1..", "..1..", "....."]);
  expect(await shades(blinker(), { region: parseRegion("4x2@2,1") })).toEqual(["....", "11.."]);
});

test("a trail shows where cells have just been", async () => {
  const region = parseRegion("3x3@1,1");
  expect(await shades(blinker(), { steps: 101, trail: 3, region })).toEqual([".1.", "212", ".1."]);
});

test("zoomed out, a pixel is lit if any of its cells lives", async () => {
  expect(await shades(blinker(), { scale: parseScale("1/2") })).toEqual(["...", "11.", "..."]);
});

const solid = picture`
  O..

  OO.`;

test("a projection shades each cell by its depth, and a flat region goes through every slice", async () => {
  expect(await shades(new Simulation({ start: solid }), { project: true })).toEqual(["19."]);
  expect(await shades(new Simulation({ start: solid }), { region: parseRegion("1x1@1,0") })).toEqual([".21"]);
  expect(await shades(new Simulation({ start: solid }), { region: parseRegion("3x1x1@0,0,1") })).toEqual(["11."]);
});

test("a GIF of open space is framed around all that the pattern reaches", async () => {
  const simulation = glider();
  const { bytes, region, frames } = await renderPicture(simulation, { format: "gif", steps: 40, every: 3, scale: 1 });
  const gif = new GifReader(bytes);
  expect([region.shape, frames, gif.numFrames(), simulation.generation]).toEqual([[17n, 17n], 15, 15, 40n]);
  const screen = new Uint8Array(17 * 17 * 4);
  for (let frame = 0; frame < frames; frame++) {
    gif.decodeAndBlitFrameRGBA(frame, screen);
    expect(screen.filter((red, at) => at % 4 === 0 && red > 128)).toHaveLength(5);
  }
});

test("a GIF ends when nothing lives, or with what was drawn when the signal came", async () => {
  const diehard = new Simulation({ start: loadPattern("diehard") });
  expect(await renderPicture(diehard, { format: "gif", steps: 200, scale: 1 })).toMatchObject({
    frames: 131,
    stopped: "extinct",
  });
  const [simulation, stop] = [blinker(), new AbortController()];
  const onProgress = (advanced) => advanced === 3n && stop.abort();
  const { bytes, stopped } = await renderPicture(simulation, { format: "gif", signal: stop.signal, onProgress });
  expect([new GifReader(bytes).numFrames(), stopped]).toEqual([4, "interrupted"]);
});

test("a pattern 2^38 cells wide is zoomed out until it fits", async () => {
  const gun = new Simulation({ start: loadPattern("gosper-glider-gun") });
  expect(await renderPicture(gun, { format: "svg", steps: 2n ** 40n })).toMatchObject({ width: 2049, shrink: 27 });
  const film = await renderPicture(glider(), { format: "gif", steps: 2n ** 20n, every: 2n ** 19n });
  expect(film).toMatchObject({ width: 513, shrink: 9, frames: 3 });
});

describe("polylife render", () => {
  test("writes each format, and takes its settings from a configuration", () => {
    const cwd = scratchFolder();
    const render = (...args) => runProgram("polylife", ["render", ...args], { cwd });
    const first = render(
      "--random",
      "--size",
      "20x10",
      "--scale",
      3,
      "-n",
      4,
      "--out",
      "a.gif",
      "--save-config",
      "a.toml",
    );
    expect(first.stdout).toMatch(/^a.gif: 60x30 pixels, 5 frames up to generation 4, region 20x10@0,0, seed \d+/);
    for (const out of ["b.gif", "b.png", "b.SVG"]) expect(render("--config", "a.toml", "--out", out).status).toBe(0);
    const file = (name) => readFileSync(join(cwd, name));
    expect(file("b.gif").equals(file("a.gif"))).toBe(true);
    expect(decode(file("b.png")).width).toBe(60);
    expect(String(file("b.SVG"))).toMatch(/^<svg /);
  });

  test("refuses a name that is no picture's", () => {
    const { status, stderr } = runProgram("polylife", ["render", "glider", "--out", "a.jpg"], { cwd: scratchFolder() });
    expect([status, stderr]).toEqual([2, expect.stringContaining(".png, .svg or .gif")]);
  });
});

test.each([
  [() => ({ scale: parseScale("1/3") }), "1/2, 1/4"],
  [() => ({ region: parseRegion("0x5") }), "a region is a size"],
  [() => ({ region: parseRegion("9x9x9") }), "3 dimensions"],
  [() => ({ region: parseRegion("1e9x2^2000"), scale: 1 }), "too large"],
  [() => ({ steps: 1e9, every: 1 }), "frames"],
  [() => ({ every: 0 }), "from 1 up"],
  [() => ({ fps: 60 }), "from 0.1 to 50"],
])("bad settings are refused (%#)", async (options, words) => {
  await expect(async () => renderPicture(glider(), { format: "gif", ...options() })).rejects.toThrow(words);
});
