// Two patterns made one, cell by cell.
import { LIMITS, withinLimit } from "../../base/limits.js";
import { bigMax, bitLength } from "../../base/numbers.js";
import { type Box, moved, offsetFrom, union } from "../../space/box.js";
import { Grid } from "../form.js";
import { LEAF_CELLS, LEAF_LEVEL, QUADRANTS, QuadtreeBuilder } from "../quadtree.js";
import { realign } from "../realign.js";
import { Runs } from "../runs.js";
import { isCrowded, type Operand, type Placed } from "./operand.js";

/** A cell's state from its states in the two patterns. Two dead cells must give a dead one. */
export type Mix = (first: number, second: number) => number;

const NO_CELLS = new Uint8Array(LEAF_CELLS);

function combineTrees(a: Operand, b: Operand, mix: Mix, box: Box): Placed {
  const roots = [a.toQuadtree(), b.toQuadtree()];
  // The larger tree keeps its grid, and its root is doubled until it holds both.
  const larger = roots[roots[0].tree.level < roots[1].tree.level ? 1 : 0];
  const low = offsetFrom(larger.corner, box.origin);
  const ends = [...low, ...moved(low, box.shape).map((end) => end - 1n)];
  const reach = Math.max(larger.tree.level, ...ends.map((end) => bitLength(end < 0n ? -end : end)));
  const level = ends.some((end) => end < 0n) ? reach + 1 : reach;
  const corner = larger.corner.map((value, axis) => (low[axis] < 0n ? value - (1n << BigInt(reach)) : value));
  const [first, second] = roots.map((root) => realign(root.tree, offsetFrom(root.corner, corner), level));

  const builder = new QuadtreeBuilder();
  const known = new Map<number, number>();
  const join = (node: number, twin: number, depth: number): number => {
    if (node === 0 && twin === 0) return 0;
    const pair = node * (second.root + 1) + twin;
    let joined = known.get(pair);
    if (joined !== undefined) return joined;
    if (depth === LEAF_LEVEL) {
      const [own, other] = [node ? first.leaf(node) : NO_CELLS, twin ? second.leaf(twin) : NO_CELLS];
      joined = builder.leaf(own.map((state, at) => mix(state, other[at])));
    } else {
      const children = [];
      for (const at of QUADRANTS) children.push(join(first.child(node, at), second.child(twin, at), depth - 1));
      joined = builder.branch(depth, children[0], children[1], children[2], children[3]);
    }
    known.set(pair, joined);
    return joined;
  };
  return [builder.finish(join(first.root, second.root, level), level), corner];
}

/** Sweeps each row from one end of a run to the next. */
function combineRuns(a: Operand, b: Operand, mix: Mix, box: Box): Placed {
  type Change = [x: number, operand: number, state: number];
  const rows = new Map<string, { row: number[]; changes: Change[] }>();
  for (const [operand, cells] of [a, b].entries()) {
    const shift = offsetFrom(box.origin, cells.bounds.origin).map(Number);
    cells.forEachRun((own, start, length, state) => {
      const row = own.map((value, axis) => value + shift[axis]);
      const [key, x] = [row.join(), start + shift[row.length]];
      const entry = rows.get(key) ?? { row, changes: [] };
      rows.set(key, entry);
      entry.changes.push([x, operand, state], [x + length, operand, 0]);
    });
  }
  const runs = new Runs(box.origin.length);
  for (const { row, changes } of rows.values()) {
    const states = [0, 0];
    let start = 0;
    for (const [x, operand, state] of changes.sort((one, other) => one[0] - other[0])) {
      runs.add(row, start, x - start, mix(states[0], states[1]));
      [start, states[operand]] = [x, state];
    }
  }
  return [runs.sorted(), box.origin];
}

export function combine(a: Operand, b: Operand, mix: Mix): Placed {
  const box = union(a.bounds, b.bounds);
  // Runs count in plain numbers, which are exact only so far. Trees have no such limit, and only the plane has them.
  const [widest, most] = [box.shape.reduce(bigMax), LIMITS.extent / 2];
  if (a.costs.slowToList || b.costs.slowToList || (widest > most && box.shape.length === 2)) {
    return combineTrees(a, b, mix, box);
  }
  withinLimit(widest, most, "cells from one pattern to the other");
  if (!isCrowded(box, a.population + b.population)) return combineRuns(a, b, mix, box);
  const [board, { data }] = [a.toBoard(box), b.toBoard(box)];
  for (let at = 0; at < data.length; at++) board.data[at] = mix(board.data[at], data[at]);
  return [new Grid(board), box.origin];
}
