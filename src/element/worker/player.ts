import { product } from "../../base/numbers.js";
import type { EngineName } from "../../engines/engine.js";
import { EngineSelector } from "../../engines/selector.js";
import type { World } from "../../pattern/world.js";
import { shadesAt } from "../../render/state-colors.js";
import { automatonIn, automatonOf } from "../../rule/lower.js";
import { Ages } from "../../session/ages.js";
import { Runner } from "../../session/runner.js";
import type { Halt, Status } from "../../session/status.js";
import { makeWorld, type WorldOptions } from "../../simulation/make-world.js";
import { advanceInSlices, checkGenerations, type Outcome } from "../../simulation/simulation.js";
import type { Box } from "../../space/box.js";
import { pictureOf } from "../../viewer/picture.js";
import type { FrameRequest, RenderedFrame } from "../../viewer/world.js";
import type { Description, Pace } from "../attributes.js";
import { readOptions, writeWorld } from "./files.js";

/** Half of what a browser allows. The rest is for the page's own use, and for memories that await collection. */
const MOST_ENGINES = 64;
/** The reference engine looks up about so many neighbors in the time that it takes to set up another. */
const LOOKUPS_AN_ENGINE = 200_000;
/** Ages and trails mean nothing across a longer step. */
const LONGEST_STEP = 4n;

/** The players whose cells are in an engine, the one that has waited longest first. */
const withEngines = new Set<Player>();

function lookupsFor({ pattern, rule, topology }: World): number {
  const reach = 2 * rule.radius + 1;
  const sides = topology.axes.map((along, axis) => ("size" in along ? along.size : pattern.bounds?.shape[axis]));
  return product(sides.map((side) => (Number(side) + reach) * reach));
}

