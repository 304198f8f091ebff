// Steps the patches of a census's arena. A patch is 24x24 cells, kept in the middle of a 32x32 square in the leaf
// kernel's layout, with an empty rim:
//
//     ┌────────────┐    The rim is filled from the eight patches around, and the square is stepped until
//     │ ┌────────┐ │    wrong cells have crept in across it: 4 generations at radius 1. So neighbors are read once
//     │ │ 24x24  │ │    a round, and whatever has a period of 1, 2 or 4 comes out as it went in.
//     │ └────────┘ │
//     └────────────┘

import { Cache } from "../base/cache.js";
import { range } from "../base/numbers.js";
import { add, type Sum, single } from "../logic/arithmetic.js";
import type { Signal } from "../logic/circuit.js";
import type { Automaton } from "../rule/automaton.js";
import { Datapath } from "./datapath.js";
import { gainsFromEffort } from "./step/kernel.js";
import { nextPlanes, type RuleSetting, termsDown } from "./step/rule.js";
import { type Code, i8x16, i32, i32x4, i64, increase, type Local, set, stepThrough, v128 } from "./wasm/code.js";
import { type Func, ModuleBuilder } from "./wasm/module.js";

const VECTORS = 8;
export const RIM = 4;
export const PATCH = 32 - 2 * RIM;
export const PLANE_WORDS = 4 * VECTORS;
const PLANE_BYTES = 4 * PLANE_WORDS;
/** The moves spent on finding fewer gates for the rule. */
const EFFORT = 3000;

/** Which word of a plane holds a row of a patch. Its cell x is bit `RIM` + x. */
export const wordOf = (y: number): number => 4 * ((y + RIM) & 7) + ((y + RIM) >> 3);
export const rowOf = (word: number): number => 8 * (word & 3) + (word >> 2) - RIM;

/** Where things lie in memory, in bytes. The patches come first, row by row. */
export interface PatchLayout {
  /** Patches in a row. */
  readonly across: number;
  /** The numbers of the awake patches, a word each, with a word to spare. None is in the outermost ring. */
  readonly awake: number;
  /** The same for the patches that are being worked on. */
  readonly listed: number;
  /** Room for a patch for each of those. */
  readonly results: number;
  /** By patch, a byte that is 1 if it is among the awake ones. */
  readonly isAwake: number;
  /** By patch, a byte that is 1 if it has cells. */
  readonly holds: number;
}

/** From a patch to the 3x3 around it, column by column. */
export const around = (across: number): number[] =>
  range(9).map((index) => ((index % 3) - 1) * across + Math.floor(index / 3) - 1);

export interface PatchKernel {
  /** Steps the awake patches, at least one, by a round. Those that see a change are awake next; it says how many. */
  round(count: number): number;
  /** Gives as the listed patches' results, in one plane, every place that has a cell during the next round. */
  envelope(count: number): void;
  population(patch: number): number;
}

const lanes = (...words: number[]): Code => v128.const([...new Uint8Array(Int32Array.from(words).buffer)]);
const ROW = (2 ** PATCH - 1) << RIM;
/** The patch's own cells in one of the eight vectors. */
const inside = (vector: number): Code => (vector < RIM ? lanes(0, ROW, ROW, ROW) : lanes(ROW, ROW, ROW, 0));
const union = (vectors: readonly Code[]): Code => vectors.reduce((all, vector) => v128.or(all, vector));
const words = (...order: number[]): number[] => order.flatMap((word) => range(4).map((byte) => 4 * word + byte));

class PatchBuilder {
  readonly module = new ModuleBuilder();
  readonly #automaton: Automaton;
  readonly #layout: PatchLayout;
  readonly #bytes: number;
  /** How far a patch lies from its northwestern neighbor, which is pointed at since offsets cannot be negative. */
  readonly #center: number;

  constructor(automaton: Automaton, layout: PatchLayout) {
    this.#automaton = automaton;
    this.#layout = layout;
    this.#bytes = automaton.encoding.planes * PLANE_BYTES;
    this.#center = (layout.across + 1) * this.#bytes;
  }

