// The options that commands share, or that a configuration holds. A row gives the flag, its help, the TOML key, the
// check and the library's value. Flags and keys are permanent, and docs/configuration.md lists the keys.

import { LIMITS } from "../base/limits.js";
import { parseBytes, parseCount, parseShare } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import { ENGINES } from "../engines/engine.js";
import { FORMATS } from "../formats/write.js";
import { parseFrameFormat } from "../journal/frame-names.js";
import { PALETTES, parsePalette } from "../render/palette.js";
import { MOST_TRAIL, parseFps, parseRegion, parseScale } from "../render/settings.js";
import { type Counts, type CountsLike, formatCounts, toCounts } from "../rule/counts.js";
import { NEIGHBORHOODS, type Neighborhood } from "../rule/neighborhood.js";
import { parseRuleText } from "../rule/parse.js";
import { WEIGHTED_NEIGHBORHOODS } from "../rule/weights.js";
import { parseSize } from "../space/shape.js";
import { SOUP_SYMMETRIES } from "../space/soup-symmetry.js";
import { EDGES } from "../space/topology.js";
import { among, checkedBy, group, integer, number, path, type Row, text, toggle, withHelp } from "./option.js";

const SHAPES = [...NEIGHBORHOODS, ...WEIGHTED_NEIGHBORHOODS];

/** The number of dimensions is not known yet, and Bays's notation exists only in three. */
function checkRule(rule: string): void {
  try {
    parseRuleText(rule, 3);
  } catch {
    parseRuleText(rule, 2);
  }
}

/** The digits of a custom shape are checked with the rule, which knows the radius. */
function readNeighborhood(name: string, what: string): Neighborhood {
  return /^(@|w[\da-f]+[hl]?$)/i.test(name) ? (name as Neighborhood) : oneOf(name, SHAPES, what);
}

const counts = (about: string, note?: string): Row<Counts> => ({
  ...text("<list>", toCounts, about, note),
  key: "list",
  write: (list: CountsLike) => formatCounts(toCounts(list, "a list of counts")),
});

export const START = group("Start and space:", {
  source: {
    ...path("[source]", "a file, a built-in pattern's name, or an apgcode", "- is standard input"),
    positional: true,
  },
  random: toggle("start from a random board", "of --size"),
  density: number("<p>", parseShare, "the share of its cells that are alive", "default: 0.5"),
  symmetry: {
    ...text("<name>", among(SOUP_SYMMETRIES), "its symmetry, such as mirror or D8_1"),
    help: `its symmetry: ${SOUP_SYMMETRIES.join(", ")} (default: C1, none)`,
  },
  seed: number("<s>", integer(0), "the same seed gives the same board", "default: drawn and reported"),
  size: text("<WxH[xD...]>", parseSize, "width x height [x depth ...]", "a board, with the pattern at its center"),
  edges: text("<kind>", among(EDGES), EDGES.join(", "), "default: as the file says; wrap on a board; else open"),
});

export const RULE = group("Rule (default: the file's, else B3/S23):", {
  rule: {
    ...text("<text>", String, "a notation such as B36/S23, or a name", "such as highlife or WireWorld; or FILE.rule"),
    check: checkRule,
  },
  rules: { ...path("<folder>", "a folder of .rule files", "also POLYLIFE_RULES"), repeated: true as const },
  birth: counts("neighbor counts that bring a dead cell to life", "such as 3 or 2,5-7"),
  survive: counts("neighbor counts that keep a live cell alive"),
  threshold: number("<n>", integer(0), "birth on exactly N neighbors, survival on N-1 to N+1"),
  radius: number("<r>", integer(1, LIMITS.radius), "how far the neighborhood reaches", `1 to ${LIMITS.radius}`),
  neighborhood: {
    ...text("<shape>", readNeighborhood, "such as moore, von-neumann or circular"),
    help: `${SHAPES.join(", ")}, or @ and a shape's hexadecimal digits`,
  },
  states: number(
    "<c>",
    integer(2, LIMITS.states),
    "with more than 2, cells fade before they are dead",
    `2 to ${LIMITS.states}`,
  ),
  history: toggle("keep the trails and marks of a ...History rule", "a file with walls always does"),
});

