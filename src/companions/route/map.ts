import { InputError, quote } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { didYouMean } from "../../base/suggest.js";

/** x grows to the east and y to the north. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Town {
  readonly name: string;
  readonly at?: Point;
}

/** A road between two towns, which are given by their places in the map's list. */
export interface Road {
  readonly from: number;
  readonly to: number;
  readonly length: number;
  /** In units of length an hour. */
  readonly speed?: number;
  /** A fixed travel time, as of a ferry. It overrides the speed. */
  readonly minutes?: number;
  readonly toll: number;
  readonly oneWay: boolean;
  readonly name?: string;
}

export interface RoadMap {
  readonly towns: readonly Town[];
  readonly roads: readonly Road[];
  /** What lengths are measured in, such as "km", if the file says. */
  readonly unit?: string;
  /** Titles, credits and comments, which travel with the map from file to file. */
  readonly notes: readonly string[];
}

export const MAP_LIMITS = {
  towns: 2_000_000,
  roads: 5_000_000,
  /** At any density, the JSON of a generated map stays within the limit on text files. */
  generatedTowns: 1_000_000,
  /** As many as a spreadsheet holds. */
  tableRows: 2 ** 20,
  /** The largest length, toll, time, coordinate or weight: sums and squares of these stay far from overflow. */
  amount: 1e15,
} as const;

export function checkMapSize(towns: number, roads: number): void {
  withinLimit(towns, MAP_LIMITS.towns, "towns");
  withinLimit(roads, MAP_LIMITS.roads, "roads");
}

export function checkTableSize(rows: number): void {
  withinLimit(rows, MAP_LIMITS.tableRows, "rows of CSV", "use JSON or DIMACS for a map this large");
}

/** Returns `value` if it can be a length, a toll, a time or a weight. */
export function checkAmount(value: number, what: string): number {
  if (value < 0) throw new InputError(`the ${what} ${value} is negative; it must be 0 or more`);
  if (!(value <= MAP_LIMITS.amount)) throw new InputError(`the ${what} ${value} is too large; the limit is 1e15`);
  return value;
}

export function checkSpeed(speed: number): number {
  if (checkAmount(speed, "speed") * MAP_LIMITS.amount >= 1) return speed;
  throw new InputError(`a road cannot be traveled at speed ${speed}; give a speed above 0`);
}

/** Returns `road` if every search can use it. */
export function checkRoad(road: Road): Road {
  checkAmount(road.length, "length");
  checkAmount(road.toll, "toll");
  if (road.minutes !== undefined) checkAmount(road.minutes, "time");
  if (road.speed !== undefined) checkSpeed(road.speed);
  return road;
}

/** A position from its coordinates, or nothing if both are missing. */
export function pointOf(x: number | undefined, y: number | undefined): Point | undefined {
  if (x === undefined && y === undefined) return undefined;
  if (x === undefined || y === undefined) throw new InputError("a position needs both x and y; give both or neither");
  checkAmount(Math.max(Math.abs(x), Math.abs(y)), "coordinate");
  return { x, y };
}

/** x, y, x, y and so on, with zeros for a position that is missing. */
export function coordinatesOf(points: readonly (Point | undefined)[]): Float64Array {
  const coordinates = new Float64Array(2 * points.length);
  points.forEach((point, index) => {
    coordinates[2 * index] = point?.x ?? 0;
    coordinates[2 * index + 1] = point?.y ?? 0;
  });
  return coordinates;
}

export function straightLine(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** Unknown for a road with neither a speed nor a time. */
export function minutesOn(road: Road): number | undefined {
  return road.minutes ?? (road.speed === undefined ? undefined : (60 * road.length) / road.speed);
}

/** A name with the differences that nobody can see taken out: spacing, and the ways of encoding an accent. */
export function tidyName(text: string): string {
  const name = text.replace(/\s+/g, " ").trim().normalize("NFC");
  if (name === "") throw new InputError("a town's name is empty; give it one");
  return name;
}

export function withoutCaseOrAccents(name: string): string {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The town that a user means. Case and accents matter only where they tell two towns apart. */
export function findTown({ towns }: RoadMap, text: string): number {
  const name = tidyName(text);
  const exact = towns.findIndex((town) => town.name === name);
  if (exact >= 0) return exact;
  const names = towns.map((town) => town.name);
  const plain = withoutCaseOrAccents(name);
  const alike = names.filter((other) => withoutCaseOrAccents(other) === plain);
  if (alike.length === 1) return names.indexOf(alike[0]);
  throw new InputError(`the map has no town ${quote(name)}${adviceOn(name, names)}`);
}

function adviceOn(name: string, names: readonly string[]): string {
  if (names.length === 0) return "; it has no towns at all";
  if (names.every((other, index) => other === String(index + 1))) return `; its towns are 1 to ${names.length}`;
  return didYouMean(name, names) || `; its towns include ${names.slice(0, 3).map(quote).join(", ")}`;
}
