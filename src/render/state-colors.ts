// The color of each state of a rule: its own if it has one, and otherwise one that suits the palette.
import { range } from "../base/numbers.js";
import type { StateMeaning } from "../rule/automaton.js";
import { along, blend, type Color, channels, DEFAULT_PALETTE, parsePalette } from "./palette.js";

/** As much of a state as its color depends on. */
export type Shade = Pick<StateMeaning, "role" | "color">;

/** Dead and alive, and then so many steps of fading. */
export function fadingShades(steps: number): Shade[] {
  return [{ role: "empty" }, { role: "live" }, ...range(steps).map((): Shade => ({ role: "dying" }))];
}

/** Whether there is more to the states than dead, alive and dying, so that color cannot be spent on a cell's age. */
export function needsOwnColors(states: readonly Shade[]): boolean {
  return states.some(({ role, color }, state) => color !== undefined || (state > 1 && role !== "dying"));
}

const withoutColors = (states: readonly Shade[]): Shade[] => states.map(({ role }) => ({ role }));

/** The states of a view with some `shrink`. Zoomed out, state 1 stands for any other too, so its own color would mislead. */
export function shadesAt(states: readonly Shade[], shrink: readonly number[] = []): readonly Shade[] {
  return shrink.some((power) => power > 0) ? withoutColors(states) : states;
}

function luminance(color: Color): number {
  const [red, green, blue] = channels(color).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const isDark = (color: Color): boolean => luminance(color) < 0.18;

/** From 1 for none to 21 for black and white. */
export function contrast(a: Color, b: Color): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** A color that would be lost on a background is moved away from it. The faintest stay the faintest. */
function legible(color: Color, background: Color): Color {
  const [least, away] = isDark(background) ? [1.5, 0xffffff] : [2, 0x000000];
  const wanted = least + (contrast(color, background) - 1) / 4;
  const steps = range(33).map((step) => blend(color, away, step / 32));
  return steps.find((step) => contrast(step, background) >= wanted) ?? away;
}

/** Steps of these sizes never come back to where they have been, and keep far from it at first. */
const [HUE_STEP, LIGHT_STEP] = [0.382, 0.7549];

/** One of a row of colors that are as vivid as `tint`, which is the first, and differ in hue and lightness. */
function variation(tint: Color, index: number): Color {
  const parts = channels(tint);
  const mean = (parts[0] + parts[1] + parts[2]) / 3;
  const angle = 2 * Math.PI * HUE_STEP * index;
  const turned = parts.reduce((color, part, at) => {
    const sideways = (parts[(at + 2) % 3] - parts[(at + 1) % 3]) / Math.sqrt(3);
    const value = mean + (part - mean) * Math.cos(angle) + sideways * Math.sin(angle);
    return color * 256 + Math.min(Math.max(Math.round(value), 0), 255);
  }, 0);
  const light = ((0.5 + LIGHT_STEP * index) % 1) - 0.5;
  return blend(turned, light > 0 ? 0xffffff : 0x000000, Math.abs(light));
}

/** By state. A palette is the background, the live color, and those that dying cells fade through. */
export function stateColors([background, live, ...fade]: readonly Color[], states: readonly Shade[]): Color[] {
  const dying = states.filter(({ role }) => role === "dying").length;
  let [age, others] = [0, 0];
  return states.map(({ role, color }, state) => {
    if (state === 0) return background;
    // On its own background, a rule looks just as its author chose.
    if (color !== undefined) return states[0].color === background ? color : legible(color, background);
    if (role === "dying") return along(fade, age++ / Math.max(dying - 1, 1));
    return state === 1 ? live : legible(variation(fade[0], others++), background);
  });
}

/** By state, in a palette that was asked for, whatever colors the rule has. A long enough list gives each its own. */
export function askedColors(palette: string, states: readonly Shade[]): Color[] {
  const [colors, plain] = [parsePalette(palette), withoutColors(states)];
  const listed = String(palette).split(",").length >= states.length;
  const byOrder = listed && states.every(({ role }) => role !== "dying");
  return byOrder ? colors.slice(0, states.length) : stateColors(colors, plain);
}

/** By state, for a picture. Unless a palette is asked for, the rule chooses the background too. */
export function pictureColors(states: readonly Shade[], palette?: string): Color[] {
  if (palette !== undefined) return askedColors(palette, states);
  const background = states[0].color ?? parsePalette(DEFAULT_PALETTE)[0];
  return stateColors(parsePalette(isDark(background) ? DEFAULT_PALETTE : "paper").with(0, background), states);
}
