// What `import "polylife"` gives on Node: the portable library, with classes that can start threads.
import { checkOptions } from "../base/options.js";
import { advancePattern as advanceAlone } from "../building/advance.js";
import type { Workers } from "../engines/threads.js";
import { GameOfLife as PortableGameOfLife } from "../simulation/game-of-life.js";
import { nodeWorkers } from "./workers.js";

export * from "../index.js";
export { census } from "./census.js";
export { AsyncSimulation, Simulation } from "./simulation.js";

/** The cells of a start some generations later, computed on worker threads where they pay. */
export const advancePattern: typeof advanceAlone = (start, generations, options) => {
  checkOptions("advancePattern", options);
  return advanceAlone(start, generations, { workers: nodeWorkers, ...options });
};

/** Life on a torus with two or more dimensions, on worker threads where they pay. */
export class GameOfLife extends PortableGameOfLife {
  /** @internal */
  protected override workers(): Workers {
    return nodeWorkers;
  }
}
