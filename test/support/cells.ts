import fc from "fast-check";
import { Random } from "../../src/base/random.js";
import { Board } from "../../src/space/board.js";

/** Every cell of a pattern that is not dead, in C order: its coordinates, and its state after a colon unless that is 1. */
export function liveCells(pattern) {
  const cells = [];
  pattern.forEachRun((row, start, length, state) => {
    for (let x = start; x < start + length; x++) {
      const position = [...row, x].map((value, axis) => pattern.bounds.origin[axis] + BigInt(value));
      cells.push(state === 1 ? position.join() : `${position.join()}:${state}`);
    }
  });
  return cells;
}

/** Boards for property tests, from empty to crowded. */
export function anyBoard({ dimensions = 2, states = 2, side = 20 } = {}) {
  const shape = fc.array(fc.integer({ min: 1, max: side }), { minLength: dimensions, maxLength: dimensions });
  return fc.tuple(shape, fc.constantFrom(0, 0.02, 0.4, 0.95), fc.integer()).map(([sides, density, seed]) => {
    const random = new Random(seed >>> 0);
    const board = new Board(sides);
    board.data.set(board.data.map(() => (random.fraction() < density ? 1 + random.below(states - 1) : 0)));
    return board;
  });
}

/** Positions near 0, and far beyond the reach of numbers. */
export function anyPosition(dimensions = 2) {
  const coordinate = fc.oneof(fc.bigInt(-40n, 40n), fc.bigInt(-(2n ** 100n), 2n ** 100n));
  return fc.array(coordinate, { minLength: dimensions, maxLength: dimensions });
}
