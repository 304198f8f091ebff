import { PuzzleMaker } from "../../src/companions/sudoku/generate.js";
import { Solver } from "../../src/companions/sudoku/search/solver.js";

/** Made by `generate --seed 1`, and its solution. */
export const PUZZLE = "4.9.8...1.3.9...7.5..413...............8..5.2...3.5.8......9.....7...6.9.6.1..75.";
export const SOLUTION = "429587361831962475576413298258741936713896542694325187145679823387254619962138754";

export const solve = (cells, method) => new Solver(method).solve(cells, Number.POSITIVE_INFINITY);

export async function makePuzzles(size, difficulty, count, seed = 1) {
  const maker = new PuzzleMaker(size, difficulty, seed);
  const puzzles = [];
  while (puzzles.length < count) puzzles.push(await maker.next({ due: false }));
  return puzzles;
}
