import { concatenate } from "../base/bytes.js";
import { HostError } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { VERSION } from "../base/version.js";
import { Pattern, type PositionLike } from "../pattern/pattern.js";
import type { World } from "../pattern/world.js";
import type { AsyncWorld } from "../simulation/async-world.js";
import type { Simulation } from "../simulation/simulation.js";
import type { BoardLike } from "../space/board.js";
import type { Deflate } from "./blocks.js";
import { encodeCells } from "./cells.js";
import { encodeRecord, type Fields, type JournalSettings, SIGNATURE, type WorldFields } from "./records.js";

/** Where a journal's bytes go. */
export interface JournalSink {
  /** Adds bytes to the end. It may keep them. */
  append(bytes: Uint8Array): void;
  /** Makes what has been appended outlast a power cut. It is called after each checkpoint. */
  flush?(): void;
  /** Releases the sink. Nothing is appended afterwards. */
  close?(): void;
  /** @internal A faster compressor than the portable one. */
  readonly deflate?: Deflate;
}

/** What a journal needs to know of a simulation. */
export type Recorded = Pick<Simulation, "generation" | "rule" | "snapshot">;

/** @internal */
export const recorded = (world: World): Recorded => ({ ...world, snapshot: () => world });

const CHECKPOINT_MILLISECONDS = 1000;
/** Waiting nine times as long as a checkpoint took keeps checkpoints to a tenth of the time. */
const PATIENCE = 9;

function settingsRecord({ seed, until, stopOnCycle, every }: JournalSettings): Uint8Array {
  return encodeRecord({
    kind: "settings",
    program: `polylife ${VERSION}`,
    seed,
    until: until?.toString(),
    stopOnCycle,
    every: every?.toString(),
  });
}

function worldRecord(kind: WorldFields["kind"], simulation: Recorded, { deflate }: JournalSink): Uint8Array {
  const { pattern, rule, topology, generation, comments } = simulation.snapshot();
  const { layout: cells, chunks } = encodeCells(pattern, deflate);
  return encodeRecord({ kind, generation: String(generation), rule, topology, comments, cells }, chunks);
}

/**
 * Records what happens to a simulation. Tell it of each change just after making it. Once the sink has failed,
 * nothing more is written, so the journal stays readable up to that point.
 */
export class JournalWriter {
  readonly #sink: JournalSink;
  /** The first generation of the present branch. */
  #first: bigint;
  /** The generation of the last record, and the one that the simulation was last seen at. */
  #recorded: bigint;
  #seen: bigint;
  /** Whether anything has been recorded since the last whole world. */
  #changed = false;
  #due = performance.now() + CHECKPOINT_MILLISECONDS;
  #state: "open" | "failed" | "closed" = "open";

  private constructor(sink: JournalSink, first: bigint, last: bigint) {
    this.#sink = sink;
    this.#first = first;
    this.#recorded = this.#seen = last;
  }

