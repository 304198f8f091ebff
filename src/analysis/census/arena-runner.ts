// Runs a soup in an arena for as long as that is the quickest way, which for most soups is to the end.

import { PATCH } from "../../kernels/patch.js";
import { Pattern } from "../../pattern/pattern.js";
import { Runs } from "../../pattern/runs.js";
import type { Board } from "../../space/board.js";
import { ACROSS, Arena, SIDE } from "./arena.js";
import { Fleet } from "./fleet.js";
import type { Identifier } from "./identifier.js";
import { LOOK, looksPeriodic, SOUP_LIMITS } from "./limits.js";
import { Recognizer } from "./recognizer.js";
import type { Species } from "./tally.js";

/** A soup on its way. */
export interface Unfinished {
  readonly pattern: Pattern;
  readonly generation: number;
}

/** Generations from one search for ships to the next. */
const SURVEY = 4 * LOOK;
/** Long periods and slow guns pass unnoticed here, and those who can prove them need time to watch. */
const MOST_GENERATIONS = SOUP_LIMITS.generations / 2;

export class ArenaRunner {
  readonly #arena: Arena;
  readonly #fleet: Fleet;
  readonly #recognizer: Recognizer;

  constructor(identifier: Identifier) {
    const { automaton } = identifier.tracker.stepper;
    this.#arena = new Arena(automaton);
    this.#recognizer = new Recognizer(identifier);
    this.#fleet = new Fleet(this.#arena, this.#recognizer, automaton.radius);
  }

  /** A soup's objects; or the soup, once it has grown too large or seems to have a period that is not recognized. */
  run(soup: Board): Species[] | Unfinished {
    const arena = this.#arena;
    const fleet = this.#fleet;
    this.#load(soup);
    const signatures: number[] = [];
    let generation = 0;
    let seemsSettled = false;
    while (!arena.cramped && generation < MOST_GENERATIONS) {
      const isClear = seemsSettled && fleet.isClear();
      const putBack = fleet.fly();
      const envelope = this.#advance(isClear && putBack === 0);
      generation += LOOK;
      if (envelope) {
        const ash = this.#recognizer.ashOf(arena, envelope);
        if (!ash) break;
        fleet.addObjects(ash);
        return ash;
      }
      seemsSettled = arena.awake === 0;
      if (seemsSettled || generation % SURVEY !== 0) continue;
      const { population, signature } = this.#measure();
      if (population > SOUP_LIMITS.population / 4) break;
      signatures.push(signature);
      seemsSettled = looksPeriodic(signatures);
      fleet.lift();
    }
    return { pattern: this.#pattern(), generation };
  }

  /** Goes on to the next look. If `watching`, it gives every place that had a cell on the way, or has one now. */
  #advance(watching: boolean): number[] | undefined {
    const arena = this.#arena;
    const envelope: number[] | undefined = watching ? [] : undefined;
    for (let done = 0; done < LOOK; done += arena.round) {
      if (envelope && (done === 0 || arena.awake > 0)) arena.addEnvelope(envelope);
      arena.step();
    }
    return arena.awake > 0 ? envelope?.concat(arena.placesIn(arena.visited)) : envelope;
  }

  #load({ shape: [height, width], data }: Board): void {
    this.#arena.clear();
    this.#fleet.clear();
    const middle = (ACROSS * PATCH) >> 1;
    const corner = (middle - (height >> 1)) * SIDE + middle - (width >> 1);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; ) {
        const [first, place] = [x, corner + y * SIDE + x];
        const end = Math.min(width, x + PATCH - (place % PATCH));
        let row = 0;
        for (; x < end; x++) row |= data[y * width + x] << (x - first);
        if (row !== 0) this.#arena.put(place, 1, row);
      }
    }
  }

  /** The signature repeats when the arena does, and not while a ship crosses it. */
  #measure(): { population: number; signature: number } {
    const arena = this.#arena;
    let population = this.#fleet.population;
    let signature = 0;
    for (const patch of arena.visited) {
      const cells = arena.population(patch);
      population += cells;
      signature += cells * patch;
    }
    return { population, signature };
  }

  #pattern(): Pattern {
    const [arena, runs] = [this.#arena, new Runs(2)];
    for (const place of Int32Array.from(arena.placesIn(arena.visited)).sort()) {
      runs.add([Math.floor(place / SIDE)], place % SIDE, 1, arena.stateAt(place));
    }
    for (const [y, x, state] of this.#fleet.cells()) runs.add([y], x, 1, state);
    return Pattern.ofRuns(runs, [0n, 0n]);
  }
}
