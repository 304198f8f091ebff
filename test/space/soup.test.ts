import { expect, test } from "vitest";
import { Pattern } from "../../src/pattern/pattern.js";
import { randomBoard, randomCells } from "../../src/space/soup.js";
import { SoupMaker } from "../../src/space/soup-maker.js";
import { cubeSymmetries, mapped } from "../../src/space/symmetry.js";

/** How many of the cube's turns and reflections leave a board as it is. */
function order({ shape, data }) {
  const cellAt = (index) =>
    shape.map((side, axis) => {
      const stride = shape.slice(axis + 1).reduce((a, b) => a * b, 1);
      return 2 * (Math.floor(index / stride) % side) - side + 1;
    });
  const cells = [...data.keys()].filter((index) => data[index]).map(cellAt);
  const live = new Set(cells.map(String));
  return cubeSymmetries(shape.length).filter((turn) => cells.every((cell) => live.has(String(mapped(cell, turn)))))
    .length;
}

test.each([
  ["C1", 1, "16,16"],
  ["C2_1", 2, "15,15"],
  ["C2_2", 2, "16,15"],
  ["C2_4", 2, "16,16"],
  ["C4_1", 4, "15,15"],
  ["C4_4", 4, "16,16"],
  ["D2_+1", 2, "15,16"],
  ["D2_+2", 2, "16,16"],
  ["D2_x", 2, "16,16"],
  ["D4_+1", 4, "15,15"],
  ["D4_+2", 4, "16,15"],
  ["D4_+4", 4, "16,16"],
  ["D4_x1", 4, "15,15"],
  ["D4_x4", 4, "16,16"],
  ["D8_1", 8, "15,15"],
  ["D8_4", 8, "16,16"],
])("a %s soup has %i symmetries, and the shape %s", (symmetry, count, shape) => {
  const board = new SoupMaker({ shape: [16, 16], density: 0.5, symmetry }).board(1);
  expect([order(board), String(board.shape)]).toEqual([count, shape]);
});

test.each([
  ["mirror", 2],
  ["two-mirrors", 4],
  ["all-mirrors", 8],
  ["diagonal", 2],
  ["two-diagonals", 4],
  ["half-turn", 2],
  ["quarter-turn", 4],
  ["inversion", 2],
  ["square", 8],
  ["cube", 48],
])("a 3-D soup with the symmetry %s has %i symmetries", (symmetry, count) => {
  expect(order(new SoupMaker({ shape: [6, 6, 6], density: 0.4, symmetry }).board(3))).toBe(count);
});

test("a soup without symmetry is the random board of its seed", () => {
  const maker = new SoupMaker({ shape: [5, 7], density: 0.3, symmetry: "C1" });
  expect(maker.board(9)).toEqual(randomBoard([5, 7], { density: 0.3, seed: 9 }));
});

test("a symmetry that does not fit the soup is refused", () => {
  const making = (shape, symmetry) => () => new SoupMaker({ shape, density: 0.5, symmetry });
  expect(making([4, 6], "diagonal")).toThrow("must be equal, not 6x4");
  expect(making([4, 4, 4], "D8_1")).toThrow("use square");
  expect(making([4, 4], "D8_2")).toThrow("did you mean");
});

test.each([0, 0.002, 0.5, 1])("a soup of density %f measures the same in bits as in bytes", (density) => {
  const measures = ({ bounds, population, highestState }) => ({ bounds, population, highestState });
  for (let seed = 0; seed < 40; seed++) {
    const shape = [1 + (seed % 3), 1 + (seed % 7), 1 + 4 * seed].slice(seed % 2);
    const [bits, bytes] = [randomCells, randomBoard].map((draw) => Pattern.adopt(draw(shape, { density, seed })));
    expect(measures(bits)).toEqual(measures(bytes));
  }
});
