import { type Remote, transfer } from "comlink";
import { InputError } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { bigMin } from "../../base/numbers.js";
import { readPattern } from "../../formats/read.js";
import { writePattern } from "../../formats/write.js";
import { Pattern } from "../../pattern/pattern.js";
import type { World } from "../../pattern/world.js";
import { type Shade, shadesAt } from "../../render/state-colors.js";
import { formatRule } from "../../rule/format.js";
import { automatonOf } from "../../rule/lower.js";
import { Ages } from "../../session/ages.js";
import type { Clip } from "../../session/clip.js";
import { copyOut, soupUnder } from "../../session/edits.js";
import { inspect } from "../../session/inspect.js";
import { keepingShape, type PlacedClip, placedClipOf } from "../../session/placed-clip.js";
import { type Served, Session, serve } from "../../session/session.js";
import type { OpenWorld } from "../../simulation/async-world.js";
import type { WorldEvent } from "../../simulation/events.js";
import { makeWorld } from "../../simulation/make-world.js";
import { cellsUnder } from "../../simulation/placement.js";
import { onBoard } from "../../simulation/stamp.js";
import { type Box, boxOf } from "../../space/box.js";
import type { Shape } from "../../space/shape.js";
import type { View } from "../../space/view.js";
import { fixedColors, type Look, shadeColors } from "../../viewer/colors.js";
import { pictureOf } from "../../viewer/picture.js";
import { type Cut, exposed, regionOf, type Voxels, viewOfRegion } from "../../viewer/voxels.js";
import type { FrameRequest, RenderedFrame } from "../../viewer/world.js";
import { type Scene, worldOf } from "../scenes.js";
import { type GpuUse, readCells } from "../storage.js";
import { type Chart, chartOf } from "./chart.js";
import { Floating, type Motion, type Selection } from "./floating.js";
import { type Edition, type PackedEdition, packEdition } from "./keeper.js";
import { type Content, Opener, type OpenOptions } from "./opener.js";
import { buffersOf, type PackedWorld, pack } from "./packed-world.js";

/** A session in a worker, as a page calls it. */
export type RemoteSession = Remote<Served<WebService>>;

type Places = Record<GpuUse, OpenWorld>;

/** Steps that are asked for in quick succession add up to about this. */
const LONGEST_STEP = 4n;
/** The text of more would take many seconds to write, during which the world stands still. */
const MOST_COPIED = 10_000_000;

/** What a page asks of a session beyond what every face does, with all drawing that need not be done on its thread. */
class WebService {
  readonly #session: Session;
  readonly #places: Places;
  readonly #ages = new Ages();
  readonly #opener = new Opener();
  readonly #floating: Floating;
  #shown = -1;
  /** Until a world has changed, its cells are all of one age, wherever the view goes. */
  #firstShown: number | undefined;
  #opening = 0;
  #region: Box | undefined;
  /** Ages and trails mean nothing across a leap in time. */
  #leaping = false;

