import { expect, test } from "vitest";
import { analyze } from "../../src/analysis/analyze.js";
import { decodeApgcode } from "../../src/formats/apgcode.js";
import { readPattern } from "../../src/formats/read.js";
import { Pattern } from "../../src/pattern/pattern.js";
import { automatonOf, symmetriesOf } from "../../src/rule/lower.js";
import { parseRule } from "../../src/rule/parse.js";
import { tableRule } from "../../src/rule/rule.js";
import { tabulate } from "../../src/rule/table.js";
import { picture } from "../support/picture.js";
import { countsOf, placed, scene } from "./scenes.js";

const objectsOf = async (board) => countsOf(await analyze({ start: Pattern.from(board) }));

test.each([
  ["loaf", "xs7_2596"],
  ["eater", "xs7_178c"],
  ["half-bakery", "xs14_g88m952z121"],
  ["aircraft-carrier", "xs6_39c"],
  ["beacon", "xp2_318c"],
  ["pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"],
  ["pentadecathlon", "xp15_4r4z4r4"],
  ["glider", "xq4_153"],
  ["hwss", "xq4_27deee6"],
])("the %s is one object called %s, however it is turned", async (name, apgcode) => {
  const turned = placed(name, [5, -7], [-1, 1]).map(({ at, state }) => ({ at: at.toReversed(), state }));
  for (const start of [scene(placed(name, [0, 0])), scene(turned), decodeApgcode(apgcode)]) {
    expect(await analyze({ start })).toMatchObject({ apgcode, objects: [{ apgcode, count: 1 }] });
  }
});

test("a bi-block is two blocks", async () => {
  const biBlock = picture`
    OO.OO
    OO.OO`;
  expect(await objectsOf(biBlock)).toEqual({ block: 2 });
});

test.each([
  ["alone", ["", ""], {}],
  ["beside an aircraft carrier", ["2o", "o2bo$12002b2o"], { "aircraft-carrier": 1 }],
  ["beside a block on a table", ["o2bo", "4o2$12002b2o$12002b2o"], { xs10_32qr: 1 }],
])("thousands of blocks in one cluster are counted %s", async (_, [upper, lower], others) => {
  const row = "2ob".repeat(4000);
  const start = readPattern(`x = 0, y = 0\n${row}${upper}$${row}${lower}!`);
  expect(countsOf(await analyze({ start }))).toEqual({ block: 4000, ...others });
});

test("a traffic light is four blinkers, and a honey farm four beehives", async () => {
  const tee = picture`
    OOO
    .O.`;
  expect(await objectsOf(tee)).toEqual({ blinker: 4 });
  expect(await objectsOf(picture`OOOOOOO`)).toEqual({ beehive: 4 });
});

test("a block that a table needs belongs to it, and a second block does not", async () => {
  const furniture = picture`
    OO..
    OO..
    ....
    OO..
    OO..
    ....
    OOOO
    O..O`;
  expect(await objectsOf(furniture)).toEqual({ block: 1, xs10_32qr: 1 });
});

test.each([
  ["B3/S23", 8],
  ["B2-a/S12", 8],
  ["B2/S34H", 12],
  ["R2,C2,S2,B3,NN", 8],
  ["R2,C2,S2,B2,N3", 6],
  ["W90", 2],
  ["W110", 1],
])("%s has %i symmetries", (rule, count) => {
  expect(symmetriesOf(automatonOf(parseRule(rule)))).toHaveLength(count);
});

test("under a rule that is not symmetric, an apgcode still draws an object that works", async () => {
  // A cell lives on only beside a live cell to its east or west, so the shorter, upright xs2_3 would die.
  const rule = tableRule(tabulate((index) => (index & 0b010_000) !== 0 && (index & 0b101_000) !== 0));
  expect(await analyze({ start: Pattern.from([[1, 1]]), rule })).toMatchObject({ apgcode: "xs2_11" });
});

test.each([
  [0, 1],
  [1, 0],
  [1, 1],
])("on a hexagonal grid, a cell and its neighbor at (%i, %i) are xs2_3", async (y, x) => {
  const start = scene(placed([[1]], [0, 0]), placed([[1]], [y, x]));
  expect(await analyze({ start, rule: "B3/S1H" })).toMatchObject({ apgcode: "xs2_3" });
});
