// A cube in which 128 patterns run side by side, each as it would in open space. A pattern starts in the middle, and
// is set aside at the generation in which it leaves the room, so none ever feels a wall:
//
//     ┌─────────────────┐    the rim is two radii wide: one for the step that leaves the room,
//     │    ┌───────┐    │    and one of dead neighbors for the cells of that step
//     │    │  room │    │
//     │    └───────┘    │
//     └─────────────────┘

import { withinLimit } from "../base/limits.js";
import { lowestBit, range } from "../base/numbers.js";
import { Pattern } from "../pattern/pattern.js";
import type { Automaton } from "../rule/automaton.js";
import { Board } from "../space/board.js";
import { dot, forEachPosition, type Shape, stridesOf } from "../space/shape.js";
import { compileLanes, type LaneKernel, type Pass } from "./lane-kernel.js";

export const LANES = 128;
/** The 32-bit words of a vector. */
export const WORDS = 4;
const MOST_CELLS = 2 ** 20;
/** The side of the room at radius 1, by the number of dimensions. */
const ROOMS = [0, 0, 56, 20, 12, 8];

/** A pattern in the middle of the box. */
export interface Blob {
  /** In C order: each cell's index in the box, times 256, plus its state. */
  readonly cells: Int32Array;
  /** The longest side of its bounding box. */
  readonly width: number;
}

/** What has become of a blob. */
export interface Remains extends Blob {
  /** How far its middle had moved before it was put back there, as a difference of indices. */
  readonly drift: number;
}

/** For each axis in turn, the first coordinate and the one past the last. */
type Bounds = number[];

/** The side of the room for some soups: twice theirs or more, if memory allows. */
export function roomFor(radius: number, dimensions: number, soups: readonly { readonly shape: Shape }[]): number {
  const soupSide = Math.max(...soups.map(({ shape }) => Math.max(...shape)));
  const least = Math.max(2 * radius + 3, soupSide + 2);
  const what = "cells in the box that a search needs";
  withinLimit(
    (least + 4 * radius) ** dimensions,
    MOST_CELLS,
    what,
    "use smaller soups, a smaller radius or fewer dimensions",
  );
  const wanted = Math.max(((ROOMS[dimensions] ?? 0) * (radius + 1)) / 2, 2 * soupSide, least);
  return Math.min(wanted, Math.floor(MOST_CELLS ** (1 / dimensions) + 1e-9) - 4 * radius);
}

function union(a: Bounds, b: Bounds | undefined): Bounds {
  return b ? a.map((value, at) => (at % 2 ? Math.max(value, b[at]) : Math.min(value, b[at]))) : a;
}

export class LaneBox {
  readonly room: number;
  readonly strides: readonly number[];
  /** Cells stepped so far, in all lanes at once. Unlike a time, it is the same on every machine. */
  work = 0;
  readonly #automaton: Automaton;
  readonly #side: number;
  readonly #kernel: LaneKernel;
  /** The bounds of the cells from which the stages last worked. */
  #staged: Bounds | undefined;

