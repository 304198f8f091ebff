// The shortest-path files of the 9th DIMACS Implementation Challenge: arcs in a .gr file, positions in a .co file.
import { InputError, locate, quote } from "../../../base/errors.js";
import { counted, grouped, range } from "../../../base/numbers.js";
import { parseInteger } from "../../../base/parse.js";
import { parseDecimal, wholeningFactor } from "../amounts.js";
import { checkAmount, checkMapSize, type Point, pointOf, type Road, type RoadMap } from "../map.js";
import type { Emit, Reading } from "./format.js";

/** Hands each line's words to `read`, and returns the comments. */
function readLines(text: string, read: (words: string[]) => void): string[] {
  const comments: string[] = [];
  const place = { line: 0 };
  locate(place, () => {
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf("\n", start);
      if (end < 0) end = text.length;
      place.line++;
      const line = text.slice(start, end).trim();
      if (/^[c#]/i.test(line)) comments.push(line.replace(/^(c\b|#)\s*/i, ""));
      // DOS ended its files with Ctrl-Z.
      else if (line !== "" && line !== "\x1a") read(line.toLowerCase().split(/\s+/));
    }
  });
  return comments.filter((comment) => comment !== "");
}

function unexpected(words: readonly string[], expected: string): InputError {
  return new InputError(`unexpected line ${quote(words.join(" "))}; expected "${expected}"`);
}

/** Gathers arcs into roads: an arc and an equal one in the other direction make one two-way road. */
class RoadGatherer {
  readonly roads: Road[] = [];
  arcs = 0;
  /** The latest one-way road from one town to another. */
  readonly #unpaired = new Map<number, number>();
  readonly #towns: number;

  constructor(towns: number) {
    this.#towns = towns;
  }

  add(from: number, to: number, length: number): void {
    this.arcs++;
    const opposite = this.#unpaired.get(to * this.#towns + from);
    if (opposite !== undefined && this.roads[opposite].length === length) {
      this.roads[opposite] = { from: to, to: from, length, toll: 0, oneWay: false };
      this.#unpaired.delete(to * this.#towns + from);
    } else {
      this.#unpaired.set(from * this.#towns + to, this.roads.length);
      this.roads.push({ from, to, length, toll: 0, oneWay: true });
    }
  }
}

function readProblem(words: string[]): { towns: number; arcs: number; gatherer: RoadGatherer } {
  if (words[0] === "v" || words[1] === "aux") throw new InputError("this file holds positions; give the .gr file");
  if (words.length !== 4 || words[0] !== "p" || words[1] !== "sp") throw unexpected(words, "p sp NODES ARCS");
  const towns = parseInteger(words[2], "the number of nodes", 0);
  const arcs = parseInteger(words[3], "the number of arcs", 0);
  checkMapSize(towns, Math.ceil(arcs / 2));
  return { towns, arcs, gatherer: new RoadGatherer(towns) };
}

export function readDimacs(text: string): Reading {
  let problem: ReturnType<typeof readProblem> | undefined;
  const notes = readLines(text, (words) => {
    if (!problem) {
      problem = readProblem(words);
      return;
    }
    if (words.length !== 4 || words[0] !== "a") throw unexpected(words, "a FROM TO WEIGHT");
    const { towns, gatherer } = problem;
    const from = parseInteger(words[1], "a node", 1, towns) - 1;
    const to = parseInteger(words[2], "a node", 1, towns) - 1;
    gatherer.add(from, to, checkAmount(parseDecimal(words[3], "the weight"), "weight"));
    checkMapSize(towns, gatherer.roads.length);
  });
  if (!problem) throw new InputError('there is no line "p sp NODES ARCS"; this is not a DIMACS graph');
  const { towns, arcs, gatherer } = problem;
  const mismatch = `the "p" line promises ${counted(arcs, "arc")}, but the file has ${grouped(gatherer.arcs)}`;
  if (gatherer.arcs < arcs) throw new InputError(`${mismatch}; if it is not cut short, correct that line`);
  const map = { towns: range(towns).map((town) => ({ name: String(town + 1) })), roads: gatherer.roads, notes };
  return { map, ignored: [], doubts: gatherer.arcs > arcs ? [mismatch] : [] };
}

/** `map` with the positions of a .co file. */
export function readPositions(text: string, map: RoadMap): RoadMap {
  const count = map.towns.length;
  const positions = new Array<Point | undefined>(count);
  readLines(text, (words) => {
    if (words[0] === "p") {
      if (Number(words.at(-1)) !== count) throw unexpected(words, `p aux sp co ${count}`);
      return;
    }
    if (words.length !== 4 || words[0] !== "v") throw unexpected(words, "v NODE X Y");
    const town = parseInteger(words[1], "a node", 1, count) - 1;
    positions[town] = pointOf(parseDecimal(words[2], "x"), parseDecimal(words[3], "y"));
  });
  return { ...map, towns: map.towns.map(({ name }, town) => ({ name, at: positions[town] })) };
}

/** DIMACS holds whole numbers, so fractions are scaled up, and what is finer than a millionth is rounded. */
function scaleFor(values: readonly number[]): number {
  return wholeningFactor(values) ?? 1e6;
}

function lengthScale({ roads }: RoadMap): number {
  return scaleFor(roads.map((road) => road.length));
}

/** What DIMACS cannot hold of this map. */
export function lostInDimacs(map: RoadMap): string[] {
  const { towns, roads } = map;
  const scale = lengthScale(map);
  const losses = {
    "the towns' names (they are numbered in order)": towns.some(({ name }, town) => name !== String(town + 1)),
    "the roads' names": roads.some((road) => road.name !== undefined),
    "speeds and times": roads.some((road) => (road.speed ?? road.minutes) !== undefined),
    tolls: roads.some((road) => road.toll > 0),
    [`fractions (lengths are multiplied by ${grouped(scale)})`]: scale > 1,
  };
  return Object.keys(losses).filter((loss) => losses[loss]);
}

export function writeDimacs(map: RoadMap, emit: Emit): void {
  const { towns, roads, notes } = map;
  const scale = lengthScale(map);
  for (const note of notes) emit(`c ${note.replaceAll("\n", "\nc ")}\n`);
  if (scale > 1) emit(`c Weights are lengths multiplied by ${scale}.\n`);
  emit(`p sp ${towns.length} ${roads.length + roads.filter((road) => !road.oneWay).length}\n`);
  for (const { from, to, length, oneWay } of roads) {
    emit(`a ${from + 1} ${to + 1} ${Math.round(length * scale)}\n`);
    if (!oneWay) emit(`a ${to + 1} ${from + 1} ${Math.round(length * scale)}\n`);
  }
}

export function writePositions(map: RoadMap, emit: Emit): void {
  const coordinates = map.towns.flatMap(({ at }) => (at ? [Math.abs(at.x), Math.abs(at.y)] : []));
  const scale = Math.max(scaleFor(coordinates), lengthScale(map));
  emit(`p aux sp co ${map.towns.length}\n`);
  map.towns.forEach(({ at }, town) => {
    if (at) emit(`v ${town + 1} ${Math.round(at.x * scale)} ${Math.round(at.y * scale)}\n`);
  });
}
