// What is drawn over the cells: the cursor, the selection, carried cells, and the inspector's neighborhood.

import type { Color } from "../../render/palette.js";
import { farthestStep } from "../../rule/neighborhood.js";
import { type Clip, cropped } from "../../session/clip.js";
import type { Inspection } from "../../session/inspect.js";
import { inScreenOrder } from "../../session/viewport.js";
import { type Box, boxOf, offsetFrom, type Position } from "../../space/box.js";
import { type BoxPart, footprintOf } from "../../space/footprint.js";
import { type Topology, wrapSizes } from "../../space/topology.js";
import type { PanePainter } from "../../viewer/pane-painter.js";
import type { ViewerState } from "../../viewer/state.js";
import { originOf, type Tools } from "./tools.js";

/** Of a stamp with more cells in a slice, only the outline follows the pointer. */
const MOST_PREVIEWED = 2 ** 16;

const cellBox = (origin: Position): Box => ({ origin, shape: origin.map(() => 1n) });

/** Where a selection is seen: in pieces across the edge of a torus, and whole where it floats past a wall. */
export function piecesOf(selection: Box | null, topology: Topology): BoxPart[] {
  if (selection?.origin.length !== topology.axes.length) return [];
  const wraps = wrapSizes(topology).some((size) => size !== null);
  return wraps ? footprintOf(selection, topology) : [{ ...selection, corner: selection.origin }];
}

function outline(painter: PanePainter, box: Box, color: Color, dashed = false): void {
  if (painter.meets(box)) painter.stroke(color, painter.borderOf(box), 1.5, dashed);
}

function paintCarried(painter: PanePainter, clip: Clip, origin: Position, color: Color): void {
  const box = boxOf(clip.shape, origin);
  if (!painter.meets(box)) return;
  outline(painter, box, color, true);
  const { axes, center } = painter.viewport;
  const onScreen = (axis: number): boolean => axes.indexOf(axis) < 2;
  if (clip.shape[axes[0]] * clip.shape[axes[1]] > MOST_PREVIEWED) return;
  const corner = origin.map((start, axis) => (onScreen(axis) ? 0 : Number(center[axis] - start)));
  const sides = clip.shape.map((side, axis) => (onScreen(axis) ? side : 1));
  const { shape, data } = inScreenOrder(cropped(clip, corner, sides), axes);
  const [[left, top], { scale }, cells] = [painter.placeOf(origin), painter, new Path2D()];
  data.forEach((state, at) => {
    if (state)
      painter.trace(cells, [left + (at % shape[3]), top + Math.floor(at / shape[3])], scale > 4 ? 1 - 1 / scale : 1);
  });
  painter.fill(color, cells, 0.7);
}

/** Tints the neighbors, dots the live ones, and draws a line wherever a neighbor borders on a stranger. */
function paintNeighborhood(painter: PanePainter, { cell, neighbors }: Inspection, color: Color, dotColor: Color): void {
  const shown = neighbors.filter((neighbor) => painter.meets(cellBox(neighbor.cell)));
  const members = new Set(
    [cell, ...shown.map((neighbor) => neighbor.cell)].map((each) => String(painter.placeOf(each))),
  );
  const [tint, border, dots] = [new Path2D(), new Path2D(), new Path2D()];
  const radius = 0.14 * painter.scale;
  for (const neighbor of shown) {
    const place = painter.placeOf(neighbor.cell);
    const [x, y] = painter.centerOf(place);
    painter.trace(tint, place);
    if (neighbor.alive) dots.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
    painter.traceBorder(border, place, (beside) => members.has(String(beside)));
  }
  painter.fill(color, tint, 0.14);
  painter.fill(dotColor, dots);
  painter.stroke(color, border, 2);
}

export function paintMarks(tools: Tools, viewer: ViewerState, painter: PanePainter): void {
  const { accent, marker, space } = viewer.scheme.value;
  const [selection, carried] = [tools.selection.value, tools.carried.value];
  const [tool, inspection] = [tools.tool.value, viewer.inspection.value];
  for (const piece of piecesOf(selection, viewer.status.topology.value)) {
    if (painter.meets(piece)) painter.fill(accent, painter.areaOf(piece), 0.12);
    outline(painter, piece, accent, true);
  }
  const cursor = tools.inHand.value && tools.cursor.value;
  if (!cursor) return;
  if (carried) paintCarried(painter, carried.clip, originOf(carried, cursor, viewer.status.grid.value), accent);
  else if (tool === "inspect" && inspection) {
    paintNeighborhood(painter, inspection, marker, space);
    outline(painter, cellBox(inspection.cell), marker);
  } else outline(painter, cellBox(cursor), accent);
}

/** What the cursor covers: carried cells, the inspected neighborhood, or one cell. */
function cursorBox(tools: Tools, { status }: ViewerState): Box | null {
  const [carried, cursor] = [tools.carried.value, tools.inHand.value && tools.cursor.value];
  if (!cursor) return null;
  if (carried) return boxOf(carried.clip.shape, offsetFrom(carried.grip, cursor));
  const reach = BigInt(tools.tool.value === "inspect" ? farthestStep(status.rule.value) : 0);
  return { origin: cursor.map((value) => value - reach), shape: cursor.map(() => 2n * reach + 1n) };
}

/** For a solid. */
export function markedBoxes(tools: Tools, viewer: ViewerState): (Box | null)[] {
  return [cursorBox(tools, viewer), ...piecesOf(tools.selection.value, viewer.status.topology.value)];
}
