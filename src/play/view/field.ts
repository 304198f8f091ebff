import { range } from "../../base/numbers.js";
import type { Pattern } from "../../pattern/pattern.js";
import { drawGlyphs, type Pixels } from "../../render/glyphs.js";
import type { Pair } from "../../session/viewport.js";
import type { Position } from "../../space/box.js";
import { axisName, dot, forEachRow, stridesOf } from "../../space/shape.js";
import type { View } from "../../space/view.js";
import { cellOfPixel, type Layout, pixelOfCell, tileStart } from "./layout.js";
import type { Picture } from "./painter.js";
import { INK, type Span, type Theme, textOf } from "./theme.js";

/** What lies over the cells. */
export interface Marks {
  readonly cursor: Position;
  readonly cursorShown: boolean;
  readonly stamp?: Pattern;
}

/**
 * A picture's inks in another view. So the screen can pan and zoom at once, on the last cells that came, while the
 * next ones are still being computed.
 */
function resampled(picture: Picture | undefined, view: Required<View>): Uint16Array {
  const inks = new Uint16Array(view.shape.reduce((total, side) => total * side));
  if (picture?.view.shape.length !== view.shape.length) return inks;
  const { origin, shape, shrink } = picture.view;
  const offsets = stridesOf(shape).map((stride, axis) =>
    range(view.shape[axis]).map((step) => {
      const cell = view.origin[axis] + (BigInt(step) << BigInt(view.shrink[axis]));
      const pixel = Number((cell - origin[axis]) >> BigInt(shrink[axis]));
      return pixel >= 0 && pixel < shape[axis] ? pixel * stride : -Infinity;
    }),
  );
  const across = offsets[offsets.length - 1];
  forEachRow(view.shape, (row, start) => {
    const base = row.slice(0, offsets.length - 1).reduce((total, step, axis) => total + offsets[axis][step], 0);
    for (let x = 0; x < across.length; x++) if (base + across[x] >= 0) inks[start + x] = picture.inks[base + across[x]];
  });
  return inks;
}

function overlay(inks: Uint16Array, view: Required<View>, stamp: Pattern): void {
  const cells = stamp.read(view).data;
  for (let at = 0; at < cells.length; at++) if (cells[at] !== 0) inks[at] = INK.stamp;
}

function pixelsOfTile(inks: Uint16Array, { view, axes }: Layout, start: readonly number[]): Pixels {
  const strides = stridesOf(view.shape);
  const [width, height, first] = [view.shape[axes[0]], view.shape[axes[1]], dot(start, strides)];
  const [right, down] = [strides[axes[0]], strides[axes[1]]];
  const data = new Uint16Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) data[y * width + x] = inks[first + y * down + x * right];
  return { width, height, data };
}

interface Tile {
  readonly lines: readonly string[];
  readonly title: Span;
}

function drawTile(inks: Uint16Array, layout: Layout, start: number[] | undefined, marks: Marks, theme: Theme): Tile {
  const { view, axes, glyphs, tile } = layout;
  if (!start) return { lines: range(tile[1]).map(() => theme.paint([], tile[0])), title: "" };
  const cursor = pixelOfCell(view, marks.cursor);
  const holdsCursor = axes.slice(2).every((axis) => cursor[axis] === start[axis]);
  const place = holdsCursor && marks.cursorShown ? ([cursor[axes[0]], cursor[axes[1]]] as const) : undefined;
  const cell = cellOfPixel(view, start);
  const sliced = axes.slice(2, 4);
  // A number that was cut short would name another slice.
  const title = [
    sliced.map((axis) => `${axisName(axis, axes.length)}=${cell[axis]}`).join(" "),
    sliced.map((axis) => cell[axis]).join(),
  ].find(({ length }) => length <= tile[0]);
  return {
    lines: drawGlyphs(pixelsOfTile(inks, layout, start), glyphs, theme.inks, place),
    title: [title ?? "…", holdsCursor ? "key" : "plain"],
  };
}

/** A line of the frame, with a title over each tile. `joints` are its left end, its crossings and its right end. */
function rule(titles: readonly Span[], width: number, joints: string): Span[] {
  const spans = titles.flatMap((title, column): Span[] => [
    [joints[column === 0 ? 0 : 1], "faint"],
    title,
    ["─".repeat(width - textOf(title).length), "faint"],
  ]);
  return [...spans, [joints[2], "faint"]];
}

/** The field's lines, as many and as long as `area` says. */
export function drawField(
  picture: Picture | undefined,
  layout: Layout,
  marks: Marks,
  theme: Theme,
  area: Pair,
): string[] {
  const { view, border, tile, grid, corner } = layout;
  const inks = resampled(picture, view);
  if (marks.stamp) overlay(inks, view, marks.stamp);
  const width = grid[0] * (tile[0] + border) + border;
  const [before, after] = [corner[0] - border, area[0] - corner[0] + border - width].map((gap) => theme.paint([], gap));
  const bar = theme.paint([["│", "faint"]], border);
  const framed = (titles: readonly Span[], joints: string): string[] =>
    border === 0 ? [] : [theme.paint(rule(titles, tile[0], joints), width)];
  const body = range(grid[1]).flatMap((row) => {
    const tiles = range(grid[0]).map((column) => drawTile(inks, layout, tileStart(layout, column, row), marks, theme));
    return [
      ...framed(
        tiles.map(({ title }) => title),
        row === 0 ? "┌┬┐" : "├┼┤",
      ),
      ...range(tile[1]).map((line) => bar + tiles.map(({ lines }) => lines[line]).join(bar) + bar),
    ];
  });
  body.push(
    ...framed(
      range(grid[0]).map(() => ""),
      "└┴┘",
    ),
  );
  return range(area[1]).map((row) => {
    const line: string | undefined = body[row - corner[1] + border];
    return line === undefined ? theme.paint([], area[0]) : before + line + after;
  });
}
