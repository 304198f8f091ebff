// Tells what some cells of an arena are. The same few hundred clusters make up nearly all ash, so each is analyzed
// once and after that found by a hash of its cells.

import { range } from "../../base/numbers.js";
import { finish } from "../../work/resumable.js";
import { Cluster, type Span, spanOf } from "../cluster.js";
import { moves } from "../orbit.js";
import { settle } from "../settle.js";
import { type Arena, SIDE } from "./arena.js";
import type { Identifier } from "./identifier.js";
import { LOOK } from "./limits.js";
import type { Species } from "./tally.js";

/** Cells that repeat from one look to the next, all at one velocity. Its hull counts from the first place. */
export interface Form extends Span {
  readonly objects: readonly Species[];
  readonly velocity: readonly number[];
  /** Whether it never has a cell outside the places of its shape. */
  readonly keepsItsPlaces: boolean;
}

/** Some places in C order, wherever they lie: for each, its distance from the first, times 256, plus its state. */
export type Shape = readonly number[];

export function hashOf(shape: Shape): number {
  let hash = 0;
  for (const cell of shape) hash = Math.imul(hash ^ (hash >>> 15) ^ cell, 0x2c1b3c6d);
  // Small integers are the quickest keys.
  return hash >> 2;
}

/** Sorts some places, and gives the shape of the cells in them. */
export function shapeAt(places: number[], arena: Arena): Shape {
  // They are few and nearly in order, and the built-in sort costs more to start than this does to finish.
  for (let end = 1; end < places.length; end++) {
    const place = places[end];
    let at = end;
    for (; at > 0 && places[at - 1] > place; at--) places[at] = places[at - 1];
    places[at] = place;
  }
  return places.map((place) => (place - places[0]) * 256 + arena.stateAt(place));
}

const REMEMBERED = 50_000;
const EFFORT = { period: LOOK, widenings: 1, work: Infinity };

export class Recognizer {
  readonly #identifier: Identifier;
  readonly #known = new Map<number, { readonly shape: Shape; readonly form: Form | undefined }>();
  /** Zeros, but for a moment. */
  readonly #marks = new Uint8Array(SIDE * SIDE);
  #queue = new Int32Array(0);

  constructor(identifier: Identifier) {
    this.#identifier = identifier;
  }

  /** The form that a shape has when it is alone, if any. `first` is its first place. */
  formOf(shape: Shape, first: number): Form | undefined {
    const hash = hashOf(shape);
    const known = this.#known.get(hash);
    if (known?.shape.length === shape.length && shape.every((cell, index) => cell === known.shape[index])) {
      return known.form;
    }
    const form = this.#analyze(shape, first % SIDE);
    if (this.#known.size === REMEMBERED) this.#known.clear();
    this.#known.set(hash, { shape, form });
    return form;
  }

  /**
   * The objects in an arena, if its `envelope` falls into clusters that each keep to their own places when alone.
   * Clusters more than two radii apart cannot interact, so that proves that it has settled. In an arena that sleeps it
   * is known already, and one radius is enough: such clusters are smaller, and far more often known.
   */
  ashOf(arena: Arena, envelope: readonly number[]): Species[] | undefined {
    const { radius } = this.#identifier.tracker.stepper.automaton;
    const islands = arena.awake === 0 ? this.#objectsIn(this.clusters(envelope, radius), arena) : undefined;
    return islands ?? this.#objectsIn(this.clusters(envelope, 2 * radius), arena);
  }

  #objectsIn(clusters: readonly number[][], arena: Arena): Species[] | undefined {
    const objects: Species[] = [];
    for (const places of clusters) {
      const form = this.formOf(shapeAt(places, arena), places[0]);
      if (!form?.keepsItsPlaces) return undefined;
      for (const object of form.objects) objects.push(object);
    }
    return objects;
  }

  /** Joins places that are at most `reach` apart. */
  clusters(places: readonly number[], reach: number): number[][] {
    const marks = this.#marks;
    if (this.#queue.length <= places.length) this.#queue = new Int32Array(2 * places.length);
    const queue = this.#queue;
    const clusters: number[][] = [];
    for (const place of places) marks[place] = 1;
    for (const first of places) {
      if (marks[first] === 0) continue;
      marks[first] = 0;
      queue[0] = first;
      const cluster: number[] = [];
      for (let end = 1; cluster.length < end; ) {
        const center = queue[cluster.length];
        cluster.push(center);
        for (let middle = center - reach * SIDE; middle <= center + reach * SIDE; middle += SIDE) {
          // Which places are marked cannot be predicted, so each is written past the end, which moves on if it is.
          for (let place = middle - reach; place <= middle + reach; place++) {
            queue[end] = place;
            end += marks[place];
            marks[place] = 0;
          }
        }
      }
      clusters.push(cluster);
    }
    return clusters;
  }

  #analyze(shape: Shape, left: number): Form | undefined {
    const { tracker } = this.#identifier;
    const numbers = shape.flatMap((cell) => {
      const place = left + (cell >> 8);
      return cell & 255 ? [Math.floor(place / SIDE), (place % SIDE) - left, cell & 255] : [];
    });
    const parts = numbers.length > 0 && finish(settle(Cluster.ordered(2, numbers), tracker, { ...EFFORT }));
    if (!parts) return undefined;
    const { velocity } = parts[0].track;
    if (parts.some(({ track }) => LOOK % track.period !== 0 || String(track.velocity) !== String(velocity))) {
      return undefined;
    }
    const places = new Set(shape.map((cell) => cell >> 8));
    const isInside = (cells: Cluster): boolean => cells.filter(([y, x]) => !places.has(y * SIDE + x)).population === 0;
    const keepsItsPlaces =
      parts.every((part) => range(part.track.period).every((time) => isInside(finish(tracker.cellsAt(part, time))))) &&
      !moves(parts[0].track);
    return { objects: this.#identifier.objectsIn(parts), velocity, keepsItsPlaces, ...spanOf(parts) };
  }
}
