// The part of a link after "#". It is stored interface: docs/browser.md defines it, and a fixture pins it.
// The work that is kept across a reload uses the same settings.
import { InputError, quote } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { range } from "../base/numbers.js";
import { parseCount } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import { EXPONENTIAL } from "../session/speed.js";
import { type Pair, type Viewport, zoomed } from "../session/viewport.js";
import type { Look } from "./colors.js";
import type { Orbit } from "./state.js";

/** Version 1 had "*" and "_", which Markdown takes for emphasis, where version 2 has "/" and ",". */
const VERSIONS = ["1", "2"];
/** What ends the sentence or the bracket that a link was copied from. No field's value ends so. */
const PUNCTUATION = /([.,;:!?)\]>"']|%22|%29|%3E){1,8}$/i;
/** Longer links are cut off by chat programs and mail long before a browser minds. */
const MOST_CHARACTERS = 2 ** 17;
const MOST_NUMBER = 1e6;

/** All that a link can say. What it leaves out stays as it is. */
export interface Link {
  /** The bytes of a pattern file, or else the name of a built-in pattern. */
  readonly world?: Uint8Array;
  readonly pattern?: string;
  readonly rule?: string;
  readonly speed?: number;
  readonly limit?: bigint;
  readonly running?: boolean;
  readonly color?: Look["color"];
  readonly trails?: boolean;
  readonly solid?: boolean;
  readonly viewport?: Viewport;
  /** The pixels that the viewport was seen on. */
  readonly pane?: Pair;
  readonly camera?: Orbit;
}

function toBase64(bytes: Uint8Array): string {
  withinLimit(Math.ceil((bytes.length * 4) / 3), MOST_CHARACTERS, "characters in a link", "save a file instead");
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array {
  if (!/^[\w/-]+$/.test(text) || text.length % 4 === 1) throw new InputError("its pattern is damaged or cut short");
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

export function readSpeed(text: string): number {
  const speed = text === "exponential" ? EXPONENTIAL : Number(text);
  if (speed > 0) return speed;
  throw new InputError(`"speed" must be a number above 0 or "exponential", not ${quote(text)}`);
}

function readNumbers(text: string, count: number, key: string, least: number): number[] {
  const numbers = text.split(",").map(Number);
  if (numbers.length === count && numbers.every((number) => number >= least && number <= MOST_NUMBER)) return numbers;
  throw new InputError(`its ${key} is damaged: ${quote(text)}`);
}

/** zoom, center, fraction and axes, with "/" between them and "," within. */
function readViewport(text: string): Viewport {
  const [[zoom], center = [], fraction = [], axes = []] = text.split(/[*/]/).map((part) => part.split(/[_,]/));
  const sound =
    Number.isFinite(Number(zoom)) &&
    center.length <= LIMITS.dimensions &&
    center.every((digits) => /^-?\d{1,1300}$/.test(digits)) &&
    fraction.length === 2 &&
    fraction.every((share) => Number(share) >= 0 && Number(share) <= 1) &&
    axes.length === center.length &&
    axes.length >= 2 &&
    range(axes.length).every((axis) => axes.includes(String(axis)));
  if (!sound) throw new InputError(`its view is damaged: ${quote(text)}`);
  const place = { center: center.map(BigInt), fraction: [Number(fraction[0]), Number(fraction[1])] as const };
  return zoomed({ ...place, zoom: 0, axes: axes.map(Number) }, Number(zoom));
}

function writeViewport({ zoom, center, fraction, axes }: Viewport): string {
  const parts = [[zoom], center, fraction.map((share) => share.toFixed(2)), axes];
  return parts.map((part) => part.join()).join("/");
}

export function writeLink({ world, viewport, speed, pane, camera, ...plain }: Link): string {
  const fields = {
    ...plain,
    speed: speed === EXPONENTIAL ? "exponential" : speed,
    view: viewport && writeViewport(viewport),
    pane: pane?.map(Math.ceil),
    camera: camera?.map((number) => Number(number.toFixed(3))),
    world: world && toBase64(world),
    // It comes last, so that the link ends in a digit, which no program takes for punctuation.
    v: VERSIONS.at(-1),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const text = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
  return text.replace(/%2[CF]/g, decodeURIComponent);
}

export function readLink(text: string): Link {
  withinLimit(text.length, 2 * MOST_CHARACTERS, "characters in a link");
  const fields = new URLSearchParams(text.replace(PUNCTUATION, ""));
  const version = fields.get("v") ?? VERSIONS[0];
  if (!VERSIONS.includes(version))
    throw new InputError(`it has version ${quote(version)}, which needs a newer polylife`);
  const field = <T>(key: string, read: (value: string) => T): T | undefined => {
    const value = fields.get(key);
    return value === null ? undefined : read(value);
  };
  const flag = (key: string): boolean | undefined =>
    field(key, (value) => oneOf(value, ["true", "false"], `"${key}"`) === "true");
  return {
    world: field("world", fromBase64),
    pattern: field("pattern", String),
    rule: field("rule", String),
    speed: field("speed", readSpeed),
    limit: field("limit", (value) => parseCount(value, '"limit"')),
    running: flag("running"),
    color: field("color", (value) => oneOf(value, ["age", "state"] as const, '"color"')),
    trails: flag("trails"),
    solid: flag("solid"),
    viewport: field("view", readViewport),
    pane: field("pane", (value) => readNumbers(value, 2, "pane", 1) as [number, number]),
    camera: field("camera", (value) => readNumbers(value, 6, "camera", -MOST_NUMBER)),
  };
}
