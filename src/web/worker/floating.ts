// Selected cells float: as they are moved and turned, whatever they covered comes back. The world always has them at
// their present place, so what is seen is what runs and what is kept. Time, or any other edit, puts them down.
import { InputError } from "../../base/errors.js";
import { floorDiv } from "../../base/numbers.js";
import { Pattern } from "../../pattern/pattern.js";
import { automatonOf } from "../../rule/lower.js";
import { checkEditSize, type Reorientation } from "../../session/clip.js";
import { copyOut, type Edit } from "../../session/edits.js";
import { type PlacedClip, placedClipOf, reorientedInPlace } from "../../session/placed-clip.js";
import type { Session } from "../../session/session.js";
import type { Origin } from "../../session/timeline.js";
import type { AsyncWorld } from "../../simulation/async-world.js";
import { Board } from "../../space/board.js";
import { type Box, boxOf, moved, offsetFrom, type Position, union, volumeOf } from "../../space/box.js";
import { footprintOf } from "../../space/footprint.js";
import { type Topology, wrapSizes } from "../../space/topology.js";

/** It may reach past the edge of a torus, and then goes on at the other side. */
export interface Selection extends Box {
  /** Given when the cells are pasted, or first moved or turned. They float for as long as it stays the same. */
  readonly lift?: number;
}

export type Motion = { readonly by: Position } | { readonly how: Reorientation };

/** Where a step of undo took a selection from, unless it was pasted, and where to. */
interface Move {
  readonly from?: Selection;
  readonly to: Selection;
}

interface Float {
  readonly generation: bigint;
  readonly selection: Selection;
  readonly cells: PlacedClip | null;
  /** What takes the cells off the world again. */
  readonly removal: readonly Edit[];
}

/** The box, or on a torus the one that stands for it whose middle is on the board. */
function wrapped({ origin, shape }: Box, topology: Topology): Box {
  const offset = wrapSizes(topology).map((size, axis) =>
    size === null ? 0n : -floorDiv(origin[axis] + shape[axis] / 2n, BigInt(size)) * BigInt(size),
  );
  return { origin: moved(origin, offset), shape };
}

/** The cells that a selection covers, at their places; or `joined`, as they lie in it. */
async function cellsIn(world: AsyncWorld, box: Box, joined: boolean): Promise<Pattern> {
  let cells: Pattern | undefined;
  for (const piece of footprintOf(box, world.topology)) {
    const found = await copyOut(world, piece);
    const placed = joined ? found.translate(offsetFrom(piece.corner, box.origin)) : found;
    cells = cells?.union(placed) ?? placed;
  }
  return cells ?? Pattern.empty(box.shape.length);
}

const clearing = (box: Box, topology: Topology): Edit[] =>
  footprintOf(box, topology).map((piece) => ({ kind: "clear", box: piece }));

