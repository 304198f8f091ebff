// The sparse engine keeps only the tiles of space that hold something, and steps only those where something happens.
//
//     ┌────────┬────────┐
//     │   ┌┄┄┄┄┼┄┐      │      A step gathers the columns of a tile that are awake, and what lies within reach of
//     ├─┬─┼─┬──┼─┼──────┤      them, onto a tape (kernels/tiles/tape.ts). It runs the dense engine's kernel there
//     │ │ ┆#│##│ ┆      │      for up to four generations, and writes the columns back.
//     ├─┴─┼─┴──┼─┼──────┤
//     │   └┄┄┄┄┼┄┘      │      Every tile has two copies of its cells. A step reads one and overwrites the other,
//     └────────┴────────┘      which holds the cells of two steps ago, and wakes what is within reach of a difference.
//
// If nothing within reach of a column differs from two steps ago, its next cells are the ones it had one step ago, and
// those are already in its other copy. So it is simply left out: still lifes, blinkers and empty space cost nothing.
// That reasoning needs the last two steps to have been steps of equal length, with no cell written in between.
// They then began an even number of generations ago, so in the same phase. After anything else, all is woken for two steps.
//
// Edges are only a way to link tiles: to the other end of the board, or to a wall that reads as empty. Shifted
// and twisted edges cannot be linked, so on such a board it steps only for as long as nothing can have reached them.

import { LimitError } from "../../base/errors.js";
import { bigMin } from "../../base/numbers.js";
import { VACANT } from "../../kernels/tiles/compare.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Automaton } from "../../rule/automaton.js";
import { phaseAt } from "../../rule/automaton.js";
import type { Board } from "../../space/board.js";
import type { Box, Position } from "../../space/box.js";
import { gapToEdges, type Topology } from "../../space/topology.js";
import type { View } from "../../space/view.js";
import type { Engine, EngineSetup } from "../engine.js";
import { GATES_A_MILLISECOND } from "../threads.js";
import { LACKING } from "./program.js";
import { TileMap } from "./tile-map.js";
import { TileStore } from "./tile-store.js";
import { TiledCells } from "./tiled-cells.js";

/** A request for fewer steps than this is cut into equal ones, so that tiles can sleep when it is repeated. */
const FEW_STEPS = 8;

export class SparseEngine implements Engine {
  readonly #automaton: Automaton;
  readonly #topology: Topology;
  readonly #store: TileStore;
  readonly #map: TileMap;
  readonly #cells: TiledCells;
  /** The addresses of the tiles that the last step left without a neighbor they need, and of those it left empty. */
  #lacking: number[] = [];
  #vacant: number[] = [];
  /** The generations in the last step, and how many steps in a row have had as many. */
  #stride = 0;
  #streak = 0;
  /** So many generations can pass before anything reaches a shifted or twisted edge. */
  #beforeSeam = 0n;

  constructor(setup: EngineSetup) {
    this.#automaton = setup.automaton;
    this.#topology = setup.topology;
    this.#store = new TileStore(setup);
    this.#map = new TileMap(this.#store);
    this.#cells = new TiledCells(this.#store, this.#map, setup.topology);
  }

  get threads(): number {
    return this.#store.threads;
  }

  load(pattern: Pattern): void {
    this.#streak = 0;
    this.#beforeSeam = 0n;
    this.#cells.load(pattern);
  }

  write(origin: Position, cells: Board): void {
    this.#streak = 0;
    this.#beforeSeam = 0n;
    this.#cells.write(origin, cells);
  }

  advance(generations: bigint, shouldStop: () => boolean, from = 0n): bigint {
    if (!this.#topology.seam) return this.#advance(generations, shouldStop, from);
    if (this.#beforeSeam < generations) {
      // Whole pairs of steps let tiles stay asleep.
      const pair = BigInt(2 * this.#store.program.tiling.stride);
      this.#beforeSeam = (gapToEdges(this.#topology, this.bounds()) / pair) * pair;
      if (this.#beforeSeam === 0n) throw new LimitError("tiles cannot join edges that are shifted or twisted");
    }
    const done = this.#advance(bigMin(generations, this.#beforeSeam), shouldStop, from);
    this.#beforeSeam -= done;
    return done;
  }

  #advance(generations: bigint, shouldStop: () => boolean, from: bigint): bigint {
    let wanted = Number(bigMin(generations, 1n << 50n));
    const { tiling, work } = this.#store.program;
    let longest = tiling.stride;
    if (wanted < FEW_STEPS * longest) while (wanted % longest !== 0) longest--;
    const phase = phaseAt(this.#automaton, from);
    let done = 0;
    let skipped = 0n;
    try {
      for (let unasked = 0; done < wanted && !this.isEmpty(); ) {
        const stride = Math.min(longest, wanted - done);
        const tiles = this.#step(stride, (phase + done) % 2);
        if (stride > 1 && this.isEmpty()) {
          // The cells died somewhere within this step. Take it back, and find out where.
          this.#cells.current ^= 1;
          longest = 1;
          continue;
        }
        done += stride;
        if (tiles === 0 && skipped === 0n) {
          // With all asleep, two steps bring back the same cells.
          const rest = generations - BigInt(done);
          skipped = rest - (rest % BigInt(2 * stride));
          wanted = done + Number(rest - skipped);
        }
        unasked += (tiles + 1) * stride * work;
        if (unasked < GATES_A_MILLISECOND / 4) continue;
        unasked = 0;
        if (shouldStop()) break;
      }
    } catch (error) {
      this.#streak = 0;
      if (done === 0 || !(error instanceof LimitError)) throw error;
    }
    return BigInt(done) + skipped;
  }

  read(view: View): Board {
    return this.#cells.read(view);
  }

  isEmpty(): boolean {
    return this.#cells.tilesInUse[this.#cells.current] === 0;
  }

  population(): bigint {
    return this.#cells.population();
  }

  births(): bigint {
    return this.#cells.births();
  }

  bounds(): Box | null {
    return this.#cells.bounds();
  }

  fingerprint(): number {
    return this.#cells.fingerprint();
  }

  snapshot(): Pattern {
    return this.#cells.snapshot();
  }

  dispose(): void {
    this.#store.dispose();
  }

  /** Takes one step, and returns how many tiles it took. A limit is met before any cell changes. */
  #step(stride: number, phase: number): number {
    if (stride !== this.#stride) this.#streak = 0;
    if (this.#streak < 2) this.#wakeAll();
    for (const address of this.#lacking) this.#map.wakeAround(address);
    for (const address of this.#vacant) this.#map.removeIfAsleep(address);
    this.#lacking.length = this.#vacant.length = 0;
    const tiles = this.#store.step(this.#cells.current, stride, phase, this.#report);
    this.#cells.current ^= 1;
    this.#stride = stride;
    this.#streak++;
    return tiles;
  }

  readonly #report = (address: number, result: number): void => {
    this.#cells.note(this.#cells.current ^ 1, result);
    if (result & LACKING) this.#lacking.push(address);
    if (result & VACANT) this.#vacant.push(address);
  };

  /** A tile whose other copy is in use is woken too, so that it is overwritten. */
  #wakeAll(): void {
    const [cells, store] = [this.#cells, this.#store];
    const everyColumn = (1 << store.program.tiling.columns) - 1;
    this.#lacking.length = this.#vacant.length = 0;
    for (const tile of this.#map.all()) {
      cells.review(tile);
      if (cells.isInUse(tile, cells.current ^ 1)) store.setMarks(tile.address, everyColumn);
      (cells.isInUse(tile) ? this.#lacking : this.#vacant).push(tile.address);
    }
  }
}
