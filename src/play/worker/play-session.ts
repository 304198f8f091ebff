import { resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { drawSeed } from "../../base/random.js";
import { checkNotStandardOutput } from "../../files/files.js";
import { checkDistinct, checkOutput } from "../../node/output-paths.js";
import { splitAtArchive, writePatternFile } from "../../node/pattern-files.js";
import { NODE_PROCESSORS } from "../../node/processors.js";
import { checkRecordFlags } from "../../node/record-flags.js";
import { ruleSearch, seekTypedRule } from "../../node/rule-files.js";
import { findSource } from "../../node/sources.js";
import { given } from "../../options/option.js";
import { engineOptions, type RecordFlags, type Settings } from "../../options/settings.js";
import { Pattern } from "../../pattern/pattern.js";
import type { World } from "../../pattern/world.js";
import { formatWholeRule } from "../../rule/format.js";
import { wolframWarnings } from "../../rule/notations/wolfram.js";
import { tableName } from "../../rule/rule.js";
import { type Clip, clipOf } from "../../session/clip.js";
import { mixesStates, soupUnder } from "../../session/edits.js";
import { inspect } from "../../session/inspect.js";
import { type Served, Session, serve } from "../../session/session.js";
import { cellsUnder } from "../../simulation/placement.js";
import { onCpuOrGpu, withoutGpu } from "../../simulation/processors.js";
import type { EngineOptions } from "../../simulation/simulation.js";
import { type Box, boxOf, volumeOf } from "../../space/box.js";
import { onBoard } from "../../space/footprint.js";
import { shapeOf } from "../../space/topology.js";
import type { PlayFlags } from "../flags.js";
import type { Opened, Query, RecordingState, Report, Saved } from "./messages.js";
import { boardSettings, type Opening, openingOf, worldSettings } from "./opening.js";
import { Recording } from "./recording.js";

/** A stamp is turned and drawn on the thread that answers keys. */
const LARGEST_STAMP = 2 ** 20;
const MOST_POPULATIONS = 64;

function checkNamed(source: string): string {
  if (source === "-") throw new InputError("standard input is the keyboard here; name a file");
  return source;
}

export type PlaySession = Served<PlayService>;

/** What `polylife play` asks of a session beyond what every face does: its screens and its files. */
export class PlayService {
  readonly #session: Session;
  readonly #recording: Recording;
  readonly #engine: EngineOptions;
  readonly #flags: PlayFlags;
  #opening: Opening;
  /** What was there before random starts took its place. */
  #setAside: World | undefined;
  #worlds = 0;
  #space = "";

  private constructor(session: Session, opening: Opening, flags: PlayFlags, engine: EngineOptions) {
    [this.#session, this.#opening, this.#flags, this.#engine] = [session, opening, flags, engine];
    this.#recording = new Recording(session);
    session.events.subscribers.add({
      hear: ({ kind }) => {
        if (kind === "edited" || kind === "rewritten") this.#setAside = undefined;
      },
    });
  }

  /** Opens what a command line names, and begins the files that it asks for. */
  static async open(source: string | undefined, flags: PlayFlags, input?: Uint8Array): Promise<PlaySession> {
    const opening = await openingOf({ ...flags, source }, { input });
    const resumes = opening.journal && source && flags.journal && resolve(source) === resolve(flags.journal);
    const { journal, log, saveConfig } = flags;
    const roles = { "the log": log, "the journal": journal, "the configuration": saveConfig };
    checkDistinct({ "the source": resumes ? undefined : source, ...roles });
    const engine = { ...engineOptions(flags), workers: NODE_PROCESSORS.workers };
    const session = await Session.create(opening.world, onCpuOrGpu({ ...NODE_PROCESSORS, ...engine }));
    const service = new PlayService(session, opening, flags, withoutGpu(engine));
    await session.inTurn(() => service.#take(opening));
    await session.idle();
    const resume = resumes ? opening.journal : undefined;
    await checkRecordFlags(session.world, flags, resume);
    if (saveConfig !== undefined) await service.saveSettings(saveConfig, flags.palette);
    await service.#recording.start({ ...flags, seed: opening.seed, resume });
    return serve(session, service);
  }

  opened(): Opened {
    const { seed, journal, warnings, settings } = this.#opening;
    const { rule, topology } = this.#session.world;
    return {
      seed,
      warnings: [...warnings, ...wolframWarnings(rule, topology)],
      span: journal && [journal.first, journal.last],
      palette: (settings as PlayFlags | undefined)?.palette,
    };
  }

  async report({ view, worlds, wantsBounds, inspected }: Query): Promise<Report> {
    const { world, timeline } = this.#session;
    const begun = performance.now();
    const frame = await this.#session.frame(view);
    const space = JSON.stringify(frame.status.topology);
    if (space !== this.#space) [this.#space, this.#worlds] = [space, this.#worlds + 1];
    const bounds = wantsBounds || worlds !== this.#worlds ? await world.bounds() : null;
    const found = inspected && (await inspect(world, inspected));
    const inspection = found
      ? { cell: found.cell, state: found.state, count: found.count, prospect: found.prospect, named: found.named }
      : undefined;
    const populations = timeline.history
      .upTo(world.generation)
      .slice(-MOST_POPULATIONS)
      .map(({ population }) => Number(population));
    return {
      ...frame,
      worlds: this.#worlds,
      inspection,
      bounds,
      populations,
      recording: this.#recording.state,
      milliseconds: performance.now() - begun,
    };
  }

  goToEnd(end: "first" | "last"): Promise<void> {
    return this.#session.goTo(this.#session.timeline[end]);
  }

  /** The cells of a file or an apgcode, to stamp with. */
  async cellsOf(name: string): Promise<Clip> {
    const pattern = cellsUnder(await findSource(checkNamed(name), { history: true }), this.#session.world.rule);
    if (pattern.bounds) withinLimit(volumeOf(pattern.bounds), LARGEST_STAMP, "cells in a stamp", "o opens it");
    return clipOf(pattern);
  }

  /** A rule as text that reads anywhere. A table is sought as `--rule` is. */
  wholeRule(text: string): string {
    const { rule } = this.#session.world;
    if (tableName(rule) === text) return formatWholeRule(rule);
    const { source } = this.#opening.settings ?? {};
    return seekTypedRule(text, ruleSearch(this.#flags, source && splitAtArchive(source).file));
  }

  /** Starts afresh under the same rule, in the same space. */
  clear(): Promise<void> {
    return this.#restart(Pattern.empty(this.#session.world.topology.axes.length));
  }

  /** Starts afresh from a random board, or where there is no board from a random `area`. Gives the seed. */
  async randomize(density: number, area: Box): Promise<number> {
    const { world } = this.#session;
    const { rule, topology } = world;
    const seed = drawSeed();
    const board = shapeOf(topology);
    const box = board ? boxOf(board) : (onBoard(area, topology) ?? area);
    const soup = { ...worldSettings(world), random: true, density: String(density), seed: String(seed) };
    const pattern = Pattern.adopt(soupUnder(rule, box.shape.map(Number), { density, seed }), box.origin);
    this.#setAside ??= await this.#lastChange();
    await this.#restart(pattern, boardSettings(topology) && !mixesStates(rule) ? soup : undefined, seed);
    return seed;
  }

  /** Opens a pattern, a journal or, if its name ends in .toml, a configuration. */
  async openNamed(name: string): Promise<Opened> {
    const isConfig = /\.toml$/i.test(name);
    const settings = isConfig ? (await import("../../node/config-files.js")).readSettingsFile(name) : { source: name };
    given(settings.source, checkNamed);
    const opening = await openingOf(
      { rules: this.#flags.rules, ...settings },
      { present: isConfig ? undefined : this.#session.world },
    );
    await this.#session.start(opening.world);
    if (isConfig) this.#session.setLimit(null);
    await this.#take(opening);
    return this.opened();
  }

  /** Saves the present generation, or the world as it was last changed by hand. */
  async saveField(path: string, which: "present" | "drawing"): Promise<Saved> {
    checkNotStandardOutput(path, "a field from play");
    checkOutput(path);
    checkDistinct({ "the field": path, "the log": this.#recording.state.log });
    const world =
      which === "present" ? await this.#session.world.snapshot() : (this.#setAside ?? (await this.#lastChange()));
    return { generation: world.generation, warnings: writePatternFile(path, world) };
  }

  /** Saves settings that repeat this run from its last change by hand. Cells that have no name go beside them. */
  async saveSettings(path: string, palette: string | undefined): Promise<Saved> {
    const [start, { limit }] = [await this.#lastChange(), this.#session];
    const origin = start === this.#opening.world ? this.#opening.settings : undefined;
    const steps = limit === null || limit < start.generation ? undefined : String(limit - start.generation);
    const { engine, threads, memory } = this.#flags;
    const settings = { ...(origin ?? worldSettings(start)), steps, palette, engine, threads, memory };
    const { writeSettingsFile } = await import("../../node/config-files.js");
    writeSettingsFile(path, settings, origin ? undefined : start);
    return { generation: start.generation, warnings: [] };
  }

  /** Begins a journal or a log at the present generation. */
  async record(flags: RecordFlags): Promise<RecordingState> {
    // An open journal is read again at every step back.
    checkDistinct({ "the journal that is open": this.#opening.journalPath, "a new one": flags.journal });
    await this.#recording.start({ ...flags, seed: this.#opening.seed });
    return this.#recording.state;
  }

  /** Finishes the files, and says how that went. */
  async close(): Promise<RecordingState> {
    this.#session.pause();
    await this.#session.events.emit({ kind: "closed" }, this.#session.world);
    return this.#recording.state;
  }

  async #take(opening: Opening): Promise<void> {
    const { journal, limit } = opening;
    this.#opening = opening;
    this.#worlds++;
    if (limit !== undefined) this.#session.setLimit(limit);
    if (!journal) return;
    const keyframes = journal.keyframes(this.#engine);
    this.#session.timeline.replace(keyframes.map((keyframe) => ({ ...keyframe, bytes: 0 })));
    this.#session.timeline.last = journal.last;
    await this.#session.goTo(journal.last);
  }

  async #restart(pattern: Pattern, settings?: Settings, seed?: number): Promise<void> {
    const { rule, topology } = this.#session.world;
    const world = { pattern, rule, topology, generation: 0n, comments: [] };
    await this.#session.start(world);
    this.#opening = { world, settings, seed, warnings: [] };
  }

  async #lastChange(): Promise<World> {
    const changes = await this.#session.timeline.changes(this.#session.world);
    return changes[changes.length - 1].world();
  }
}
