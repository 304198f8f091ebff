import { InputError, locate, quote } from "../../../base/errors.js";
import { didYouMean, nearest } from "../../../base/suggest.js";
import { checkMapSize, checkRoad, pointOf, type Road, type RoadMap, type Town, tidyName } from "../map.js";
import { headingOf } from "./fields.js";
import type { Emit, Reading } from "./format.js";
import { lineOfItem, parseJson } from "./json-text.js";

const VERSION = 1;
const MAP_KEYS = ["version", "unit", "notes", "towns", "roads"];
const TOWN_KEYS = ["name", "x", "y"];
const ROAD_KEYS = ["from", "to", "length", "speed", "minutes", "toll", "oneWay", "name"];

type Fields = Readonly<Record<string, unknown>>;

function wrong(key: string, expected: string, value: unknown): InputError {
  if (value === undefined) return new InputError(`"${key}" is missing; it must be ${expected}`);
  return new InputError(`"${key}" must be ${expected}, not ${JSON.stringify(value).slice(0, 60)}`);
}

function optionalNumber(fields: Fields, key: string): number | undefined {
  const value = fields[key] ?? undefined;
  if (value === undefined || typeof value === "number") return value;
  throw wrong(key, "a number", value);
}

function optionalName(fields: Fields, key: string): string | undefined {
  return (fields[key] ?? "") === "" ? undefined : name(fields, key);
}

function name(fields: Fields, key: string): string {
  const value = fields[key];
  if (typeof value === "string" || typeof value === "number") return tidyName(String(value));
  throw wrong(key, "a name in quotes", value);
}

function list(fields: Fields, key: string): readonly unknown[] {
  const value = fields[key] ?? [];
  if (Array.isArray(value)) return value;
  throw wrong(key, "a list in [ ]", value);
}

class JsonReader {
  readonly #text: string;
  readonly #towns: Town[] = [];
  readonly #places = new Map<string, number>();
  readonly #strangeKeys = new Set<string>();

  constructor(text: string) {
    this.#text = text;
  }

  read(): Reading {
    const top = this.#fields(parseJson(this.#text), "a map", MAP_KEYS);
    if ((top.version ?? VERSION) !== VERSION) throw wrong("version", `${VERSION}, the one known here`, top.version);
    if (!top.towns && !top.roads) throw new InputError('this is not a map: it has neither "towns" nor "roads"');
    checkMapSize(list(top, "towns").length, list(top, "roads").length);
    this.#each(top, "towns", (item) => this.#addTown(item));
    const roads = this.#each(top, "roads", (item) => this.#road(item, Boolean(top.towns)));
    const notes = typeof top.notes === "string" ? [top.notes] : list(top, "notes").map(String);
    const map = { towns: this.#towns, roads, unit: optionalName(top, "unit"), notes };
    return { map, ignored: [...this.#strangeKeys].map((key) => `the key ${quote(key)}`), doubts: [] };
  }

  /** Reads each item of a list. Its line is looked for only when it is refused. */
  #each<T>(top: Fields, key: string, read: (item: unknown) => T): T[] {
    return list(top, key).map((item, index) => {
      try {
        return read(item);
      } catch (error) {
        return locate({ line: lineOfItem(this.#text, key, index) }, () => {
          throw error;
        });
      }
    });
  }

  /** A key of the user's own is let by, but one that looks like a slip is not: "tol" must not make a road free. */
  #fields(value: unknown, what: string, keys: readonly string[]): Fields {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw new InputError(`${what} must be an object in { }, with the keys ${keys.join(", ")}`);
    }
    for (const key in value) {
      if (keys.includes(key) || this.#strangeKeys.has(key)) continue;
      const missing = keys.filter((known) => known.length > 2 && key.length > 2 && !(known in value));
      const meant = nearest(key, missing) ?? missing.find((known) => known === headingOf(key)?.field);
      if (meant) throw new InputError(`${what} has the unknown key ${quote(key)}; did you mean "${meant}"?`);
      this.#strangeKeys.add(key);
    }
    return value as Fields;
  }

  #addTown(item: unknown): number {
    const fields = typeof item === "object" ? this.#fields(item, "a town", TOWN_KEYS) : { name: item };
    const town = { name: name(fields, "name"), at: pointOf(optionalNumber(fields, "x"), optionalNumber(fields, "y")) };
    if (this.#places.has(town.name)) throw new InputError(`there are two towns ${quote(town.name)}; rename one`);
    checkMapSize(this.#towns.length + 1, 0);
    this.#places.set(town.name, this.#towns.length);
    return this.#towns.push(town) - 1;
  }

  #place(town: string, townsAreListed: boolean): number {
    const place = this.#places.get(town);
    if (place !== undefined) return place;
    if (!townsAreListed) return this.#addTown(town);
    throw new InputError(`${quote(town)} is not in "towns"${didYouMean(town, this.#places.keys()) || "; add it"}`);
  }

  #road(item: unknown, townsAreListed: boolean): Road {
    const fields = this.#fields(item, "a road", ROAD_KEYS);
    const { length } = fields;
    const oneWay = fields.oneWay ?? false;
    if (typeof length !== "number") throw wrong("length", "a number", length);
    if (typeof oneWay !== "boolean") throw wrong("oneWay", "true or false", oneWay);
    return checkRoad({
      from: this.#place(name(fields, "from"), townsAreListed),
      to: this.#place(name(fields, "to"), townsAreListed),
      length,
      speed: optionalNumber(fields, "speed"),
      minutes: optionalNumber(fields, "minutes"),
      toll: optionalNumber(fields, "toll") ?? 0,
      oneWay,
      name: optionalName(fields, "name"),
    });
  }
}

export function readJson(text: string): Reading {
  return new JsonReader(text).read();
}

/** A town or a road a line, so that the file is easy to edit and to compare. */
export function writeJson({ towns, roads, unit, notes }: RoadMap, emit: Emit): void {
  function emitList<T>(key: string, items: readonly T[], entry: (item: T) => unknown): void {
    emit(`,\n  "${key}": [`);
    items.forEach((item, index) => emit(`${index > 0 ? "," : ""}\n    ${JSON.stringify(entry(item))}`));
    emit(items.length > 0 ? "\n  ]" : "]");
  }
  emit(`{\n  "version": ${VERSION}`);
  if (unit !== undefined) emit(`,\n  "unit": ${JSON.stringify(unit)}`);
  if (notes.length > 0) emitList("notes", notes, (note) => note);
  emitList("towns", towns, (town) => ({ name: town.name, ...town.at }));
  emitList("roads", roads, (road) => ({
    from: towns[road.from].name,
    to: towns[road.to].name,
    length: road.length,
    speed: road.speed,
    minutes: road.minutes,
    toll: road.toll || undefined,
    oneWay: road.oneWay || undefined,
    name: road.name,
  }));
  emit("\n}\n");
}
