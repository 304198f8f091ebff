import { HostError, InputError, LimitError, locate, messageOf } from "../base/errors.js";
import { grouped } from "../base/numbers.js";
import { checkOptions } from "../base/options.js";
import { checkInteger, toBigInt } from "../base/parse.js";
import type { World } from "../pattern/world.js";
import { type EngineOptions, Simulation } from "../simulation/simulation.js";
import { makeTopology } from "../space/topology.js";
import { decodeCells } from "./cells.js";
import {
  type Head,
  type JournalBytes,
  type JournalSettings,
  readCells,
  readFields,
  scanRecords,
  type WorldFields,
} from "./records.js";
import { type Moment, momentsTo, Timeline } from "./timeline.js";

/** How a journal is opened. */
export interface JournalOptions {
  /** The file's name, for messages. */
  readonly name?: string;
  /** Which branch to follow, from 1; by default the last. */
  readonly branch?: number;
  /** Opens what comes before damage, instead of refusing the journal. */
  readonly salvage?: boolean;
}

/** How a generation is rebuilt. */
export interface ReplayOptions extends EngineOptions {
  /** Ends the work early, at an earlier generation. */
  readonly signal?: AbortSignal;
}

/** Something that was done to the world by hand. A "start" replaced all of it. */
export interface Change {
  /** Whether it changed the whole world, some cells or the rule. */
  readonly kind: "start" | "edit" | "rule";
  /** The generation at which it was done. */
  readonly generation: bigint;
}

