// A `Rule` is what the user said, and an `Automaton` is what it means. Kernels, engines, analysis, the inspector and
// the palettes ask the automaton, so none of them knows one family of rules from another.
//
//     Rule ──▶ lower.ts ──▶ families/ ──▶ Automaton ──┬─ next(state, neighbors)    the inspector, the reference engine
//                                                     └─ gates(circuit, cells)     every kernel

import type { Sum } from "../logic/arithmetic.js";
import type { Circuit, Signal } from "../logic/circuit.js";
import type { DecisionTree } from "../logic/decision-tree.js";
import type { Grid } from "../space/grid.js";
import type { Symmetry } from "../space/symmetry.js";
import type { Counts } from "./counts.js";
import type { Offset, Reach } from "./neighborhood.js";
import type { Weights } from "./weights.js";

/** How states are held in bit planes. State 0 has no bit set. */
export interface Encoding {
  readonly planes: number;
  /** How many of the first planes a cell's neighbors look at. Only those need a halo. */
  readonly seen: number;
  /** By state: one bit for each plane, plane 0 the lowest. */
  readonly bitsOf: Uint16Array;
  /** The other way round. */
  readonly stateOf: Uint8Array;
}

export function makeEncoding(
  states: number,
  planes: number,
  seen: number,
  encode: (state: number) => number,
): Encoding {
  const bitsOf = Uint16Array.from({ length: states }, (_, state) => encode(state));
  const stateOf = new Uint8Array(2 ** planes);
  for (const [state, bits] of bitsOf.entries()) stateOf[bits] = state;
  return { planes, seen, bitsOf, stateOf };
}

/** The wires that a kernel offers around one cell. */
export interface CellWires {
  readonly dimensions: number;
  /** One plane of the cell at an offset. One place always gives one wire, so cells of one circuit share their sums. */
  at(offset: Offset, plane: number): Signal;
  /** Asks that a partial sum be worked out before any further cell is read, which spares registers. */
  readonly settle?: (partial: Sum) => void;
  /** Whether the cell's x + y is odd. Kernels that step triangles have it. */
  readonly parity?: () => Signal;
}

/** A step that depends only on how many neighbors are in state 1, which is plane 0. Kernels have quick ways to count. */
export interface Counting {
  readonly birth: Counts;
  readonly survive: Counts;
  /** A cell's next planes, from its present ones and some terms that add up to plane 0 of it and its neighbors. */
  gates(circuit: Circuit, planes: readonly Signal[], terms: readonly Sum[]): Signal[];
  /** The same for one total of up to `most` that is carried from cell to cell. */
  running(most: number): RunningCount;
}

/** A running total may count from any number and wrap around. From the right one, it is compared in half the gates. */
export interface RunningCount {
  readonly start: number;
  gates(circuit: Circuit, planes: readonly Signal[], total: Sum): Signal[];
}

/** Weights over a square of a plane, and what they are applied to. */
export interface Stencil {
  readonly weightAt: Weights;
  /** No weight lies farther away. */
  readonly radius: number;
  /** What each of the first planes counts for. */
  readonly planeWeights: readonly number[];
  /** Whether a cell with an odd x + y sees the weights upside down. */
  readonly alternates: boolean;
}

/** A step that depends only on a weighted total. */
export interface Weighing extends Stencil {
  /** How far below 0 the total can fall. Raised by so much, it runs from 0 to `span`. */
  readonly lift: number;
  readonly span: number;
  /** A cell's next planes, from its present ones and some terms that add up to the raised total. */
  gates(circuit: Circuit, planes: readonly Signal[], terms: readonly Sum[]): Signal[];
}

/** A step as a decision tree, for a kernel that would rather walk it than run all its gates. A state is its own bits. */
export interface Lookup {
  readonly tree: DecisionTree;
  /** Where each of the tree's inputs lies. */
  readonly offsets: readonly Offset[];
}

/** How one generation follows from the one before. */
export interface Transition {
  /** A cell's next state. The neighbors' states come in the order of `forEachNeighbor` for its parity. */
  readonly next: (state: number, neighbors: readonly number[]) => number;
  /** The same as a circuit, which gives the cell's next planes. */
  gates(circuit: Circuit, cells: CellWires): Signal[];
  readonly counting?: Counting;
  readonly weighing?: Weighing;
  readonly lookup?: Lookup;
}

/** What a state stands for. */
export interface StateMeaning {
  readonly name: string;
  /** A "mark" is neither 0 nor alive, and does not fade: a trail, a label or a wall. */
  readonly role: "empty" | "live" | "dying" | "mark";
  /** As 0xRRGGBB, where the rule gives one. */
  readonly color?: number;
}

/** What happens to a cell next. One "dies" of a count in a gap between ranges, or of where its neighbors stand. */
export type Prospect =
  "born" | "stays dead" | "survives" | "lonely" | "overcrowded" | "dies" | "ages" | "changes" | "stays";

export interface Explanation {
  readonly prospect: Prospect;
  /** A sentence about the part of the rule that applies. */
  readonly reason: string;
}

/** Equal rules are lowered to one object, so an automaton may be a key by its identity. */
export interface Automaton extends Reach {
  /** The only number of dimensions in which it exists, if there is one. */
  readonly dimensions?: number;
  /** The shape of its cells. Triangles alternate, so a pattern moved by an odd x + y is another pattern. */
  readonly grid: Grid;
  /** By state. */
  readonly states: readonly StateMeaning[];
  readonly encoding: Encoding;
  /** One, or two that take turns: even generations are stepped by the first. Which one is due is the phase. */
  readonly transitions: readonly Transition[];
  /** Whether cells appear among nothing but empty ones, so that an empty board does not stay empty. */
  readonly fillsEmptySpace: boolean;
  /** By phase, the state of endless space, if it is not always 0. The cells then are those that differ from it. */
  readonly background?: readonly (0 | 1)[];
  /** Whether it does the same to a plane that is turned or reflected in some way. */
  hasSymmetry(symmetry: Symmetry): boolean;
  /** For a student. The arguments are those of `Transition.next`, and the phase. */
  explain(state: number, neighbors: readonly number[], phase?: number): Explanation;
}

/** The index of the transition that steps a generation. */
export function phaseAt({ transitions }: Automaton, generation: bigint): number {
  return transitions.length === 1 ? 0 : Number(generation & 1n);
}

/** The state of the cells that are shown as 0 in a generation. */
export function backgroundAt(automaton: Automaton, generation: bigint): 0 | 1 {
  return automaton.background?.[phaseAt(automaton, generation)] ?? 0;
}
