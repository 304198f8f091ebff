import { expect, test } from "vitest";
import { range } from "../../src/base/numbers.js";
import { parseRuleText } from "../../src/rule/parse.js";
import { bounded, describeTopology, makeTopology, openSpace, resolve, shapeOf } from "../../src/space/topology.js";

const grid = (suffix) => parseRuleText(`B3/S23:${suffix}`).topology;

/** The board's cells lettered row by row, inside a rim of what stands beyond each edge. */
function lettered(topology) {
  const [height, width] = shapeOf(topology);
  const letter = (cell) => (cell ? String.fromCharCode(65 + cell[0] * width + cell[1]) : ".");
  const rowAt = (y) => range(width + 2).map((x) => letter(resolve(topology, [y - 1, x - 1])));
  return range(height + 2).map((y) => rowAt(y).join(""));
}

test.each([
  ["P4,3", "...... .ABCD. .EFGH. .IJKL. ......"],
  ["T4,3", "LIJKLI DABCDA HEFGHE LIJKLI DABCDA"],
  ["T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"],
  ["T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"],
  ["K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"],
  ["K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"],
  ["K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"],
  ["K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG"],
  ["C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"],
  ["S3", "AADGC AABCG BDEFH CGHII GCFII"],
])("beyond the edges of :%s stands %s", (suffix, rows) => {
  expect(lettered(grid(suffix))).toEqual(rows.split(" "));
});

test("a plain torus wraps from any distance, and an open axis goes on", () => {
  expect(resolve(bounded([2, 3, 5], "wrap"), [-7, 9, 11])).toEqual([1, 0, 1]);
  expect(resolve(grid("T0,4"), [-1, -100])).toEqual([3, -100]);
});

test.each([
  [bounded([4, 4], "dead"), { kind: "cross" }, "both wrapping"],
  [bounded([4, 4, 4], "wrap"), { kind: "cross" }, "2 dimensions"],
  [openSpace(2), { kind: "klein", axis: 0, shift: 0 }, "both finite"],
  [bounded([4, 5], "wrap"), { kind: "sphere" }, "square"],
  [bounded([4, 5], "wrap"), { kind: "klein", axis: 1, shift: 1 }, "shift"],
  [bounded([4, 5], "wrap"), { kind: "shifted", axis: 2, shift: 1 }, "axis"],
  [bounded([4, 5], "wrap"), { kind: "shifted", axis: 0, shift: 0.5 }, "shift"],
  [bounded([4, 5], "wrap"), { kind: "moebius" }, "kind of seam"],
])("a seam that cannot join its board is refused (%#)", ({ axes }, seam, message) => {
  expect(() => makeTopology(axes, seam)).toThrow(message);
});

test("a space is described in words, width first", () => {
  expect(["T8,4", "T0,4", "P8,4", "K8*,4", "T0,0"].map((suffix) => describeTopology(grid(suffix)))).toEqual([
    "8x4 torus",
    "∞x4 tube",
    "8x4 board with dead edges",
    "8x4 Klein bottle",
    "open plane",
  ]);
});
