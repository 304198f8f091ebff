// A small piece of the open plane in which one soup after another is run. The engines are built for one large world;
// this is built for many small ones, so nothing is allocated or looked up: patches lie at fixed places, and only those
// near a change are stepped. Ash of period 1, 2 or 4 sleeps, and a soup has settled when nothing is awake.

import { lowestBit } from "../../base/numbers.js";
import { methodOf } from "../../kernels/cell-step.js";
import { around, PATCH, type PatchKernel, PLANE_WORDS, patchModule, RIM, rowOf, wordOf } from "../../kernels/patch.js";
import { createMemory, instantiate, simdObstacle } from "../../kernels/wasm/runtime.js";
import type { Automaton, Encoding } from "../../rule/automaton.js";
import type { Shape } from "../../space/shape.js";

/** Patches along each side. It is odd, so that the patches of a column do not compete for one set of the cache. */
export const ACROSS = 71;
const PATCHES = ACROSS ** 2;
/** Cells along each side. A cell's place is y * SIDE + x. */
export const SIDE = ACROSS * PATCH;
/** A soup that comes within so many patches of the edge has outgrown the arena. */
const MARGIN = 7;
const LARGEST_SOUP = 256;

export const AROUND = Int32Array.from(around(ACROSS));

export function fitsArena({ radius, grid, transitions }: Automaton, shape: Shape): boolean {
  const isSmall = shape.length === 2 && Math.max(...shape) <= LARGEST_SOUP && radius <= RIM / 2;
  return isSmall && grid !== "triangular" && transitions.every((each) => methodOf(each) !== "walk") && !simdObstacle();
}

export class Arena {
  /** Generations in a round. */
  readonly round: number;
  /** Every patch that was woken since the arena was cleared. */
  readonly visited: number[] = [];
  /** By patch, whether it has cells. */
  readonly holds: Uint8Array;
  /** By patch, whether the next round will step it. */
  readonly isAwake: Uint8Array;
  /** The awake patches come first. */
  readonly queue: Int32Array;
  /** How many patches are awake. */
  awake = 0;
  /** Whether a patch near the edge was woken. The cells are still right, but few more rounds may follow. */
  cramped = false;

  readonly #encoding: Encoding;
  readonly #kernel: PatchKernel;
  readonly #patchWords: number;
  readonly #cells: Int32Array;
  readonly #results: Int32Array;
  readonly #listed: Int32Array;
  readonly #isVisited = new Uint8Array(PATCHES);

  constructor(automaton: Automaton) {
    this.round = RIM / automaton.radius;
    this.#encoding = automaton.encoding;
    this.#patchWords = automaton.encoding.planes * PLANE_WORDS;
    const words = PATCHES * this.#patchWords;
    const [results, listed] = [4 * words, 8 * words];
    const [awake, isAwake, holds, end] = [4, 8, 9, 10].map((bytes) => listed + bytes * PATCHES);
    const memory = createMemory(end);
    const layout = { across: ACROSS, results, listed, awake, isAwake, holds };
    this.#kernel = instantiate(patchModule(automaton, layout), memory);
    this.#cells = new Int32Array(memory.buffer, 0, words);
    this.#results = new Int32Array(memory.buffer, results, words);
    this.#listed = new Int32Array(memory.buffer, listed, PATCHES);
    this.queue = new Int32Array(memory.buffer, awake, PATCHES);
    this.isAwake = new Uint8Array(memory.buffer, isAwake, PATCHES);
    this.holds = new Uint8Array(memory.buffer, holds, PATCHES);
  }

  clear(): void {
    for (const patch of this.visited) {
      if (this.holds[patch]) this.#zero(patch);
      this.isAwake[patch] = this.#isVisited[patch] = 0;
    }
    this.visited.length = this.awake = 0;
    this.cramped = false;
  }

