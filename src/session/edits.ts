import { deriveSeed, drawSeed, Random } from "../base/random.js";
import { Pattern } from "../pattern/pattern.js";
import type { World } from "../pattern/world.js";
import { automatonOf } from "../rule/lower.js";
import type { Rule } from "../rule/rule.js";
import type { AsyncWorld } from "../simulation/async-world.js";
import { makeRule, makeWorld, readRuleOption, type WorldOptions } from "../simulation/make-world.js";
import { carriedOver } from "../simulation/placement.js";
import type { Board } from "../space/board.js";
import { type Box, boxOf, intersection, offsetFrom, type Position, union, volumeOf } from "../space/box.js";
import { type BoxPart, footprintOf, onBoard } from "../space/footprint.js";
import type { Shape } from "../space/shape.js";
import { randomBoard, type Soup } from "../space/soup.js";
import { checkDimensionsMatch, type Topology } from "../space/topology.js";
import { type Clip, checkEditSize, cropped, MOST_EDITED } from "./clip.js";

/** A change to the cells. What falls off a board is left out, except that a stamp wraps where the edges do. */
export type Edit =
  | { readonly kind: "paint"; readonly cells: readonly Position[]; readonly state: number }
  /** The stamp's dead cells leave what is under them. */
  | { readonly kind: "stamp"; readonly origin: Position; readonly clip: Clip }
  | { readonly kind: "fill"; readonly box: Box; readonly soup?: Soup }
  /** Without a box, everything. */
  | { readonly kind: "clear"; readonly box?: Box };

function shapeToEdit(box: Box): number[] {
  checkEditSize(volumeOf(box));
  return box.shape.map(Number);
}

/** The cells of a box, at their places. */
export async function copyOut(world: AsyncWorld, box: Box): Promise<Pattern> {
  const bounds = await world.bounds();
  const part = bounds && intersection(box, bounds);
  if (!part) return Pattern.empty(world.topology.axes.length);
  if (volumeOf(part) > MOST_EDITED) return (await world.snapshot()).pattern.crop(part);
  return Pattern.adopt(await world.read({ origin: part.origin, shape: part.shape.map(Number) }), part.origin);
}

async function overlay(world: AsyncWorld, piece: BoxPart, clip: Clip): Promise<void> {
  const [{ origin }, shape] = [piece, shapeToEdit(piece)];
  const { data } = cropped(clip, offsetFrom(piece.corner, origin).map(Number), shape);
  const under = (await world.read({ origin, shape })).data;
  for (let at = 0; at < data.length; at++) data[at] ||= under[at];
  await world.write(origin, { shape, data });
}

async function stamp(world: AsyncWorld, origin: Position, clip: Clip): Promise<void> {
  checkDimensionsMatch("the pattern has", clip.shape.length, world.topology);
  const { states } = world.rule;
  const usable = { shape: clip.shape, data: clip.data.map((state) => (state < states ? state : 0)) };
  for (const piece of footprintOf(boxOf(clip.shape, origin), world.topology)) await overlay(world, piece, usable);
}

async function clear(world: AsyncWorld, box: Box | undefined): Promise<void> {
  const bounds = await world.bounds();
  const part = bounds && box ? intersection(box, bounds) : bounds;
  if (!part || !bounds) return;
  if (volumeOf(part) === volumeOf(bounds))
    await world.load({ pattern: Pattern.empty(part.shape.length), generation: world.generation });
  else await world.write(part.origin, { shape: shapeToEdit(part), data: new Uint8Array(Number(volumeOf(part))) });
}

/** Whether a rule has several states besides 0 and all are on a par, so that state 1 alone would show little of it. */
export function mixesStates(rule: Rule): boolean {
  return rule.states > 2 && automatonOf(rule).states.every(({ role }) => role === "empty" || role === "live");
}

/** A random fill for someone who is trying a rule out. */
export function soupUnder(rule: Rule, shape: Shape, soup: Soup = {}): Board {
  const seed = soup.seed ?? drawSeed();
  const board = randomBoard(shape, { ...soup, seed });
  if (!mixesStates(rule)) return board;
  const [{ data }, random] = [board, new Random(deriveSeed(seed, 1))];
  for (let at = 0; at < data.length; at++) data[at] &&= 1 + random.below(rule.states - 1);
  return board;
}

export async function applyEdit(world: AsyncWorld, edit: Edit): Promise<void> {
  if (edit.kind === "stamp") await stamp(world, edit.origin, edit.clip);
  else if (edit.kind === "clear") await clear(world, edit.box);
  else if (edit.kind === "fill") {
    const part = onBoard(edit.box, world.topology);
    if (part) await world.write(part.origin, soupUnder(world.rule, shapeToEdit(part), edit.soup));
  } else {
    const cell = { shape: world.topology.axes.map(() => 1), data: [edit.state] };
    for (const origin of edit.cells)
      if (onBoard(boxOf(cell.shape, origin), world.topology)) await world.write(origin, cell);
  }
}

/** The box of one stroke or stamp, unless that reaches past the board. */
export function boxAround(edits: readonly Edit[], topology: Topology): Box | undefined {
  const one = topology.axes.map(() => 1);
  const edit = edits.length === 1 ? edits[0] : undefined;
  const cells = edit?.kind === "paint" ? edit.cells.map((cell) => boxOf(one, cell)) : [];
  const box = edit?.kind === "stamp" ? boxOf(edit.clip.shape, edit.origin) : cells.length > 0 && cells.reduce(union);
  const part = box && onBoard(box, topology);
  return part && volumeOf(part) === volumeOf(box) ? box : undefined;
}

/** A change of rule, of space, or of both. What is left out stays. A rule's text may name a grid. */
export type Setting = Omit<WorldOptions, "start" | "random" | "generation">;

/** The same cells under another rule or in another space. On a board of another size they are centered. */
export function reconfigured(world: World, setting: Setting): World {
  const dimensions = setting.shape?.length ?? world.pattern.dimensions;
  const named = readRuleOption(setting, world.rule, dimensions)?.rule ?? setting.rule;
  const rule = makeRule({ ...setting, rule: named }, world.rule, dimensions);
  return makeWorld({ ...setting, start: { ...world, rule, pattern: carriedOver(world.pattern, world.rule, rule) } });
}