  round(): void {
    const func = this.module.func(1, { name: "round", result: "i32" });
    const { awake, listed, isAwake, holds, across } = this.#layout;
    const stepAll = this.#forEach(func, awake, ({ patch, corner, result, entry }) => [
      i32.store(entry, listed, patch),
      i32.store8(patch, isAwake, 0),
      this.#step(func, corner, result, []),
    ]);
    const [end, seen, other, was, is] = range(5).map(() => func.local());
    // Which neighbors wake cannot be predicted, so each is written past the end of the list, which grows if it does.
    const wake = (patch: Local, step: number, direction: number): Code => [
      set(other, i32.add(patch, step)),
      i32.store(end, awake, other),
      set(was, i32.load8(other, isAwake)),
      set(is, i32.or(was, i32.and(i32.shr(seen, direction), 1))),
      i32.store8(other, isAwake, is),
      increase(end, i32.shl(i32.sub(is, was), 2)),
    ];
    const keepAll = this.#forEach(func, listed, ({ patch, corner, result }) => {
      const [cells, held, lower, upper] = range(4).map(() => func.local("v128"));
      const keep = (index: number): Code => {
        const changes = index % VECTORS < RIM ? lower : upper;
        return [
          set(cells, v128.and(v128.load(result, 16 * index), inside(index % VECTORS))),
          set(held, v128.or(held, cells)),
          set(changes, v128.or(changes, v128.xor(cells, v128.load(corner, this.#center + 16 * index)))),
          v128.store(corner, this.#center + 16 * index, cells),
        ];
      };
      return [
        [held, lower, upper].map((vector) => set(vector, v128.filled(0))),
        range(this.#bytes / 16).map(keep),
        i32.store8(patch, holds, v128.anyTrue(held)),
        set(seen, seenBy(func, lower, upper)),
        around(across).map((step, direction) => wake(patch, step, direction)),
      ];
    });
    func.body = [stepAll, keepAll, i32.shr(end, 2)];
  }

  envelope(): void {
    const func = this.module.func(1, { name: "envelope" });
    const seen = range(VECTORS).map(() => func.local("v128"));
    const planes = range(this.#automaton.encoding.planes);
    func.body = this.#forEach(func, this.#layout.listed, ({ corner, result }) => {
      const note = seen.map((vector, index) =>
        set(vector, union([vector, ...planes.map((plane) => v128.load(result, plane * PLANE_BYTES + 16 * index))])),
      );
      return [
        seen.map((vector) => set(vector, v128.filled(0))),
        this.#step(func, corner, result, note),
        seen.map((vector, index) => v128.store(result, 16 * index, v128.and(vector, inside(index)))),
      ];
    });
  }

  population(): void {
    const func = this.module.func(1, { name: "population", result: "i32" });
    const [patch] = func.params;
    const occupied = (offset: number): Code =>
      range(this.#automaton.encoding.planes)
        .map((plane) => i64.load(patch, plane * PLANE_BYTES + offset))
        .reduce((any, bits) => i64.or(any, bits));
    const counts = range(PLANE_BYTES / 8).map((index) => i64.popcnt(occupied(8 * index)));
    func.body = [set(patch, i32.mul(patch, this.#bytes)), i32.wrap(counts.reduce((sum, each) => i64.add(sum, each)))];
  }

  #forEach(func: Func, list: number, body: (at: Record<"patch" | "corner" | "result" | "entry", Local>) => Code): Code {
    const [patch, corner, result, entry] = range(4).map(() => func.local());
    return stepThrough(entry, 0, i32.mul(func.params[0], 4), 4, [
      set(patch, i32.load(entry, list)),
      set(corner, i32.sub(i32.mul(patch, this.#bytes), this.#center)),
      set(result, i32.add(i32.mul(entry, this.#bytes / 4), this.#layout.results)),
      body({ patch, corner, result, entry }),
    ]);
  }

  /** Leaves a patch's square, a round later, at `square`. `note` runs before each generation. */
  #step(func: Func, corner: Local, square: Local, note: Code): Code {
    const automaton = this.#automaton;
    const gather = range(this.#bytes / 16).map((index) => {
      // The first four vectors take their first row from the north, and the others their last from the south. That
      // row is at the other end of its vector, so loading 12 bytes off brings it into its lane.
      const [row, off, order] = index % VECTORS < RIM ? [0, 12, words(4, 1, 2, 3)] : [2, -12, words(0, 1, 2, 7)];
      const [west, middle, east] = range(3).map((column) => {
        const from = (patchRow: number, offset: number): Code =>
          v128.load(corner, (patchRow * this.#layout.across + column) * this.#bytes + 16 * index + offset);
        return i8x16.shuffle(order, from(1, 0), from(row, off));
      });
      return v128.store(square, 16 * index, union([i32x4.shr(west, PATCH), middle, i32x4.shl(east, PATCH)]));
    });
    const phases = automaton.transitions.map((transition) => [
      note,
      generation(func, { automaton, transition, effort: EFFORT }, square),
    ]);
    return [gather, stepThrough(func.local(), 0, RIM / automaton.radius, phases.length, phases)];
  }
}

/** Steps a square in place. Each vector is stored as soon as it is known, or the compiler would run out of registers. */
function generation(func: Func, setting: RuleSetting, square: Local): Code {
  const { automaton, transition } = setting;
  const path = new Datapath(func);
  /** What a wire of one of the eight vectors is for a row before or after them. */
  const turned = (wire: Signal, row: number): Signal => {
    const order = words(...range(4).map((lane) => (lane + (row >> 3)) & 3));
    return path.input(i8x16.shuffle(order, path.value(wire), path.value(wire)));
  };
  const wires = new Cache<Signal>(Infinity);
  const at = (row: number, x: number, plane: number): Signal =>
    wires.get([row, x, plane], () => {
      if (x !== 0) return path.input((x < 0 ? i32x4.shl : i32x4.shr)(path.value(at(row, 0, plane)), Math.abs(x)));
      return row >> 3 === 0 ? path.load(square, plane * PLANE_BYTES + 16 * row) : turned(at(row & 7, 0, plane), row);
    });
  const sums = new Cache<Sum>(Infinity);
  const sumOf = (row: number): Sum =>
    sums.get([row], () => {
      if (row >> 3 === 0)
        return add(
          path.circuit,
          [-1, 0, 1].map((x) => single(at(row, x, 0))),
        );
      const { bits, most } = sumOf(row & 7);
      return { bits: bits.map((bit) => turned(bit, row)), most };
    });
  for (let row = 0; row < VECTORS; row++) {
    // They are loaded before the row is stored, since later rows must still see the old cells.
    const planes = range(automaton.encoding.planes).map((plane) => at(row, 0, plane));
    const next = gainsFromEffort(automaton, 2)
      ? nextPlanes(setting, path.circuit, planes, termsDown(setting, path, row, sumOf))
      : transition.gates(path.circuit, { dimensions: 2, at: ([y, x], plane) => at(row + y, x, plane) });
    path.storeBits(square, 16 * row, PLANE_BYTES, next);
  }
  return path.code;
}

/** Which of the 3x3 patches see some changes, a bit each. They are given as the union of the first four vectors and that of the others. */
function seenBy(func: Func, lower: Local, upper: Local): Code {
  const [all, bands] = range(2).map(() => func.local("v128"));
  const fold = (...order: number[]): Code => set(all, v128.or(all, i8x16.shuffle(words(...order), all, all)));
  const changed = (columns: number): Code =>
    i32.xor(i32x4.bitmask(i32x4.eq(v128.and(bands, lanes(columns, columns, columns, 0)), v128.filled(0))), 15);
  const edge = 2 ** RIM - 1;
  const byColumn = [edge << RIM, ROW, edge << PATCH].map((columns, column) => i32.shl(changed(columns), 3 * column));
  // Lane 0 gets the changes in the top rows, lane 1 those in any row, and lane 2 those in the bottom rows.
  const ends = i8x16.shuffle(words(4, 1, 3, 3), lower, upper);
  return [
    [set(all, v128.or(lower, upper)), fold(2, 3, 0, 1), fold(1, 0, 3, 2)],
    set(bands, i8x16.shuffle(words(0, 5, 2, 3), ends, all)),
    byColumn.reduce((any, bits) => i32.or(any, bits)),
  ];
}

/** Compiles a `PatchKernel` for an automaton of radius 1 or 2. */
export function patchModule(automaton: Automaton, layout: PatchLayout): WebAssembly.Module {
  const builder = new PatchBuilder(automaton, layout);
  builder.round();
  builder.envelope();
  builder.population();
  return builder.module.compile();
}
