import { bitLength, range } from "../../base/numbers.js";
import type { CountingRule } from "../../rule/rule.js";
import { pitchFor, VECTOR } from "../block.js";
import type { Datapath } from "../datapath.js";
import { add, type Sum } from "../logic/arithmetic.js";
import { livesByTotal } from "../logic/transition.js";
import type { Local } from "../wasm/code.js";
import type { Workshop } from "./workshop.js";

/** An array of numbers from 0 to `most`, each binary digit in a plane of its own. */
export interface Field {
  readonly most: number;
  /** The distance from one digit's plane to the next. */
  readonly pitch: number;
}

/** A field in scratch space. */
export interface ScratchField extends Field {
  readonly offset: number;
  /** The size of all its planes. */
  readonly bytes: number;
}

/** The alive plane of the cells themselves. */
export const ALIVE: Field = { most: 1, pitch: 0 };

export function scratchField(shop: Workshop, most: number, length: number, copies = 1): ScratchField {
  const pitch = pitchFor(length + 2 * VECTOR);
  const bytes = pitch * bitLength(most);
  return { most, pitch, bytes, offset: shop.reserve(bytes * copies) };
}

export function load(path: Datapath, field: Field, pointer: Local, offset = 0): Sum {
  return path.loadSum(pointer, offset, field.pitch, field.most);
}

export function store(path: Datapath, field: Field, pointer: Local, sum: Sum): void {
  path.storeBits(pointer, 0, field.pitch, sum.bits);
}

/** The total of three numbers that lie `stride` apart. */
export function triple(path: Datapath, field: Field, pointer: Local, stride: number): Sum {
  return add(
    path.circuit,
    range(3).map((step) => load(path, field, pointer, step * stride)),
  );
}

/** The total of the numbers that some pointers point at. */
export function stacked(path: Datapath, field: Field, pointers: readonly Local[]): Sum {
  return add(
    path.circuit,
    pointers.map((pointer) => load(path, field, pointer)),
  );
}

/** Stores the next generation of the cells `offset` from `source`, given terms that add up to each and its neighbors. */
export function applyRule(
  shop: Workshop,
  path: Datapath,
  terms: readonly Sum[],
  [source, target]: readonly Local[],
  offset = 0,
): void {
  const lives = livesByTotal(path.circuit, shop.rule as CountingRule, terms, path.load(source, offset));
  shop.finish(path, lives, [source, offset], [target, offset]);
}
