import { checkOptions } from "../base/options.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Start } from "../simulation/make-world.js";
import { Simulation, type SimulationOptions } from "../simulation/simulation.js";

/** The cells of a start some generations later. The options are those of a `Simulation`, such as `rule`. */
export function advancePattern(
  start: Start,
  generations: number | bigint,
  options: Omit<SimulationOptions, "start" | "random"> = {},
): Pattern {
  checkOptions("advancePattern", options);
  const simulation = new Simulation({ ...options, start });
  try {
    simulation.advance(generations);
    return simulation.snapshot().pattern;
  } finally {
    simulation.dispose();
  }
}
