import { DEFAULT_PALETTE, PALETTES } from "../../render/palette.js";
import type { Pair } from "../../session/viewport.js";
import { axisName } from "../../space/shape.js";
import type { Ui } from "../ui.js";
import { fitted, introduced, panned, withAxesTurned, zoomed } from "../view/camera.js";
import { GLYPH_STYLES } from "../view/layout.js";
import { canColorByAge } from "../view/painter.js";

const PANS_A_SCREEN = 4;

const after = <T>(choices: readonly T[], choice: unknown): T =>
  choices[(choices.indexOf(choice as T) + 1) % choices.length];

export function pan(ui: Ui, pixels: Pair): void {
  ui.following = false;
  ui.look(panned(ui.camera, ui.stage, pixels));
}

export function panFar(ui: Ui, direction: Pair): void {
  const { view, axes } = ui.layout;
  const stride = (side: 0 | 1): number => direction[side] * Math.ceil(view.shape[axes[side]] / PANS_A_SCREEN);
  pan(ui, [stride(0), stride(1)]);
}

export function zoom(ui: Ui, steps: number, place?: Pair): void {
  ui.following = false;
  ui.look(zoomed(ui.camera, ui.stage, steps, place));
}

async function fitCells(ui: Ui): Promise<void> {
  const bounds = await ui.client.ask((session) => session.bounds());
  const { camera, stage } = ui;
  ui.look(bounds?.shape.length === camera.axes.length ? fitted(camera, stage, bounds) : introduced(stage, null));
}

/** A generation that is on its way gets fitted too when it comes, unless the user has gone on to something else. */
async function fitNowAndOnArrival(ui: Ui): Promise<void> {
  const { presses, client } = ui;
  await fitCells(ui);
  if (client.running) return;
  await client.idle();
  if (ui.presses === presses) await fitCells(ui);
}

export function fit(ui: Ui): void {
  ui.attempt(fitNowAndOnArrival(ui));
}

export function follow(ui: Ui): void {
  ui.following = !ui.following;
  if (ui.following) ui.attempt(fitCells(ui));
}

/** `first` is the first place in the camera's axes that changes. */
export function turnAxes(ui: Ui, first: 0 | 2): void {
  const dimensions = ui.camera.axes.length;
  if (dimensions - first < 2) return ui.say("That needs a world of four dimensions or more; w sets the board.");
  ui.look(withAxesTurned(ui.camera, first));
  const [across, down, ...others] = ui.camera.axes.slice(0, 4).map((axis) => axisName(axis, dimensions));
  ui.say(`${across} across, ${down} down${others.length > 0 ? `, slices along ${others.join(" and ")}` : ""}`);
}

export function nextGlyphs(ui: Ui): void {
  ui.style = after(GLYPH_STYLES, ui.style);
  ui.say(`Smallest glyphs: ${ui.style}`);
  ui.pointAt(ui.camera.cursor);
}

export function nextColoring(ui: Ui): void {
  if (!canColorByAge(ui.client.status.states)) return ui.say("Under this rule, color shows the state.");
  ui.colorByAge = !ui.colorByAge;
  ui.say(ui.colorByAge ? "Color by age: the newborn stand out, and the dead leave a trail." : "Color by state.");
  ui.client.refresh();
}

export function nextPalette(ui: Ui): void {
  const hasOwn = ui.client.status.states.some(({ color }) => color !== undefined);
  ui.palette = hasOwn ? after([undefined, ...PALETTES], ui.palette) : after(PALETTES, ui.palette ?? DEFAULT_PALETTE);
  ui.say(`Palette: ${ui.palette ?? "the rule's own"}`);
}
