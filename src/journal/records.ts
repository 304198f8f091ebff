// A journal is one line of text that names the format, and then records:
//
//     "PLR\n" | JSON length | cells length | CRC of JSON and cells | CRC of these 16 bytes | JSON | cells
//
// The head has a checksum of its own, so a damaged length is never taken for a record that was cut short.
// This is stored interface: docs/journal-format.md defines it, and a fixture pins it.

import * as v from "valibot";
import { concatenate, crc32 } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { withinLimit } from "../base/limits.js";
import { grouped } from "../base/numbers.js";
import { AXIS, SEAM } from "../formats/json.js";
import type { Rule } from "../rule/rule.js";
import { checked, wholeNumber } from "../text/schema.js";
import { FORMS } from "./cells.js";

/** What a journal says about its run, apart from the world itself. */
export interface JournalSettings {
  /** The seed of a random start. */
  readonly seed?: number;
  /** The generation that the run was asked to reach. */
  readonly until?: bigint;
  /** Whether the run was asked to stop when the world repeats. */
  readonly stopOnCycle?: boolean;
  /** @internal The generations from one line of the run's log, or one frame, to the next. */
  readonly every?: bigint;
}

/** Whole numbers that can pass 2^53 are text. */
const DIGITS = v.pipe(v.string(), v.regex(/^-?\d+$/, "a whole number in quotes"));
/** Its fields depend on its kind, and `checkRule` looks at them when the rule is used. */
const RULE = v.custom<Rule>((rule) => v.is(v.object({ kind: v.string() }), rule), "a rule");
const CELLS = v.object({
  form: v.picklist(FORMS),
  origin: v.array(DIGITS),
  bits: v.picklist([1, 8]),
  shape: v.optional(v.array(wholeNumber())),
});
const WORLD = v.object({
  // A checkpoint follows from the records before it, and a start does not.
  kind: v.picklist(["start", "checkpoint"]),
  generation: DIGITS,
  rule: RULE,
  topology: v.object({ axes: v.array(AXIS), seam: v.optional(SEAM) }),
  comments: v.optional(v.array(v.string())),
  cells: CELLS,
});
const FIELDS = v.variant("kind", [
  WORLD,
  v.object({ kind: v.literal("edit"), generation: DIGITS, cells: CELLS }),
  v.object({ kind: v.literal("rule"), generation: DIGITS, rule: RULE }),
  v.object({ kind: v.literal("mark"), generation: DIGITS }),
  v.object({
    kind: v.literal("settings"),
    program: v.optional(v.string()),
    until: v.optional(DIGITS),
    // These are written as a caller gave them, and an odd one must not cost the whole run.
    seed: v.fallback(v.optional(v.number()), undefined),
    stopOnCycle: v.fallback(v.optional(v.boolean()), undefined),
    every: v.fallback(v.optional(DIGITS), undefined),
  }),
]);

/** The JSON of a record. */
export type Fields = Frozen<v.InferOutput<typeof FIELDS>>;
export type WorldFields = Extract<Fields, { kind: "start" | "checkpoint" }>;
type Frozen<T> = T extends Rule ? T : { readonly [Key in keyof T]: Frozen<T[Key]> };

/** Bytes that can be read at any offset, such as a file. A read past the end is short. */
export interface JournalBytes {
  /** How many bytes there are. */
  readonly size: number;
  /** Up to `length` bytes, from `offset` on. */
  read(offset: number, length: number): Uint8Array;
}

/** Where a record lies, and what its head says. */
export interface Head {
  readonly start: number;
  readonly cellsStart: number;
  readonly end: number;
  readonly checksum: number;
}

