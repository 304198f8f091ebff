import { Simulation as PortableSimulation, type SimulationOptions } from "../simulation/simulation.js";
import { nodeWorkers } from "./workers.js";

/** A world that advances, on worker threads where they pay. */
export class Simulation extends PortableSimulation {
  /** Begins the world that `options` describe. */
  constructor(options: SimulationOptions = {}) {
    super(options, nodeWorkers);
  }
}
