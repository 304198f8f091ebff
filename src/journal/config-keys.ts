// The keys of a configuration file. Each is a flag without its dashes, and takes what the flag takes.
// This is stored interface: docs/configuration.md lists it, and a fixture pins it.
import { LIMITS } from "../base/limits.js";
import { parseBytes, parseCount, parseInteger, parseShare } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import { ENGINES } from "../engines/engine.js";
import { parsePalette } from "../render/palette.js";
import { MOST_TRAIL, parseFps, parseRegion, parseScale } from "../render/settings.js";
import { toCounts } from "../rule/counts.js";
import { NEIGHBORHOODS } from "../rule/neighborhood.js";
import { parseRuleText } from "../rule/parse.js";
import { parseSize } from "../space/shape.js";
import { EDGES } from "../space/topology.js";
import { parseFrameFormat } from "./frame-names.js";

export interface Key {
  readonly name: string;
  /** A "switch" is true or false. A "number" is saved as one where that is exact. A "path" counts from the file. */
  readonly type: "switch" | "number" | "text" | "list" | "path";
  readonly comment: string;
  /** Refuses a bad value. */
  readonly check?: (text: string, what: string) => unknown;
}

export interface Section {
  readonly title: string;
  readonly keys: readonly Key[];
  /** Whether its keys are saved behind a #. */
  readonly dormant?: boolean;
}

const key = (name: string, type: Key["type"], comment: string, check?: Key["check"]): Key => ({
  name,
  type,
  comment,
  check,
});
const among =
  (choices: readonly string[]): Key["check"] =>
  (text, what) =>
    oneOf(text, choices, what);
const integer =
  (least: number, most?: number): Key["check"] =>
  (text, what) =>
    parseInteger(text, what, least, most);

/** The number of dimensions is not known yet, and Bays's notation exists only in three. */
function checkRule(text: string): void {
  try {
    parseRuleText(text, 3);
  } catch {
    parseRuleText(text, 2);
  }
}

export const SECTIONS: readonly Section[] = [
  {
    title: "The start and its space",
    keys: [
      key("source", "path", "a file, a built-in pattern's name, or an apgcode"),
      key("random", "switch", "start from a random board"),
      key("density", "number", "the share of its cells that are alive", parseShare),
      key("seed", "number", "the same seed gives the same board", integer(0)),
      key("size", "text", "width x height [x depth ...]", parseSize),
      key("edges", "text", EDGES.join(", "), among(EDGES)),
    ],
  },
  {
    title: "The rule (by default the source's, or else B3/S23)",
    keys: [
      key("rule", "text", "a notation such as B36/S23, or a name", checkRule),
      key("birth", "list", "neighbor counts that bring a dead cell to life", toCounts),
      key("survive", "list", "neighbor counts that keep a live cell alive", toCounts),
      key("threshold", "number", "birth on exactly N neighbors, survival on N-1 to N+1", integer(0)),
      key("radius", "number", "how far the neighborhood reaches", integer(1, LIMITS.radius)),
      key("neighborhood", "text", "such as moore, von-neumann or circular", (text, what) =>
        text.startsWith("@") ? text : oneOf(text, NEIGHBORHOODS, what),
      ),
      key("states", "number", "with more than 2, cells fade before they are dead", integer(2, LIMITS.states)),
    ],
  },
  {
    title: "The run",
    keys: [
      key("steps", "number", "generations to advance", parseCount),
      key("stop-on-cycle", "switch", "stop when the world repeats itself"),
      key("soups", "number", "how many soups a census counts", parseCount),
    ],
  },
  {
    title: "The engine, which never changes a result",
    keys: [
      key("engine", "text", ENGINES.join(", "), among(ENGINES)),
      key("threads", "number", "threads to step with", integer(1, LIMITS.threads)),
      key("memory", "text", "a ceiling such as 500M or 2G", parseBytes),
    ],
  },
  {
    title: "Pictures",
    keys: [
      key("scale", "number", "pixels a cell, or a fraction such as 1/8", parseScale),
      key("palette", "text", "a name, or colors such as ffffff,003366", parsePalette),
      key("region", "text", "a size and its first cell, such as 80x40@-10,5", parseRegion),
      key("project", "switch", "one view through all slices"),
      key("grid", "switch", "part the cells with thin lines"),
      key("trail", "number", "frames for which a dead cell glows", integer(0, MOST_TRAIL)),
      key("every", "number", "generations from one frame to the next", parseCount),
      key("fps", "number", "frames a second", parseFps),
    ],
  },
  {
    title: "What was written. To write it again, over what is there, remove the #",
    dormant: true,
    keys: [
      key("out", "path", "the result"),
      key("log", "path", "a line a generation"),
      key("log-field", "switch", "with the field drawn"),
      key("frames", "path", "a folder with a file a generation"),
      key("frame-format", "text", "such as rle or npy", parseFrameFormat),
      key("journal", "path", "a record to replay or resume"),
    ],
  },
];

export const KEYS: readonly Key[] = SECTIONS.flatMap(({ keys }) => keys);

/** A key's name among the settings: stop-on-cycle is stopOnCycle. */
export function propertyOf({ name }: Key): string {
  return name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}
