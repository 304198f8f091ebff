import { type Remote, transfer } from "comlink";
import { bigMin } from "../../base/numbers.js";
import { Pattern } from "../../pattern/pattern.js";
import type { Source, World } from "../../pattern/world.js";
import { type Shade, shadesAt } from "../../render/state-colors.js";
import { automatonOf } from "../../rule/lower.js";
import { Ages } from "../../session/ages.js";
import type { Clip } from "../../session/clip.js";
import { soupUnder } from "../../session/edits.js";
import { inspect } from "../../session/inspect.js";
import type { PlacedClip } from "../../session/placed-clip.js";
import { type Served, Session, serve } from "../../session/session.js";
import type { OpenWorld } from "../../simulation/async-world.js";
import type { WorldEvent } from "../../simulation/events.js";
import { makeWorld } from "../../simulation/make-world.js";
import { type Box, boxOf } from "../../space/box.js";
import { onBoard } from "../../space/footprint.js";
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
import { buffersOf, type Packed, type PackedWorld, pack, unpack } from "./packed-world.js";

/** A session in a worker, as a page calls it. */
export type RemoteSession = Remote<Served<WebService>>;

type Places = Record<GpuUse, OpenWorld>;

/** Steps that are asked for in quick succession add up to about this. */
const LONGEST_STEP = 4n;

/** What a page asks of a session beyond what every face does, with all drawing that need not be done on its thread. */
class WebService {
  readonly #session: Session;
  readonly #places: Places;
  readonly #ages = new Ages();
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

  async loadScene(scene: Scene): Promise<void> {
    await this.#session.load(await worldOf(scene));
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

  /** Starts the world that a task has read, perhaps under another rule. */
  openPacked(source: Packed<Source>, rule?: string): Promise<void> {
    return this.#session.load({ start: unpack(source), rule });
  }

  /** Starts a kept world where it was left, with its past. */
  async openKept(id: string): Promise<void> {
    const [cells, { readPattern }] = await Promise.all([readCells(id), import("../../formats/read.js")]);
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

  pasteFloating(cells: PlacedClip, lift: number): Promise<Selection> {
    return this.#floating.paste(cells, lift);
  }

  clearSelection(selection: Selection): Promise<void> {
    return this.#floating.remove(selection);
  }

  selectedCells(selection: Selection): Promise<PlacedClip | null> {
    return this.#floating.cellsOf(selection);
  }

  travel(direction: "undo" | "redo", selection: Selection | null): Promise<Selection | undefined> {
    return this.#floating.travel(direction, selection);
  }

  /** The world, or just the cells of a selection as `Floating.patternOf` gives them, for a task. */
  async pack(selection: Selection | null, joined: boolean): Promise<PackedWorld> {
    const { world } = this.#session;
    const [{ rule, topology, generation }, comments] = [world, this.#session.comments()];
    const pattern = selection && (await this.#floating.patternOf(selection, joined));
    const part = pattern && { pattern, rule, topology, generation, comments };
    const packed = pack<World>(part ?? (await world.snapshot()));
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
