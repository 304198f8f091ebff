import { LIMITS, withinLimit } from "../../base/limits.js";
import { bigMax, product } from "../../base/numbers.js";
import { EMPTIED, FILLED } from "../../kernels/tiles/compare.js";
import { Pattern } from "../../pattern/pattern.js";
import { Runs } from "../../pattern/runs.js";
import type { Board } from "../../space/board.js";
import { type Box, Extent, moved, offsetFrom, type Position, union, volumeOf, whole } from "../../space/box.js";
import { dot, forEachRow, stridesOf } from "../../space/shape.js";
import type { Topology } from "../../space/topology.js";
import { Canvas, type View } from "../../space/view.js";
import type { Tile, TileMap } from "./tile-map.js";
import type { TileStore } from "./tile-store.js";

const POPULATION = 0;
const HASH = 2;
/** A snapshot is an array if its box is at most this many times the tiles in use, and runs otherwise. */
const MOST_WASTE = 2;

/** The cells in the current copy of the tiles, seen from outside. Tile coordinates count from an exact anchor. */
export class TiledCells {
  /** Which copy of each tile is the current one: 0 or 1. */
  current = 0;
  /** For each copy, how many tiles are not empty. */
  readonly tilesInUse = [0, 0];
  readonly #store: TileStore;
  readonly #map: TileMap;
  readonly #topology: Topology;
  #anchor: Position;

  constructor(store: TileStore, map: TileMap, topology: Topology) {
    this.#store = store;
    this.#map = map;
    this.#topology = topology;
    this.#anchor = topology.axes.map(() => 0n);
  }

