// What the tools do with the cells that a pointer or the keyboard names. No display's geometry is known here.
import { batch } from "@preact/signals";
import { bigMax, bigMin } from "../../base/numbers.js";
import type { Reorientation } from "../../session/clip.js";
import type { Edit } from "../../session/edits.js";
import { keepingShape, type PlacedClip, reorientedInPlace } from "../../session/placed-clip.js";
import { framingOf, strokeBetween } from "../../session/viewport.js";
import { type Box, boxOf, holds, moved, offsetFrom, type Position } from "../../space/box.js";
import { footprintOf, onBoard } from "../../space/footprint.js";
import { checkDimensionsMatch, shapeOf } from "../../space/topology.js";
import type { Motion, Selection } from "../worker/floating.js";
import type { App } from "./app.js";
import { Job } from "./jobs.js";
import { piecesOf } from "./marks.js";
import { originOf, type Tool } from "./tools.js";
import { startOver } from "./worlds.js";

/** Further out than this, one pixel of a stroke would cover many cells. */
const LEAST_DRAWING_ZOOM = -2;
/** More carried cells would hold up the page, and are turned in a worker. */
const MOST_TURNED_AT_ONCE = 2 ** 18;

/** What goes on from a press until its release. */
export interface Gesture {
  drag?(cell: Position): void;
  release?(): void;
}

/** The stage takes the focus, so that Enter works the tool and not the button that chose it. */
export function chooseTool({ tools, viewer }: App, tool: Tool): void {
  viewer.canvas.focus();
  batch(() => {
    tools.tool.value = tool;
    tools.carried.value = null;
    if (tool !== "select") tools.selection.value = null;
  });
}

/** What lies off the board is left out, since on a torus it would stand for the cells at the other side. */
export function selectBetween({ tools, status }: App, a: Position, b: Position): void {
  const origin = a.map((value, axis) => bigMin(value, b[axis]));
  const shape = origin.map((value, axis) => bigMax(a[axis], b[axis]) - value + 1n);
  tools.selection.value = onBoard({ origin, shape }, status.topology.value);
}

/** Picks up cells by their middle, to be put down at the next click. */
export function carry({ status, tools, viewer, page }: App, { origin, clip }: PlacedClip): void {
  checkDimensionsMatch("the pattern has", clip.shape.length, status.topology.value);
  tools.carried.value = { origin, clip, grip: clip.shape.map((side) => BigInt(side >> 1)) };
  tools.cursor.value ??= viewer.viewport.value.center;
  if (page.narrow.value) page.panel.value = null;
  viewer.canvas.focus();
}

/** With Select in hand, the cells stay selected and floating, so that their place can still be put right. */
async function putDown({ tools, status, session }: App): Promise<void> {
  const { carried, cursor, selection } = tools;
  if (!carried.value || !cursor.value) return;
  const [{ clip }, origin] = [carried.value, originOf(carried.value, cursor.value, status.grid.value)];
  carried.value = null;
  if (tools.tool.value !== "select") return session.edit([{ kind: "stamp", origin, clip }]);
  const lift = ++tools.lifts;
  selection.value = { ...boxOf(clip.shape, origin), lift };
  const after = await session.pasteFloating({ origin, clip }, lift);
  if (selection.value?.lift === lift) selection.value = after;
}

function stroke({ tools, viewer, session, notices, act }: App, start: Position, erasing: boolean): Gesture {
  if (!viewer.solid.value && viewer.viewport.value.zoom < LEAST_DRAWING_ZOOM) {
    notices.notify("Zoom in to draw.");
    return {};
  }
  let last = start;
  // Most of a drawing would die before it was finished.
  void session.pause();
  act(session.beginStroke(start, erasing ? "eraser" : "pencil", tools.ink.value));
  return {
    drag(cell) {
      act(session.continueStroke(strokeBetween(last, cell, viewer.viewport.value.axes)));
      last = cell;
    },
  };
}

async function float({ tools, session }: App, motion: Motion): Promise<void> {
  if (!tools.selection.value) return;
  const lift = tools.selection.value.lift ?? ++tools.lifts;
  const after = await session.move((tools.selection.value = { ...tools.selection.value, lift }), motion);
  if (tools.selection.value?.lift === lift) tools.selection.value = after;
}

