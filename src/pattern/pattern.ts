import { describeValue, InputError } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { modulo, range } from "../base/numbers.js";
import { checkInteger, toBigInt } from "../base/parse.js";
import type { BitBoard } from "../space/bit-board.js";
import { Board, type BoardLike, checkPosition } from "../space/board.js";
import { type Box, moved, type Position, volumeOf } from "../space/box.js";
import { checkDimensions } from "../space/shape.js";
import type { View } from "../space/view.js";
import type { Costs, Form, RunVisitor } from "./form.js";
import { Grid } from "./form.js";
import { combine, type Mix } from "./operations/combine.js";
import { copiesAt, offsetsOfCopies } from "./operations/copies.js";
import { crop } from "./operations/crop.js";
import type { Operand } from "./operations/operand.js";
import { orient } from "./operations/orient.js";
import { growQuadtree, Quadtree } from "./quadtree.js";
import { Runs } from "./runs.js";

const MOST_FOUND = 2 ** 22;
const MOST_IN_JSON = 2 ** 24;
/** So that 90, which is meant as degrees, is refused. */
const MOST_TURNS = 64;

/** A position as a caller may give it, in NumPy order: [..., z, y, x]. */
export type PositionLike = readonly (number | bigint)[];

export function toPosition(position: PositionLike, dimensions: number): Position {
  checkPosition(position, dimensions);
  return Array.from(position, (coordinate) => toBigInt(coordinate, "a coordinate"));
}

/** A window on space, as a caller may give it. A `Box` is one. */
export interface ViewLike {
  /** The first cell; by default 0. */
  readonly origin?: PositionLike;
  /** Pixels along each axis. */
  readonly shape: readonly (number | bigint)[];
  /** Along each axis a pixel covers 2^shrink cells, and is 1 if any of them is not 0. By default one cell. */
  readonly shrink?: readonly number[];
}

/** A box as a caller may give it. */
export type BoxLike = Omit<ViewLike, "shrink">;

export function toBox(box: BoxLike, dimensions: number): Box {
  return { origin: toView(box, dimensions).origin, shape: toPosition(box.shape, dimensions) };
}

export function toView(view: ViewLike, dimensions: number): View {
  if (view?.shape === undefined)
    throw new InputError("a view is { origin, shape, shrink }, and needs at least a shape");
  const shape = toPosition(view.shape, dimensions).map(Number);
  const { origin = shape.map(() => 0), shrink } = view;
  if (shrink !== undefined) checkPosition(shrink, dimensions);
  for (const power of shrink ?? []) checkInteger(power, "a view's shrink", 0, 2 * LIMITS.countBits);
  return { origin: toPosition(origin, dimensions), shape, shrink };
}

/** What whoever filled a board has counted on the way. */
interface Tally {
  readonly population: number;
  readonly highestState: number;
}

/** Takes any pattern, and may offer short cuts for cells that come in bulk. It must not write to what it is given. */
export interface CellReceiver<T> {
  pattern(pattern: Pattern): T;
  bits?(bits: BitBoard, origin: Position): T;
  board?(board: Board, origin: Position): T;
  tree?(tree: Quadtree, corner: Position): T;
}

/**
 * Cells at exact positions, in any number of dimensions. A pattern never changes. It hides whether it is an array,
 * a list of runs or a quadtree, so one of 10^20 cells passes between files and engines without being expanded.
 */
export class Pattern {
  readonly #form: Form;
  /** Where the form's coordinates count from. */
  readonly #anchor: Position;
  #bounds: Box | null | undefined;
  #population: bigint | undefined;
  #highestState: number | undefined;

  private constructor(form: Form, anchor: Position) {
    this.#form = form;
    this.#anchor = anchor;
  }

  /** A copy of a board's cells, the first of them at `origin` (by default 0). */
  static from(cells: BoardLike, origin?: PositionLike): Pattern {
    const board = Board.from(cells);
    return Pattern.adopt(board, origin && toPosition(origin, board.shape.length));
  }

  /** No cells at all. */
  static empty(dimensions = 2): Pattern {
    checkDimensions(dimensions);
    return Pattern.ofRuns(new Runs(dimensions), new Array<bigint>(dimensions).fill(0n));
  }

  /** @internal Takes a board without copying it; nobody may write to it afterwards. A `tally` spares two passes over it. */
  static adopt(board: Board | BitBoard, origin: Position = board.shape.map(() => 0n), tally?: Tally): Pattern {
    const pattern = new Pattern(new Grid(board), origin);
    pattern.#population = tally && BigInt(tally.population);
    pattern.#highestState = tally?.highestState;
    return pattern;
  }

  /** @internal Takes runs whose coordinates count from `anchor`; nobody may add to them afterwards. */
  static ofRuns(runs: Runs, anchor: Position): Pattern {
    return new Pattern(runs.sorted(), anchor);
  }

  /** @internal Takes a tree whose root has its top left cell at `corner`. */
  static ofQuadtree(tree: Quadtree, corner: Position): Pattern {
    return new Pattern(tree, corner);
  }

