import { expect, test } from "vitest";
import { Board, highestState } from "../../src/space/board.js";
import { parseSize } from "../../src/space/shape.js";
import { randomBoard } from "../../src/space/soup.js";
import { Canvas } from "../../src/space/view.js";
import { picture } from "../support/picture.js";

test("a board holds its cells in C order, and a size is written width first", () => {
  const board = new Board(parseSize("7x5x3"));
  board.set([2, 1, 4], true);
  expect(board.shape).toEqual([3, 5, 7]);
  expect([board.data.indexOf(1), board.get([2, 1, 4]), board.toArray()[2][1][4]]).toEqual([81, 1, 1]);
  expect(Board.from(JSON.parse(JSON.stringify(board)))).toEqual(board);
  expect(() => board.get([0, 5, 0])).toThrow("coordinate 1");
});

test("Board.from copies", () => {
  const data = Uint8Array.of(0, 1);
  const board = Board.from({ shape: [1, 2], data });
  data.fill(0);
  expect(board.toArray()).toEqual([[0, 1]]);
});

test.each([
  [[0, 1], "at least 2 dimensions"],
  [[[]], "length of each axis"],
  [[[0, 1], [0]], "ragged: [1] has length 1"],
  [[[0.5]], "not 0.5"],
  [[[256]], "not 256"],
  [{ shape: [2, 2], data: [1] }, "needs 4 cells"],
  [null, "nested arrays"],
])("%j is no board", (cells, message) => {
  expect(() => Board.from(cells)).toThrow(message);
});

test("the highest state is found wherever it lies", () => {
  const rows = ["00000", "01000", "00001", "07001", "10002"];
  expect(rows.map((row) => highestState(Uint8Array.from(row)))).toEqual([0, 1, 1, 7, 2]);
});

// Users' files hold seeds, so these boards must never change.
test.each([
  [0.5, "000001000100001000100011010000000111011"],
  [0.3, "000001000100001000000000000000001000010"],
])("a seed gives the same board of density %d in every release", (density, cells) => {
  expect(randomBoard([3, 13], { seed: 1, density }).data.join("")).toBe(cells);
});

test.each([0, 0.01, 0.37, 1])("a random board has a density near %d", (density) => {
  const { data } = randomBoard([500, 501], { seed: 2, density });
  expect(data.reduce((total, cell) => total + cell, 0) / data.length).toBeCloseTo(density, 2);
});

test("a canvas clips runs to its view, however far out that is", () => {
  const far = 2n ** 100n;
  const canvas = new Canvas({ origin: [far + 1n, far + 2n], shape: [2, 4] }, [far, far]);
  canvas.paint(canvas.rowIndex([1]), -5, 4, 3);
  canvas.paint(canvas.rowIndex([2]), 5, 99, 1);
  expect([canvas.rowIndex([0]), canvas.rowIndex([3])]).toEqual([-1, -1]);
  expect(canvas.board).toEqual(picture`
    33..
    ...O`);
});

test("a shrunk pixel is 1 if any of its cells is not 0", () => {
  const canvas = new Canvas({ origin: [-4n, -5n], shape: [2, 4], shrink: [2, 2] }, [0n, 0n]);
  canvas.paint(canvas.rowIndex([-1]), -1, 3, 7);
  canvas.paint(canvas.rowIndex([3]), 6, 8, 1);
  expect(canvas.board).toEqual(picture`
    .O..
    ..OO`);
});
