// Ships that escape would set the cost of a soup, so they are lifted out of the arena and flown by arithmetic.
// This is exact. Nothing spreads faster than a radius a generation, so a ship that is far enough from every patch with
// cells is safe until the next look; one that is not is put back where it would be by then.

import { PATCH } from "../../kernels/patch.js";
import { ACROSS, AROUND, type Arena, SIDE } from "./arena.js";
import { LOOK } from "./limits.js";
import { type Form, hashOf, type Recognizer, type Shape, shapeAt } from "./recognizer.js";
import type { Species } from "./tally.js";

/** A box that moves by `down` and `right` from one look to the next. Its plain fields are quick to read. */
interface Course {
  top: number;
  left: number;
  readonly height: number;
  readonly width: number;
  readonly down: number;
  readonly right: number;
}

interface Ship {
  readonly shape: Shape;
  readonly form: Form;
  /** Its hull. It may be far outside the arena. */
  readonly course: Course;
  /** The whole cells from the corner of that to its first cell. */
  readonly y: number;
  readonly x: number;
}

/** The largest group that is lifted, and ship in it. The arena's margin must have room for one that is put back. */
const LARGEST = { cells: 64, patches: 8, side: 32 };
/** Clusters of at most so many cells are of few kinds, so they are analyzed at first sight. */
const FEW_CELLS = 5;

/** Whether two boxes ever come within `gap` of each other. */
function willMeet(a: Course, b: Course, gap: number): boolean {
  let from = 0;
  let to = Infinity;
  for (let axis = 0; axis < 2; axis++) {
    const speed = axis === 0 ? a.down - b.down : a.right - b.right;
    const apart = axis === 0 ? b.top - a.top : b.left - a.left;
    const least = apart - (axis === 0 ? a.height : a.width) - gap;
    const most = apart + (axis === 0 ? b.height : b.width) + gap;
    if (speed === 0 && (least > 0 || most < 0)) return false;
    if (speed === 0) continue;
    from = Math.max(from, (speed > 0 ? least : most) / speed);
    to = Math.min(to, (speed > 0 ? most : least) / speed);
  }
  return from <= to;
}

function shipAt(shape: Shape, form: Form, first: number): Ship {
  const [y, x] = form.low.map((low) => -Math.floor(low) | 0);
  const course = {
    top: ((first / SIDE) | 0) - y,
    left: (first % SIDE) - x,
    height: (Math.ceil(form.high[0]) + y) | 0,
    width: (Math.ceil(form.high[1]) + x) | 0,
    down: Math.round(LOOK * form.velocity[0]) | 0,
    right: Math.round(LOOK * form.velocity[1]) | 0,
  };
  return { shape, form, course, y, x };
}

export class Fleet {
  #ships: Ship[] = [];
  readonly #arena: Arena;
  readonly #recognizer: Recognizer;
  readonly #radius: number;
  /** Cells further apart than this share no neighbor. */
  readonly #contact: number;
  /** The hashes of this soup's other clusters. Only one that comes again is worth analyzing. */
  readonly #seen = new Set<number>();

  constructor(arena: Arena, recognizer: Recognizer, radius: number) {
    this.#arena = arena;
    this.#recognizer = recognizer;
    this.#radius = radius;
    this.#contact = 2 * radius;
  }

  clear(): void {
    this.#ships = [];
    this.#seen.clear();
  }

