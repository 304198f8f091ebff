import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { parseBytes, parseInteger, parseShare } from "../base/parse.js";
import { drawSeed } from "../base/random.js";
import { oneOf } from "../base/suggest.js";
import { ENGINES } from "../engines/engine.js";
import { toCounts } from "../rule/counts.js";
import type { Neighborhood } from "../rule/neighborhood.js";
import { parseSize } from "../space/shape.js";
import { EDGES } from "../space/topology.js";
import type { WorldOptions } from "./make-world.js";
import type { EngineOptions } from "./simulation.js";

/** A world in the words of flags and configuration files. */
export interface WorldSettings {
  readonly random?: boolean;
  readonly density?: string;
  readonly seed?: string;
  readonly size?: string;
  readonly edges?: string;
  readonly rule?: string;
  readonly birth?: string;
  readonly survive?: string;
  readonly threshold?: string;
  readonly radius?: string;
  readonly neighborhood?: string;
  readonly states?: string;
  readonly engine?: string;
  readonly threads?: string;
  readonly memory?: string;
}

export function given<T>(text: string | undefined, parse: (text: string) => T): T | undefined {
  return text === undefined ? undefined : parse(text);
}

export function engineOptions(settings: WorldSettings): EngineOptions {
  return {
    engine: given(settings.engine, (text) => oneOf(text, ENGINES, "--engine")),
    threads: given(settings.threads, (text) => parseInteger(text, "--threads", 1, LIMITS.threads)),
    memory: given(settings.memory, (text) => parseBytes(text, "--memory")),
  };
}

/** The world that the settings describe, apart from SOURCE. A random start gets a seed here if it has none. */
export function worldOptions(settings: WorldSettings): WorldOptions {
  if (!settings.random && (settings.density ?? settings.seed) !== undefined) {
    throw new InputError("--density and --seed describe a random start: add --random");
  }
  return {
    random: settings.random
      ? {
          density: given(settings.density, (text) => parseShare(text, "--density")),
          seed: given(settings.seed, (text) => parseInteger(text, "--seed", 0)) ?? drawSeed(),
        }
      : undefined,
    shape: given(settings.size, parseSize),
    edges: given(settings.edges, (text) => oneOf(text, EDGES, "--edges")),
    rule: settings.rule,
    birth: given(settings.birth, (text) => toCounts(text, "--birth")),
    survive: given(settings.survive, (text) => toCounts(text, "--survive")),
    threshold: given(settings.threshold, (text) => parseInteger(text, "--threshold", 0)),
    radius: given(settings.radius, (text) => parseInteger(text, "--radius", 1, LIMITS.radius)),
    neighborhood: settings.neighborhood as Neighborhood | undefined,
    states: given(settings.states, (text) => parseInteger(text, "--states", 2, LIMITS.states)),
  };
}
