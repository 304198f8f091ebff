// Changes to a map. Each leaves the map that it was given as it is.
import { InputError, quote } from "../../base/errors.js";
import {
  checkMapSize,
  checkRoad,
  findTown,
  type Point,
  type Road,
  type RoadMap,
  straightLine,
  tidyName,
} from "./map.js";

function unusedName({ towns }: RoadMap, text: string): string {
  const name = tidyName(text);
  if (towns.some((town) => town.name === name)) throw new InputError(`the map has ${quote(name)} already`);
  return name;
}

export function addTown(map: RoadMap, name: string, at?: Point): RoadMap {
  checkMapSize(map.towns.length + 1, 0);
  return { ...map, towns: [...map.towns, { name: unusedName(map, name), at }] };
}

export function renameTown(map: RoadMap, name: string, newName: string): RoadMap {
  const town = findTown(map, name);
  return { ...map, towns: map.towns.with(town, { ...map.towns[town], name: unusedName(map, newName) }) };
}

/** Its roads go with it. */
export function removeTown(map: RoadMap, name: string): RoadMap {
  const gone = findTown(map, name);
  const moved = (town: number): number => (town > gone ? town - 1 : town);
  const roads = map.roads
    .filter(({ from, to }) => from !== gone && to !== gone)
    .map((road) => ({ ...road, from: moved(road.from), to: moved(road.to) }));
  return { ...map, towns: map.towns.toSpliced(gone, 1), roads };
}

export type RoadDetails = Partial<Omit<Road, "from" | "to">>;

/** Without a length, the road runs straight. */
export function addRoad(map: RoadMap, ends: readonly [string, string], details: RoadDetails): RoadMap {
  const [from, to] = ends.map((name) => findTown(map, name));
  if (from === to) throw new InputError(`both ends are ${quote(map.towns[from].name)}; give two different towns`);
  const [start, end] = [map.towns[from].at, map.towns[to].at];
  const length = details.length ?? (start && end && Math.ceil(straightLine(start, end) * 100) / 100);
  if (length === undefined) throw new InputError("the towns have no positions to measure between; give --length");
  checkMapSize(0, map.roads.length + 1);
  const road = checkRoad({ ...details, from, to, length, toll: details.toll ?? 0, oneWay: details.oneWay ?? false });
  return { ...map, roads: [...map.roads, road] };
}

/** Removes the road between two towns, whichever way it runs. Among parallel roads, `number` (from 1) or `all` picks. */
export function removeRoad(
  map: RoadMap,
  ends: readonly [string, string],
  { number, all }: { number?: number; all?: boolean },
): RoadMap {
  const [a, b] = ends.map((name) => findTown(map, name));
  const between = map.roads.filter(({ from, to }) => (from === a && to === b) || (from === b && to === a));
  const pair = `${quote(map.towns[a].name)} and ${quote(map.towns[b].name)}`;
  if (between.length === 0) throw new InputError(`no road joins ${pair}`);
  const chosen = number === undefined ? between : between.slice(number - 1, number);
  if (chosen.length !== 1 && !all) {
    const choices = between.map((road, index) => `\n  ${index + 1}: ${describeRoad(map, road)}`).join("");
    throw new InputError(`choose among the roads that join ${pair} with --number, or give --all:${choices}`);
  }
  const gone = new Set(chosen);
  return { ...map, roads: map.roads.filter((road) => !gone.has(road)) };
}

function describeRoad({ towns }: RoadMap, { from, length, speed, toll, oneWay, name }: Road): string {
  const speedText = speed && `speed ${speed}`;
  const parts = [
    name,
    `length ${length}`,
    speedText,
    toll && `toll ${toll}`,
    oneWay && `one-way from ${towns[from].name}`,
  ];
  return parts.filter(Boolean).join(", ");
}