/** Moves the selection with its cells. */
export function moveSelection(app: App, by: Position): Promise<void> {
  return float(app, { by: keepingShape(app.status.grid.value, by) });
}

/** `corner` is where the selection begins, as seen from the piece of it that is held. */
function dragSelection(app: App, selection: Selection, corner: Position, start: Position): Gesture {
  const { session, tools, act } = app;
  void session.pause();
  const lifted = session.selectedCells(selection).then((cells) => {
    const held = moved(selection.origin, offsetFrom(corner, start));
    tools.carried.value = cells && { ...cells, grip: offsetFrom(cells.origin, held), dragged: true };
  });
  let end = start;
  const release = (): void => {
    act(lifted.then(() => (tools.carried.value = null)));
    if (String(end) !== String(start)) act(moveSelection(app, offsetFrom(start, end)));
  };
  return { drag: (cell) => (end = cell), release };
}

/** Uses the tool in hand on a cell. */
export function press(app: App, cell: Position): Gesture {
  const { cursor, carried, selection } = app.tools;
  const tool = app.tools.tool.value;
  cursor.value = cell;
  app.page.greeting.value = false;
  if (carried.value) return { release: () => app.act(putDown(app)) };
  if (tool === "draw" || tool === "erase") return stroke(app, cell, tool === "erase");
  if (tool !== "select") return {};
  const piece = piecesOf(selection.value, app.status.topology.value).find((each) => holds(each, cell));
  if (selection.value && piece) return dragSelection(app, selection.value, piece.corner, cell);
  selection.value = null;
  return { drag: (end) => selectBetween(app, cell, end) };
}

/** Turns or flips the carried cells, or else the selected ones in place. */
async function reorient(app: App, how: Reorientation): Promise<void> {
  const [carried, grid] = [app.tools.carried.value, app.status.grid.value];
  if (!carried) return float(app, { how });
  if (carried.dragged) return;
  const turned =
    carried.clip.data.length <= MOST_TURNED_AT_ONCE
      ? reorientedInPlace(grid, carried, how)
      : await app.jobs.run(new Job("Turning the pattern"), (tasks) => tasks.reorient(grid, carried, how));
  if (app.tools.carried.value === carried) carry(app, turned);
}

export function rotate(app: App): Promise<void> {
  const [across, down] = app.viewer.viewport.value.axes;
  return reorient(app, { across, down });
}

/** 0 flips left and right, 1 top and bottom. */
export function flip(app: App, side: 0 | 1): Promise<void> {
  return reorient(app, { flip: app.viewer.viewport.value.axes[side] });
}

/** The middle of what the stage shows, where space is open. */
function visibleBox({ viewer: { layout, viewport, solid } }: App): Box {
  const { paneSize, slices } = layout.value;
  const near = { ...viewport.value, zoom: Math.max(viewport.value.zoom, 0) };
  if (solid.value) return boxOf([16, 16, 16], moved(near.center, [-8n, -8n, -8n]));
  const share = near.grid === "hexagonal" ? 0.4 : 0.7;
  const { view } = framingOf(near, [paneSize[0] * share, paneSize[1] * share], slices);
  return boxOf(view.shape, view.origin);
}

/** Fills the selection. Without one, starts a world whose board, or else the middle of the screen, is filled. */
export function fillAtRandom(app: App): void {
  const [topology, selection, density] = [
    app.status.topology.value,
    app.tools.selection.value,
    app.tools.density.value,
  ];
  const [shape, fill] = [shapeOf(topology), (box: Box): Edit => ({ kind: "fill", box, soup: { density } })];
  if (selection) app.act(app.session.edit(footprintOf(selection, topology).map(fill)));
  else app.act(startOver(app, { box: shape ? boxOf(shape) : visibleBox(app), density }));
}

/** Drops the carried cells, or else clears the selection. With neither, starts an empty world. */
export function clear(app: App): void {
  if (app.tools.carried.value) return void (app.tools.carried.value = null);
  const selection = app.tools.selection.value;
  app.act(selection ? app.session.clearSelection(selection) : startOver(app));
}

export async function selectAll(app: App): Promise<void> {
  chooseTool(app, "select");
  app.tools.selection.value = await app.session.bounds();
}
