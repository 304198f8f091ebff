import type { Layout } from "../layout.js";
import { type Cells, layoutOf } from "../puzzle.js";
import { Backtracking, FewestCandidates } from "./backtracking.js";
import { Bands } from "./bands.js";
import { DancingLinks } from "./dancing-links.js";
import { FASTEST, type Method } from "./method.js";
import { Propagation } from "./propagation.js";
import type { SearchTree } from "./tree.js";

/** The trees of a method. Each but the last is given up after HEAD_START nodes. */
const TREES: Record<Method, (layout: Layout) => SearchTree[]> = {
  backtracking: (layout) => [new Backtracking(layout)],
  "fewest-candidates": (layout) => [new FewestCandidates(layout)],
  // Bands is the quicker by the node, but guesses blindly, and a sparse puzzle can cost it millions of them.
  propagation: (layout) => (layout.size === 9 ? [new Bands(), new Propagation(layout)] : [new Propagation(layout)]),
  "dancing-links": (layout) => [new DancingLinks(layout)],
};
const HEAD_START = 20_000;

export interface Answer {
  readonly solutions: "none" | "one" | "many";
  /** The first solution found. */
  readonly solution: Cells | undefined;
  /** The positions looked at: the puzzle itself, and one for each guess. */
  readonly nodes: number;
}

/** Searches for a puzzle's first two solutions, a slice at a time. It keeps its memory from one puzzle to the next. */
export class Solver {
  readonly #method: Method;
  readonly #trees = new Map<number, SearchTree[]>();
  #puzzle: Cells = new Uint8Array();
  #attempts: SearchTree[] = [];
  #attempt = 0;
  #found: Cells[] = [];
  /** The deepest fork on the path, or -1 when the whole tree has been seen. */
  #depth = -1;
  #nodes = 0;

  constructor(method: Method = FASTEST) {
    this.#method = method;
  }

  get nodes(): number {
    return this.#nodes;
  }

  start(puzzle: Cells): void {
    if (puzzle.length !== this.#puzzle.length) {
      this.#attempts = this.#trees.get(puzzle.length) ?? TREES[this.#method](layoutOf(puzzle));
      this.#trees.set(puzzle.length, this.#attempts);
    }
    this.#puzzle = puzzle;
    this.#nodes = 0;
    this.#begin(0);
  }

  /** Searches on through at most `nodes` more. Returns the answer once it is known. */
  advance(nodes: number): Answer | undefined {
    const limit = this.#nodes + nodes;
    while (this.#depth >= 0 && this.#found.length < 2) {
      if (this.#nodes >= limit) return undefined;
      if (this.#nodes === HEAD_START && this.#attempt + 1 < this.#attempts.length) this.#begin(this.#attempt + 1);
      else if (this.#attempts[this.#attempt].guess(this.#depth)) this.#visit();
      else this.#depth--;
    }
    const solutions = this.#found.length === 0 ? "none" : this.#found.length === 1 ? "one" : "many";
    return { solutions, solution: this.#found.at(0), nodes: this.#nodes };
  }

  /** The answer, unless it takes more than about `nodes`. */
  solve(puzzle: Cells, nodes: number): Answer | undefined {
    this.start(puzzle);
    return this.advance(nodes);
  }

  #begin(attempt: number): void {
    this.#attempt = attempt;
    this.#found = [];
    this.#depth = -1;
    if (this.#attempts[attempt].load(this.#puzzle)) this.#visit();
  }

  #visit(): void {
    const tree = this.#attempts[this.#attempt];
    const finding = tree.examine(this.#depth + 1);
    this.#nodes++;
    if (finding === "fork") this.#depth++;
    else if (finding === "solved") this.#found.push(tree.solution(this.#depth + 1));
  }
}
