// How a canvas is shared out among the slices of a world.
import { bigMax, bigMin, range } from "../base/numbers.js";
import { type Pair, sliced, type Viewport } from "../session/viewport.js";
import type { Topology } from "../space/topology.js";

/** One slice's place on the canvas. */
export interface Pane {
  readonly corner: Pair;
  /** How many slices it lies from the middle one, along the third and fourth axes. */
  readonly offset: Pair;
}

/** In two dimensions one pane covers the canvas. */
export interface Layout {
  readonly paneSize: Pair;
  readonly slices: Pair;
  /** In the order of a picture's slices. */
  readonly panes: readonly Pane[];
}

export type Margins = readonly [left: number, top: number, right: number, bottom: number];

/** Between slices in rows and columns, and between those of one folded row, each of which has a label above it. */
const [NARROW_GAP, LABELED_GAP] = [6, 22];

/** `sides` are those of what may be shown, by axis, and infinite where that has no end. */
export function layoutOf(
  sides: readonly number[],
  axes: readonly number[],
  size: Pair,
  margins: Margins,
  packed = false,
): Layout {
  if (axes.length === 2) return { paneSize: size, slices: [1, 1], panes: [{ corner: [0, 0], offset: [0, 0] }] };
  const slices: Pair = [Math.min(sides[axes[2]] ?? 1, axes.length === 3 ? 9 : 5), Math.min(sides[axes[3]] ?? 1, 5)];
  const gap = axes.length === 3 && !packed ? LABELED_GAP : NARROW_GAP;
  const [left, top, right, bottom] = margins;
  const room = [size[0] - left - right + gap, size[1] - top - bottom + gap];
  const pitchWith = (across: number): number =>
    Math.min(room[0] / across, room[1] / Math.ceil((slices[0] * slices[1]) / across));
  // A single row of slices is folded, as text is: into a square, or if packed so that they are largest.
  const folds = packed ? range(slices[0]).map((index) => index + 1) : [Math.ceil(Math.sqrt(slices[0]))];
  const [columns] = axes.length === 3 ? folds.sort((a, b) => pitchWith(b) - pitchWith(a)) : slices;
  const rows = Math.ceil((slices[0] * slices[1]) / columns);
  const pitch = Math.max(gap + 4, Math.floor(pitchWith(columns)));
  const start = [left + Math.floor((room[0] - columns * pitch) / 2), top + Math.floor((room[1] - rows * pitch) / 2)];
  const panes = range(slices[0] * slices[1]).map(
    (index): Pane => ({
      corner: [start[0] + (index % columns) * pitch, start[1] + Math.floor(index / columns) * pitch],
      offset: [(index % slices[0]) - (slices[0] >> 1), Math.floor(index / slices[0]) - (slices[1] >> 1)],
    }),
  );
  return { paneSize: [pitch - gap, pitch - gap], slices, panes };
}

/** The slices around a viewport's own, shifted where that keeps all of them on the board. Gives the middle one. */
export function slicesOnBoard(viewport: Viewport, topology: Topology, slices: Pair): Viewport {
  const center = viewport.center.map((at, axis) => {
    const [along, place] = [topology.axes.at(axis), viewport.axes.indexOf(axis) - 2];
    if (place < 0 || !along || along.edges === "open") return at;
    const count = slices[place] ?? 1;
    return bigMax(BigInt(count >> 1), bigMin(at, BigInt(along.size - count + (count >> 1))));
  });
  return { ...viewport, center };
}

/** The viewport as one pane has it, from that of the middle pane. */
export function viewportOf(viewport: Viewport, { offset }: Pane): Viewport {
  return viewport.axes.slice(2, 4).reduce((result, axis, side) => sliced(result, axis, offset[side]), viewport);
}

/** The pane under a point of the canvas, and the point from that pane's middle. */
export function locate({ panes, paneSize: size }: Layout, [x, y]: Pair): { pane: Pane; point: Pair } | undefined {
  const holds = ({ corner }: Pane): boolean =>
    x >= corner[0] && x < corner[0] + size[0] && y >= corner[1] && y < corner[1] + size[1];
  const pane = panes.length === 1 ? panes[0] : panes.find(holds);
  return pane && { pane, point: [x - pane.corner[0] - size[0] / 2, y - pane.corner[1] - size[1] / 2] };
}
