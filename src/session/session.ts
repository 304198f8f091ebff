import { InputError, LimitError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { bigMax, bigMin } from "../base/numbers.js";
import type { World } from "../pattern/world.js";
import { automatonOf } from "../rule/lower.js";
import { wolframWarnings } from "../rule/notations/wolfram.js";
import { hasMarks } from "../rule/rule.js";
import type { AsyncWorld, OpenWorld } from "../simulation/async-world.js";
import { EventStream, type WorldEvent } from "../simulation/events.js";
import { makeWorld, type WorldOptions } from "../simulation/make-world.js";
import type { Box, Position } from "../space/box.js";
import type { View } from "../space/view.js";
import { Turns } from "../work/turns.js";
import { type Clip, clipOf } from "./clip.js";
import { applyEdit, boxAround, copyOut, type Edit, reconfigured, type Setting } from "./edits.js";
import { Runner } from "./runner.js";
import type { Frame, Status } from "./status.js";
import { Timeline } from "./timeline.js";

/** For checkpoints and undo. */
const TIMELINE_BYTES = 256 * 2 ** 20;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/**
 * The world behind an interactive view: it runs, goes back, is edited and undoes, and tells `events` of all that.
 * Long computations go on between requests. Its methods must be called in a turn, which `serve` sees to.
 */
export class Session {
  readonly events = new EventStream();
  readonly timeline: Timeline;
  #openWorld: OpenWorld;
  readonly #runner = new Runner({
    generation: () => this.#world.generation,
    advance: (target, shouldStop) => this.#advance(target, shouldStop),
    inTurn: (work) => this.inTurn(work),
  });
  #world: AsyncWorld;
  #comments: readonly string[];
  readonly #turns = new Turns();
  #revision = 0;
  #changes = 0;
  #counted: { revision: number; population: bigint } | undefined;
  /** The state that the stroke under way paints. */
  #ink = 1;

  private constructor(start: World, world: AsyncWorld, openWorld: OpenWorld) {
    [this.#world, this.#openWorld, this.#comments] = [world, openWorld, start.comments ?? []];
    this.timeline = new Timeline(start, TIMELINE_BYTES);
    this.events.subscribers.add(this.timeline);
  }

  /** `openWorld` is called again whenever the rule or the space changes. */
  static async create(start: World, openWorld: OpenWorld): Promise<Session> {
    return new Session(start, await openWorld(start), openWorld);
  }

  /** For reading only. It may be another object after any change. */
  get world(): AsyncWorld {
    return this.#world;
  }

  get limit(): bigint | null {
    return this.#runner.limit;
  }

  /** Does `work` when all that was asked for before it has ended. It must not wait for a later turn. */
  inTurn<T>(work: () => Promise<T> | T): Promise<T> {
    return this.#turns.take(work);
  }

  /** Resolves when time stands still. It is the one method to call outside a turn. */
  async idle(): Promise<void> {
    await this.inTurn(() => {});
    await this.#runner.idle();
  }

  /** Counts the cells, once a revision. */
  async status(): Promise<Status> {
    const { rule, topology, generation, engine, notice } = this.#world;
    const { running, target, halt, speed, limit, speedometer } = this.#runner;
    if (this.#counted?.revision !== this.#revision) {
      this.#counted = { revision: this.#revision, population: await this.#world.population() };
      this.timeline.history.add(generation, this.#counted.population);
    }
    const { states, grid } = automatonOf(rule);
    return {
      rule,
      states,
      grid,
      topology,
      generation,
      population: this.#counted.population,
      ...this.timeline.origin,
      first: this.timeline.first,
      last: this.timeline.last,
      running,
      seeking: running ? null : target,
      halt,
      speed,
      rate: speedometer.rate,
      limit,
      canUndo: this.timeline.can("undo"),
      canRedo: this.timeline.can("redo"),
      revision: this.#revision,
      changes: this.#changes,
      engine: engine.name,
      engineReason: engine.reason,
      threads: engine.threads,
      warnings: [...wolframWarnings(rule, topology), ...(notice ? [notice] : [])],
    };
  }

  async frame(view: View): Promise<Frame> {
    const fits = view.shape.length === this.#world.topology.axes.length;
    return { status: await this.status(), cells: fits ? await this.#world.read(view) : null };
  }

  bounds(): Promise<Box | null> {
    return this.#world.bounds();
  }

  comments(): readonly string[] {
    return this.#comments;
  }

  /** The cells of a box, trimmed to those that are not 0; null if there are none. */
  async copy(box: Box): Promise<{ box: Box; clip: Clip } | null> {
    const pattern = await copyOut(this.#world, box);
    return pattern.bounds && { box: pattern.bounds, clip: clipOf(pattern) };
  }

  run(): void {
    this.#runner.run();
  }

  /** Also gives up a `goTo` that is under way. */
  pause(): void {
    this.#runner.stop();
  }

  /** In generations a second: see speed.ts. */
  setSpeed(speed: number): void {
    if (!(speed > 0)) throw new InputError(`the speed must be above 0 generations a second, not ${speed}`);
    this.#runner.speed = speed;
    if (this.#runner.running) this.#runner.run();
  }

  /** The generation at which a run stops. Single steps and `goTo` may pass it. */
  setLimit(generation: bigint | null): void {
    this.#runner.limit = generation;
    this.#runner.reconsider();
  }

  /** Pauses, and moves by some generations; backwards if they are negative. */
  step(generations = 1n): Promise<void> {
    const { running, target } = this.#runner;
    return this.goTo((running || target === null ? this.#world.generation : target) + generations);
  }

  /** Pauses, and sets out for a generation, or the earliest that can be reached. */
  async goTo(generation: bigint): Promise<void> {
    if (generation > 1n << BigInt(LIMITS.countBits)) {
      throw new LimitError(`the generation is too large: the limit is 2^${LIMITS.countBits}`);
    }
    this.pause();
    await this.#emit({ kind: "seeking", target: generation });
    const target = bigMax(generation, this.timeline.first);
    const keyframe = this.timeline.before(target);
    const present = this.#world.generation;
    if (target < present || keyframe.generation > present) await this.#visit(await keyframe.world());
    if (this.#world.generation < target) await this.#runner.advanceTo(target);
  }

  /** Makes edits as one step to undo, or with `continued` as part of the step before, as in a stroke. */
  async edit(edits: readonly Edit[], continued = false): Promise<void> {
    this.#runner.reconsider();
    await this.#emit({ kind: "changing", continued });
    this.#noteChange();
    let box: Box | undefined;
    try {
      for (const edit of edits) await applyEdit(this.#world, edit);
      box = boxAround(edits, this.#world.topology);
    } finally {
      await this.#emit({ kind: "edited", box });
    }
  }

  /** The pencil erases if it starts on the state that it draws. A flip to state 1 erases dying cells too. */
  async beginStroke(cell: Position, tool: "pencil" | "eraser" | "flip", state = 1): Promise<void> {
    const [under] = (await this.#world.read({ origin: cell, shape: cell.map(() => 1) })).data;
    const fading = state === 1 && automatonOf(this.#world.rule).states[under].role === "dying";
    this.#ink = { pencil: under === state, eraser: true, flip: under === state || fading }[tool] ? 0 : state;
    await this.edit([{ kind: "paint", cells: [cell], state: this.#ink }]);
  }

  continueStroke(cells: readonly Position[]): Promise<void> {
    return this.edit([{ kind: "paint", cells, state: this.#ink }], true);
  }

  /** Pauses, and says whether there was a step to undo. */
  undo(): Promise<boolean> {
    return this.#travel("undo");
  }

  redo(): Promise<boolean> {
    return this.#travel("redo");
  }

  /** Changes the rule or the space, and keeps the cells and their past. A run goes on. `continued` is as in `edit`. */
  async configure(setting: Setting, continued = false): Promise<void> {
    const world = reconfigured(await this.#world.snapshot(), setting);
    await this.#replace(world, same(world.topology, this.#world.topology) ? "rule" : "space", continued);
    this.#runner.reconsider();
  }

  /** Computes this world, and all later ones, in another place. The cells and their past stay. */
  async moveTo(openWorld: OpenWorld): Promise<void> {
    const next = await openWorld(await this.#world.snapshot());
    this.#world.dispose();
    [this.#world, this.#openWorld] = [next, openWorld];
  }

  /** Pauses, and starts another world; undo brings back the old one. */
  async start(world: World): Promise<void> {
    await this.#replace(world, "start");
    this.pause();
  }

  /** As `start`, from plain data. */
  load(options: WorldOptions): Promise<void> {
    return this.start(makeWorld(options));
  }

  /** As `start`, from the content of a file. Gives the reader's warnings. */
  async open(content: Uint8Array | string, name?: string, options: WorldOptions = {}): Promise<readonly string[]> {
    // A page that opens no file never fetches the readers.
    const { readPattern } = await import("../formats/read.js");
    const start = readPattern(content, { name, history: options.history ?? hasMarks(this.world.rule) });
    await this.load({ ...options, start });
    return start.warnings ?? [];
  }

  async dispose(): Promise<void> {
    this.pause();
    await this.#emit({ kind: "closed" }).finally(() => this.#world.dispose());
  }

  #emit(event: WorldEvent): Promise<void> {
    return this.events.emit(event, this.#world);
  }

  /** Advances through the changes that were made on the way. */
  async #advance(target: bigint, shouldStop: () => boolean): Promise<boolean> {
    const { generation } = this.#world;
    const change = this.timeline.changeAfter(generation);
    const goal = bigMin(target, change?.generation ?? target);
    this.#revision++;
    const { stopped } = await this.events.advance(this.#world, goal - generation, { shouldStop });
    if (change?.generation !== this.#world.generation) return stopped !== "extinct";
    await this.#visit(await change.world());
    return true;
  }

  async #visit(world: World): Promise<void> {
    await this.#switchTo(world);
    await this.#emit({ kind: "visited", world });
  }

  async #replace(world: World, what: "rule" | "space" | "start", continued = false): Promise<void> {
    await this.#switchTo(world, { kind: "changing", continued });
    this.#noteChange();
    await this.#emit({ kind: "replaced", what, world });
  }

  async #travel(direction: "undo" | "redo"): Promise<boolean> {
    this.pause();
    const step = await this.timeline.travel(direction, this.#world);
    if (!step) return false;
    const [world, event] = step;
    this.#noteChange();
    await this.#switchTo(world);
    await this.#emit(event);
    return true;
  }

  #noteChange(): void {
    this.#revision++;
    this.#changes++;
  }

  /** `notice` goes out once the new world is known to be usable, while the old one is still there. */
  async #switchTo(world: World, notice?: WorldEvent): Promise<void> {
    const old = this.#world;
    const next = same([old.rule, old.topology], [world.rule, world.topology]) ? old : await this.#openWorld(world);
    if (notice) await this.#emit(notice);
    const comments = world.comments ?? [];
    if (next === old) await old.load({ ...world, comments });
    else old.dispose();
    [this.#world, this.#comments] = [next, comments];
    this.#revision++;
  }
}

type Requests<Owner> = {
  [Name in keyof Owner as Owner[Name] extends (...args: never) => unknown ? Name : never]: Owner[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The methods of a session and of a face's own service, as requests that may be made at any moment. */
export type Served<Service> = Requests<Omit<Session, "inTurn">> & Requests<Service>;

/** Gives every call a turn of its own, so that no two interleave, and each sees all that were made before it. */
export function serve<Service extends object>(session: Session, service: Service): Served<Service> {
  return new Proxy(service, {
    get(_, name): unknown {
      const owner = name in service ? service : session;
      const member: unknown = Reflect.get(owner, name);
      if (typeof member !== "function") return member;
      const call = (...args: unknown[]): unknown => member.apply(owner, args);
      return name === "idle" ? call : (...args: unknown[]) => session.inTurn(() => call(...args));
    },
  }) as Served<Service>;
}
