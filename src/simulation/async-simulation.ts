import { InputError } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { Pattern, type PositionLike, toView, type ViewLike } from "../pattern/pattern.js";
import type { World } from "../pattern/world.js";
import type { Rule } from "../rule/rule.js";
import type { Board } from "../space/board.js";
import type { Box } from "../space/box.js";
import { shapeOf, type Topology } from "../space/topology.js";
import { Turns } from "../work/turns.js";
import { type AsyncWorld, asyncWorld } from "./async-world.js";
import type { Start } from "./make-world.js";
import { findBrowserGpu, type Processors, withGpu, withoutGpu } from "./processors.js";
import {
  advanceInSlices,
  checkGenerations,
  type Outcome,
  type RunOptions,
  Simulation,
  type SimulationOptions,
} from "./simulation.js";
import { boardOf, Stamp, type StampOptions, viewOf } from "./stamp.js";

/** A world, and how to compute it. The engine may also be "gpu". */
export interface AsyncSimulationOptions extends SimulationOptions {
  /** Hears why the GPU was given up for the processor. */
  readonly onNotice?: (message: string) => void;
}

/**
 * A `Simulation` whose cells may be on the GPU, and whose answers are therefore promises. Calls take effect in the order
 * that they were made in, and those made during a `run` are served between its generations.
 */
export class AsyncSimulation {
  /** @internal A platform's subclass says how to start threads, and where WebGPU is. */
  protected static readonly processors: Processors = { findGpu: findBrowserGpu };
  /** @internal */
  readonly world: AsyncWorld;
  readonly #turns = new Turns();

  /** Use `create`. */
  protected constructor(world: AsyncWorld) {
    if (!world?.advance) throw new InputError("an AsyncSimulation is made with await AsyncSimulation.create(options)");
    this.world = world;
  }

  /** @internal */
  static over(world: AsyncWorld): AsyncSimulation {
    return new this(world);
  }

  /** Begins the world that `options` describe. Unless they name an engine, a long run moves to the GPU if that is faster. */
  static async create(options: AsyncSimulationOptions = {}): Promise<AsyncSimulation> {
    checkOptions("AsyncSimulation", options);
    const simulation = new Simulation(withoutGpu(options), this.processors.workers);
    return new this(await withGpu(simulation, { ...options, ...this.processors }));
  }

  /** The rule, as data. */
  get rule(): Rule {
    return this.world.rule;
  }

  /** The space that the cells live in. */
  get topology(): Topology {
    return this.world.topology;
  }

  /** The number of the current generation. */
  get generation(): bigint {
    return this.world.generation;
  }

  /** The engine in use, why it was chosen, and how many threads it steps with. */
  get engine(): Simulation["engine"] {
    return this.world.engine;
  }

  /** Advances by some generations, or until nothing lives and nothing can be born. The GPU does not look for cycles. */
  async run(generations: number | bigint, options: RunOptions = {}): Promise<Outcome> {
    checkOptions("run", options);
    return advanceInSlices(
      checkGenerations(generations),
      (left, how) => this.#turns.take(() => this.world.advance(left, how)),
      options,
    );
  }

  /** How many cells are not 0. */
  population(): Promise<bigint> {
    return this.#turns.take(() => this.world.population());
  }

  /** The smallest box around the cells that are not 0, or null if there are none. */
  bounds(): Promise<Box | null> {
    return this.#turns.take(() => this.world.bounds());
  }

  /** A copy of some cells: by default the whole board, or in open space the box around the pattern. */
  read(view?: ViewLike): Promise<Board> {
    return this.#turns.take(async () => {
      const [shape, dimensions] = [shapeOf(this.topology), this.topology.axes.length];
      const window = view ?? (shape ? { shape } : await this.world.bounds());
      return window ? this.world.read(toView(window, dimensions)) : Pattern.empty(dimensions).toBoard();
    });
  }

  /** Puts cells down, moved by `origin`, as `Simulation.write` does. */
  async write(origin: PositionLike, cells: Start, options: StampOptions = {}): Promise<void> {
    const { world } = this;
    const stamp = new Stamp(world, origin, cells, options);
    return this.#turns.take(async () => {
      if (stamp.isVast) {
        const { pattern, generation } = await world.snapshot();
        return world.load({ pattern: stamp.onto(pattern), generation });
      }
      for (const piece of stamp.pieces) {
        const under = stamp.transparent ? await world.read(viewOf(piece)) : undefined;
        await world.write(piece.box.origin, boardOf(piece, under));
      }
    });
  }

  /** The world as it is now. It never changes; save it with `writePattern`, or start another simulation from it. */
  snapshot(): Promise<World> {
    return this.#turns.take(() => this.world.snapshot());
  }

  /** Frees memory, threads and the GPU, which until then keeps Node from ending. */
  dispose(): Promise<void> {
    return this.#turns.take(() => this.world.dispose());
  }
}

/** @internal */
export function worldOf(simulation: Simulation | AsyncSimulation): AsyncWorld {
  return simulation instanceof AsyncSimulation ? simulation.world : asyncWorld(simulation);
}
