// What an element's attributes and text say. Their names are permanent, and docs/element.md lists them.
import { InputError, quote } from "../base/errors.js";
import { parseCount } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import { parsePalette } from "../render/palette.js";
import { parseRegion } from "../render/settings.js";
import type { Box } from "../space/box.js";
import type { Look } from "../viewer/colors.js";
import { readSpeed } from "../viewer/link.js";

/** A change in one of these opens another world. */
const OF_THE_WORLD = ["src", "pattern", "random", "size", "edges", "density", "seed", "rule", "history"] as const;
const OF_THE_SHOWING = [
  "autoplay",
  "speed",
  "steps",
  "loop",
  "palette",
  "color",
  "trails",
  "region",
  "controls",
  "app",
];
export const ATTRIBUTES = [...OF_THE_WORLD, ...OF_THE_SHOWING];
export const describesWorld = (attribute: string): boolean => !OF_THE_SHOWING.includes(attribute);

/** A world as it was written. The worker reads it. */
export type Description = { readonly [Name in (typeof OF_THE_WORLD)[number] | "text"]?: string };

export interface Pace {
  readonly speed: number;
  /** The generations from the start to the end. */
  readonly steps?: bigint;
  readonly loop: boolean;
}

/** What can change while a world goes on. */
export interface Settings {
  readonly pace: Pace;
  readonly palette?: string;
  readonly color: Look["color"];
  readonly trails: boolean;
  readonly region?: Box;
  readonly app?: string;
}

/** Text in HTML is indented with the tags around it. */
function unindented(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const depth = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(depth)).join("\n");
}

/** A node's text, with a form feed for each `<br>` and a vertical tab at each end of a block. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  const [text, name] = [Array.from(node.childNodes, textOf).join(""), node.nodeName];
  return name === "BR" ? "\f" : /^(P|DIV|LI)$/.test(name) ? `\v${text}\v` : text;
}

/** Where tags break the lines, the spaces around those mean nothing, as on a page. */
function linesOf(element: Element): string {
  const text = textOf(element)
    .replace(/^\s*[\f\v]/, "")
    .trimEnd();
  if (!/[\f\v]/.test(text)) return unindented(text);
  const breaks = (gap: string): string =>
    gap
      .match(/^[^\f]*\v|\f/g)
      ?.map(() => "\n")
      .join("") ?? gap;
  return text
    .trim()
    .replace(/\s+/g, breaks)
    .replace(/^[ \t]+/gm, "");
}

/** Beside `src`, `pattern` or `random`, an element's text is only for browsers that cannot show it. */
export const startsOf = (element: Element): string[] =>
  ["src", "pattern", "random"].filter((name) => element.hasAttribute(name));

export function describeWorld(element: Element): Description {
  const given = OF_THE_WORLD.filter((name) => element.hasAttribute(name));
  const description: Description = Object.fromEntries(given.map((name) => [name, element.getAttribute(name)]));
  const starts = startsOf(element);
  if (starts.length > 1) throw new InputError("give only one of src, pattern and random");
  if (starts.length > 0) return description;
  const text = linesOf(element);
  if (text === "")
    throw new InputError('give a pattern as text, or pattern="glider", src="URL" or random size="80x40"');
  return { ...description, text };
}

/** Any other kind of address could run a script. */
function webAddress(text: string): string {
  const url = URL.canParse(text, document.baseURI) ? new URL(text, document.baseURI) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new InputError(`"app" must be the http or https address of the app, not ${quote(text)}`);
}

export function readSettings(element: Element): Settings {
  const read = <T>(name: string, parse: (text: string, what: string) => T): T | undefined => {
    const text = element.getAttribute(name);
    return text === null ? undefined : parse(text, `"${name}"`);
  };
  return {
    pace: {
      speed: read("speed", readSpeed) ?? 30,
      steps: read("steps", parseCount),
      loop: element.hasAttribute("loop"),
    },
    palette: read("palette", (text) => parsePalette(text) && text),
    color: read("color", (text, what) => oneOf(text, ["age", "state"] as const, what)) ?? "age",
    trails: read("trails", (text, what) => oneOf(text || "true", ["true", "false"], what)) !== "false",
    region: read("region", parseRegion),
    app: read("app", webAddress),
  };
}
