import { setImmediate } from "node:timers/promises";
import { InputError, quote } from "../base/errors.js";
import { withinLimit } from "../base/limits.js";
import { type Output, openOutput } from "../files/output.js";
import { npyHeader } from "../formats/npy.js";
import { listedShape } from "../formats/writer.js";
import { type BoxLike, toBox } from "../pattern/pattern.js";
import { formatRegion } from "../render/settings.js";
import type { AsyncWorld, WorldFacts } from "../simulation/async-world.js";
import type { Demand, Subscriber, WorldEvent } from "../simulation/events.js";
import { checkLiesOn } from "../simulation/placement.js";
import { Board } from "../space/board.js";
import { type Box, boxOf } from "../space/box.js";
import type { Shape } from "../space/shape.js";
import { checkDimensionsMatch, shapeOf, type Topology } from "../space/topology.js";
import { checkOutput } from "./output-paths.js";

/** Room for the most frames that a header may name, so that a file's can be written again in place. */
const HEADER_BYTES = 320;

interface ArrayOptions {
  readonly every: bigint;
  readonly region?: BoxLike;
  readonly stopOnCycle?: boolean;
}

/** Names that promise something else. Any other may be a pipe's or a temporary file's. */
const OTHER_FORMATS = /\.(gz|npz|zip|csv|txt|json|rle3?|mc|cells|life?|vox|gif|png|svg)$/i;

function boxOfArray(region: BoxLike | undefined, topology: Topology): Box {
  if (!region) {
    const board = shapeOf(topology);
    if (!board) throw new InputError("in open space an array needs a region, such as 80x40@-40,-20");
    return boxOf(board);
  }
  if (region.shape?.length) checkDimensionsMatch("the region has", region.shape.length, topology);
  const box = toBox(region, topology.axes.length);
  checkLiesOn(topology, box);
  return box;
}

/**
 * A run as one .npy array of shape (T, ...), written as it goes. A file's header is kept up with its frames. A pipe's
 * must name them all at the start.
 */
export class ArrayFile implements Subscriber {
  readonly #path: string;
  readonly #box: Box;
  readonly #shape: Shape;
  readonly #twoStates: boolean;
  readonly #every: bigint;
  /** The generation of the next frame. */
  #next: bigint;
  #written = 0n;
  #planned = 0n;
  #output: Output | undefined;
  /** Where the start lay, for as long as no frame has shown a live cell. */
  #missed: Box | null = null;

  /** Checks that the array can be written, and leaves the file as it is until `open`. */
  constructor(path: string, { generation, rule, topology }: WorldFacts, { every, region, stopOnCycle }: ArrayOptions) {
    const box = boxOfArray(region, topology);
    if (OTHER_FORMATS.test(path)) {
      throw new InputError(`an array is a plain .npy file, unlike ${quote(path)}; frames can have other formats`);
    }
    if (path === "-" && stopOnCycle) {
      throw new InputError("an array on standard output must know its length, so it cannot stop on a cycle");
    }
    checkOutput(path);
    [this.#path, this.#box, this.#shape] = [path, box, listedShape(box)];
    [this.#twoStates, this.#every, this.#next] = [rule.states === 2, every, generation];
  }

  get warnings(): readonly string[] {
    if (!this.#missed) return [];
    return [`the array's region never held a live cell; the start lies in ${formatRegion(this.#missed)}`];
  }

  /** Begins with the present generation, for a run of so many more. */
  async open(world: AsyncWorld, steps: bigint): Promise<void> {
    this.#planned = steps / this.#every + 1n;
    this.#output = openOutput(this.#path);
    const promised = this.#output.rewriteStart ? 0n : this.#planned;
    withinLimit(promised, Number.MAX_SAFE_INTEGER, "frames in an array on a pipe");
    this.#output.write(this.#header(promised));
    const first = await this.#frame(world);
    if (!first.data.some(Boolean)) this.#missed = (await world.snapshot()).pattern.bounds;
    this.#add(first);
  }

  demand(): Demand {
    return { stopAt: this.#next };
  }

  async hear({ kind }: WorldEvent, world: AsyncWorld): Promise<void> {
    if (kind === "stepped" && world.generation === this.#next) this.#add(await this.#frame(world));
    else if (kind === "advanced") this.#updateHeader();
    else if (kind === "closed") this.#close();
  }

  /** After the world has died out, gives a pipe the empty frames that it was promised. */
  async finishEmpty(signal?: AbortSignal): Promise<void> {
    if (this.#output?.rewriteStart) return;
    const empty = new Board(this.#shape);
    while (this.#written < this.#planned && !signal?.aborted) {
      this.#add(empty);
      await setImmediate();
    }
  }

  #close(): void {
    try {
      this.#updateHeader();
    } finally {
      this.#output?.close();
    }
  }

  #frame(world: AsyncWorld): Promise<Board> {
    return world.read({ origin: this.#box.origin, shape: this.#shape });
  }

  #add({ data }: Board): void {
    this.#output?.write(data);
    if (this.#missed && data.some(Boolean)) this.#missed = null;
    this.#written++;
    this.#next += this.#every;
  }

  #header(frames: bigint): Uint8Array {
    return npyHeader([frames, ...this.#shape], this.#twoStates, HEADER_BYTES);
  }

  #updateHeader(): void {
    this.#output?.rewriteStart?.(this.#header(this.#written));
  }
}
