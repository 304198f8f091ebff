import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { range } from "../../src/base/numbers.js";
import { GameOfLife } from "../../src/simulation/game-of-life.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { randomBoard } from "../../src/space/soup.js";
import { picture } from "../support/picture.js";
import { runScript } from "../support/script.js";

const BLINKER = picture`
  .....
  .OOO.
  .....
  .....`;
const UPRIGHT = picture`
  ..O..
  ..O..
  ..O..
  .....`;

function next(game) {
  game.nextIteration();
  return game.board;
}

function byDefinition(start, generations, rule = {}) {
  const simulation = new Simulation({ start, ...rule, engine: "reference" });
  simulation.advance(generations);
  return simulation.read();
}

test("a blinker lying across the top edge turns upright through it", () => {
  const game = new GameOfLife(picture`
    O..OO
    .....
    .....
    .....`);
  expect(game.nextIteration()).toBeUndefined();
  expect(game.board).toEqual(picture`
    ....O
    ....O
    .....
    ....O`);
});

test("the bounds default to Conway's, and booleans, numbers and { shape, data } give the same board", () => {
  const rows = BLINKER.toArray();
  for (const cells of [rows, rows.map((row) => row.map(Boolean)), { shape: [4, 5], data: rows.flat() }]) {
    const game = new GameOfLife(cells);
    expect([game.a, game.b, game.c, game.d]).toEqual([2, 3, 3, 3]);
    expect(next(game).toArray()).toEqual(UPRIGHT.toArray());
  }
});

test("a board is copied, when given and when assigned", () => {
  const cells = { shape: [4, 5], data: BLINKER.data.slice() };
  const [given, assigned] = [new GameOfLife(cells), new GameOfLife([[0]])];
  assigned.board = cells;
  cells.data.fill(1);
  expect([next(given), next(assigned)]).toEqual([UPRIGHT, UPRIGHT]);
});

test("the next iteration sees written cells, new bounds, new data and a board of another shape", () => {
  const game = new GameOfLife(BLINKER);
  next(game).set([1, 2], false);
  [game.a, game.c] = [0, 9];
  expect(next(game)).toEqual(picture`
    ..O..
    .....
    ..O..
    .....`);
  [game.a, game.c] = [2, 3];
  game.board.data = Array.from(BLINKER.data);
  expect(next(game)).toEqual(UPRIGHT);
  game.board = randomBoard([3, 5, 7], { density: 0.1, seed: 1 });
  const expected = byDefinition(game.board, 1);
  expect(next(game)).toEqual(expected);
});

test("a stale board keeps its generation, and writing to it changes nothing", () => {
  const game = new GameOfLife(BLINKER);
  const stale = game.board;
  game.nextIteration();
  expect(stale).toEqual(BLINKER);
  stale.data.fill(1);
  expect(next(game)).toEqual(BLINKER);
});

test.each([
  ["empty", [3, 2, 3, 2], 0],
  ["past the count", [9, 99, 9, 99], 0],
  ["without end", [-Infinity, Infinity, -5, 1e300], 20],
  ["between whole numbers", [1.5, 3.5, 2.5, 3.5], 3],
])("intervals may be %s", (_, bounds, population) => {
  expect(next(new GameOfLife(BLINKER, ...bounds)).data.filter(Boolean)).toHaveLength(population);
});

test.each([[[1, 1]], [[7, 33]], [[3, 5, 7]], [[2, 3, 4, 5]], [[3, 1, 4, 2, 5]], [[3, 2, 3, 2, 3, 4]]])(
  "a game of shape %j follows the definition",
  (shape) => {
    const middle = Math.floor(3 ** shape.length / 2);
    const start = randomBoard(shape, { seed: 7 });
    const game = new GameOfLife(start, 1, middle, middle - 2, middle);
    for (const _ of range(3)) game.nextIteration();
    expect(game.board).toEqual(byDefinition(start, 3, { survive: [[1, middle]], birth: [[middle - 2, middle]] }));
  },
);

test.each([
  [[], /nested arrays or \{ shape, data \}/],
  [[[true, false]], /at least 2 dimensions/],
  [[[[1], [1, 0]]], /ragged: \[1\] has length 2/],
  [[[[0, 2]]], /boolean, 0 or 1, not 2/],
  [[[[0, "1"]]], /not "1"/],
  [[{ shape: null, data: [] }], /a shape is an array/],
  [[{ shape: [2, 2], data: [1] }], /needs 4 cells/],
  [[BLINKER, "2"], /a must be a number, not "2"/],
  [[BLINKER, 2, 3, 3, Number.NaN], /d must be a number, not NaN/],
])("the arguments %j are refused", (args, message) => {
  expect(() => new GameOfLife(...args)).toThrow(InputError);
  expect(() => new GameOfLife(...args)).toThrow(message);
});

test("after a refused iteration the game goes on once the mistake is mended", () => {
  const game = new GameOfLife(UPRIGHT);
  next(game).data[0] = 7;
  expect(() => game.nextIteration()).toThrow(/not 7/);
  game.board.data[0] = 0;
  game.b = "3";
  expect(() => game.nextIteration()).toThrow(/b must be a number/);
  game.b = 3;
  expect(next(game)).toEqual(UPRIGHT);
});

test("more games than there are engines can take turns", () => {
  const starts = range(100).map((seed) => randomBoard([6, 7 + (seed % 3)], { seed }));
  const games = starts.map((start) => new GameOfLife(start));
  for (const _ of range(4)) for (const game of games) game.nextIteration();
  expect(games.map((game) => game.board)).toEqual(starts.map((start) => byDefinition(start, 4)));
});

test("20,000 live games need no disposal, though Node has fewer WebAssembly memories", () => {
  const games = range(20_000).map(() => new GameOfLife(BLINKER));
  for (const game of games) game.nextIteration();
  expect(games.every((game) => Buffer.compare(game.board.data, UPRIGHT.data) === 0)).toBe(true);
});

test("dropped games can be collected in the middle of a synchronous loop", () => {
  const { stdout } = runScript(
    `const board = new polylife.Board([1000, 1000]);
     for (let count = 0; count < 300; count++) new polylife.GameOfLife(board).nextIteration();
     gc();
     gc();
     console.log(String(process.memoryUsage().arrayBuffers));`,
    ["--expose-gc"],
  );
  expect(Number.parseInt(stdout, 10)).toBeLessThan(100e6);
});
