// Runs soups until they have provably settled: in an arena where one fits, and from there on in an engine. A proof
// costs as much as hundreds of generations, so one is attempted only when the population looks periodic, or when none
// has been for a long time.

import { Pattern } from "../../pattern/pattern.js";
import { automatonIn } from "../../rule/lower.js";
import type { Rule } from "../../rule/rule.js";
import type { Board } from "../../space/board.js";
import { type SoupKind, SoupMaker } from "../../space/soup-maker.js";
import { openSpace } from "../../space/topology.js";
import { finish } from "../../work/resumable.js";
import { type Effort, settle } from "../settle.js";
import { Stepper } from "../stepper.js";
import { fitsArena } from "./arena.js";
import { ArenaRunner, type Unfinished } from "./arena-runner.js";
import { growingObjects, steadyGrowth } from "./growing.js";
import { Identifier } from "./identifier.js";
import { LOOK, looksPeriodic, SOUP_LIMITS } from "./limits.js";
import type { Species, Unsettled } from "./tally.js";

const FIRST_UNPROMPTED_ATTEMPT = 4096;

/** Most attempts that fail were merely early, so the effort grows only with their number. The last one has it all. */
function effortAt(generation: number, failures: number): Effort {
  const level = generation + LOOK > SOUP_LIMITS.generations ? Infinity : failures;
  return {
    period: 16 << Math.min(level, 6),
    widenings: Math.min(1 + Math.floor(level / 4), 3),
    population: SOUP_LIMITS.population,
    work: Infinity,
  };
}

export class SoupRunner {
  readonly identifier: Identifier;
  readonly #maker: SoupMaker;
  readonly #world: Stepper;
  readonly #arena: ArenaRunner | undefined;

  constructor(rule: Rule, soup: SoupKind) {
    const topology = openSpace(soup.shape.length);
    const setup = { automaton: automatonIn(rule, topology), topology };
    this.identifier = new Identifier(new Stepper(setup));
    this.#maker = new SoupMaker(soup);
    this.#world = new Stepper(setup);
    this.#arena = fitsArena(setup.automaton, soup.shape) ? new ArenaRunner(this.identifier) : undefined;
  }

  /** The objects that the soup with this seed leaves. */
  run(seed: number): Species[] | Unsettled {
    return this.runBoard(this.#maker.board(seed));
  }

  runBoard(soup: Board): Species[] | Unsettled {
    const outcome = this.#arena?.run(soup) ?? { pattern: Pattern.adopt(soup), generation: 0 };
    return Array.isArray(outcome) ? outcome : this.#finish(outcome);
  }

  dispose(): void {
    this.#world.dispose();
    this.identifier.tracker.stepper.dispose();
  }

  #finish(soup: Unfinished): Species[] | Unsettled {
    const world = this.#world;
    world.load(soup.pattern);
    const populations: number[] = [];
    let [failures, earliest, latest] = [0, 0, FIRST_UNPROMPTED_ATTEMPT];
    let [growthFailures, earliestGrowth] = [0, 0];
    for (let generation = soup.generation + LOOK; generation <= SOUP_LIMITS.generations; generation += LOOK) {
      world.step(BigInt(LOOK));
      const population = Number(world.cells.population());
      if (population === 0) return [];
      if (population > SOUP_LIMITS.population) return "exploded";
      populations.push(population);
      const period = generation >= earliestGrowth && steadyGrowth(populations);
      if (period) {
        const objects = growingObjects(world, period, this.identifier);
        if (objects) return objects;
        // A guess may fail in one phase of a machine and hold in another, so the first retries come soon.
        earliestGrowth = generation + LOOK * 3 ** ++growthFailures;
      }
      if (generation < latest && (generation < earliest || !looksPeriodic(populations))) continue;
      const parts = finish(settle(world.cluster(), this.identifier.tracker, effortAt(generation, failures)));
      if (parts) return this.identifier.objectsIn(parts);
      earliest = generation + LOOK * 2 ** ++failures;
      latest = Math.min(Math.max(2 * generation, FIRST_UNPROMPTED_ATTEMPT), SOUP_LIMITS.generations);
    }
    return "restless";
  }
}
