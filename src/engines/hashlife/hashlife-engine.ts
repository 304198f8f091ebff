// Gosper's HashLife. Space is a quadtree in which equal squares are one node, and time is remembered: nothing moves
// faster than a cell a generation, so a node of width w alone decides its middle w/4 generations later. That
// "result" is stored in the node, and is made of the results of smaller nodes, in two rounds of w/8 generations:
//
//     +---+---+---+---+
//     | a | b | c | d |   nine overlapping     +---+---+---+   four overlapping
//     +---+---+---+---+   squares, such as     | 1 | 2 | 3 |   squares, such as      +---+---+
//     | e | f | g | h |   abef and bcfg,       +---+---+---+   1245 and 2356,        |   |   |
//     +---+---+---+---+   give their results   | 4 | 5 | 6 |   give theirs           +---+---+
//     | i | j | k | l |   ----------------->   +---+---+---+   ----------------->    |   |   |
//     +---+---+---+---+                        | 7 | 8 | 9 |                         +---+---+
//     | m | n | o | p |                        +---+---+---+
//     +---+---+---+---+
//
// Whatever has happened anywhere before therefore costs one lookup, and regular patterns jump 2^n generations in
// about n steps. A node that is too wide for the jump takes a short step: its second round only cuts out middles.
// Short results are kept in notes beside the node, so jumps of every size share one memo.
//
// The time goes to cache misses. So a branch is 20 bytes in one flat heap (layout.ts), leaves hold many cells and are
// stepped by a compiled kernel (leaves.ts), and many nodes of a level are worked on at once, so that their misses
// overlap (jump-code.ts, table-code.ts). Threads share out those batches (rounds.ts).

import { LimitError } from "../../base/errors.js";
import { Pattern } from "../../pattern/pattern.js";
import { realign } from "../../pattern/realign.js";
import { paintTree, treeBounds } from "../../pattern/tree.js";
import type { Automaton } from "../../rule/automaton.js";
import { phaseAt } from "../../rule/automaton.js";
import type { Board } from "../../space/board.js";
import type { Box, Position } from "../../space/box.js";
import { keepsCells } from "../../space/grid.js";
import type { View } from "../../space/view.js";
import type { Engine, EngineSetup } from "../engine.js";
import { exportTree, importTree, recordsFor } from "./convert.js";
import { Jump, JumpSizes } from "./jump.js";
import { SQUARE_LEVEL } from "./layout.js";
import { Measures } from "./measures.js";
import { Rounds, threadsOfNewEngine } from "./rounds.js";
import { Store } from "./store.js";
import { Universe } from "./universe.js";

export class HashLifeEngine implements Engine {
  readonly #automaton: Automaton;
  readonly #store: Store;
  readonly #rounds: Rounds;
  readonly #universe: Universe;
  readonly #measures: Measures;
  #sizes = new JumpSizes();
  /** A jump from the present cells that was interrupted, or is under way. */
  #jump: Jump | undefined;

  constructor(setup: EngineSetup) {
    const { automaton, memory } = setup;
    this.#automaton = automaton;
    this.#store = new Store(automaton, memory, threadsOfNewEngine(setup), {
      roots: () => [this.#universe.node, ...(this.#jump?.roots() ?? [])],
      move: (moved) => {
        this.#universe.node = moved(this.#universe.node);
        this.#jump?.move(moved);
        this.#measures.forget();
      },
    });
    this.#rounds = new Rounds(this.#store, setup);
    this.#universe = new Universe(this.#store);
    this.#measures = new Measures(this.#store);
  }

  get threads(): number {
    return this.#rounds.threads;
  }

  load(pattern: Pattern): void {
    const { tree, corner } = this.#treeOf(pattern);
    const { branches, squares } = recordsFor(tree);
    if (!this.#store.couldHold(branches, squares)) throw this.#store.overflow();
    this.#clear();
    this.#store.reserve(branches, squares);
    this.#universe.reset({ node: importTree(this.#store, tree), level: Math.max(tree.level, SQUARE_LEVEL), corner });
  }

  write(origin: Position, cells: Board): void {
    this.#jump = undefined;
    this.#universe.write(origin, cells);
  }

  advance(generations: bigint, shouldStop: () => boolean, from = 0n): bigint {
    let done = 0n;
    while (done < generations && !this.isEmpty()) {
      try {
        done += this.#work(generations - done, phaseAt(this.#automaton, from + done));
      } catch (error) {
        // The caller must first hear how far the cells have come. The next call meets the same error.
        if (done > 0n && error instanceof LimitError) break;
        throw error;
      }
      if (shouldStop()) break;
    }
    return done;
  }

  read(view: View): Board {
    const { node, level, corner } = this.#universe;
    return paintTree(this.#store, { node, level, corner }, view);
  }

  isEmpty(): boolean {
    return this.#universe.node === 0;
  }

  population(): bigint {
    return this.#measures.population(this.#universe.node, this.#universe.level);
  }

  bounds(): Box | null {
    return treeBounds(this.#store, this.#universe);
  }

  fingerprint(): number {
    return this.#measures.hash(this.#universe.node, this.#universe.level);
  }

  snapshot(): Pattern {
    const { node, level, corner } = this.#universe;
    return Pattern.ofQuadtree(exportTree(this.#store, node, level), corner);
  }

  dispose(): void {
    this.#clear();
    this.#rounds.dispose();
  }

  #clear(): void {
    this.#jump = undefined;
    this.#sizes = new JumpSizes();
    this.#universe.replace(0, 0);
  }

  /** The leaves' kernel takes every corner for an even cell. Nodes lie even distances apart, so the root's decides. */
  #treeOf(pattern: Pattern): ReturnType<Pattern["toQuadtree"]> {
    const { tree, corner } = pattern.toQuadtree();
    if (keepsCells(this.#automaton.grid, corner)) return { tree, corner };
    return { tree: realign(tree, [0n, -1n], tree.level + 1), corner: [corner[0], corner[1] - 1n] };
  }

  /** Works for a moment, and returns the generations of the jump if that finished it. */
  #work(remaining: bigint, phase: number): bigint {
    if (this.#jump && 1n << BigInt(this.#jump.power) > remaining) this.#jump = undefined;
    const jump = (this.#jump ??= this.#startJump(remaining, phase));
    const fits = jump.result !== undefined || this.#rounds.workOn(jump);
    const { result, power } = jump;
    if (fits && result === undefined) return 0n;
    this.#jump = undefined;
    // A pattern that died somewhere in a jump is followed in shorter ones, to find the very generation.
    if (power > 0 && !result) {
      this.#sizes.overshot(jump);
      return 0n;
    }
    if (result === undefined) throw this.#store.overflow();
    this.#sizes.finished(jump);
    this.#universe.replace(result, jump.level - 1);
    return 1n << BigInt(power);
  }

  /** The result, half as wide as the padded root, has to hold whatever can grow out of the root. */
  #startJump(remaining: bigint, phase: number): Jump {
    // Where there are two phases, longer jumps all start in the first, so that they can share their results.
    const even = this.#automaton.transitions.length > 1 && remaining > 1n ? remaining & ~1n : remaining;
    const power = phase === 1 ? 0 : this.#sizes.next(even);
    const { radius } = this.#automaton;
    const level = Math.max(this.#universe.level, power + radius) + 2;
    return new Jump(this.#store, this.#universe.padded(level), level, { power, phase, radius });
  }
}
