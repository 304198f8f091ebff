import { InputError } from "../base/errors.js";
import { createEngine } from "../engines/create.js";
import type { Engine } from "../engines/engine.js";
import { simdAvailable } from "../kernels/wasm/runtime.js";
import { Pattern } from "../pattern/pattern.js";
import { type Counts, normalize } from "../rule/counts.js";
import { countingRule } from "../rule/rule.js";
import { Board, type BoardLike, highestState } from "../space/board.js";
import { bounded } from "../space/topology.js";

/**
 * A browser allows about 125 WebAssembly memories, and a game needs no disposal. So only the games that were
 * stepped last keep an engine; the others go back to holding a plain board.
 */
const MOST_ENGINES = 32;
const engineHolders = new Set<WeakRef<GameOfLife>>();

function checkTwoStates(board: Board): Board {
  const highest = highestState(board.data);
  if (highest > 1) throw new InputError(`a cell must be a boolean, 0 or 1, not ${highest}`);
  return board;
}

function between(low: number, high: number): Counts {
  for (const bound of [low, high]) {
    if (typeof bound !== "number" || Number.isNaN(bound)) {
      throw new InputError(`a, b, c and d must be numbers, not ${String(bound)}`);
    }
  }
  return normalize([[Math.ceil(low), Math.min(Math.floor(high), 2 ** 32)]]);
}

/**
 * Life on a torus with two or more dimensions. The neighbors of a cell are the 3^n - 1 cells around it.
 * A live cell stays alive with `a` to `b` live neighbors, and a dead one is born with `c` to `d`.
 */
export class GameOfLife {
  /** The fewest live neighbors with which a live cell stays alive. */
  a: number;
  /** The most live neighbors with which a live cell stays alive. */
  b: number;
  /** The fewest live neighbors with which a dead cell is born. */
  c: number;
  /** The most live neighbors with which a dead cell is born. */
  d: number;
  readonly #reference = new WeakRef<GameOfLife>(this);
  /** The cells, whenever the caller may have written to them. Otherwise they are only in the engine. */
  #board: Board | undefined;
  #running: { readonly engine: Engine; readonly key: string } | undefined;
  #shape: readonly number[];

  /** `board` is nested arrays of booleans or 0 and 1, or `{ shape, data }`. It is copied. */
  constructor(board: BoardLike, a = 2, b = 3, c = 3, d = 3) {
    this.#board = checkTwoStates(Board.from(board));
    this.#shape = this.#board.shape;
    between(a, b);
    between(c, d);
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
  }

  /** The cells, which may be written until the next iteration. Read `board` again after it. */
  get board(): Board {
    const shape = this.#shape;
    return (this.#board ??= (this.#running as { engine: Engine }).engine.read({ origin: shape.map(() => 0n), shape }));
  }

  set board(board: BoardLike) {
    this.#board = checkTwoStates(Board.from(board));
    this.#shape = this.#board.shape;
  }

  /** Replaces the board with the next generation. */
  nextIteration(): void {
    const engine = this.#prepare();
    if (this.#board) engine.load(Pattern.adopt(checkTwoStates(this.#board)));
    engine.advance(1n, () => false);
    this.#board = undefined;
  }

  /** The engine for the present shape and rule. */
  #prepare(): Engine {
    const { a, b, c, d } = this;
    const key = [a, b, c, d, ...this.#shape].join();
    if (this.#running?.key !== key) {
      const rule = countingRule({ survive: between(a, b), birth: between(c, d) });
      this.#release();
      const engine = createEngine(simdAvailable() ? "dense" : "reference", {
        rule,
        topology: bounded(this.#shape, "wrap"),
      });
      this.#running = { engine, key };
    }
    engineHolders.delete(this.#reference);
    engineHolders.add(this.#reference);
    if (engineHolders.size > MOST_ENGINES) {
      const [oldest] = engineHolders;
      engineHolders.delete(oldest);
      const game = oldest.deref();
      if (game) game.#release();
    }
    return this.#running.engine;
  }

  #release(): void {
    this.#board = this.board;
    this.#running?.engine.dispose();
    this.#running = undefined;
  }
}