  constructor(automaton: Automaton, dimensions: number, room: number) {
    this.room = room;
    this.#automaton = automaton;
    // An odd side keeps the strides from falling on the same cache sets.
    this.#side = (room + 4 * automaton.radius) | 1;
    this.strides = stridesOf(range(dimensions).map(() => this.#side));
    this.#kernel = compileLanes(automaton, this.#side, dimensions);
  }

  /** The coordinate at which something of this length starts, if it lies in the middle. */
  startOf(length: number): number {
    return (this.#side - length) >> 1;
  }

  /** Gives a cell a state in some of the 32 lanes of a word. It must be dead there. */
  putCell(index: number, state: number, word: number, lanes: number): void {
    const { words, cells } = this.#kernel;
    for (let bits = this.#automaton.encoding.bitsOf[state], plane = 0; bits !== 0; bits >>= 1, plane++) {
      if (bits & 1) words[cells[plane] + WORDS * index + word] |= lanes;
    }
  }

  put(lane: number, { cells }: Blob): void {
    for (const cell of cells) this.putCell(cell >> 8, cell & 255, lane >> 5, 1 << (lane & 31));
  }

  /**
   * Runs what was put in, none of it wider than `width`, and empties the box. Gives what is left of each lane after
   * so many generations, or sooner if it left the room.
   */
  run(width: number, generations: number): (Remains | undefined)[] {
    const { survey, park, words, chosen } = this.#kernel;
    let reached = this.strides.flatMap(() => [this.startOf(width), this.startOf(width) + width]);
    let parked: Bounds | undefined;
    for (let generation = 0; ; generation++) {
      this.#cast(survey, reached);
      if (generation === generations) words.fill(-1, chosen, chosen + WORDS);
      else this.#chooseLeavers();
      const leaving = this.#boundsOf(0);
      if (leaving) {
        park(...leaving);
        parked = union(leaving, parked);
      }
      const staying = this.#boundsOf(-1);
      if (!staying) return parked ? this.#take(parked) : [];
      reached = this.#step(staying);
    }
  }

  /** The parts of a blob between which no cell sees both, each in the middle of the box. Only flat cuts are tried. */
  split(blob: Blob): Blob[] {
    const { cells } = blob;
    for (const axis of this.strides.keys()) {
      const taken = this.#coordinatesOf(cells, axis);
      const cut = taken.find((value, at) => at > 0 && value - taken[at - 1] > 2 * this.#automaton.radius);
      if (cut === undefined) continue;
      return [true, false].flatMap((before) => {
        const part = cells.filter((cell) => this.#coordinate(cell, axis) < cut === before);
        const spans = this.strides.map((_, each) => this.#coordinatesOf(part, each));
        return this.split(
          this.#centered(
            part,
            spans.flatMap((span) => [span[0], span[span.length - 1] + 1]),
          ),
        );
      });
    }
    return [blob];
  }

  patternOf({ cells, width }: Blob): Pattern {
    const board = new Board(this.strides.map(() => width));
    const [start, strides] = [this.startOf(width), stridesOf(board.shape)];
    for (const cell of cells) {
      board.data[
        dot(
          strides.map((_, axis) => this.#coordinate(cell, axis) - start),
          strides,
        )
      ] = cell & 255;
    }
    return Pattern.adopt(board);
  }

  #coordinate(cell: number, axis: number): number {
    return (((cell >> 8) / this.strides[axis]) | 0) % this.#side;
  }

  /** Ascending, each once. */
  #coordinatesOf(cells: Int32Array, axis: number): number[] {
    const taken = new Uint8Array(this.#side);
    for (const cell of cells) taken[this.#coordinate(cell, axis)] = 1;
    return range(this.#side).filter((coordinate) => taken[coordinate]);
  }

  /** Moves some cells in place. Their bounds start at `first` in a list. */
  #centered(cells: Int32Array, bounds: ArrayLike<number>, first = 0): Remains {
    let [width, drift] = [0, 0];
    for (let axis = 0; axis < this.strides.length; axis++) {
      const start = bounds[first + 2 * axis];
      const length = bounds[first + 2 * axis + 1] - start;
      width = Math.max(width, length);
      drift += (start - this.startOf(length)) * this.strides[axis];
    }
    for (let at = 0; at < cells.length; at++) cells[at] -= drift << 8;
    return { cells, width, drift };
  }

  #shadowAt(axis: number, coordinate: number): number {
    return this.#kernel.shadows + (axis * this.#side + coordinate) * WORDS;
  }

  #cast(survey: Pass, bounds: Bounds): void {
    this.#kernel.words.fill(0, this.#shadowAt(0, 0), this.#shadowAt(this.strides.length, 0));
    survey(...bounds);
  }

  #chooseLeavers(): void {
    const { words, chosen } = this.#kernel;
    const rim = this.startOf(this.room);
    words.fill(0, chosen, chosen + WORDS);
    for (let axis = 0; axis < this.strides.length; axis++) {
      const [near, far] = [this.#shadowAt(axis, 0), this.#shadowAt(axis, rim + this.room)];
      for (let at = 0; at < rim * WORDS; at++) words[chosen + (at % WORDS)] |= words[near + at] | words[far + at];
    }
  }

  /** The bounds of the chosen lanes' shadows, or with -1 those of the others. */
  #boundsOf(invert: 0 | -1): Bounds | undefined {
    const { words, chosen } = this.#kernel;
    const bounds: Bounds = [];
    for (let axis = 0; axis < this.strides.length; axis++) {
      const first = this.#shadowAt(axis, 0);
      let [start, end] = [-1, 0];
      for (let at = 0; at < this.#side * WORDS; at++) {
        if ((words[first + at] & (words[chosen + (at & 3)] ^ invert)) === 0) continue;
        if (start < 0) start = at >> 2;
        end = (at >> 2) + 1;
      }
      if (start < 0) return undefined;
      bounds.push(start, end);
    }
    return bounds;
  }

  /** Makes a generation of cells within some bounds, and returns the bounds that it can reach. */
  #step(bounds: Bounds): Bounds {
    const { radius } = this.#automaton;
    const widened = (some: Bounds, axes: number): Bounds =>
      some.map((value, at) => (at >= 2 * axes ? value : value + (at % 2 ? radius : -radius)));
    // Covering the last generation's cells too wipes out what the stages left of those.
    const covered = union(bounds, this.#staged);
    this.#staged = bounds;
    for (const { run, spread } of this.#kernel.stages) run(...widened(covered, spread));
    const reached = widened(bounds, this.strides.length);
    this.#kernel.finish(...reached);
    this.work += this.strides.reduce((cells, _, axis) => cells * (reached[2 * axis + 1] - reached[2 * axis]), 1);
    return reached;
  }

  /** The bounds of each lane's parked cells, one after another. */
  #laneBounds(bounds: Bounds): Int32Array {
    const { words, surveyParked } = this.#kernel;
    this.#cast(surveyParked, bounds);
    const all = new Int32Array(LANES * bounds.length);
    for (let axis = 0; axis < this.strides.length; axis++) {
      const first = this.#shadowAt(axis, 0);
      for (let at = bounds[2 * axis] * WORDS; at < bounds[2 * axis + 1] * WORDS; at++) {
        for (let lanes = words[first + at]; lanes !== 0; lanes &= lanes - 1) {
          const own = (32 * (at & 3) + lowestBit(lanes)) * bounds.length + 2 * axis;
          all[own] ||= at >> 2;
          all[own + 1] = (at >> 2) + 1;
        }
      }
    }
    return all;
  }

  /** Takes the parked cells out of the box. */
  #take(bounds: Bounds): (Remains | undefined)[] {
    const { words, parked } = this.#kernel;
    const { stateOf } = this.#automaton.encoding;
    const laneBounds = this.#laneBounds(bounds);
    const lists: (number[] | undefined)[] = new Array<undefined>(LANES).fill(undefined);
    const [starts, ends] = [0, 1].map((end) => range(this.strides.length - 1).map((axis) => bounds[2 * axis + end]));
    const [left, right] = bounds.slice(-2);
    forEachPosition(starts, ends, (row) => {
      const first = dot(row, this.strides);
      for (let at = (first + left) * WORDS; at < (first + right) * WORDS; at++) {
        let lanes = 0;
        for (let plane = 0; plane < parked.length; plane++) lanes |= words[parked[plane] + at];
        if (lanes === 0) continue;
        for (; lanes !== 0; lanes &= lanes - 1) {
          const bit = lowestBit(lanes);
          let bits = 0;
          for (let plane = 0; plane < parked.length; plane++) bits |= ((words[parked[plane] + at] >> bit) & 1) << plane;
          (lists[32 * (at & 3) + bit] ??= []).push(((at >> 2) << 8) | stateOf[bits]);
        }
        for (let plane = 0; plane < parked.length; plane++) words[parked[plane] + at] = 0;
      }
    });
    return lists.map((list, lane) => list && this.#centered(new Int32Array(list), laneBounds, lane * bounds.length));
  }
}
