import { grade as gradePuzzle } from "../logic/ladder.js";
import { paced } from "../pacer.js";
import { fromLine, toLine } from "../puzzle.js";
import { readPuzzles } from "../read/puzzles.js";
import { Solver } from "../search/solver.js";
import { describeFlaw } from "./verdict.js";

export interface GradeOptions {
  readonly json?: boolean;
}

export async function grade(path: string, options: GradeOptions): Promise<void> {
  const entries = await readPuzzles(path);
  const solver = new Solver();
  await paced(entries.length, "puzzles", async (pacer) => {
    for (const { line, text, symbols } of entries) {
      const puzzle = fromLine(text, symbols);
      const answer = await pacer.solve(solver, puzzle);
      const { solutions } = answer;
      const { difficulty = null, technique = null } = solutions === "one" ? gradePuzzle(puzzle) : {};
      const written = toLine(puzzle, symbols);
      const clues = puzzle.filter((value) => value !== 0).length;
      if (options.json) pacer.print(JSON.stringify({ line, puzzle: written, solutions, difficulty, technique, clues }));
      else if (difficulty) pacer.print(`${written} ${difficulty} (${technique}, ${clues} clues)`);
      else pacer.print(`${written} ${describeFlaw(puzzle, answer, symbols)}`);
      pacer.done++;
    }
  });
}
