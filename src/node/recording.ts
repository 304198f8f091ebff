import { InputError } from "../base/errors.js";
import { bigMin } from "../base/numbers.js";
import { checkOptions } from "../base/options.js";
import { toBigInt } from "../base/parse.js";
import type { Journal } from "../journal/journal.js";
import { LogThinner } from "../journal/log.js";
import { JournalSubscriber } from "../journal/subscriber.js";
import { recorded } from "../journal/writer.js";
import type { BoxLike } from "../pattern/pattern.js";
import { type AsyncSimulation, worldOf } from "../simulation/async-simulation.js";
import { type AsyncWorld, type WorldFacts } from "../simulation/async-world.js";
import { type Demand, EventStream, type Subscriber, type WorldEvent } from "../simulation/events.js";
import {
  advanceInSlices,
  checkGenerations,
  type Outcome,
  type RunOptions,
  type Simulation,
} from "../simulation/simulation.js";
import { ArrayFile } from "./array-file.js";
import { FrameFolder } from "./frame-folder.js";
import { checkJournalPath, createJournalFile, resumeJournalFile } from "./journal-files.js";
import { LogFile } from "./log-file.js";
import { checkDistinct } from "./output-paths.js";

/** What `recordRun` writes. Each option is the flag of that name. */
export interface RecordOptions extends RunOptions {
  /** A file with a line a generation, which is CSV if its name ends in .csv. */
  readonly log?: string;
  /** Whether the log draws the field. */
  readonly logField?: boolean;
  /** A folder with a file a generation. */
  readonly frames?: string;
  /** A format's name, perhaps with .gz. By default rle in two dimensions, and otherwise json. */
  readonly frameFormat?: string;
  /** A .npy file for the whole run, of shape (T, ...). */
  readonly array?: string;
  /** The cells that the array holds. By default the board. */
  readonly region?: BoxLike;
  /** The generations from one line of the log, frame or layer of the array to the next. By default 1, or as before `resume`. */
  readonly every?: number | bigint;
  /** The path of a journal. */
  readonly journal?: string;
  /** Whether a journal or frames that exist may be replaced. */
  readonly overwrite?: boolean;
  /**
   * What `readJournalFile` gave for `journal`, whose last generation the simulation stands at. The journal, the log
   * and the frames then go on from there.
   */
  readonly resume?: Journal;
  /** The seed of a random start, for the log and the journal to state. */
  readonly seed?: number;
  /** @internal The threshold that the rule was given as, if it was. The log then names the rule that way too. */
  readonly threshold?: number | string;
}

/** Longer batches of counts outlive the young heap, and collecting them slows the log of a small board. */
const COUNTS_AT_ONCE = 256n;

function checkEvery({ every = 1n }: RecordOptions): bigint {
  const generations = toBigInt(every, "every");
  if (generations < 1n) throw new InputError(`every must be from 1 up, not ${generations}`);
  return generations;
}

/**
 * The files that take every generation, or every Nth, once: a log, frames, or both. One that was reached other than by a step is
 * written only when time leaves it, so that a drawing of many strokes is one entry.
 */
class GenerationWriter implements Subscriber {
  readonly #log: LogFile | undefined;
  readonly #frames: FrameFolder | undefined;
  readonly #thinner: LogThinner;
  #seed: number | undefined;
  #open = false;
  /** Generations before this one are not written again. */
  #newest: bigint;
  /** How it stands with that generation: yet to be written, written by the step just taken, or written earlier. */
  #state: "due" | "fresh" | "written" = "due";

