// Cells that are put into a world at some place. Where they cross an edge that wraps, they are cut into pieces:
//
//     ┌────────┐
//     │D▌    ▐C│      one stamp at the bottom right corner of a torus
//     │B▌    ▐A│
//     └────────┘
import { InputError } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { isCrowded } from "../pattern/operations/operand.js";
import { type Pattern, type PositionLike, toPosition } from "../pattern/pattern.js";
import type { World } from "../pattern/world.js";
import { Board } from "../space/board.js";
import { type Box, moved, offsetFrom, type Position, union, volumeOf } from "../space/box.js";
import { footprintOf, onBoard } from "../space/footprint.js";
import { formatSize } from "../space/shape.js";
import { checkDimensionsMatch, describeTopology, type Topology, wrapSizes } from "../space/topology.js";
import type { View } from "../space/view.js";
import { type Start, toSource } from "./make-world.js";
import { cellsUnder, checkLiesOn, checkState } from "./placement.js";

/** How `write` puts cells down. */
export interface StampOptions {
  /** What crosses an edge that wraps comes in at the other. By default that is an error. */
  readonly wrap?: boolean;
  /** Dead cells leave what is under them. By default they erase it. */
  readonly transparent?: boolean;
}

/** Some cells at their places, and the box that they replace. */
export interface Piece {
  readonly pattern: Pattern;
  readonly box: Box;
}

/** A box of so many cells is written as an array however few of them live. */
const SMALL_BOX = 2n ** 20n;

/** Cuts a piece at the edges that wrap, and brings the parts onto the board. It must not cross any other edge. */
export function wrapped({ pattern, box }: Piece, topology: Topology): Piece[] {
  const wraps = wrapSizes(topology).map((size) => size !== null);
  const home = { ...box, origin: box.origin.map((start, axis) => (wraps[axis] ? 0n : start)) };
  if (volumeOf(onBoard(home, topology) ?? { ...home, shape: [0n] }) < volumeOf(home)) {
    const cells = `${formatSize(box.shape)} cells at [${box.origin.join(", ")}]`;
    const advice = topology.seam ? "; only plain edges are wrapped round" : "";
    throw new InputError(`${cells} do not fit on the ${describeTopology(topology)}${advice}`);
  }
  return footprintOf(box, topology).map(({ corner, ...part }) => ({
    pattern: pattern.translate(offsetFrom(box.origin, corner)).crop(part),
    box: part,
  }));
}

/** The arguments of a `write`, checked. A world takes either each of the `pieces` as an array, or all of it `onto` its cells. */
export class Stamp {
  readonly pieces: readonly Piece[];
  readonly transparent: boolean;

  constructor(world: Pick<World, "rule" | "topology">, origin: PositionLike, cells: Start, options: StampOptions) {
    checkOptions("write", options);
    const { rule, topology } = world;
    const source = toSource(cells, true);
    checkDimensionsMatch("the cells have", source.pattern.dimensions, topology);
    const offset = toPosition(origin, topology.axes.length);
    const own = cellsUnder(source, rule);
    checkState(own.highestState, rule.states);
    this.transparent = Boolean(options?.transparent);
    const { bounds } = own;
    const frame = this.transparent ? undefined : source.frame;
    const box = frame && bounds ? union(frame, bounds) : (frame ?? bounds);
    const whole = box && { pattern: own.translate(offset), box: { ...box, origin: moved(box.origin, offset) } };
    if (whole && !options?.wrap) checkLiesOn(topology, whole.box);
    this.pieces = !whole ? [] : options?.wrap ? wrapped(whole, topology) : [whole];
  }

  /** Whether the pieces are too large and too empty for arrays, as a macrocell may be. */
  get isVast(): boolean {
    const isArray = (pattern: Pattern): boolean => pattern.giveTo({ board: () => true, pattern: () => false });
    return this.pieces.some(
      ({ pattern, box }) => volumeOf(box) > SMALL_BOX && !isArray(pattern) && !isCrowded(box, pattern.population),
    );
  }

  /** A world's cells with the stamp put down. Nothing is expanded. */
  onto(cells: Pattern): Pattern {
    const kept = (under: Pattern, box: Box): Pattern => (this.transparent ? under : under.difference(under.crop(box)));
    return this.pieces.reduce((under, { pattern, box }) => pattern.union(kept(under, box)), cells);
  }
}

export function viewOf({ box }: Piece): View {
  return { origin: box.origin, shape: box.shape.map(Number) };
}

/** A piece as an array, which must not be written to. Its dead cells take the states that are `under` them, if those are given. */
export function boardOf(piece: Piece, under?: Board): Board {
  const view = viewOf(piece);
  const fills = (board: Board, origin: Position): boolean =>
    [origin, board.shape].join() === [view.origin, view.shape].join();
  const board =
    piece.pattern.giveTo({
      board: (own, origin) => (fills(own, origin) ? own : undefined),
      pattern: () => undefined,
    }) ?? piece.pattern.read(view);
  return under
    ? new Board(
        board.shape,
        board.data.map((state, at) => state || under.data[at]),
      )
    : board;
}
