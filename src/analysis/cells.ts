import { Pattern } from "../pattern/pattern.js";
import { Runs } from "../pattern/runs.js";
import { offsetFrom, type Position } from "../space/box.js";

/** Coordinates in NumPy order that count from some exact anchor. */
export type Point = readonly number[];

export interface Cell {
  readonly at: Point;
  readonly state: number;
}

export function plus(point: Point, offset: Point, times = 1): Point {
  return point.map((value, axis) => value + times * offset[axis]);
}

export function inCOrder({ at: a }: Cell, { at: b }: Cell): number {
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return a[axis] - b[axis];
  return 0;
}

/** A pattern's cells in C order, counted from `anchor`. */
export function listCells(pattern: Pattern, anchor?: Position): Cell[] {
  const cells: Cell[] = [];
  const origin = pattern.bounds?.origin ?? [];
  const corner = (anchor ? offsetFrom(anchor, origin) : origin).map(Number);
  const last = corner.length - 1;
  pattern.forEachRun((row, start, length, state) => {
    for (let x = start; x < start + length; x++) {
      cells.push({ at: corner.map((value, axis) => value + (axis < last ? row[axis] : x)), state });
    }
  });
  return cells;
}

export function patternOf(cells: readonly Cell[], dimensions: number): Pattern {
  const runs = new Runs(dimensions);
  for (const { at, state } of cells) runs.add(at, at[dimensions - 1], 1, state);
  return Pattern.ofRuns(runs, new Array<bigint>(dimensions).fill(0n));
}

export function movedCells(cells: readonly Cell[], offset: Point, times = 1): Cell[] {
  return cells.map(({ at, state }) => ({ at: plus(at, offset, times), state }));
}

/** Whether `after` is `before` moved by an offset. */
export function areMoved(before: readonly Cell[], after: readonly Cell[], offset: Point): boolean {
  const same = ({ at, state }: Cell, index: number): boolean =>
    state === after[index].state && at.every((value, axis) => value + offset[axis] === after[index].at[axis]);
  return before.length === after.length && before.every(same);
}

/** Text that is equal for equal lists of cells, each counted from its own `origin`. */
export function spell(cells: readonly Cell[], origin: Point): string {
  const numbers: number[] = [];
  for (const { at, state } of cells) {
    for (let axis = 0; axis < at.length; axis++) numbers.push(at[axis] - origin[axis]);
    numbers.push(state);
  }
  return numbers.join();
}