  /** Checks that the files can be written, and leaves them as they are for now. */
  constructor(world: WorldFacts, options: RecordOptions) {
    const { log, logField, frames, frameFormat, overwrite, resume, seed, threshold } = options;
    [this.#seed, this.#newest] = [seed, world.generation];
    this.#thinner = new LogThinner(resume?.first ?? world.generation, checkEvery(options));
    const existing = resume ? "keep" : overwrite ? "remove" : "refuse";
    const style = { field: logField, asThreshold: threshold !== undefined };
    if (log !== undefined) this.#log = new LogFile(log, { ...style, append: resume !== undefined });
    if (frames !== undefined) this.#frames = new FrameFolder(frames, world, { format: frameFormat, existing });
  }

  get warnings(): readonly string[] {
    return this.#frames?.warnings ?? [];
  }

  /** Counts again the births and deaths between a log's last line and the end of its journal, for the next line. */
  async recount(journal: Journal, { signal }: RunOptions): Promise<void> {
    const from = this.#thinner.lastUpTo(journal.last);
    if (!this.#log || from === journal.last) return;
    const world = worldOf(await journal.simulationAt(from, { signal }));
    const events = new EventStream();
    events.subscribers.add({
      demand: (generation) => ({ stopAt: generation + COUNTS_AT_ONCE, counts: true }),
      hear: (event) => {
        if (event.kind === "stepped") this.#thinner.thin(event.counts);
      },
    });
    const counting = advanceInSlices(journal.last - from, (left, how) => events.advance(world, left, how), { signal });
    await counting.finally(() => world.dispose());
  }

  demand(generation: bigint): Demand {
    if (generation < this.#newest) return { stopAt: this.#newest };
    const needsCells = this.#frames !== undefined || this.#log?.style.field;
    const [kept, batch] = [this.#thinner.nextAfter(generation), generation + COUNTS_AT_ONCE];
    if (!this.#log) return { stopAt: kept };
    return { stopAt: needsCells ? bigMin(kept, batch) : batch, counts: true };
  }

  async hear(event: WorldEvent, world: AsyncWorld): Promise<void> {
    const { kind } = event;
    const { generation } = world;
    if (kind === "stepped") {
      if (generation <= this.#newest) return;
      [this.#newest, this.#state] = [generation, "fresh"];
      const counts = this.#thinner.thin(event.counts);
      if (counts.length > 0) await this.#log?.add(counts, world);
      if (this.#thinner.keeps(generation)) this.#frames?.write(await world.snapshot());
    } else if (kind === "advancing") await this.#catchUp(world);
    else if (kind === "advanced") this.#log?.flush();
    else if (kind === "seeking" && event.target < generation) {
      await this.#catchUp(world);
      this.#log?.flush();
    } else if (kind === "visited") {
      // A visit is news if it leaps ahead, or if a step has just run into a change that was made earlier.
      if (generation > this.#newest || (generation === this.#newest && this.#state === "fresh")) this.#owe(generation);
      else if (this.#state === "fresh") this.#state = "written";
    } else if (kind === "edited" || kind === "replaced" || kind === "rewritten") {
      if (kind === "replaced" && event.what === "start") this.#seed = undefined;
      this.#owe(generation);
    } else if (kind === "closed") {
      await this.#catchUp(world).finally(() => {
        this.#frames?.close();
        this.#log?.close();
      });
    }
  }

  #owe(generation: bigint): void {
    [this.#newest, this.#state] = [generation, "due"];
  }

  async #catchUp(world: AsyncWorld): Promise<void> {
    if (this.#state !== "due") return;
    const opening = !this.#open;
    [this.#state, this.#open] = ["written", true];
    if (opening) this.#frames?.open();
    const logged = opening && this.#log?.open(world, this.#seed);
    if (!this.#thinner.keeps(world.generation)) return;
    if (!logged) await this.#log?.note(world);
    this.#frames?.write(await world.snapshot());
  }
}

/** Checks every output, and touches none. */
export function prepareRecording(
  world: WorldFacts,
  options: RecordOptions,
): { generations?: GenerationWriter; array?: ArrayFile } {
  const { log, frames, array, journal, overwrite, resume } = options;
  checkDistinct({ "the journal": journal, "the log": log, "the frames": frames, "the array": array });
  if (resume && resume.last !== world.generation) {
    throw new InputError(`the journal ends at generation ${resume.last}, and the simulation is at ${world.generation}`);
  }
  if (journal !== undefined && !resume) checkJournalPath(journal, overwrite);
  return {
    generations: (log ?? frames) === undefined ? undefined : new GenerationWriter(world, options),
    array: array === undefined ? undefined : new ArrayFile(array, world, { ...options, every: checkEvery(options) }),
  };
}

/** The subscribers that write what `options` ask for. `until` is the generation that the world is bound for. */
export async function openWriters(
  world: AsyncWorld,
  options: RecordOptions,
  until?: bigint,
): Promise<{ generations?: GenerationWriter; array?: ArrayFile; journal?: Subscriber }> {
  const writers = prepareRecording(world, options);
  const { journal, resume, overwrite, stopOnCycle, seed = resume?.settings.seed } = options;
  if (journal === undefined) return writers;
  const settings = { seed, stopOnCycle, until, every: options.every === undefined ? undefined : checkEvery(options) };
  const writer = resume
    ? resumeJournalFile(journal, resume, settings)
    : createJournalFile(journal, recorded(await world.snapshot()), { ...settings, overwrite });
  return { ...writers, journal: new JournalSubscriber(writer) };
}

/** As `recordRun`, for a world on any processor. */
export async function recordWorld(
  world: AsyncWorld,
  steps: bigint,
  options: RecordOptions,
): Promise<Outcome & { readonly warnings: readonly string[] }> {
  const { resume, every = resume?.settings.every } = options;
  const { generations, array, journal } = await openWriters(world, { ...options, every }, world.generation + steps);
  const events = new EventStream();
  // The log goes first, so it never ends before the checkpoint that a run resumes from.
  for (const writer of [generations, array, journal]) if (writer) events.subscribers.add(writer);
  const run = async (): Promise<Outcome> => {
    if (resume) await generations?.recount(resume, options);
    await array?.open(world, steps);
    const outcome = await advanceInSlices(steps, (left, how) => events.advance(world, left, how), options);
    if (outcome.stopped === "extinct") await array?.finishEmpty(options.signal);
    return outcome;
  };
  const outcome = await run().finally(() => events.emit({ kind: "closed" }, world));
  return { ...outcome, warnings: [generations, array].flatMap((writer) => writer?.warnings ?? []) };
}

/**
 * As `Simulation.run`, while writing a log, frames, an array, a journal, or any of them together. `warnings` says what
 * the frames' format could not keep, or that the array missed the pattern. However the run ends, the files are closed,
 * and the journal holds what it can.
 */
export async function recordRun(
  simulation: Simulation | AsyncSimulation,
  generations: number | bigint,
  options: RecordOptions = {},
): Promise<Outcome & { readonly warnings: readonly string[] }> {
  checkOptions("recordRun", options);
  return recordWorld(worldOf(simulation), checkGenerations(generations), options);
}