  /** Puts cells of one state where there are none: bit k of `row` at `place` + k. They must lie in one patch. */
  put(place: number, state: number, row = 1): void {
    const y = (place / SIDE) | 0;
    const x = place - y * SIDE;
    const patch = ((y / PATCH) | 0) * ACROSS + ((x / PATCH) | 0);
    let word = patch * this.#patchWords + wordOf(y % PATCH);
    for (let bits = this.#encoding.bitsOf[state]; bits !== 0; bits >>= 1, word += PLANE_WORDS) {
      this.#cells[word] |= (row & -(bits & 1)) << (RIM + (x % PATCH));
    }
    this.holds[patch] = 1;
    this.#wakeAround(patch);
  }

  /** Takes away the cells of a patch. */
  empty(patch: number): void {
    this.#zero(patch);
    this.#wakeAround(patch);
  }

  step(): void {
    if (this.awake === 0) return;
    const { queue } = this;
    const isVisited = this.#isVisited;
    const count = (this.awake = this.#kernel.round(this.awake));
    for (let index = 0; index < count; index++) if (!isVisited[queue[index]]) this.#visit(queue[index]);
  }

  population(patch: number): number {
    return this.holds[patch] ? this.#kernel.population(patch) : 0;
  }

  stateAt(place: number): number {
    const y = (place / SIDE) | 0;
    const x = place - y * SIDE;
    const word = (((y / PATCH) | 0) * ACROSS + ((x / PATCH) | 0)) * this.#patchWords + wordOf(y % PATCH);
    let bits = 0;
    for (let plane = 0; plane < this.#encoding.planes; plane++) {
      bits |= ((this.#cells[word + plane * PLANE_WORDS] >> (RIM + (x % PATCH))) & 1) << plane;
    }
    return this.#encoding.stateOf[bits];
  }

  /** The places of the cells in some patches, in no order. */
  placesIn(patches: readonly number[]): number[] {
    const places: number[] = [];
    for (const patch of patches) {
      if (!this.holds[patch]) continue;
      listPlaces(patch, this.#cells, patch * this.#patchWords, this.#encoding.planes, places);
    }
    return places;
  }

  /** Adds to `places` every place that has a cell during the next round. */
  addEnvelope(places: number[]): void {
    const { visited } = this;
    if (visited.length === 0) return;
    this.#listed.set(visited);
    this.#kernel.envelope(visited.length);
    for (let index = 0; index < visited.length; index++) {
      listPlaces(visited[index], this.#results, index * this.#patchWords, 1, places);
    }
  }

  #zero(patch: number): void {
    this.#cells.fill(0, patch * this.#patchWords, (patch + 1) * this.#patchWords);
    this.holds[patch] = 0;
  }

  #wakeAround(center: number): void {
    for (let direction = 0; direction < AROUND.length; direction++) {
      const patch = center + AROUND[direction];
      if (this.isAwake[patch]) continue;
      this.isAwake[patch] = 1;
      this.queue[this.awake++] = patch;
      if (!this.#isVisited[patch]) this.#visit(patch);
    }
  }

  #visit(patch: number): void {
    this.#isVisited[patch] = 1;
    this.visited.push(patch);
    const row = (patch / ACROSS) | 0;
    const column = patch % ACROSS;
    if (Math.min(row, column) < MARGIN || Math.max(row, column) >= ACROSS - MARGIN) this.cramped = true;
  }
}

const rows = new Int32Array(PLANE_WORDS);

/** Adds the places of a patch whose planes begin at the word `first`. Which rows have cells is found without a branch. */
function listPlaces(patch: number, words: Int32Array, first: number, planes: number, places: number[]): void {
  const corner = (((patch / ACROSS) | 0) * SIDE + (patch % ACROSS)) * PATCH - RIM;
  let inUse = 0;
  for (let word = 0; word < PLANE_WORDS; word++) {
    let bits = words[first + word];
    for (let plane = 1; plane < planes; plane++) bits |= words[first + plane * PLANE_WORDS + word];
    rows[word] = bits;
    inUse |= (-bits >>> 31) << word;
  }
  for (; inUse !== 0; inUse &= inUse - 1) {
    const word = lowestBit(inUse);
    for (let bits = rows[word]; bits !== 0; bits &= bits - 1)
      places.push(corner + rowOf(word) * SIDE + lowestBit(bits));
  }
}