  /** Begins a journal with the simulation as it is now. */
  static begin(sink: JournalSink, simulation: Recorded, settings: JournalSettings = {}): JournalWriter {
    checkOptions("JournalWriter", settings);
    const writer = new JournalWriter(sink, simulation.generation, simulation.generation);
    writer.#save(simulation, () =>
      concatenate([SIGNATURE, settingsRecord(settings), worldRecord("start", simulation, sink)]),
    );
    return writer;
  }

  /**
   * Goes on with a journal, for a simulation that stands at its last generation.
   * The sink must append after the journal's `wholeBytes`.
   */
  static resume(
    sink: JournalSink,
    journal: { first: bigint; last: bigint },
    settings?: JournalSettings,
  ): JournalWriter {
    checkOptions("JournalWriter", settings);
    const writer = new JournalWriter(sink, journal.first, journal.last);
    if (settings) writer.#append(settingsRecord(settings));
    return writer;
  }

  /** @internal The generation that the simulation was last seen at. */
  get seen(): bigint {
    return this.#seen;
  }

  /** Call it after every advance. It writes a checkpoint when one is due, and otherwise costs nothing. */
  advanced(simulation: Recorded): void {
    if (simulation.generation < this.#seen) return this.replaced(simulation);
    this.#seen = simulation.generation;
    if (performance.now() >= this.#due) this.#checkpoint(simulation);
  }

  /** @internal As `advanced`, for a later generation. The cells are fetched only if a checkpoint is due. */
  async reached(world: AsyncWorld): Promise<void> {
    const begun = performance.now();
    this.#seen = world.generation;
    if (begun >= this.#due) this.#checkpoint(recorded(await world.snapshot()), begun);
  }

  /** Records a `Simulation.write`. */
  edited(simulation: Omit<Recorded, "snapshot">, origin: PositionLike, cells: BoardLike): void {
    const { layout, chunks } = encodeCells(Pattern.from(cells, origin));
    this.#note({ kind: "edit", generation: String(simulation.generation), cells: layout }, chunks);
  }

  /** Records a `Simulation.setRule`. */
  ruleChanged(simulation: Omit<Recorded, "snapshot">): void {
    this.#note({ kind: "rule", generation: String(simulation.generation), rule: simulation.rule });
  }

  /**
   * Records a step back to an earlier generation, exactly as it last stood, with its edits. It writes no cells.
   * What was recorded for later generations becomes an abandoned branch.
   */
  wentBack(simulation: Recorded): void {
    if (simulation.generation < this.#first) return this.replaced(simulation);
    this.#markSeen();
    this.#mark(simulation.generation);
  }

  /** Records any other change, by writing the whole world: an undo, a new soup, another file, another board. */
  replaced(simulation: Recorded): void {
    const { generation } = simulation;
    this.#markSeen();
    if (generation < this.#first || generation > this.#seen) this.#first = generation;
    this.#save(simulation, () => worldRecord("start", simulation, this.#sink));
  }

  /** Writes a last checkpoint, unless the sink has failed, and closes the sink. */
  close(simulation: Recorded): void {
    try {
      if (this.#state !== "open") return;
      this.advanced(simulation);
      this.#checkpoint(simulation);
      // With a record after it, damage to the last checkpoint cannot pass for a crash.
      this.#mark(simulation.generation);
    } finally {
      this.abandon();
    }
  }

  /** @internal Closes the sink, if that is yet to be done, and writes nothing more. */
  abandon(): void {
    if (this.#state === "closed") return;
    this.#state = "closed";
    this.#sink.close?.();
  }

  #checkpoint(simulation: Recorded, begun?: number): void {
    if (!this.#changed && simulation.generation === this.#recorded) return;
    this.#save(simulation, () => worldRecord("checkpoint", simulation, this.#sink), begun);
  }

  #save(simulation: Recorded, encode: () => Uint8Array, begun = performance.now()): void {
    this.#append(encode());
    this.#sink.flush?.();
    const ended = performance.now();
    this.#due = ended + Math.max(CHECKPOINT_MILLISECONDS, PATIENCE * (ended - begun));
    this.#recorded = this.#seen = simulation.generation;
    this.#changed = false;
  }

  #markSeen(): void {
    if (this.#seen > this.#recorded) this.#mark(this.#seen);
  }

  #mark(generation: bigint): void {
    this.#note({ kind: "mark", generation: String(generation) });
  }

  #note(fields: Fields & { generation: string }, cells?: Uint8Array[]): void {
    this.#append(encodeRecord(fields, cells));
    this.#recorded = this.#seen = BigInt(fields.generation);
    this.#changed = true;
  }

  #append(bytes: Uint8Array): void {
    if (this.#state !== "open") throw new HostError(`nothing can be added to a journal that has ${this.#state}`);
    this.#state = "failed";
    this.#sink.append(bytes);
    this.#state = "open";
  }
}
