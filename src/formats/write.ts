import { concatenate } from "../base/bytes.js";
import { gzipping } from "../base/compression.js";
import { describeValue, InputError, quote } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { oneOf } from "../base/suggest.js";
import { Pattern } from "../pattern/pattern.js";
import type { Source } from "../pattern/world.js";
import { formatRule, ruleFileOf } from "../rule/format.js";
import { CONWAY } from "../rule/rule.js";
import { type Box, boxOf } from "../space/box.js";
import type { Shape } from "../space/shape.js";
import { describeTopology, openSpace } from "../space/topology.js";
import { checkOnBoard } from "./golly-rule.js";
import { writeJson } from "./json.js";
import { writeLife106 } from "./life.js";
import { writeMacrocell } from "./macrocell.js";
import { writeNpy } from "./npy.js";
import { Output } from "./output.js";
import { writePlaintext } from "./plaintext.js";
import { writeRle } from "./rle.js";
import { writeRle3 } from "./rle3.js";
import { writeCsv } from "./table.js";
import { checkVoxFits, writeVox } from "./vox.js";
import { listedShape, type Part, type Writer } from "./writer.js";

/** The formats that polylife writes. */
export const FORMATS = ["rle", "mc", "cells", "life106", "rle3", "npy", "csv", "json", "vox"] as const;
/** The name of a format that polylife writes. */
export type FormatName = (typeof FORMATS)[number];

/** How `writePattern` is to write. */
export interface WriteOptions {
  /** The format to write. Only "json" keeps everything. */
  readonly format: FormatName;
  /** Whether to compress the result. */
  readonly gzip?: boolean;
}

interface Format {
  readonly title: string;
  /** The first is the usual one. */
  readonly extensions: readonly string[];
  readonly write: Writer;
  /** Left out where any number will do. */
  readonly dimensions?: number;
  readonly twoStatesOnly?: boolean;
  /** For one that holds all of a board, the dead cells too: refuses a board that is too large. */
  readonly checkBoard?: (board: Box) => unknown;
}

const TABLE: Record<FormatName, Format> = {
  rle: { title: "RLE", extensions: [".rle"], write: writeRle, dimensions: 2 },
  mc: { title: "macrocell", extensions: [".mc"], write: writeMacrocell, dimensions: 2 },
  cells: {
    title: "plaintext",
    extensions: [".cells", ".txt"],
    write: writePlaintext,
    checkBoard: listedShape,
    dimensions: 2,
    twoStatesOnly: true,
  },
  life106: {
    title: "Life 1.06",
    extensions: [".lif", ".life"],
    write: writeLife106,
    dimensions: 2,
    twoStatesOnly: true,
  },
  rle3: { title: "RLE3", extensions: [".rle3"], write: writeRle3, dimensions: 3, twoStatesOnly: true },
  npy: { title: ".npy", extensions: [".npy"], write: writeNpy, checkBoard: listedShape },
  csv: { title: "CSV", extensions: [".csv"], write: writeCsv, checkBoard: listedShape, dimensions: 2 },
  json: { title: "JSON", extensions: [".json"], write: writeJson },
  vox: { title: ".vox", extensions: [".vox"], write: writeVox, checkBoard: checkVoxFits, dimensions: 3 },
};

/** The usual extension of a format, with its dot. */
export function extensionOf(format: FormatName): string {
  return TABLE[format].extensions[0];
}

/** The format that a flag names, by its name or its usual extension. The flag may take some `others` too. */
export function parseFormat<Other extends string = never>(
  text: string,
  what: string,
  ...others: Other[]
): FormatName | NoInfer<Other> {
  const byExtension = FORMATS.find((known) => extensionOf(known) === `.${text.toLowerCase()}`);
  return byExtension ?? oneOf(text, [...FORMATS, ...others], what);
}

/** The format that a file's name asks for. */
export function formatOfPath(path: string): { format: FormatName; gzip: boolean } {
  const name = path.toLowerCase().replace(/\.gz$/, "");
  const format = FORMATS.find((candidate) => TABLE[candidate].extensions.some((ending) => name.endsWith(ending)));
  if (format) return { format, gzip: /\.gz$/i.test(path) };
  const known = FORMATS.map(extensionOf).join(", ");
  const advice = /\.(png|gif|svg|jpe?g)$/.test(name)
    ? "polylife render draws pictures"
    : `end the name with one of ${known}, and .gz if you like`;
  throw new InputError(`cannot tell the format of ${quote(path)}; ${advice}`);
}

function holds(format: Format, dimensions: number, states: number): boolean {
  return (format.dimensions ?? dimensions) === dimensions && !(format.twoStatesOnly && states > 2);
}