  constructor(session: Session, places: Places) {
    [this.#session, this.#places, this.#floating] = [session, places, new Floating(session)];
    session.events.subscribers.add({ hear: (event) => this.#hear(event) });
  }

  /** `repeated` says that the request is the same as the last. */
  async render(request: FrameRequest, repeated: boolean): Promise<RenderedFrame> {
    const begun = performance.now();
    const status = await this.#session.status();
    const dimensions = "view" in request ? request.view.shape.length : 3;
    if ((repeated && status.revision === this.#shown) || dimensions !== status.topology.axes.length) {
      return { status, milliseconds: 0 };
    }
    this.#shown = status.revision;
    this.#firstShown ??= status.revision;
    if (this.#leaping || status.revision === this.#firstShown) this.#ages.reset();
    this.#leaping &&= status.seeking !== null;
    const inspection = request.inspected && (await inspect(this.#session.world, request.inspected));
    if ("cut" in request) {
      const voxels = await this.#voxels(request.look, request.cut);
      const frame = { status, inspection, voxels, milliseconds: performance.now() - begun };
      return transfer(frame, [voxels.places.buffer, voxels.colors.buffer]);
    }
    const { cells, shades } = await this.#read(request.view);
    const pixels = pictureOf(cells, shades, request.axes, request.look, this.#statesIn(request.view));
    const bitmap = await createImageBitmap(pixels);
    const image = status.grid !== "square" && !request.view.shrink?.some(Boolean) ? pixels : undefined;
    const frame = { status, inspection, bitmap, image, milliseconds: performance.now() - begun };
    return transfer(frame, [bitmap, pixels.data.buffer]);
  }

  useGpu(use: GpuUse): Promise<void> {
    return this.#session.moveTo(this.#places[use]);
  }

  loadScene(scene: Scene): Promise<void> {
    return this.#session.load(worldOf(scene));
  }

  /** An untitled world at generation 0, under the same rule and in the same space: empty, or with a box of soup. */
  startOver(soup?: { box: Box; density: number }): Promise<void> {
    const { rule, topology } = this.#session.world;
    const box = soup && onBoard(soup.box, topology);
    const pattern = box
      ? Pattern.adopt(soupUnder(rule, box.shape.map(Number), { density: soup.density }), box.origin)
      : Pattern.empty(topology.axes.length);
    return this.#session.load({ start: { pattern, rule, topology } });
  }

  /** As `startOver`, on a board of another size. */
  startEmptyOn(shape: Shape): Promise<void> {
    const { rule, topology } = this.#session.world;
    return this.#session.load({ start: { pattern: Pattern.empty(topology.axes.length), rule, topology }, shape });
  }

  /** Moves to a smaller board with the middle of the pattern, as one step to undo. */
  async cropTo(shape: Shape): Promise<void> {
    const { origin, shape: sides } = (await this.#session.bounds()) ?? boxOf(shape);
    const kept = sides.map((side, axis) => bigMin(side, BigInt(shape[shape.length - sides.length + axis])));
    const middle = { origin: origin.map((start, axis) => start + (sides[axis] - kept[axis]) / 2n), shape: kept };
    const copy = await this.#session.copy(middle);
    const stamps = copy ? [{ kind: "stamp", origin: copy.box.origin, clip: copy.clip } as const] : [];
    await this.#session.edit([{ kind: "clear" }, ...stamps]);
    await this.#session.configure({ shape }, true).catch(async (error) => {
      await this.#session.undo();
      throw error;
    });
  }

  /** What a file or text holds. A rule table is remembered, for patterns that name it. */
  examine(content: Content): ReturnType<Opener["examine"]> {
    return this.#opener.examine(content);
  }

  /** Puts the present cells under a rule that `examine` has found. */
  useRule(name: string): Promise<void> {
    return this.#session.configure({ rule: this.#opener.definitionOf(name) });
  }

  /** Starts the world in a file or text, and gives the reader's warnings. */
  async openContent(content: Content, options: OpenOptions = {}): Promise<readonly string[]> {
    const history = options.history ?? this.#session.world.rule.kind === "marked";
    const start = await this.#opener.read(content, { ...options, history });
    await this.#session.load({ start });
    return start.warnings ?? [];
  }

  /** Starts a kept world where it was left, with its past. */
  async openKept(id: string): Promise<void> {
    const cells = await readCells(id);
    const [present, ...changes] = [cells.present, ...cells.changes].map((bytes) =>
      makeWorld({ start: readPattern(bytes, { history: true }) }),
    );
    await this.#session.start(present);
    this.#session.timeline.restore(changes.length > 0 ? changes : [present], present);
  }

  /** The world and its past, to be kept. The cells are left out if they are as in `kept`, or may wait. */
  async packToKeep(kept: Edition | undefined): Promise<PackedEdition> {
    const edition = await packEdition(this.#session, kept);
    return transfer(edition, edition.worlds.flatMap(buffersOf));
  }

  /** Populations over the whole timeline, of which the present may be the middle. */
  chart(): Chart {
    return chartOf(this.#session.timeline);
  }

  /** Moves, turns or flips the selected cells. It takes one turn, so that time cannot pass in between. */
  move(selection: Selection, motion: Motion): Promise<Selection> {
    return this.#floating.move(selection, motion);
  }

  selectedCells(selection: Selection): Promise<PlacedClip | null> {
    return this.#floating.cellsOf(selection);
  }

  floatingSelection(): Selection | undefined {
    return this.#floating.selection;
  }

  /** The cells of a box, or all of them, as text for the clipboard: RLE, or JSON in more dimensions. */
  async copyText(box: Box | null): Promise<string> {
    const { pattern, rule } = await this.#part(box);
    if (!pattern.bounds) throw new InputError("there are no live cells to copy");
    withinLimit(pattern.population, MOST_COPIED, "live cells to copy", "select fewer, or save a file instead");
    const home = pattern.bounds.origin.map((value) => -value);
    const source = { pattern: pattern.translate(keepingShape(automatonOf(rule).grid, home)), rule };
    return new TextDecoder().decode(writePattern(source, { format: pattern.dimensions === 2 ? "rle" : "json" }).bytes);
  }

  /** The cells of a text, and the rule that it names if that is not the world's. */
  readClip(text: string): PlacedClip & { readonly otherRule?: string } {
    const [{ rule, topology }, source] = [this.#session.world, readPattern(text, { history: true })];
    const dimensions = topology.axes.length;
    const placed = placedClipOf(cellsUnder(source, rule), dimensions);
    const named = source.rule && formatRule(source.rule, source.pattern.dimensions);
    return named === formatRule(rule, dimensions) ? placed : { ...placed, otherRule: named };
  }

  /** The world, or just the cells of a box, for a task. */
  async pack(box: Box | null = null): Promise<PackedWorld> {
    const packed = pack(await this.#part(box));
    return transfer(packed, buffersOf(packed));
  }

  #hear(event: WorldEvent): void {
    if (event.kind === "seeking") this.#leaping = event.target - this.#session.world.generation > LONGEST_STEP;
    else if (event.kind === "rewritten") this.#leaping = true;
    const { timeline } = this.#session;
    if (timeline.origin.opening === this.#opening) return;
    // Nothing of one world carries over to another. The empty one that a session begins with is not the user's.
    if (this.#opening === 0) timeline.forgetSteps();
    this.#opening = timeline.origin.opening;
    this.#firstShown = this.#region = undefined;
    this.#session.setLimit(null);
  }

  async #part(box: Box | null): Promise<World> {
    const { world } = this.#session;
    if (!box) return world.snapshot();
    const { rule, topology, generation } = world;
    return { pattern: await copyOut(world, box), rule, topology, generation, comments: this.#session.comments() };
  }

  #statesIn({ shrink }: View): readonly Shade[] {
    return shadesAt(automatonOf(this.#session.world.rule).states, shrink);
  }

  async #read(view: View): Promise<{ cells: Clip; shades: Uint8Array }> {
    const cells = await this.#session.world.read(view);
    return { cells, shades: this.#ages.update(view, cells.data, this.#session.world.generation) };
  }

  async #voxels(look: Look, cut: Cut | null): Promise<Voxels> {
    this.#region = regionOf(this.#session.world.topology, await this.#session.bounds(), this.#region);
    const view = viewOfRegion(this.#region);
    const { cells, shades } = await this.#read(view);
    const [byShade, byState] = [shadeColors(look), fixedColors(look.theme, this.#statesIn(view))];
    return exposed(view, cells, cut, (at) => byState[cells.data[at]] ?? byShade[shades[at]]);
  }
}

/** A session with an empty world. */
export async function openSession(places: Places): Promise<Served<WebService>> {
  const session = await Session.create(makeWorld({}), places.faster);
  return serve(session, new WebService(session, places));
}
