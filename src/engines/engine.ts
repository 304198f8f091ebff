import type { Pattern } from "../pattern/pattern.js";
import type { Automaton } from "../rule/automaton.js";
import type { Board } from "../space/board.js";
import type { Box, Position } from "../space/box.js";
import type { Topology } from "../space/topology.js";
import type { View } from "../space/view.js";
import type { ThreadOptions } from "./threads.js";

export const ENGINES = ["reference", "dense", "sparse", "hashlife", "gpu"] as const;
/** The ways to compute generations. They differ in speed and memory, never in a result. */
export type EngineName = (typeof ENGINES)[number];

/** What an engine is built for. A change of rule or space needs a new engine. */
export interface EngineSetup extends ThreadOptions {
  readonly automaton: Automaton;
  readonly topology: Topology;
  /** A ceiling in bytes. */
  readonly memory?: number;
}

/** Holds cells and steps them. Callers have checked that cells lie on the board and that states exist in the rule. */
export interface Engine {
  /** How many threads step the cells. */
  readonly threads: number;
  /** Replaces all cells. */
  load(pattern: Pattern): void;
  /** Replaces the cells of a box, dead ones included. */
  write(origin: Position, cells: Board): void;
  /**
   * Advances cells of the generation `from` by up to `generations` and returns by how many. It ends early at the first
   * generation that is empty for good, when `shouldStop`, which it asks every few milliseconds, says so, and at a limit.
   * Work done before a stop is not lost, so calling again and again always gets there. At a limit, it throws only if it
   * has not advanced.
   */
  advance(generations: bigint, shouldStop: () => boolean, from?: bigint): bigint;
  read(view: View): Board;
  /** Whether every cell is 0. It is much cheaper than `population`. */
  isEmpty(): boolean;
  population(): bigint;
  bounds(): Box | null;
  /** A 53-bit hash. Since its last `load`, this engine gives one value for the same cells in the same places. */
  fingerprint(): number;
  /** Right after an advance by one: how many cells it brought to life. Not every engine can tell. */
  births?(): bigint;
  snapshot(): Pattern;
  /** A snapshot that costs little until it is asked for, which must be before `dispose`. Not every engine has one. */
  lazySnapshot?(): () => Pattern;
  dispose(): void;
}