/** Refuses a format that cannot hold such cells, and names those that can. */
export function checkFormatHolds(name: FormatName, dimensions: number, states: number): void {
  const format = TABLE[oneOf(name, FORMATS, "the format")];
  if (holds(format, dimensions, states)) return;
  const problem = holds(format, dimensions, 2)
    ? `2 states, not ${states}`
    : `${format.dimensions} dimensions, not ${dimensions}`;
  const others = FORMATS.filter((other) => holds(TABLE[other], dimensions, states)).map(extensionOf);
  throw new InputError(`${format.title} holds ${problem}; use one of ${others.join(", ")}`);
}

/** Refuses a board that is too large for a format, whatever lives on it. */
export function checkBoardFits(name: FormatName, shape: Shape): void {
  TABLE[name].checkBoard?.(boxOf(shape));
}

/** A part in words, or nothing if the source has only what a reader assumes anyway. */
function describePart(part: Part, { pattern, rule, foreignRule, topology, generation, comments }: Source): string[] {
  const name = rule ? formatRule(rule, pattern.dimensions) : foreignRule?.text;
  const words: Record<Part, string | false | undefined> = {
    rule: name !== undefined && name !== formatRule(CONWAY, pattern.dimensions) && `the rule (${name})`,
    definition: rule && ruleFileOf(rule) && `the definition of the rule ${name}`,
    edges: `the edges (${describeTopology(topology ?? openSpace(pattern.dimensions))})`,
    position: "the position",
    generation: Boolean(generation) && `the generation (${generation})`,
    comments: Boolean(comments?.length) && "the comments",
  };
  return words[part] ? [words[part]] : [];
}

/** A caller's cells as a source, with a clear error for the parts that are easy to get wrong. */
function checkedSource(cells: Pattern | Source): Source {
  if (cells instanceof Pattern) return { pattern: cells };
  const { pattern, rule, topology, generation, comments } = Object(cells) as Partial<Source>;
  if (!(pattern instanceof Pattern)) {
    throw new InputError(
      `a Pattern, or an object with one as its pattern, is written, not ${describeValue(cells)}; Pattern.from makes one of arrays`,
    );
  }
  const wrong = (part: string, value: unknown, expected: string): InputError =>
    new InputError(`the ${part} to write must be ${expected}, not ${describeValue(value)}`);
  if (rule && !rule.kind) throw wrong("rule", rule, "a Rule, as parseRule gives");
  if (topology && topology.axes?.length !== pattern.dimensions) {
    throw wrong("topology", topology, `a Topology with ${pattern.dimensions} axes`);
  }
  if (generation && !/^\d+$/.test(`${generation}`)) throw wrong("generation", generation, "a whole number from 0 up");
  if (comments !== undefined && !(Array.isArray(comments) && comments.every((line) => typeof line === "string"))) {
    throw wrong("comments", comments, "an array of strings");
  }
  return cells;
}

/** Writes a source chunk by chunk. `emit` may keep the chunks. Returns warnings about what the format drops. */
export function writeChunks(
  cells: Pattern | Source,
  options: WriteOptions,
  emit: (chunk: Uint8Array) => void,
): string[] {
  checkOptions("writePattern", options);
  const source = checkedSource(cells);
  const { pattern } = source;
  if (options?.format === undefined) throw new InputError('the options must name a format, as in { format: "rle" }');
  const format = TABLE[oneOf(options.format, FORMATS, "the format")];
  checkFormatHolds(options.format, pattern.dimensions, format.twoStatesOnly ? pattern.highestState + 1 : 2);
  checkOnBoard(pattern, source.topology);
  const compressor = options.gzip ? gzipping(emit) : undefined;
  const output = new Output(compressor?.push ?? emit);
  const { dropped, warnings = [] } = format.write(source, output);
  output.flush();
  compressor?.end();
  const lost = dropped.flatMap((part) => describePart(part, source));
  if (lost.length === 0) return [...warnings];
  const all = lost.length === 1 ? lost[0] : `${lost.slice(0, -1).join(", ")} or ${lost.at(-1)}`;
  return [`${format.title} does not keep ${all}; .json keeps everything`, ...warnings];
}

/**
 * A pattern, alone or with its rule, board, generation and comments, as the bytes of a file. `warnings` says what the format
 * could not keep; JSON keeps everything.
 *
 * @throws InputError if the format cannot hold the pattern's dimensions or states.
 */
export function writePattern(
  source: Pattern | Source,
  options: WriteOptions,
): { bytes: Uint8Array<ArrayBuffer>; warnings: string[] } {
  const chunks: Uint8Array[] = [];
  const warnings = writeChunks(source, options, (chunk) => chunks.push(chunk));
  return { bytes: concatenate(chunks), warnings };
}
