import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { PUZZLE } from "../sudoku/puzzles.js";
import { runProgram, scratchFolder } from "../support/program.js";
import { commandLine, ORDINARY_MODES, startInTmux } from "../support/tmux.js";

const play = (...args) => commandLine("polylife-sudoku", ["play", ...args]);

test("a game is marked, played, saved on Ctrl-C and resumed with its history", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "puzzles.txt"), `${".".repeat(81)}\n${PUZZLE}\n`);
  const terminal = startInTmux(play("puzzles.txt", "--number", 2), { cwd });
  await terminal.waitFor("Sudoku 9x9, easy");
  terminal.press("p", "2", "7", "p", "Right", "Right", "4");
  expect(await terminal.waitFor("Conflict: 4 is twice")).toContain("²⁷");
  terminal.press("C-c");
  await terminal.waitFor(/To resume: polylife-sudoku play sudoku-1.json\nexit 130>/);
  expect(terminal.modes()).toEqual(ORDINARY_MODES);

  terminal.enter(play("sudoku-1.json"));
  await terminal.waitFor("Conflict");
  terminal.press("u", "h");
  expect(await terminal.waitFor("Hidden single")).toContain("²⁷");
  terminal.press("q");
  await terminal.waitFor("exit 0>");
  expect(existsSync(join(cwd, "sudoku-2.json"))).toBe(false);
});

test("hints finish a new puzzle, the mouse picks a cell, and a small window is noticed", async () => {
  const terminal = startInTmux(play("--size", 4, "--seed", 1));
  const lines = (await terminal.waitFor("Sudoku 4x4")).split("\n");
  const row = lines.findIndex((line) => line.startsWith(" 3 "));
  terminal.mouse(0, lines[row].lastIndexOf("│") - 1, row);
  await terminal.waitFor("r3c4");
  terminal.resize(20, 6);
  await terminal.waitFor("too");
  terminal.resize(80, 24);
  terminal.type("h\r".repeat(16));
  expect(await terminal.waitFor("Solved!")).toContain("0 blanks");
});

test("closing the window saves the game", async () => {
  const terminal = startInTmux(play("--seed", 1, "--save", "mine.json"));
  await terminal.waitFor("Sudoku 9x9");
  terminal.press("m");
  await terminal.waitFor("marks");
  terminal.hangUp();
  await vi.waitFor(() => expect(existsSync(join(terminal.cwd, "mine.json"))).toBe(true), { timeout: 30_000 });
});

test.for(["one-line", "compact", "readable", "csv"])("qqwing's %s puzzles get qqwing's solutions", (style) => {
  const input = runProgram("polylife-sudoku", "generate --difficulty expert --count 50 --seed 1".split(" ")).stdout;
  const qqwing = (...args) => execFileSync("qqwing", ["--solve", ...args], { input, encoding: "utf8" });
  const restyled = qqwing("--puzzle", "--nosolution", `--${style}`);
  expect(runProgram("polylife-sudoku", ["solve"], { input: restyled }).stdout).toBe(qqwing("--one-line"));
});