/** One element's world. It is a session without edits or a timeline, which a page of 200 has no memory for. */
export class Player {
  #options!: WorldOptions;
  #start!: World;
  #selector!: EngineSelector;
  #pace: Pace = { speed: 1, loop: false };
  readonly #runner = new Runner({
    generation: () => this.#selector.generation,
    advance: async (target, shouldStop) =>
      this.#advance(target - this.#selector.generation, shouldStop).stopped !== "extinct",
    inTurn: (work) => work(),
  });
  /** The run under way. */
  #run: symbol | undefined;
  #interruption = new AbortController();
  /** Where the advances under way lead. */
  #targets: bigint[] = [];
  readonly #ages = new Ages();
  #revision = 0;
  #shown = -1;
  #counted: { revision: number; population: bigint } | undefined;

  /** It comes first. Gives the world's title, if it has one. */
  async open(description: Description, file?: Blob): Promise<string | undefined> {
    this.#options = await readOptions(description, file);
    this.#start = makeWorld(this.#options);
    this.rewind();
    return this.#start.comments?.[0];
  }

  setPace(pace: Pace): void {
    const runner = this.#runner;
    this.#pace = pace;
    runner.speed = pace.speed;
    runner.limit = pace.steps === undefined ? null : this.#start.generation + pace.steps;
    if (runner.running) runner.reconsider();
  }

  status(): Status {
    const [{ rule, topology, generation: first }, { generation, cells, choice }] = [this.#start, this.#selector];
    const [{ states, grid }, { halt, speed, limit, speedometer }] = [automatonOf(rule), this.#runner];
    const revision = this.#revision;
    if (this.#counted?.revision !== revision) this.#counted = { revision, population: cells.population() };
    return {
      rule,
      states,
      grid,
      topology,
      generation,
      first,
      last: generation,
      ...this.#counted,
      running: this.#run !== undefined,
      seeking: this.#targets.at(-1) ?? null,
      halt,
      speed,
      limit,
      rate: speedometer.rate,
      engine: choice.name,
      engineReason: choice.reason,
      threads: 1,
      warnings: [],
      opening: 1,
      edited: false,
      changes: 0,
      canUndo: false,
      canRedo: false,
    };
  }

  bounds(): Box | null {
    return this.#selector.cells.bounds();
  }

  async render(request: FrameRequest, repeated: boolean): Promise<RenderedFrame> {
    const [begun, status] = [performance.now(), this.status()];
    if (!("view" in request) || (repeated && status.revision === this.#shown)) return { status, milliseconds: 0 };
    const { view, axes, look } = request;
    this.#shown = status.revision;
    // Until a world has moved, its cells are all of one age, wherever the view goes.
    if (status.generation === status.first) this.#ages.reset();
    const cells = this.#selector.cells.read(view);
    const shades = this.#ages.update(view, cells.data, status.generation);
    const pixels = pictureOf(cells, shades, axes, look, shadesAt(status.states, view.shrink));
    const milliseconds = performance.now() - begun;
    const bitmap = await createImageBitmap(pixels);
    const image = status.grid !== "square" && !view.shrink?.some(Boolean) ? pixels : undefined;
    return { status, bitmap, image, milliseconds };
  }

  /** Runs until the end, and says which it was; or until it is stopped, and gives null. */
  async run(): Promise<Halt | null> {
    this.interrupt();
    const [run, runner] = [(this.#run = Symbol()), this.#runner];
    // The first generation and the last are shown for as long as any other.
    const goesOn = async (): Promise<boolean> => {
      await new Promise((resolve) => setTimeout(resolve, Math.min(Math.max(1000 / runner.speed, 30), 1000)));
      return this.#run === run;
    };
    do {
      if (this.#hasEnded()) this.#startOver();
      if (!(await goesOn())) break;
      runner.run();
      await runner.idle();
      if (this.#run !== run) break;
      if (this.#pace.loop && runner.halt?.reason !== "error") continue;
      this.#run = undefined;
      return runner.halt;
    } while (await goesOn());
    return null;
  }

  stop(): void {
    this.#run = undefined;
    this.#runner.stop();
  }

  /** Ends the advances under way. */
  interrupt(): void {
    this.#interruption.abort();
    this.#interruption = new AbortController();
  }

  async advance(generations: number | bigint): Promise<Outcome> {
    const count = checkGenerations(generations);
    this.stop();
    this.#targets.push((this.#targets.at(-1) ?? this.#selector.generation) + count);
    try {
      const { signal } = this.#interruption;
      return await advanceInSlices(count, (left, { shouldStop }) => this.#advance(left, shouldStop), { signal });
    } finally {
      this.#targets.shift();
      if (count > LONGEST_STEP) this.#forgetAges();
    }
  }

  rewind(): void {
    this.interrupt();
    this.#park(this.#start);
    this.#forgetAges();
    if (this.#runner.running) this.#runner.reconsider();
  }

  /** Gives up the engine and its memory, until the next step. */
  rest(): void {
    if (withEngines.has(this)) this.#park(this.#present());
  }

  file(): Promise<Uint8Array> {
    return writeWorld(this.#present());
  }

  dispose(): void {
    this.stop();
    this.interrupt();
    if (withEngines.delete(this)) this.#selector.dispose();
  }

  #present(): World {
    return { ...this.#start, pattern: this.#selector.cells.snapshot(), generation: this.#selector.generation };
  }

  #hasEnded(): boolean {
    const [{ extinct, generation }, { limit }] = [this.#selector, this.#runner];
    return extinct || (limit !== null && generation >= limit);
  }

  /** A soup without a seed is another each time. */
  #startOver(): void {
    if (this.#options.random) this.#start = makeWorld(this.#options);
    this.rewind();
  }

  #forgetAges(): void {
    this.#ages.reset();
    this.#revision++;
  }

  #park({ rule, topology, pattern, generation }: World, engine?: EngineName): void {
    if (withEngines.delete(this)) this.#selector.dispose();
    const setup = { automaton: automatonIn(rule, topology), topology };
    this.#selector = new EngineSelector(setup, pattern, engine, generation);
  }

  /** False if the cells are to be stepped without WebAssembly, by the reference engine. */
  #findEngine(generations: bigint): boolean {
    const [present, others] = [this.#present(), [...withEngines]];
    const full = others.length >= MOST_ENGINES;
    const idle = others.find((player) => !player.#run);
    const plain = full && !idle && lookupsFor(present) * Number(generations) < LOOKUPS_AN_ENGINE;
    this.#park(present, plain ? "reference" : undefined);
    // Where all are running they take turns, and the one that stepped last is needed last.
    if (full && !plain) (idle ?? others[others.length - 1]).rest();
    return !plain;
  }

  #advance(generations: bigint, shouldStop = (): boolean => false): Outcome {
    if (withEngines.delete(this) || this.#findEngine(generations)) withEngines.add(this);
    this.#revision++;
    const advanced = this.#selector.advance(generations, { shouldStop });
    return { advanced, stopped: this.#selector.extinct ? "extinct" : advanced < generations ? "interrupted" : "limit" };
  }
}
