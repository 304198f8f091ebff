import { expect, test } from "vitest";
import { Random } from "../../src/base/random.js";
import { Layout } from "../../src/companions/sudoku/layout.js";
import { conflictsIn, fromLine, toLine } from "../../src/companions/sudoku/puzzle.js";
import { METHODS } from "../../src/companions/sudoku/search/method.js";
import { Solver } from "../../src/companions/sudoku/search/solver.js";
import { makePuzzles, PUZZLE, SOLUTION, solve } from "./puzzles.js";

test("boxes are as square as can be, and wider than tall", () => {
  const boxes = [4, 6, 8, 9, 12, 16].map((size) => `${Layout.of(size).boxHeight}x${Layout.of(size).boxWidth}`);
  expect(boxes).toEqual(["2x2", "2x3", "2x4", "3x3", "3x4", "4x4"]);
  expect(Layout.of(6).units[12 + 3]).toEqual([15, 16, 17, 21, 22, 23]);
});

test.for(METHODS)("%s tells none, one and many solutions apart", (method) => {
  expect(toLine(solve(fromLine(PUZZLE), method).solution)).toBe(SOLUTION);
  expect(solve(fromLine(SOLUTION), method)).toMatchObject({ solutions: "one", nodes: 1 });
  expect(solve(fromLine(".".repeat(81)), method).solutions).toBe("many");
  expect(solve(fromLine("12....3....4...."), method).solutions).toBe("none");
  for (const twin of [1, 8, 10, 72]) {
    const cells = new Uint8Array(81);
    cells[0] = cells[twin] = 5;
    expect(solve(cells, method).solutions).toBe("none");
  }
});

test.for([4, 6, 8, 9, 12])("the methods agree on damaged puzzles of size %i", async (size) => {
  const random = new Random(size);
  const solvers = METHODS.slice(size > 9 ? 1 : 0).map((method) => new Solver(method));
  const verdicts = new Set();
  for (const puzzle of await makePuzzles(size, size === 9 ? "expert" : "easy", 4)) {
    for (let round = 0; round < 20; round++) {
      const cells = puzzle.slice();
      cells[random.below(cells.length)] = random.below(2) * (1 + random.below(size));
      const answers = solvers.map((solver) => solver.solve(cells, Number.POSITIVE_INFINITY));
      for (const { solutions, solution } of answers) {
        verdicts.add(solutions);
        expect(solutions).toBe(answers[0].solutions);
        if (solutions === "none") continue;
        expect(conflictsIn(solution)).toEqual([]);
        expect(solution.every((value, cell) => value > 0 && [0, value].includes(cells[cell]))).toBe(true);
      }
    }
  }
  expect(verdicts.size).toBe(3);
});

test.for(METHODS)(
  "%s gives the same answer and node count in slices, and after a search was dropped",
  async (method) => {
    const [puzzle] = await makePuzzles(9, "expert", 1);
    const solver = new Solver(method);
    expect(solver.solve(new Uint8Array(81), 5)).toBeUndefined();
    let answer = solver.solve(puzzle, 1);
    while (!answer) answer = solver.advance(1);
    expect(answer).toEqual(solve(puzzle, method));
  },
);

test("a sparse puzzle with a hidden contradiction is refuted without a long search", () => {
  // Three digits are left two cells of the bottom middle box, which no single shows.
  const trap = ".....5......6.1.............1.5........1.6...........553.....61..................";
  expect(new Solver().solve(fromLine(trap), 100_000)?.solutions).toBe("none");
});
