import { existsSync } from "node:fs";
import { InputError, locate } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { readInput } from "../base/node/files.js";
import { warn } from "../base/node/program.js";
import { gunzip } from "../base/node/zlib.js";
import { parseBytes, parseInteger, parseShare } from "../base/parse.js";
import { drawSeed } from "../base/random.js";
import { oneOf } from "../base/suggest.js";
import { ENGINES } from "../engines/engine.js";
import { isApgcode } from "../formats/apgcode.js";
import { readAny } from "../formats/read-any.js";
import { Simulation } from "../node/simulation.js";
import type { Source } from "../pattern/world.js";
import { toCounts } from "../rule/counts.js";
import type { Neighborhood } from "../rule/neighborhood.js";
import type { WorldOptions } from "../simulation/make-world.js";
import type { EngineOptions } from "../simulation/simulation.js";
import { parseSize } from "../space/shape.js";
import { EDGES } from "../space/topology.js";
import type { WorldFlags } from "./world-flags.js";

function given<T>(text: string | undefined, parse: (text: string) => T): T | undefined {
  return text === undefined ? undefined : parse(text);
}

async function findSource(name: string): Promise<Source> {
  if (name !== "-" && !existsSync(name) && !/[./\\]/.test(name)) {
    if (isApgcode(name)) return readAny(name, name, gunzip);
    const { findPattern, suggestPattern } = await import("../pattern/catalog.js");
    const builtIn = findPattern(name);
    if (builtIn) return builtIn;
    throw new InputError(`${name}: no such file or built-in pattern${suggestPattern(name)}`);
  }
  return readAny(await readInput(name), name === "-" ? "standard input" : name, gunzip);
}

/** What a SOURCE argument names: standard input, a file, or else a built-in pattern or an apgcode. */
export async function openSource(name: string): Promise<Source> {
  const source = await findSource(name);
  source.warnings?.forEach(warn);
  return source;
}

export function engineOptions(flags: WorldFlags): EngineOptions {
  return {
    engine: given(flags.engine, (text) => oneOf(text, ENGINES, "--engine")),
    threads: given(flags.threads, (text) => parseInteger(text, "--threads", 1, LIMITS.threads)),
    memory: given(flags.memory, (text) => parseBytes(text, "--memory")),
  };
}

/** The world that the flags describe, apart from SOURCE. A random start gets a seed here if it has none. */
export function worldOptions(flags: WorldFlags): WorldOptions {
  if (!flags.random && (flags.density ?? flags.seed) !== undefined) {
    throw new InputError("--density and --seed describe a random start: add --random");
  }
  return {
    random: flags.random
      ? {
          density: given(flags.density, (text) => parseShare(text, "--density")),
          seed: given(flags.seed, (text) => parseInteger(text, "--seed", 0)) ?? drawSeed(),
        }
      : undefined,
    shape: given(flags.size, parseSize),
    edges: given(flags.edges, (text) => oneOf(text, EDGES, "--edges")),
    rule: flags.rule,
    birth: given(flags.birth, (text) => toCounts(text, "--birth")),
    survive: given(flags.survive, (text) => toCounts(text, "--survive")),
    threshold: given(flags.threshold, (text) => parseInteger(text, "--threshold", 0)),
    radius: given(flags.radius, (text) => parseInteger(text, "--radius", 1, LIMITS.radius)),
    neighborhood: flags.neighborhood as Neighborhood | undefined,
    states: given(flags.states, (text) => parseInteger(text, "--states", 2, LIMITS.states)),
  };
}

export interface OpenedWorld {
  readonly simulation: Simulation;
  /** The seed of a random start. */
  readonly seed: number | undefined;
}

/** The simulation that SOURCE and the flags describe. */
export async function openWorld(source: string | undefined, flags: WorldFlags): Promise<OpenedWorld> {
  const options = { ...worldOptions(flags), ...engineOptions(flags) };
  if (source === undefined && !options.random) {
    throw new InputError(
      "nothing to start from: name a file or a pattern such as glider, or use --random --size 80x40",
    );
  }
  const start = source === undefined ? undefined : await openSource(source);
  const simulation = locate({ file: source }, () => new Simulation({ ...options, start }));
  if (simulation.engine.name === "reference" && !options.engine) warn(simulation.engine.reason);
  return { simulation, seed: options.random?.seed };
}
