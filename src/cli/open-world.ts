import { InputError, locate } from "../base/errors.js";
import { warn } from "../base/node/program.js";
import { Simulation } from "../node/simulation.js";
import { findSource } from "../node/sources.js";
import type { Source } from "../pattern/world.js";
import { engineOptions, worldOptions } from "../simulation/settings.js";
import type { WorldFlags } from "./world-flags.js";

export { engineOptions, worldOptions };

/** What a SOURCE argument names: standard input, a file, or else a built-in pattern or an apgcode. */
export async function openSource(name: string): Promise<Source> {
  const source = await findSource(name);
  source.warnings?.forEach(warn);
  return source;
}

export interface OpenedWorld {
  readonly simulation: Simulation;
  /** The seed of a random start. */
  readonly seed: number | undefined;
}

/** The simulation that SOURCE and the flags describe. Once it has passed `check`, --save-config is written. */
export async function openWorld(
  source: string | undefined,
  flags: WorldFlags,
  check?: (simulation: Simulation) => Promise<void>,
): Promise<OpenedWorld> {
  const options = { ...worldOptions(flags), ...engineOptions(flags) };
  if (source === undefined && !options.random) {
    throw new InputError(
      "nothing to start from: name a file or a pattern such as glider, or use --random --size 80x40",
    );
  }
  const start = source === undefined ? undefined : await openSource(source);
  const simulation = locate({ file: source }, () => new Simulation({ ...options, start }));
  if (simulation.engine.name === "reference" && !options.engine) warn(simulation.engine.reason);
  await check?.(simulation);
  const seed = options.random?.seed;
  if (flags.saveConfig !== undefined) {
    const { writeSettingsFile } = await import("../node/config-files.js");
    // Standard input will not be there for the next run, so its cells are saved too.
    writeSettingsFile(
      flags.saveConfig,
      { ...flags, source, seed: seed?.toString() },
      source === "-" ? start : undefined,
    );
  }
  return { simulation, seed };
}