  addObjects(objects: Species[]): void {
    for (const { form } of this.#ships) objects.push(...form.objects);
  }

  get population(): number {
    return this.#ships.reduce((sum, { shape }) => sum + shape.length, 0);
  }

  /** The cells of every ship, as y, x and state. */
  *cells(): Generator<[y: number, x: number, state: number]> {
    for (const { shape, course, y, x } of this.#ships) {
      for (const cell of shape) {
        const down = Math.round((cell >> 8) / SIDE);
        yield [course.top + y + down, course.left + x + (cell >> 8) - down * SIDE, cell & 255];
      }
    }
  }

  /** Lifts the ships that have an empty patch between them and everything else. */
  lift(): void {
    const arena = this.#arena;
    for (let index = 0; index < arena.awake; index++) {
      const patch = arena.queue[index];
      const group = arena.holds[patch] ? this.#groupFrom(patch) : undefined;
      const ships = group && this.#shipsIn(group);
      if (!ships) continue;
      for (const each of group) arena.empty(each);
      this.#ships.push(...ships);
    }
  }

  /** Moves the ships on to the next look. Those that might be touched before it are put back, and counted. */
  fly(): number {
    let endangered: Ship[] | undefined;
    for (const ship of this.#ships) {
      if (this.#isEndangered(ship.course)) (endangered ??= []).push(ship);
      else {
        ship.course.top += ship.course.down;
        ship.course.left += ship.course.right;
      }
    }
    if (!endangered) return 0;
    this.#ships = this.#ships.filter((ship) => !endangered.includes(ship));
    for (const { shape, course, y, x } of endangered) {
      const first = (course.top + y) * SIDE + course.left + x;
      for (const cell of shape) this.#arena.put(first + (cell >> 8), cell & 255);
    }
    return endangered.length;
  }

  /** Whether no ship will ever come near ash that stays within a look of its patches. */
  isClear(): boolean {
    const { visited, holds } = this.#arena;
    const gap = this.#contact + LOOK * this.#radius;
    const square = { top: 0, left: 0, height: PATCH - 1, width: PATCH - 1, down: 0, right: 0 };
    for (const patch of visited) {
      if (!holds[patch]) continue;
      square.top = ((patch / ACROSS) | 0) * PATCH;
      square.left = (patch % ACROSS) * PATCH;
      for (const { course } of this.#ships) if (willMeet(course, square, gap)) return false;
    }
    return true;
  }

  #isEndangered(course: Course): boolean {
    const reach = LOOK * this.#radius + this.#contact;
    const top = Math.max(0, ((course.top + Math.min(0, course.down) - reach) / PATCH) | 0);
    const left = Math.max(0, ((course.left + Math.min(0, course.right) - reach) / PATCH) | 0);
    const bottom = Math.min(ACROSS - 1, ((course.top + course.height + Math.max(0, course.down) + reach) / PATCH) | 0);
    const right = Math.min(ACROSS - 1, ((course.left + course.width + Math.max(0, course.right) + reach) / PATCH) | 0);
    const { holds } = this.#arena;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) if (holds[row * ACROSS + column]) return true;
    }
    return false;
  }

  /** The patches with cells that are joined to one, if they are few and sparse, all are awake, and it is the first. */
  #groupFrom(first: number): number[] | undefined {
    const arena = this.#arena;
    const { holds, isAwake } = arena;
    const group = [first];
    for (let index = 0, cells = 0; index < group.length; index++) {
      for (let direction = 0; direction < AROUND.length; direction++) {
        const patch = group[index] + AROUND[direction];
        if (!holds[patch]) continue;
        if (patch < first || !isAwake[patch]) return undefined;
        if (!group.includes(patch) && group.push(patch) > LARGEST.patches) return undefined;
      }
      if ((cells += arena.population(group[index])) > LARGEST.cells) return undefined;
    }
    return group;
  }

  /** The ships in some patches, if there is nothing else in them and no ship will ever meet another. */
  #shipsIn(group: readonly number[]): Ship[] | undefined {
    const arena = this.#arena;
    const clusters = this.#recognizer.clusters(arena.placesIn(group), 2 * this.#radius);
    const shapes = clusters.map((places) => shapeAt(places, arena));
    const before = this.#seen.size;
    for (const shape of shapes) if (shape.length > FEW_CELLS) this.#seen.add(hashOf(shape));
    if (this.#seen.size > before) return undefined;
    const ships: Ship[] = [];
    for (const [index, [first]] of clusters.entries()) {
      const form = this.#recognizer.formOf(shapes[index], first);
      if (!form?.velocity.some((speed) => speed !== 0)) return undefined;
      if (form.high.some((high, axis) => high - form.low[axis] > LARGEST.side)) return undefined;
      const ship = shipAt(shapes[index], form, first);
      const meets = (other: Ship): boolean => willMeet(ship.course, other.course, this.#contact);
      if (ships.some(meets) || this.#ships.some(meets)) return undefined;
      ships.push(ship);
    }
    return ships;
  }
}
