// The dense engine in a tube: space that is bounded along some axes and open along the others.
//
//     ──────┬────────────────────┬──────     It steps a window of the tube as a board with dead ends. Cells spread by
//      open │ margin OOO  margin │ open      at most one radius a generation, so the margins say how long that is
//     ──────┴────────────────────┴──────     right. When one runs low, the cells move to a new window.
import { LimitError } from "../../base/errors.js";
import { LIMITS, withinLimit } from "../../base/limits.js";
import { bigMin } from "../../base/numbers.js";
import { fingerprintOf } from "../../pattern/fingerprint.js";
import { Pattern } from "../../pattern/pattern.js";
import type { Board } from "../../space/board.js";
import { type Box, boxOf, moved, offsetFrom, type Position, union, volumeOf } from "../../space/box.js";
import { makeTopology, type Topology } from "../../space/topology.js";
import type { View } from "../../space/view.js";
import type { Engine, EngineSetup } from "../engine.js";
import { DenseEngine } from "./dense-engine.js";

/** A window is replaced when its margins last fewer generations than this. A new one's last four times as long. */
const LEAST_GENERATIONS = 16n;

/** The window for some cells: all of each bounded axis, and generous margins along the open ones. */
export function windowAround({ axes }: Topology, radius: number, cells: Box | null): Box {
  const { origin, shape } = cells ?? boxOf(axes.map(() => 1));
  const margins = shape.map((side) => side / 4n + 4n * LEAST_GENERATIONS * BigInt(radius));
  // Windows come in few sizes, so a ship that flies on keeps its compiled kernel and its memory.
  const lengths = shape.map((side, axis) => (((side + 2n * margins[axis]) >> 6n) + 1n) << 6n);
  return {
    origin: axes.map((axis, index) => (axis.edges === "open" ? origin[index] - margins[index] : 0n)),
    shape: axes.map((axis, index) => (axis.edges === "open" ? lengths[index] : BigInt(axis.size))),
  };
}

export class TubeEngine implements Engine {
  readonly #setup: EngineSetup;
  #window!: Box;
  #board!: DenseEngine;
  /** For how many more generations the window is known to be wide enough. */
  #safeFor = 0n;

  constructor(setup: EngineSetup) {
    this.#setup = setup;
    this.#move(Pattern.empty(setup.topology.axes.length), null);
  }

  get threads(): number {
    return this.#board.threads;
  }

  load(pattern: Pattern): void {
    this.#move(pattern, pattern.bounds);
  }

  write(origin: Position, cells: Board): void {
    const written = boxOf(cells.shape, origin);
    if (this.#lifeOf(written) < LEAST_GENERATIONS)
      this.#move(this.snapshot(), union(written, this.bounds() ?? written));
    this.#board.write(offsetFrom(this.#window.origin, origin), cells);
    this.#safeFor = 0n;
  }

  advance(generations: bigint, shouldStop: () => boolean): bigint {
    let done = 0n;
    let stopped = false;
    try {
      while (done < generations && !stopped && !this.isEmpty()) {
        if (this.#safeFor === 0n) this.#survey();
        const leg = this.#board.advance(bigMin(generations - done, this.#safeFor), () => (stopped = shouldStop()));
        this.#safeFor -= leg;
        done += leg;
        stopped ||= shouldStop();
      }
    } catch (error) {
      if (done === 0n || !(error instanceof LimitError)) throw error;
    }
    return done;
  }

  read(view: View): Board {
    return this.#board.read({ ...view, origin: offsetFrom(this.#window.origin, view.origin) });
  }

  isEmpty(): boolean {
    return this.#board.isEmpty();
  }

  population(): bigint {
    return this.#board.population();
  }

  births(): bigint {
    return this.#board.births();
  }

  bounds(): Box | null {
    const box = this.#board.bounds();
    return box && { origin: moved(box.origin, this.#window.origin), shape: box.shape };
  }

  /** The board's own hash would change with the window. */
  fingerprint(): number {
    return fingerprintOf(this.snapshot());
  }

  snapshot(): Pattern {
    const box = this.bounds();
    if (!box) return Pattern.empty(this.#window.shape.length);
    return Pattern.adopt(this.read({ origin: box.origin, shape: box.shape.map(Number) }), box.origin);
  }

  dispose(): void {
    this.#board.dispose();
  }

  /** For how many generations cells in a box cannot leave the window. */
  #lifeOf({ origin, shape }: Box): bigint {
    const margins = offsetFrom(this.#window.origin, origin).flatMap((before, axis) =>
      this.#setup.topology.axes[axis].edges === "open" ? [before, this.#window.shape[axis] - before - shape[axis]] : [],
    );
    return margins.reduce(bigMin) / BigInt(this.#setup.rule.radius);
  }

  #survey(): void {
    const bounds = this.bounds() as Box;
    if (this.#lifeOf(bounds) < LEAST_GENERATIONS) this.#move(this.snapshot(), bounds);
    this.#safeFor = this.#lifeOf(bounds);
  }

  /** Puts a pattern in a new window around a box. */
  #move(pattern: Pattern, box: Box | null): void {
    const { topology, rule } = this.#setup;
    const window = windowAround(topology, rule.radius, box);
    withinLimit(volumeOf(window), LIMITS.cells, "cells in the part of the tube that is in use");
    const axes = topology.axes.map((axis, index) =>
      axis.edges === "open" ? { edges: "dead" as const, size: Number(window.shape[index]) } : axis,
    );
    if (window.shape.join() !== this.#window?.shape.join()) {
      const board = new DenseEngine({ ...this.#setup, topology: makeTopology(axes) });
      this.#board?.dispose();
      this.#board = board;
    }
    this.#board.load(pattern.translate(window.origin.map((start) => -start)));
    this.#window = window;
    this.#safeFor = 0n;
  }
}
