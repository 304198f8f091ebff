import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runProgram, scratchFolder, startProgram } from "../support/program.js";
import { PUZZLE, SOLUTION } from "./puzzles.js";

const sudoku = (line, options) => runProgram("polylife-sudoku", line.split(" "), options);
const objects = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const MIXED = [PUZZLE, `44${PUZZLE.slice(2)}`, ".".repeat(16)].join("\r\n");

test("a seed gives the same puzzle for good, and a drawn seed is told", () => {
  expect(sudoku("generate --seed 1")).toEqual({ status: 0, stdout: `${PUZZLE}\n`, stderr: "" });
  const { stdout, stderr } = sudoku("generate");
  expect(sudoku(`generate --${stderr.trim()}`).stdout).toBe(stdout);
});

test("solve answers each puzzle of a UTF-16 file, as JSON and in words", () => {
  const input = Buffer.from(`\ufeff${MIXED}`, "utf16le");
  expect(objects(sudoku("solve --json", { input }))).toMatchObject([
    { line: 1, solutions: "one", solution: SOLUTION },
    { line: 2, solutions: "none", solution: null },
    { line: 3, solutions: "many", solution: expect.stringMatching(/^[1-4]{16}$/) },
  ]);
  expect(sudoku("solve --explain", { input }).stdout).toMatch(
    /^1\. hidden single: r\dc\d is [^]*no solution: 4 is twice in row 1, at r1c1 and r1c2\n\nmore than one solution, such as/,
  );
});

test("grade gives a difficulty only to a proper puzzle", () => {
  const grades = objects(sudoku("grade --json", { input: MIXED }));
  expect(grades.map((each) => each.difficulty)).toEqual(["easy", null, null]);
});

test("a study's node counts and time-outs repeat, and it writes its tables and chart", () => {
  const cwd = scratchFolder();
  const study = (out) => {
    const { stdout } = sudoku(`study --count 3 --seed 2 --difficulty easy,expert --max-nodes 200 --out ${out}`, {
      cwd,
    });
    expect(stdout).toMatch(/backtracking +expert +3 +>[\d.]+ +>[\d.]+ +>200 +>200 +3\n/);
    return readFileSync(join(cwd, out, "trials.csv"), "utf8").replace(/,[^,]*$/gm, "");
  };
  expect(study("first")).toBe(study("second"));
  expect(readFileSync(join(cwd, "first/summary.csv"), "utf8")).toContain("\npropagation,easy,3,0,1,1,");
  expect(readFileSync(join(cwd, "first/chart.svg"), "utf8")).toMatch(/^<svg[^]*dancing-links/);
});

test.for([
  ["generate --size 10", "--size must be one of 4, 6, 8, 9, 12, 16"],
  ["generate --size 4 --difficulty hard", "no 4x4 puzzle is hard"],
  ["generate --difficulty exprt", 'did you mean "expert"'],
  ["solve missing.txt", "cannot read missing.txt"],
  ["solve short.txt", "short.txt:2: found 80 cells"],
  ["study short.txt --size 6", "--size is for new puzzles"],
  ["study --out short.txt", "cannot create short.txt"],
  ["play open.txt", "open.txt:1: this puzzle has more than one solution"],
  ["play --save open.txt", "open.txt already exists"],
  ["play", "run it in a terminal"],
])("%s is refused", ([line, message]) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "short.txt"), `${PUZZLE}\n${PUZZLE.slice(1)}\n`);
  writeFileSync(join(cwd, "open.txt"), ".".repeat(81));
  expect(sudoku(line, { cwd })).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("Ctrl-C stops a search that would never end, and keeps the answers so far", async () => {
  const { child, output, ended } = startProgram("polylife-sudoku", ["solve", "--method", "backtracking"]);
  // The last cell can hold nothing, which plain backtracking finds out last.
  child.stdin.end(`${PUZZLE}\n${".".repeat(62)}9${".".repeat(9)}12345678.`);
  await vi.waitFor(() => expect(output.stdout).not.toBe(""), { timeout: 30_000 });
  child.kill("SIGINT");
  expect(await ended).toEqual({ status: 130, stdout: `${SOLUTION}\n`, stderr: "" });
});

test("a closed pipe ends a long run quietly", async () => {
  const { child, ended } = startProgram("polylife-sudoku", ["generate", "--count", "1e6", "--seed", 1]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test.runIf(existsSync("/dev/full"))("a full disk is reported in words", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = sudoku("generate --seed 1", { stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^polylife-sudoku: cannot write to standard output.*\n$/),
  ]);
});