const VERSION = 1;
export const SIGNATURE = new TextEncoder().encode(`polylife journal ${VERSION}\n`);
const MARKER = 0x0a524c50;
const HEAD_BYTES = 20;
const PIECE_BYTES = 2 ** 20;
const MOST_RECORD_BYTES = 2 ** 31 - 1;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function encodeRecord(fields: Fields, cells: readonly Uint8Array[] = []): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(fields));
  const cellBytes = cells.reduce((total, chunk) => total + chunk.length, 0);
  withinLimit(HEAD_BYTES + json.length + cellBytes, MOST_RECORD_BYTES, "bytes in one record of a journal");
  const record = concatenate([new Uint8Array(HEAD_BYTES), json, ...cells]);
  const view = viewOf(record);
  for (const [index, word] of [MARKER, json.length, cellBytes, crc32(record.subarray(HEAD_BYTES))].entries()) {
    view.setUint32(index * 4, word, true);
  }
  view.setUint32(16, crc32(record.subarray(0, 16)), true);
  return record;
}

function checkSignature(bytes: JournalBytes): void {
  const line = new TextDecoder().decode(bytes.read(0, 40));
  const match = /^polylife journal (\d+)(\r?)\n/.exec(line);
  if (!match) throw new InputError(`this ${line === "" ? "file is empty" : "is not a journal"}; --journal writes one`);
  if (match[2]) throw new InputError("the journal is damaged: its line ends were converted, as if it were text");
  if (match[1] !== String(VERSION)) {
    throw new InputError(`this journal has format ${match[1]}, and needs a newer polylife`);
  }
}

function headAt(bytes: JournalBytes, start: number): Head | undefined {
  const head = bytes.read(start, HEAD_BYTES);
  if (head.length < HEAD_BYTES) return undefined;
  const word = (index: number): number => viewOf(head).getUint32(index * 4, true);
  if (word(0) !== MARKER || word(4) !== crc32(head.subarray(0, 16))) return undefined;
  const cellsStart = start + HEAD_BYTES + word(1);
  return { start, cellsStart, end: cellsStart + word(2), checksum: word(3) };
}

function isWhole(bytes: JournalBytes, { start, end, checksum }: Head): boolean {
  if (end > bytes.size) return false;
  let found = 0;
  for (let at = start + HEAD_BYTES; at < end; at += PIECE_BYTES) {
    found = crc32(bytes.read(at, Math.min(PIECE_BYTES, end - at)), found);
  }
  return found === checksum;
}

/** Whether any record begins after `start`. */
function recordFollows(bytes: JournalBytes, start: number): boolean {
  for (let offset = start + 1; offset < bytes.size; offset += PIECE_BYTES) {
    const piece = bytes.read(offset, PIECE_BYTES);
    for (let at = piece.indexOf(MARKER & 255); at >= 0; at = piece.indexOf(MARKER & 255, at + 1)) {
      const possible = at + 4 > piece.length || viewOf(piece).getUint32(at, true) === MARKER;
      if (possible && headAt(bytes, offset + at)) return true;
    }
  }
  return false;
}

export function readFields(bytes: JournalBytes, { start, cellsStart }: Head): Fields {
  const json = new TextDecoder().decode(bytes.read(start + HEAD_BYTES, cellsStart - start - HEAD_BYTES));
  return checked(FIELDS, JSON.parse(json), "its JSON");
}

export function readCells(bytes: JournalBytes, head: Head): Uint8Array {
  if (!isWhole(bytes, head)) throw new InputError("it has changed since the journal was opened");
  return bytes.read(head.cellsStart, head.end - head.cellsStart);
}

/**
 * Checks and visits the records in order. The first that is not whole ends the journal if no other follows it,
 * as after a crash, and is otherwise damage.
 */
export function scanRecords(bytes: JournalBytes, visit: (head: Head) => void): { end: number; damage?: string } {
  checkSignature(bytes);
  let start = SIGNATURE.length;
  for (let head = headAt(bytes, start); head && isWhole(bytes, head); head = headAt(bytes, start)) {
    visit(head);
    start = head.end;
  }
  const damaged = recordFollows(bytes, start);
  return { end: start, damage: damaged ? `the record at byte ${grouped(start)} fails its checksum` : undefined };
}