function inMemory(bytes: Uint8Array): JournalBytes {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** A recorded run. Opening it checks every record, and keeps only where each lies. */
export class Journal {
  /** How many of its bytes are whole records. */
  readonly wholeBytes: number;
  /** What was left out: a record that a crash cut short, or with `salvage` everything from the damage on. */
  readonly warnings: readonly string[];
  /** How many branches there are. Going back in an editor abandons one and begins the next. */
  readonly branches: number;
  readonly #bytes: JournalBytes;
  readonly #name: string | undefined;
  readonly #moments: readonly Moment[];
  /** Whether records that are whole lie past the end of the branch that was opened. */
  readonly #partial: boolean;
  #settings: JournalSettings = {};

  /** @throws InputError if the bytes are no journal, or if any record but the last is damaged. */
  constructor(bytes: Uint8Array | JournalBytes, options: JournalOptions = {}) {
    checkOptions("Journal", options);
    const { name, branch, salvage } = options;
    this.#bytes = bytes instanceof Uint8Array ? inMemory(bytes) : bytes;
    this.#name = name;
    const timeline = new Timeline();
    const { end, damage } = locate({ file: name }, () =>
      scanRecords(this.#bytes, (head) => this.#take(head, timeline)),
    );
    const { tips } = timeline;
    const last = tips.at(-1)?.generation;
    if (last === undefined) {
      throw this.#refusal(damage ? `the journal is damaged: ${damage}` : "the journal ends before its first world");
    }
    if (damage && !salvage) {
      const advice = `replay --salvage reads what comes before it, up to generation ${grouped(last)}`;
      throw this.#refusal(`the journal is damaged: ${damage}; ${advice}`);
    }
    const lost = `${damage ?? "the last record is torn"}, so the journal ends at generation ${grouped(last)}`;
    this.wholeBytes = end;
    this.warnings = end < this.#bytes.size ? [lost] : [];
    this.branches = tips.length;
    this.#moments = momentsTo(tips[checkInteger(branch ?? tips.length, "the branch", 1, tips.length) - 1]);
    this.#partial = damage !== undefined || this.#moments.at(-1) !== tips.at(-1);
    // The seed belongs to the first start. This branch may have abandoned that, or replaced it in the same generation.
    const start = this.#moments.findLast(({ kind, generation }) => kind === "start" && generation === this.first);
    if (start !== momentsTo(tips[0])[0]) this.#settings = { ...this.#settings, seed: undefined };
  }

  /** The first generation that can be rebuilt. */
  get first(): bigint {
    return this.#moments[0].generation;
  }

  /** The last generation that was recorded. */
  get last(): bigint {
    return this.#moments[this.#moments.length - 1].generation;
  }

  /** The settings that were recorded last. */
  get settings(): JournalSettings {
    return this.#settings;
  }

  /** The start, and every later change by hand, in order. */
  get changes(): Change[] {
    return this.#moments.flatMap(({ kind, generation }) =>
      kind === "mark" || kind === "checkpoint" ? [] : { kind, generation },
    );
  }

  /** The world at a generation, by default the last, after any changes that were made at that generation. */
  async worldAt(generation: number | bigint = this.last, options: ReplayOptions = {}): Promise<World> {
    checkOptions("worldAt", options);
    const simulation = await this.simulationAt(generation, options);
    const world = simulation.snapshot();
    simulation.dispose();
    return world;
  }

  /** @internal As `worldAt`, in the simulation that got there. */
  async simulationAt(generation: number | bigint, { signal, ...engine }: ReplayOptions = {}): Promise<Simulation> {
    const goal = toBigInt(generation, "the generation");
    const [world, ...changes] = this.#wayTo(goal);
    const simulation = new Simulation({ ...engine, start: this.#within(world.head, () => this.#world(world.head)) });
    const reach = async (target: bigint): Promise<boolean> => {
      if (target === simulation.generation) return true;
      const { stopped } = await simulation.run(target - simulation.generation, { signal });
      if (stopped === "extinct") simulation.load(simulation.snapshot(), target);
      return stopped !== "interrupted";
    };
    try {
      for (const change of changes) {
        if (!(await reach(change.generation))) return simulation;
        this.#within(change.head, () => this.#apply(change.head, simulation));
      }
      await reach(goal);
      return simulation;
    } catch (error) {
      simulation.dispose();
      throw error;
    }
  }

  /**
   * @internal The generations at which anything was recorded, for a view to move between. Each world is read when it
   * is asked for, and computed from the last whole one if that is older.
   */
  keyframes(engine: EngineOptions = {}): { generation: bigint; changed: boolean; world: () => Promise<World> }[] {
    const changed = new Map<bigint, boolean>();
    for (const { kind, generation } of this.#moments) {
      if (kind !== "mark") changed.set(generation, changed.get(generation) === true || kind !== "checkpoint");
    }
    return Array.from(changed, ([generation, changed]) => ({
      generation,
      changed,
      world: () => this.worldAt(generation, engine),
    }));
  }

  /** @internal Why records cannot be added to this journal, whose bytes now have this size. */
  obstacleToResuming(size: number): string | undefined {
    if (size !== this.#bytes.size) return "another program is writing to it";
    return this.#partial ? "only the last branch of an undamaged journal can go on" : undefined;
  }

  /** The last whole world up to a generation, and the changes since. */
  #wayTo(goal: bigint): Moment[] {
    if (goal < this.first || goal > this.last) {
      const span = `generations ${grouped(this.first)} to ${grouped(this.last)}, not ${grouped(goal)}`;
      throw this.#refusal(`the journal holds ${span}${goal > this.last ? "; resume it to go further" : ""}`);
    }
    const last = this.#moments.findLastIndex(({ generation }) => generation <= goal);
    let first = last;
    while (this.#moments[first].kind !== "start" && this.#moments[first].kind !== "checkpoint") first--;
    return this.#moments.slice(first, last + 1).filter(({ kind }) => kind !== "mark");
  }

  #take(head: Head, timeline: Timeline): void {
    this.#within(head, () => {
      const fields = readFields(this.#bytes, head);
      if (fields.kind !== "settings") return timeline.add(fields.kind, BigInt(fields.generation), head);
      const [until, every] = [fields.until, fields.every].map((digits) => (digits ? BigInt(digits) : undefined));
      this.#settings = { seed: fields.seed, until, stopOnCycle: fields.stopOnCycle, ...(every && { every }) };
    });
  }

  #world(head: Head): World {
    const { cells, rule, topology, generation, comments } = readFields(this.#bytes, head) as WorldFields;
    const pattern = decodeCells(cells, readCells(this.#bytes, head));
    const space = makeTopology(topology.axes, topology.seam);
    return { pattern, rule, topology: space, generation: BigInt(generation), comments };
  }

  #apply(head: Head, simulation: Simulation): void {
    const fields = readFields(this.#bytes, head);
    if (fields.kind === "rule") simulation.setRule(fields.rule);
    if (fields.kind !== "edit") return;
    decodeCells(fields.cells, readCells(this.#bytes, head)).giveTo({
      board: (board, origin) => simulation.write(origin, board),
      pattern() {
        throw new InputError("an edit must be a grid");
      },
    });
  }

  /** A record that passes its checksum and makes no sense was written by some other program. */
  #within<T>(head: Head, work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof LimitError || error instanceof HostError) throw error;
      throw this.#refusal(`the record at byte ${grouped(head.start)} cannot be used: ${messageOf(error)}`);
    }
  }

  #refusal(problem: string): InputError {
    return new InputError(problem, { file: this.#name });
  }
}
