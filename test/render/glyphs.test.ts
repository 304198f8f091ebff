import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { colorParameters } from "../../src/render/ansi.js";
import { drawGlyphs, GLYPHS } from "../../src/render/glyphs.js";

function inksOf(depth) {
  const ink = (kind, color) => ({ kind, ...colorParameters(color, depth) });
  const list = [ink("empty", 0x000000), ink("live", 0xffffff), ink("dying", 0x0000ff)];
  return { list, faint: ink("empty", 0x808080), cursor: ink("live", 0xffff00) };
}

function styled(rows, glyphs, { depth = 1, cursor } = {}) {
  const data = Uint16Array.from(rows.join(""), (mark) => ".O2".indexOf(mark));
  return drawGlyphs({ width: rows[0].length, height: rows.length, data }, glyphs, inksOf(depth), cursor);
}

const plain = (...args) => styled(...args).map(stripVTControlCharacters);
const GLIDER = [".O..", "..O.", "OOO.", "...."];

test.for([
  ["wide", ["· ██· · ", "· · ██· ", "██████· ", "· · · · "]],
  ["half", [" ▀▄ ", "▀▀▀ "]],
  ["braille", ["⠬⠆"]],
  ["wideAscii", [". ##. . ", ". . ##. ", "######. ", ". . . . "]],
  ["halfAscii", [' "o ', '""" ']],
])("a glider in %s glyphs is the same with and without color", ([name, lines]) => {
  expect(plain(GLIDER, GLYPHS[name])).toEqual(lines);
  expect(plain(GLIDER, GLYPHS[name], { depth: 24 })).toEqual(lines);
});

test("each pixel of a braille character lights the dot that Unicode has there", () => {
  const alone = (at) =>
    [0, 2, 4, 6].map((row) =>
      "O"
        .padStart(at + 1, ".")
        .padEnd(8, ".")
        .slice(row, row + 2),
    );
  expect([0, 1, 2, 3, 4, 5, 6, 7].map((at) => plain(alone(at), GLYPHS.braille)).join("")).toBe("⠁⠈⠂⠐⠄⠠⡀⢀");
});

test("two colors share a half block, and without color a dying cell has a glyph of its own", () => {
  expect(styled(["O", "2"], GLYPHS.half, { depth: 24 })).toEqual(["\u001b[0;38;2;255;255;255;48;2;0;0;255m▀"]);
  expect(plain(["O2"], GLYPHS.wide)).toEqual(["██░░"]);
});

test("without color the cursor is inverse, and the blank after it is not", () => {
  expect(styled(["..", ".."], GLYPHS.half, { cursor: [0, 1] })).toEqual(["\u001b[0;7m \u001b[0m "]);
  expect(styled(["O."], GLYPHS.wide, { cursor: [0, 0] })).toEqual(["\u001b[0;7m[]\u001b[0m· "]);
});

test("a color becomes the nearest that the terminal has", () => {
  expect([1, 4, 8, 24].map((depth) => colorParameters(0xfa0505, depth).fore)).toEqual([
    "",
    "91",
    "38;5;196",
    "38;2;250;5;5",
  ]);
  expect(colorParameters(0x121212, 8).back).toBe("48;5;233");
});