  /** How many axes there are. */
  get dimensions(): number {
    return this.#anchor.length;
  }

  /** The smallest box around the cells that are not 0, or null if there are none. */
  get bounds(): Box | null {
    if (this.#bounds === undefined) {
      const box = this.#form.bounds();
      this.#bounds = box && { origin: moved(box.origin, this.#anchor), shape: box.shape };
    }
    return this.#bounds;
  }

  /** How many cells are not 0. */
  get population(): bigint {
    return (this.#population ??= this.#form.population());
  }

  /** The highest state of any cell. */
  get highestState(): number {
    return (this.#highestState ??= this.#form.highestState());
  }

  /** The same cells, moved. */
  translate(offset: PositionLike): Pattern {
    const shift = toPosition(offset, this.dimensions);
    const other = new Pattern(this.#form, moved(this.#anchor, shift));
    // What took a pass over the cells to find is not found again.
    other.#bounds = this.#bounds && { origin: moved(this.#bounds.origin, shift), shape: this.#bounds.shape };
    other.#population = this.#population;
    other.#highestState = this.#highestState;
    return other;
  }

  /** The mirror image along an axis, by default left to right. As in NumPy, -1 is the last axis. The bounds stay. */
  flip(axis = -1): Pattern {
    return this.#oriented(range(this.dimensions), this.#axis(axis));
  }

  /** The axes in another order, as in NumPy's `transpose`. The corner of the bounds stays. */
  permute(axes: readonly number[]): Pattern {
    checkPosition(axes, this.dimensions);
    return this.#oriented(this.#distinctAxes(axes));
  }

  /** Quarter turns, clockwise on a picture with the first of two axes down and the second across. The corner of the bounds stays. */
  rotate(turns = 1, axes: readonly [down: number, across: number] = [-2, -1]): Pattern {
    checkPosition(axes, 2);
    const [down, across] = this.#distinctAxes(axes);
    const quarters = modulo(checkInteger(turns, "the quarter turns", -MOST_TURNS, MOST_TURNS), 4);
    const order = range(this.dimensions);
    if (quarters % 2 === 0) return quarters === 0 ? this : this.#oriented(order, down, across);
    return this.#oriented(order.with(down, across).with(across, down), quarters === 1 ? across : down);
  }

  /** The cells of any of the patterns. Where several have one, it keeps the first one's state. */
  union(...others: Pattern[]): Pattern {
    return this.#combined(others, (own, theirs) => own || theirs);
  }

  /** The cells that all the other patterns have too, in any state. */
  intersection(...others: Pattern[]): Pattern {
    return this.#combined(others, (own, theirs) => theirs && own);
  }

  /** The cells that none of the other patterns has. */
  difference(...others: Pattern[]): Pattern {
    return this.#combined(others, (own, theirs) => (theirs ? 0 : own));
  }

  /** The cells that just one of two patterns has. Further ones are taken in turn. */
  xor(...others: Pattern[]): Pattern {
    return this.#combined(others, (own, theirs) => (own && theirs ? 0 : own || theirs));
  }

  /** Whether the other pattern has the same states in the same places. */
  equals(other: Pattern): boolean {
    this.#checkAlike(other);
    const [own, theirs] = [this, other].map(({ bounds }) => bounds && [bounds.origin, bounds.shape].join());
    return own === theirs && this.#combined([other], (a, b) => (a === b ? 0 : 1)).bounds === null;
  }

  /** The cells that lie in a box. */
  crop(box: BoxLike): Pattern {
    const kept = toBox(box, this.dimensions);
    return this.#hasCells() ? new Pattern(...crop(this, kept)) : this;
  }

  /** The offsets that move a part onto each copy of it. A copy has no other cell within `margin` of its bounds. */
  find(part: Pattern, margin = 1): Position[] {
    const offsets = this.#offsetsOf(part, margin);
    withinLimit(offsets.population, MOST_FOUND, "copies to list", "crop the pattern first");
    const [found, corner]: [Position[], Position] = [[], offsets.bounds?.origin ?? []];
    offsets.forEachRun((row, x, length) => {
      for (let cell = x; cell < x + length; cell++) found.push(moved(corner, [...row, cell]));
    });
    return found;
  }

  /** Takes out each copy of a part that `find` gives, and puts in another pattern, moved by the same offset. */
  replace(part: Pattern, replacement: Pattern, margin = 1): Pattern {
    this.#checkAlike(replacement);
    const offsets = this.#offsetsOf(part, margin);
    return copiesAt(offsets, replacement).union(this.difference(copiesAt(offsets, part)));
  }

  /** @internal The same cells in other states. 0 stays 0. */
  mapStates(map: (state: number) => number): Pattern {
    const table = Uint8Array.from({ length: LIMITS.states }, (_, state) => state && map(state));
    const mapped = (cells: Uint8Array): Uint8Array => cells.map((state) => table[state]);
    const form = this.#form;
    if (form instanceof Grid) return Pattern.adopt(new Board(form.board.shape, mapped(form.board.data)), this.#anchor);
    if (form instanceof Quadtree) return new Pattern(form.mapLeaves(mapped), this.#anchor);
    const runs = new Runs(this.dimensions);
    this.forEachRun((row, x, length, state) => runs.add(row, x, length, table[state]));
    return Pattern.ofRuns(runs, this.bounds?.origin ?? this.#anchor);
  }

  /** What a view shows of the pattern. */
  read(view: ViewLike): Board {
    return this.#form.read(toView(view, this.dimensions), this.#anchor);
  }

  /** The cells of a box, by default of the bounds. An empty pattern's default is one dead cell. */
  toBoard(box: BoxLike | null = this.bounds): Board {
    if (box === null) return new Board(this.#anchor.map(() => 1));
    withinLimit(
      volumeOf(toBox(box, this.dimensions)),
      LIMITS.cells,
      "cells in one array",
      "a format such as RLE or macrocell leaves out the gaps",
    );
    return this.read({ origin: box.origin, shape: box.shape });
  }

  /**
   * Visits the runs of equal, non-zero cells in C order. Coordinates count from the corner of `bounds`.
   * A long run may come in pieces.
   */
  forEachRun(visit: RunVisitor): void {
    const { bounds } = this;
    if (bounds === null) return;
    const origin = bounds.origin.map((value, axis) => value - this.#anchor[axis]);
    this.#form.forEachRun({ origin, shape: bounds.shape }, visit);
  }

  /** @internal What `toJson` writes. It is no `toJSON`, because `JSON.stringify` would throw at the bigints. */
  toJsonData(): { readonly origin: Position; readonly cells: Board } {
    const cells = this.bounds ? volumeOf(this.bounds) : 0;
    withinLimit(cells, MOST_IN_JSON, "cells in the box of a pattern for toJson", "writePattern leaves out the gaps");
    return { origin: this.bounds?.origin ?? this.#anchor, cells: this.toBoard() };
  }

  /** @internal Node's `console.log` would show an object with no fields. */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return { population: this.population, bounds: this.bounds };
  }

  /** @internal */
  get costs(): Costs {
    return this.#form.costs();
  }

  /** @internal Gives the cells to the one of a receiver's methods that takes them without a conversion. */
  giveTo<T>(receiver: CellReceiver<T>): T {
    const form = this.#form;
    if (receiver.bits && form instanceof Grid && form.bits) return receiver.bits(form.bits, this.#anchor);
    if (receiver.board && form instanceof Grid) return receiver.board(form.board, this.#anchor);
    if (receiver.tree && form instanceof Quadtree) return receiver.tree(form, this.#anchor);
    return receiver.pattern(this);
  }

  /** @internal The cells as a tree, with the position of its root's top left cell. */
  toQuadtree(): { readonly tree: Quadtree; readonly corner: Position } {
    if (this.#form instanceof Quadtree) return { tree: this.#form, corner: this.#anchor };
    if (this.dimensions !== 2) throw new InputError(`a quadtree holds 2 dimensions, not ${this.dimensions}`);
    withinLimit(this.population, LIMITS.cells, "cells to list one by one");
    return { tree: growQuadtree((visit) => this.forEachRun(visit)), corner: this.bounds?.origin ?? this.#anchor };
  }

  #hasCells(): this is Operand {
    return this.bounds !== null;
  }

  #axis(axis: number): number {
    return modulo(checkInteger(axis, "an axis", -this.dimensions, this.dimensions - 1), this.dimensions);
  }

  #distinctAxes(axes: readonly number[]): number[] {
    const numbers = axes.map((axis) => this.#axis(axis));
    if (new Set(numbers).size < axes.length) throw new InputError(`[${axes.join(", ")}] names an axis twice`);
    return numbers;
  }

  #oriented(order: readonly number[], ...reversed: number[]): Pattern {
    const orientation = order.map((from, axis) => ({ from, reversed: reversed.includes(axis) }));
    return this.#hasCells() ? new Pattern(...orient(this, orientation)) : this;
  }

  #checkAlike(other: Pattern): void {
    if (!(other instanceof Pattern)) {
      throw new InputError(`expected a Pattern, such as loadPattern(name).pattern, not ${describeValue(other)}`);
    }
    if (other.dimensions === this.dimensions) return;
    throw new InputError(`one pattern has ${this.dimensions} dimensions, and the other has ${other.dimensions}`);
  }

  #offsetsOf(part: Pattern, margin: number): Pattern {
    this.#checkAlike(part);
    if (!part.bounds) throw new InputError("the part to find has no cells");
    return offsetsOfCopies<Pattern>(this, part, checkInteger(margin, "the margin", 0));
  }

  #combined(others: readonly Pattern[], mix: Mix): Pattern {
    return others.reduce((all, other) => all.#combinedWith(other, mix), this);
  }

  #combinedWith(other: Pattern, mix: Mix): Pattern {
    this.#checkAlike(other);
    if (this.#hasCells() && other.#hasCells()) return new Pattern(...combine(this, other, mix));
    return this.bounds ? this.mapStates((state) => mix(state, 0)) : other.mapStates((state) => mix(0, state));
  }
}