  #addressOf(tile: Tile, copy = this.current): number {
    return tile.address + copy * this.#store.program.tiling.copyBytes;
  }

  /** Takes note of the result of writing to a copy of some tile (kernels/tiles/compare.ts). */
  note(copy: number, result: number): void {
    if (result & FILLED) this.tilesInUse[copy]++;
    if (result & EMPTIED) this.tilesInUse[copy]--;
  }

  /** Takes note of a tile's current cells, all of which then count as changed. */
  review({ address }: Tile): void {
    this.note(this.current, this.#store.kernels.survey(address, this.current));
  }

  /** Whether a copy of a tile is not empty. */
  isInUse({ address }: Tile, copy = this.current): boolean {
    return this.#store.cells.bytes[address + this.#store.program.tiling.header.inUse + copy] !== 0;
  }

  load(pattern: Pattern): void {
    const { bounds } = pattern;
    this.#map.clear();
    this.tilesInUse.fill(0);
    if (!bounds) return;
    this.#center(bounds);
    const corner = this.#near(bounds);
    const addRuns = (): void => this.#addRuns(pattern, corner);
    pattern.giveTo({
      board: (board, origin) => {
        if (this.#store.program.tiling.planes === 1)
          this.#addRows(board, offsetFrom(origin, bounds.origin), bounds, corner);
        else if (bounds.shape.every((side, axis) => side * 2n >= board.shape[axis])) this.write(origin, board);
        else addRuns();
      },
      pattern: addRuns,
    });
  }

  /** Adds a box of a board with two states, which begins at its cell `first`. */
  #addRows(board: Board, first: Position, box: Box, corner: readonly number[]): void {
    const [shape, strides] = [box.shape.map(Number), stridesOf(board.shape)];
    const tiles = this.#map.overlapping({ low: corner, high: corner.map((start, axis) => start + shape[axis]) }, true);
    const start = dot(first.map(Number), strides);
    const last = corner.length - 1;
    const cell = [...corner];
    let tile: Tile | undefined;
    forEachRow(shape, (row) => {
      for (let axis = 0; axis < last; axis++) cell[axis] = corner[axis] + row[axis];
      const index = start + dot(row, strides);
      for (let x = 0; x < shape[last]; ) {
        cell[last] = corner[last] + x;
        tile = this.#map.holding(cell, tile);
        const lead = cell[last] - tile.corner[last];
        const offset = this.#offsetOf(tile, cell) - lead;
        const rest = board.data.subarray(index + x, index + shape[last]);
        x += this.#store.packRow(tile.address, offset, this.#slabOf(tile, cell), lead, rest);
      }
    });
    for (const each of tiles) this.review(each);
  }

  #addRuns(pattern: Pattern, corner: readonly number[]): void {
    const last = corner.length - 1;
    const cell = [...corner];
    let tile: Tile | undefined;
    pattern.forEachRun((row, x, length, state) => {
      for (let axis = 0; axis < last; axis++) cell[axis] = corner[axis] + row[axis];
      cell[last] = corner[last] + x;
      tile = this.#setRun(cell, length, state, tile);
    });
    for (const each of this.#map.all()) this.review(each);
  }

  /** How far into a tile the byte of one of its current cells lies. */
  #offsetOf({ corner }: Tile, cell: readonly number[]): number {
    const { sides, strides, copyBytes } = this.#store.program.tiling;
    let offset = this.current * copyBytes + ((cell[0] - corner[0]) % sides[0]) * strides[0];
    for (let axis = 1; axis < cell.length; axis++) offset += (cell[axis] - corner[axis]) * strides[axis];
    return offset;
  }

  #slabOf({ corner }: Tile, cell: readonly number[]): number {
    return Math.floor((cell[0] - corner[0]) / this.#store.slabs.thickness);
  }

  /** Sets cells along the last axis from `cell` on, which is used up. Returns the last tile, a good next `guess`. */
  #setRun(cell: number[], length: number, state: number, guess?: Tile): Tile | undefined {
    const { shape } = this.#store.slabs;
    const last = shape.length - 1;
    let tile = guess;
    for (const end = cell[last] + length; cell[last] < end; ) {
      tile = this.#map.holding(cell, tile);
      const piece = Math.min(end, tile.corner[last] + shape[last]) - cell[last];
      this.#store.cells.setRun(tile.address + this.#offsetOf(tile, cell), this.#slabOf(tile, cell), piece, state);
      cell[last] += piece;
    }
    return tile;
  }

  write(origin: Position, board: Board): void {
    const box = { origin, shape: board.shape.map(BigInt) };
    if (this.#map.size === 0) this.#center(box);
    const low = this.#near(box);
    for (const tile of this.#map.overlapping(
      { low, high: low.map((start, axis) => start + board.shape[axis]) },
      true,
    )) {
      this.#store.cells.write(
        this.#addressOf(tile),
        board,
        low.map((start, axis) => start - tile.corner[axis]),
      );
      this.review(tile);
    }
  }

  read(view: View): Board {
    const canvas = new Canvas(view, this.#anchor);
    const { shape } = this.#store.slabs;
    for (const tile of this.#inUse(this.#map.overlapping(canvas, false))) {
      const { corner } = tile;
      const x = corner[corner.length - 1];
      const inOnePixel = corner.every(
        (start, axis) => canvas.pixel(axis, start) === canvas.pixel(axis, start + shape[axis] - 1),
      );
      if (inOnePixel && !canvas.exact) canvas.paint(canvas.rowIndex(corner), x, x + 1, 1);
      else this.#store.cells.paint(this.#addressOf(tile), canvas, corner);
    }
    return canvas.board;
  }

  population(): bigint {
    return BigInt(this.#inUse().reduce((total, tile) => total + this.#fact(tile, POPULATION), 0));
  }

  births(): bigint {
    let total = 0;
    for (const tile of this.#inUse()) {
      total += this.#store.kernels.births(this.#addressOf(tile), this.#addressOf(tile, 1 - this.current));
    }
    return BigInt(total);
  }

  fingerprint(): number {
    let [low, high] = [0, 0];
    for (const tile of this.#inUse()) {
      const hash = this.#fact(tile, HASH);
      low = (low + (hash % 2 ** 32)) >>> 0;
      high = (high + Math.floor(hash / 2 ** 32)) & 0x1fffff;
    }
    return high * 2 ** 32 + low;
  }

  bounds(): Box | null {
    const tiles = this.#inUse();
    const corners = new Extent(this.#anchor.length);
    for (const { corner } of tiles) corners.add(corner, corner[corner.length - 1], corner[corner.length - 1] + 1);
    let bounds: Box | null = null;
    for (const tile of tiles) {
      if (!tile.corner.some((start, axis) => start === corners.low[axis] || start + 1 === corners.high[axis])) continue;
      const { origin, shape } = this.#store.cells.bounds(this.#addressOf(tile)) as Box;
      const box = { origin: moved(moved(this.#anchor, tile.corner), origin), shape };
      bounds = union(bounds ?? box, box);
    }
    return bounds;
  }

  snapshot(): Pattern {
    const { slabs, cells } = this.#store;
    const bounds = this.bounds();
    const tileCells = this.tilesInUse[this.current] * product(slabs.shape);
    if (bounds && volumeOf(bounds) <= Math.min(MOST_WASTE * tileCells, 2 ** 28)) {
      return Pattern.adopt(this.read({ origin: bounds.origin, shape: bounds.shape.map(Number) }), bounds.origin);
    }
    const runs = new Runs(slabs.shape.length);
    for (const tile of this.#inUse()) {
      cells.forEachRun(this.#addressOf(tile), whole(slabs.shape), tile.corner, (row, x, length, state) =>
        runs.add(row, x, length, state),
      );
    }
    return Pattern.ofRuns(runs, this.#anchor);
  }

  #fact(tile: Tile, kind: typeof POPULATION | typeof HASH): number {
    const index = kind + this.current;
    const { kernels, program, cells } = this.#store;
    const known = tile.address + program.tiling.header.known + this.current;
    if ((cells.bytes[known] & (1 << kind)) === 0) {
      const address = this.#addressOf(tile);
      tile.facts[index] = kind === HASH ? kernels.hash(address, placeKey(tile)) : kernels.population(address);
      cells.bytes[known] |= 1 << kind;
    }
    return tile.facts[index];
  }

  #inUse(tiles = this.#map.all()): Tile[] {
    return tiles.filter((tile) => this.isInUse(tile));
  }

  /**
   * Puts the middle of a box in the middle of a tile, so that a small pattern needs few. A board starts at 0.
   * The anchor is even, so that triangles keep their parity.
   */
  #center({ origin, shape }: Box): void {
    this.#anchor = this.#topology.axes.map(({ edges }, axis) =>
      edges === "open" ? (origin[axis] + shape[axis] / 2n - BigInt(this.#store.slabs.shape[axis] >> 1)) & ~1n : 0n,
    );
  }

  /** A box's corner in tile coordinates. */
  #near({ origin, shape }: Box): number[] {
    return offsetFrom(this.#anchor, origin).map((start, axis) => {
      withinLimit(
        bigMax(-start, start + shape[axis]),
        LIMITS.extent / 4,
        "cells from the middle of the pattern to its edge",
      );
      return Number(start);
    });
  }
}

/** 32 bits that depend on where a tile is. */
function placeKey({ corner }: Tile): number {
  return corner.reduce((key, start) => Math.imul(key ^ (key >>> 15) ^ start ^ (start / 2 ** 32), 0x2c1b3c6d) + 1, 0);
}