export class Floating {
  readonly #session: Session;
  /** Every edit gives the timeline a new origin, and undo and redo bring back the one that it had. */
  readonly #floats = new WeakMap<Origin, Float>();
  readonly #moves = new WeakMap<Origin, Move>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** Undoes or redoes a step. Gives the selection that it moved, or else where the given one floats now, if anywhere. */
  async travel(direction: "undo" | "redo", selection: Selection | null): Promise<Selection | undefined> {
    const lastMove = (): Move | undefined => this.#moves.get(this.#session.timeline.origin);
    const undone = lastMove();
    if (!(await this.#session[direction]())) return undefined;
    const shown = (direction === "undo" ? undone?.from : lastMove()?.to) ?? selection;
    return shown?.lift === undefined ? undefined : this.#find(shown).selection;
  }

  /** The cells that a motion would take along. */
  async cellsOf(selection: Selection): Promise<PlacedClip | null> {
    return (await this.#lift(selection)).cells;
  }

  /** As `cellsIn`. Floating cells that are `joined` come without those that they cover. */
  async patternOf(selection: Selection, joined: boolean): Promise<Pattern> {
    const { cells } = this.#find(selection);
    if (!cells || !joined) return cellsIn(this.#session.world, selection, joined);
    return Pattern.adopt(new Board(cells.clip.shape, cells.clip.data), cells.origin);
  }

  /** Clears the selection. Floating cells go alone, and what they covered comes back. */
  remove(selection: Selection): Promise<void> {
    return this.#session.edit(this.#find(selection).removal);
  }

  /** Brings in cells that float from the start. Gives their selection. */
  async paste(cells: PlacedClip, lift: number): Promise<Selection> {
    const selection = { ...wrapped(boxOf(cells.clip.shape, cells.origin), this.#session.world.topology), lift };
    await this.#place(selection, { clip: cells.clip, origin: selection.origin });
    return selection;
  }

  /** One step to undo. Gives the selection that follows the cells. */
  async move(selection: Selection, motion: Motion): Promise<Selection> {
    const session = this.#session;
    const before = await this.#lift(selection);
    const { box, cells } = this.#after(before, motion);
    const after = { ...wrapped(box, session.world.topology), lift: selection.lift };
    if (!cells) {
      this.#floats.set(session.timeline.origin, { ...before, selection: after });
      return after;
    }
    checkEditSize(volumeOf(boxOf(cells.clip.shape)));
    const placed = { clip: cells.clip, origin: moved(cells.origin, offsetFrom(box.origin, after.origin)) };
    // Cells that were pasted over an edge may still be moved, as long as no more of them go over.
    if (this.#volumeOnBoard(placed) < this.#volumeOnBoard(before.cells ?? placed)) {
      throw new InputError("the cells would not fit on the board");
    }
    this.#floats.set(session.timeline.origin, before);
    await session.edit(before.removal);
    await this.#place(after, placed, before.selection);
    return after;
  }

  async #place(selection: Selection, cells: PlacedClip, from?: Selection): Promise<void> {
    const [session, removal] = [this.#session, await this.#removalOf(cells)];
    await session.edit([{ kind: "stamp", ...cells }], from !== undefined);
    this.#floats.set(session.timeline.origin, { generation: session.world.generation, selection, cells, removal });
    this.#moves.set(session.timeline.origin, { from, to: selection });
  }

  #volumeOnBoard({ origin, clip }: PlacedClip): bigint {
    const { topology } = this.#session.world;
    // Cells that reach all the way round a torus fall on each other.
    const shape = wrapSizes(topology).map((size, axis) => Math.min(clip.shape[axis], size ?? Infinity));
    return footprintOf(boxOf(shape, origin), topology).reduce((total, part) => total + volumeOf(part), 0n);
  }

  /** A selection as it floats now. If it does not, it has no cells yet. */
  #find(selection: Selection): Float {
    const { timeline, world } = this.#session;
    const last = this.#floats.get(timeline.origin);
    const same = last && last.selection.lift === selection.lift ? last : undefined;
    if (same?.cells && same.generation === world.generation) return same;
    // The page may not have heard of the last motion yet.
    const box = same?.selection ?? selection;
    return { generation: world.generation, selection: box, cells: null, removal: clearing(box, world.topology) };
  }

  async #lift(selection: Selection): Promise<Float> {
    const found = this.#find(selection);
    if (found.cells) return found;
    const pattern = await cellsIn(this.#session.world, found.selection, true);
    return { ...found, cells: pattern.bounds && placedClipOf(pattern, pattern.dimensions) };
  }

  #after({ selection, cells }: Float, motion: Motion): { box: Box; cells: PlacedClip | null } {
    if ("by" in motion) {
      const box = { shape: selection.shape, origin: moved(selection.origin, motion.by) };
      return { box, cells: cells && { ...cells, origin: moved(cells.origin, motion.by) } };
    }
    if (!cells) return { box: selection, cells };
    const turned = reorientedInPlace(automatonOf(this.#session.world.rule).grid, cells, motion.how);
    const box = boxOf(turned.clip.shape, turned.origin);
    return { box: "flip" in motion.how ? union(selection, box) : box, cells: turned };
  }

  /** The edits that will bring back what is now where the cells are to go. */
  async #removalOf({ origin, clip }: PlacedClip): Promise<Edit[]> {
    const edits: Edit[] = [];
    for (const box of footprintOf(boxOf(clip.shape, origin), this.#session.world.topology)) {
      const covered = await this.#session.copy(box);
      edits.push({ kind: "clear", box });
      if (covered) edits.push({ kind: "stamp", origin: covered.box.origin, clip: covered.clip });
    }
    return edits;
  }
}
