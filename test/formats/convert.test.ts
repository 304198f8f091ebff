import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readPattern } from "../../src/formats/read.js";
import { runProgram, scratchFolder } from "../support/program.js";

const RLE = "#CXRLE Pos=5,-2 Gen=7\n#C a glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
const convert = (args, options) => runProgram("polylife", ["convert", ...args], options);

test("a pattern comes back the same through a gzipped macrocell file and JSON", () => {
  const cwd = scratchFolder();
  expect(convert(["-", "a.mc.gz"], { cwd, input: gzipSync(RLE) })).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(gunzipSync(readFileSync(join(cwd, "a.mc.gz"))).toString()).toMatch(/^\[M2\]/);
  expect(convert(["a.mc.gz", "b.data", "--format", "json"], { cwd }).status).toBe(0);
  expect(convert(["b.data", "-"], { cwd })).toEqual({ status: 0, stdout: RLE, stderr: "" });
});

test.each(["life106", "lif"])("--format %s is Life 1.06, as for --frame-format", (format) => {
  expect(convert(["glider", "-", "--format", format]).stdout).toMatch(/^#Life 1\.06/);
});

test("what a format drops is said on standard error", () => {
  const { stdout, stderr } = convert(["-", "-", "--format", "cells"], { input: RLE });
  expect(stdout).toBe("!a glider\n.O.\n..O\nOOO\n");
  expect(stderr).toMatch(/^warning: .*the rule \(B36\/S23\), the generation \(7\) or the position/);
});

test("a refusal names its cause, and leaves the old file alone", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "old.rle"), "precious");
  for (const [input, out, cause] of [
    ["[[[1]]]", "old.rle", "2 dimensions, not 3"],
    ["x = 1, y = 1\n?!", "old.rle", "standard input:2:1"],
    [gzipSync(RLE).subarray(0, 40), "old.rle", "cut short"],
    [RLE, "new.bmp", ".rle, .mc"],
  ]) {
    expect(convert(["-", out], { cwd, input })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
  expect([readdirSync(cwd), readFileSync(join(cwd, "old.rle"), "utf8")]).toEqual([["old.rle"], "precious"]);
});

test("a row of cells under a Wolfram rule is run with a warning", () => {
  const { status, stderr } = runProgram("polylife", ["run", "-", "--rule", "W30", "--steps", "1"], {
    input: "[[0,1,0]]",
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining("W30 is not rule 30")]);
});

test("in open space the transforms are those of a pattern, in a fixed order", () => {
  const flags = "--translate -10,2^70 --rotate 1 --flip x --permute yx --crop 3x2@5,-1".split(" ");
  const wanted = readPattern(RLE)
    .pattern.crop({ origin: [-1, 5], shape: [2, 3] })
    .permute([1, 0])
    .flip()
    .rotate()
    .translate([2n ** 70n, -10]);
  const { stdout, stderr } = convert(["-", "-", "--format", "json", ...flags], { input: RLE });
  expect([readPattern(stdout).pattern.equals(wanted), stderr]).toEqual([true, ""]);
});

// biome-ignore format: a table
test.each([
  ["--rotate 1", [[0, 1], [3, 2], [0, 0], [0, 0]]],
  ["--rotate -1", [[0, 0], [0, 0], [2, 3], [1, 0]]],
  ["--flip xy", [[0, 0, 3, 0], [0, 0, 2, 1]]],
  ["--crop 2x2@1,0", [[2, 0], [3, 0]]],
  ["--translate -1,1", [[3, 0, 0, 0], [2, 0, 0, 1]]],
])("%s takes the whole of a board along", (flags, wanted) => {
  const { stdout } = convert(["-", "-", "--format", "csv", ...flags.split(" ")], { input: "[[1,2,0,0],[0,3,0,0]]" });
  expect(stdout.trim().split("\n")).toEqual(wanted.map(String));
});

test.each([
  ["glider - --rotate 90", "in quarter turns"],
  ["glider - --flip x --flip y", "--flip <axes> is given twice"],
  ["glider - --translate 1,0 --translate 0,1", "given twice"],
  ["glider - --flip z", "the axes x, y"],
  ["glider - --permute x", "1 of the pattern's 2 axes"],
  ["glider - --translate 1,2,3", "3 of the pattern's 2 axes"],
  ["glider - --translate 1,a", "such as 10,-5"],
  ["glider - --format apgcode", "vox, code"],
  ["diehard - --format code", "only a still life, an oscillator or a ship has a code"],
])("%s is refused", (words, cause) => {
  expect(convert(words.split(" "))).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("turning a pattern whose rule can tell is warned of", () => {
  const { stderr } = convert(["-", "-", "--flip", "x"], { input: "x = 2, y = 1, rule = B2/S34H\n2o!" });
  expect(stderr).toContain("may run differently");
});

test("a crop that misses the pattern says where it lies", () => {
  expect(convert(["-", "-", "--crop", "2x2"], { input: RLE }).stderr).toContain("they lie in 3x3@5,-2");
});

test("a code is written in any phase and orientation", () => {
  const { stdout, stderr } = convert(["-", "-", "--format", "code", "--rotate", "1"], { input: RLE });
  expect([stdout, stderr]).toEqual(["xq4_153\n", "warning: a code does not keep the rule (B36/S23)\n"]);
});

test("a folder does not hide the built-in pattern of its name", () => {
  const cwd = scratchFolder();
  for (const name of ["glider", "results"]) mkdirSync(join(cwd, name));
  expect(convert(["glider", "-"], { cwd }).stdout).toContain("bo$2bo$3o!");
  expect(convert(["results", "-"], { cwd }).stderr).toContain("results: it is a folder");
});
