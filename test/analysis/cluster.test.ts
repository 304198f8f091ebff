import { expect, test } from "vitest";
import { canonicalCode } from "../../src/analysis/canonical.js";
import { Cluster } from "../../src/analysis/cluster.js";
import { groupNearby, splitCells } from "../../src/analysis/groups.js";
import { range } from "../../src/base/numbers.js";
import { Random } from "../../src/base/random.js";
import { decodeApgcode } from "../../src/formats/apgcode.js";
import { automatonOf } from "../../src/rule/lower.js";
import { countingRule } from "../../src/rule/rule.js";
import { cubeSymmetries } from "../../src/space/symmetry.js";
import { finish } from "../../src/work/resumable.js";

function scattered(random, dimensions, count, side, states = 2) {
  const cell = () => [...range(dimensions).map(() => random.below(side) - 3), 1 + random.below(states - 1)];
  return Cluster.unordered(dimensions, range(count).flatMap(cell));
}

test.each([2, 3, 4])("in %i dimensions, cells are split as comparing every pair would split them", (dimensions) => {
  const random = new Random(dimensions);
  for (let round = 0; round < 60; round++) {
    const cells = scattered(random, dimensions, 40, 6 + random.below(Math.floor(50 / dimensions)), 4);
    const gap = 1 + random.below(3);
    const listed = [];
    cells.forEach((at, state) => listed.push({ low: [...at], high: [...at], state }));
    const wanted = groupNearby(listed, gap, range(dimensions))
      .gather(listed)
      .map((group) =>
        Cluster.ordered(
          dimensions,
          group.flatMap(({ low, state }) => [...low, state]),
        ),
      );
    const found = splitCells(cells, Array(dimensions).fill(gap));
    expect(found).toEqual(wanted);
    expect(Cluster.union(found)).toEqual(cells);
    expect(cells.without(found[0]).population).toBe(cells.population - found[0].population);
  }
});

test.each([
  [2, 2],
  [2, 7],
  [3, 2],
  [3, 4],
  [4, 2],
])("in %i dimensions and %i states, a code draws its cells, and is the same however they lie", (dimensions, states) => {
  const random = new Random(states);
  const automaton = automatonOf(countingRule({ states }));
  const codeOf = (cells) => finish(canonicalCode([cells], "p", 2, automaton));
  const symmetries = cubeSymmetries(dimensions);
  for (let round = 0; round < 25; round++) {
    const cells = scattered(random, dimensions, 1 + random.below(12), 2 + random.below(8), states);
    const code = codeOf(cells);
    expect(cells.toTurnedBoard(symmetries.at(-1))).toEqual(cells.turned(symmetries.at(-1)).toBoard());
    expect(codeOf(cells.turned(symmetries[random.below(symmetries.length)]))).toBe(code);
    const drawn = Cluster.of(decodeApgcode(code, automaton));
    expect(symmetries.some((symmetry) => cells.turned(symmetry).sameShape(drawn))).toBe(true);
  }
});