/** Each command has its own help for these, with its defaults. */
export const RUN = {
  steps: { ...number("<n>", parseCount, "generations to advance"), short: "n" },
  stopOnCycle: toggle("stop when the world repeats itself", "without --steps there is then no limit"),
  soups: number("<n>", parseCount, "how many soups a census counts"),
};

export const ENGINE = group("Engine (never changes a result):", {
  engine: text("<name>", among(ENGINES), ENGINES.join(", "), "default: chosen for the job"),
  threads: number("<n>", integer(1, LIMITS.threads), "threads to step with", "default: every core, where that pays"),
  memory: { ...text("<size>", parseBytes, "a ceiling such as 500M or 2G"), write: (bytes: number) => `${bytes}B` },
});

export const PICTURE = group("Picture:", {
  scale: number("<pixels>", parseScale, "pixels a cell, or a fraction such as 1/8", "default: to a handy size"),
  palette: text("<colors>", checkedBy(parsePalette), "a name, or colors such as ffffff,003366", PALETTES.join(", ")),
  region: text("<WxH@X,Y>", parseRegion, "a size and its first cell, such as 80x40@-10,5", "default: all the cells"),
  project: toggle("one view through all slices", "in 3-D and more, in place of slices side by side"),
  grid: toggle("part the cells with thin lines"),
  trail: number("<frames>", integer(0, MOST_TRAIL), "frames for which a dead cell glows"),
  every: number("<n>", parseCount, "generations from one frame to the next", "default: 1, or enough for 500 frames"),
  fps: number("<n>", parseFps, "frames a second", "default: 20"),
});

export const RESULT = {
  out: {
    ...path("<file>", "the result", ".rle, .mc, .cells, .lif, .rle3, .npy, .csv, .json or .vox, and .gz; - prints it"),
    short: "o",
  },
  show: { help: "print the result as text" },
  json: { help: "print the summary as one JSON object" },
};

export const LOG = group("Recording:", {
  log: path("<file>", "a line a generation", "population, births, deaths; CSV if the name ends in .csv; - prints it"),
  logField: withHelp(toggle("with the field drawn"), "draw the field in the log"),
  frames: path("<folder>", "a folder with a file a generation"),
  frameFormat: {
    ...text("<name>", checkedBy(parseFrameFormat), "such as rle or npy"),
    help: `${FORMATS.join(", ")} (default: rle in 2-D, else json)`,
  },
});

export const RECORDING = group("Recording:", {
  ...LOG,
  journal: path("<file>", "a record to replay or resume", "after a crash too"),
  overwrite: { help: "replace a journal or frames that exist" },
});

/** What `run` can record and `play` cannot. */
export const SERIES = group("Recording:", {
  array: { value: "<file>", help: "the whole run as one .npy array of shape (T, ...); - prints it" },
  region: withHelp(PICTURE.region, "the array's size and first cell, such as 80x40@-10,5 (default: the board)"),
  every: withHelp(PICTURE.every, "keep every Nth generation in the log, the frames and the array (default: 1)"),
});

export const CONFIG = group("Configuration:", {
  config: { value: "<file>", help: "take the settings from a TOML file; flags override it" },
  saveConfig: { value: "<file>", help: "save the settings, the seed included, as TOML that repeats this run" },
});

export const WORK = group("Where to compute (never changes a result):", {
  workers: { value: "<n>", help: "threads on this machine (default: one a core)", read: integer(1, LIMITS.threads) },
  queue: { value: "<url>", help: "leave the work to `polylife worker` processes, through redis://HOST:PORT" },
});

/** What every command that opens a world takes. */
export const WORLD = { ...START, ...RULE, ...CONFIG, ...ENGINE };

/** The keys of a configuration, as it is saved. Those of a `dormant` section are saved behind a #. */
export const SECTIONS = [
  { title: "The start and its space", options: START },
  { title: "The rule (by default the source's, or else B3/S23)", options: RULE },
  { title: "The run", options: RUN },
  { title: "The engine, which never changes a result", options: ENGINE },
  { title: "Pictures", options: PICTURE },
  {
    title: "What was written. To write it again, over what is there, remove the #",
    options: { ...RESULT, ...RECORDING },
    dormant: true,
  },
];
