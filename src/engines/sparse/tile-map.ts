import { CHANGED, FIRST_FACE_BIT } from "../../kernels/tiles/compare.js";
import type { Region } from "../../space/region.js";
import { forEachPosition } from "../../space/shape.js";
import type { TileMachine } from "./tile-machine.js";

export interface Tile {
  readonly address: number;
  /** The coordinates of its first cell. */
  readonly corner: readonly number[];
  /** The 3^n tiles around it in C order, itself in the middle. */
  readonly neighbors: (Tile | undefined)[];
  /** One bit for each of its two copies: whether any cell is not 0. */
  inUse: number;
  /** What its last step changed, as the bits of kernels/tiles/compare.ts. */
  result: number;
  /** The last step that it was woken for. */
  woken: number;
  /** Each copy's population, then each copy's hash. They are worked out only when asked for. */
  readonly facts: number[];
  /** One bit for each of those facts: whether it still holds. */
  known: number;
}

/** The tiles that exist, linked to their neighbors both here and in the kernels' memory. */
export class TileMap {
  readonly #machine: TileMachine;
  readonly #shape: readonly number[];
  readonly #tiles = new Map<number | string, Tile>();
  readonly #directions: number[][] = [];
  /** For each set of faces, the directions that lie beyond only those. */
  readonly #beyond: (Int32Array | undefined)[] = new Array<undefined>(64).fill(undefined);
  /** Addresses of removed tiles, whose cells are all 0. */
  readonly #free: number[] = [];
  readonly #watch: (tile: Tile, exists: boolean) => void;

  constructor(machine: TileMachine, watch: (tile: Tile, exists: boolean) => void) {
    this.#machine = machine;
    this.#shape = machine.slabs.shape;
    this.#watch = watch;
    const corner = (value: number): number[] => this.#shape.map(() => value);
    forEachPosition(corner(-1), corner(2), (direction) => this.#directions.push([...direction]));
  }

  get size(): number {
    return this.#tiles.size;
  }

  all(): Tile[] {
    return [...this.#tiles.values()];
  }

  /** The tile that holds a cell, made now if there is none. It is found sooner if it is `guess` or the next. */
  holding(cell: readonly number[], guess?: Tile): Tile {
    if (guess && this.#holds(guess, cell)) return guess;
    const next = guess?.neighbors[(guess.neighbors.length + 1) / 2];
    if (next && this.#holds(next, cell)) return next;
    const corner = this.#shape.map((side, axis) => Math.floor(cell[axis] / side) * side);
    return this.#tiles.get(this.#keyOf(corner)) ?? this.#add(corner);
  }

  /** The tiles that a region overlaps. Missing ones are made only if `make` says so. */
  overlapping({ low, high }: Region, make: boolean): Tile[] {
    const shape = this.#shape;
    const first = low.map((start, axis) => Math.floor(start / shape[axis]));
    const end = high.map((stop, axis) => Math.ceil(stop / shape[axis]));
    if (!make && end.reduce((count, stop, axis) => count * (stop - first[axis]), 1) > this.#tiles.size / 8) {
      return this.all().filter(({ corner }) =>
        corner.every((start, axis) => start < high[axis] && start + shape[axis] > low[axis]),
      );
    }
    const found: Tile[] = [];
    forEachPosition(first, end, (place) => {
      const corner = place.map((step, axis) => step * shape[axis]);
      const tile = make ? this.holding(corner) : this.#tiles.get(this.#keyOf(corner));
      if (tile) found.push(tile);
    });
    return found;
  }

  /** Adds to `awake` the tiles that a tile's changes can reach, itself included, making those that are missing. */
  wakeAround(tile: Tile, step: number, awake: Tile[]): void {
    if ((tile.result & CHANGED) === 0) return;
    const faces = tile.result >> FIRST_FACE_BIT;
    const directions = (this.#beyond[faces] ??= this.#directionsBeyond(faces));
    for (let index = 0; index < directions.length; index++) {
      const other = tile.neighbors[directions[index]] ?? this.#add(this.#cornerBeside(tile.corner, directions[index]));
      if (other.woken !== step) awake.push(other);
      other.woken = step;
    }
  }

  /** Removes a tile, both of whose copies must be empty. */
  remove(tile: Tile): void {
    tile.neighbors.forEach((other, direction) => {
      if (other) this.#link(other, this.#directions.length - 1 - direction, undefined);
    });
    this.#tiles.delete(this.#keyOf(tile.corner));
    this.#free.push(tile.address);
    this.#watch(tile, false);
  }

  clear(): void {
    for (const tile of this.#tiles.values()) {
      this.#machine.cells.bytes.fill(0, tile.address, tile.address + 2 * this.#machine.program.tiling.copyBytes);
      this.#free.push(tile.address);
      this.#watch(tile, false);
    }
    this.#tiles.clear();
  }

  #directionsBeyond(faces: number): Int32Array {
    const crossed = (step: number, axis: number): boolean =>
      step === 0 || ((faces >> (2 * axis + (step + 1) / 2)) & 1) === 1;
    return Int32Array.from(this.#directions.flatMap((steps, direction) => (steps.every(crossed) ? [direction] : [])));
  }

  /**
   * The key of the tile at a corner, or of its neighbor in a direction. Near the anchor it is the tile's place as the
   * signed digits of a small integer, which is found far sooner than text.
   */
  #keyOf(corner: readonly number[], direction = this.#directions.length >> 1): number | string {
    const steps = this.#directions[direction];
    const base = 1 << Math.floor(30 / corner.length);
    let key = 0;
    for (let axis = 0; axis < corner.length; axis++) {
      const digit = corner[axis] / this.#shape[axis] + steps[axis];
      if (2 * Math.abs(digit) >= base) return this.#cornerBeside(corner, direction).join();
      key = key * base + digit;
    }
    return key | 0;
  }

  #holds({ corner }: Tile, cell: readonly number[]): boolean {
    for (let axis = 0; axis < corner.length; axis++) {
      if (cell[axis] < corner[axis] || cell[axis] >= corner[axis] + this.#shape[axis]) return false;
    }
    return true;
  }

  #cornerBeside(corner: readonly number[], direction: number): number[] {
    return corner.map((start, axis) => start + this.#directions[direction][axis] * this.#shape[axis]);
  }

  #add(corner: readonly number[]): Tile {
    const address = this.#free.pop() ?? this.#machine.allocate(this.#machine.program.tiling.tileBytes);
    const count = this.#directions.length;
    const neighbors = new Array<Tile | undefined>(count);
    const tile: Tile = { address, corner, neighbors, inUse: 0, result: 0, woken: -1, facts: [], known: 0 };
    this.#tiles.set(this.#keyOf(corner), tile);
    for (let direction = 0; direction < count; direction++) {
      const other = this.#tiles.get(this.#keyOf(corner, direction));
      this.#link(tile, direction, other);
      if (other && other !== tile) this.#link(other, count - 1 - direction, tile);
    }
    this.#watch(tile, true);
    return tile;
  }

  #link(tile: Tile, direction: number, other: Tile | undefined): void {
    const { words, program } = this.#machine;
    tile.neighbors[direction] = other;
    words[(tile.address + program.tiling.neighborsOffset) / 4 + direction] = other?.address ?? program.emptyTile;
  }
}
