import { range } from "../base/numbers.js";
import { along, blend, type Color, parsePalette } from "../render/palette.js";
import { askedColors, needsOwnColors, type Shade, stateColors } from "../render/state-colors.js";
import { JUST_DIED, NEWBORN } from "../session/ages.js";

export type Theme = "dark" | "light";

/** How cells are colored. */
export interface Look {
  readonly theme: Theme;
  /** As `parsePalette` reads it. It takes the place of the theme's colors, and of the rule's. */
  readonly palette?: string;
  readonly color: "age" | "state";
  /** How strongly dead cells show, from 0 to 1. */
  readonly trails: number;
}

interface Scheme {
  /** Empty space, what lies off the board, and the lines between cells. */
  readonly space: Color;
  readonly beyond: Color;
  readonly grid: Color;
  readonly live: Color;
  readonly ages: readonly Color[];
  readonly dying: readonly Color[];
  readonly trail: readonly Color[];
  /** Selections and stamps, and the inspector's outline. */
  readonly accent: Color;
  readonly marker: Color;
}

export const SCHEMES: Readonly<Record<Theme, Scheme>> = {
  dark: {
    space: 0x0a0d18,
    beyond: 0x05070e,
    grid: 0x141a2c,
    live: 0xd9fff7,
    ages: [0xfff3c4, 0x5eead4, 0x38bdf8, 0x818cf8],
    dying: [0x2dd4bf, 0x3b82f6, 0x6d28d9, 0x2a1558],
    trail: [0x6b2a8c, 0x33206b, 0x141540],
    accent: 0x5eead4,
    marker: 0xfbbf24,
  },
  light: {
    space: 0xfbfaf7,
    beyond: 0xeceae4,
    grid: 0xebe9e3,
    live: 0x172554,
    ages: [0xe8501e, 0xbe185d, 0x6d28d9, 0x1e2a78],
    dying: [0x4f46e5, 0x0ea5e9, 0x7dd3c8, 0xd5efe6],
    trail: [0xfcc98d, 0xfde3b8, 0xf8f0e0],
    accent: 0x0f766e,
    marker: 0x0369a1,
  },
};

export function schemeOf(theme: Theme, palette?: string): Scheme {
  if (palette === undefined) return SCHEMES[theme];
  const [space, live, ...dying] = parsePalette(palette);
  const trail = dying.map((color) => blend(space, color, 0.35));
  return { ...SCHEMES[theme], space, beyond: space, grid: blend(space, live, 0.08), live, ages: [live], dying, trail };
}

/** A color for each shade of ages.ts. Both ramps are logarithmic, since the first few generations matter most. */
export function shadeColors({ theme, palette, color, trails }: Look): Color[] {
  const { space, live, ages, trail } = schemeOf(theme, palette);
  return range(256).map((shade) => {
    if (shade >= NEWBORN) return color === "age" ? along(ages, Math.log2(shade - NEWBORN + 1) / 5) : live;
    const faded = Math.log(Math.max(JUST_DIED - shade, 0) / 4 + 1) / Math.log(JUST_DIED / 4 + 1);
    return blend(space, along([...trail, space], faded), trails);
  });
}

/** By state, leaving ages aside. */
export function themeColors(theme: Theme, states: readonly Shade[]): Color[] {
  const { space, live, dying } = SCHEMES[theme];
  // The first of the dying colors is too like a live cell's to be the only one.
  const alone = states.filter(({ role }) => role === "dying").length === 1;
  const plain = states.with(0, { role: "empty" });
  return stateColors([space, live, ...(alone ? [along(dying, 0.4)] : dying)], plain);
}

/** By state: its color, or undefined if it is drawn by its shade. A trail could be taken for one of many states. */
export function fixedColors(theme: Theme, states: readonly Shade[], palette?: string): (Color | undefined)[] {
  const all = needsOwnColors(states);
  const colors = palette === undefined ? themeColors(theme, states) : askedColors(palette, states);
  return colors.map((color, state) => (all || state > 1 ? color : undefined));
}
