import type { Workers } from "../engines/threads/workers.js";
import { GameOfLife as PortableGameOfLife } from "../simulation/game-of-life.js";
import { nodeWorkers } from "./workers.js";

/** Life on a torus with two or more dimensions, on worker threads where they pay. */
export class GameOfLife extends PortableGameOfLife {
  /** @internal */
  protected override workers(): Workers {
    return nodeWorkers;
  }
}
