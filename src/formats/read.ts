import { gunzipped } from "../base/compression.js";
import { InputError, locate, quote } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import type { Source } from "../pattern/world.js";
import type { RuleSearch } from "../rule/search.js";
import { NOWHERE, placeHolding, startingWith } from "../rule/search.js";
import { decode, isGarbled, withPlainLineEnds } from "../text/decode.js";
import { openArchive } from "./archive.js";
import { detachRules } from "./attached-rules.js";
import { withFoundRule } from "./golly-rule.js";
import { foldHistory } from "./history.js";
import { readJson } from "./json.js";
import { isNpy, readNpy } from "./npy.js";
import { codeBlocks, MORE_PATTERNS, sampleLines, unquote } from "./post.js";
import { isJson, type Recognized, recognize } from "./recognize.js";
import { isZip } from "./zip.js";

const KNOWN = "RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell, RLE3, .npy, a table of 0 and 1, JSON or an apgcode";

/** Files that people take for patterns, by how they start. */
const OTHER_FILES: readonly (readonly [start: RegExp, problem: string])[] = [
  [/^PK\x03\x04/, "this is a zip archive inside another or read as text; unpack it, or give its own bytes"],
  [/^VOX [^]{4}MAIN/, "this is a MagicaVoxel model, which polylife writes but does not read; keep worlds as .json"],
  [/^(.{1,2}PNG|GIF8)/, "this is an image, not a pattern"],
  [
    /^(local \w+ ?= ?golly\(\)|(import|from) (golly|glife)\b)/m,
    "this is a script for Golly, not a pattern; run it in Golly, and save what it makes",
  ],
  [/^\s*<(!doctype html|html)/i, "this is a web page; save the pattern's own text instead"],
];

const GARBLED_COMMENTS =
  "the comments are garbled, since the file is neither UTF-8 nor Western text; the cells are not affected; " +
  "to keep the comments, save the file as UTF-8";

const plainText = (text: string): string => withPlainLineEnds(text.replace(/^\ufeff/, ""));

function warned(source: Source, warning: string): Source {
  return { ...source, warnings: [...new Set([...(source.warnings ?? []), warning])] };
}

function readFirst(first: Recognized, all: readonly Recognized[], search: RuleSearch): Source {
  const source = first.read(search);
  return all.length === 1 ? source : warned(source, MORE_PATTERNS);
}

function readCells(text: string, name: string, search: RuleSearch): Source {
  if (text.trim() === "") throw new InputError("the file is empty");
  const blocks = [...codeBlocks(text)].flatMap((block) => recognize(block, name) ?? []);
  const sure = blocks.find((block) => block.sure);
  if (sure) return readFirst(sure, blocks, search);
  const other = OTHER_FILES.find(([start]) => start.test(text.slice(0, 4096)));
  if (other) throw new InputError(other[1]);
  if (text.includes("\0")) throw new InputError(`this is not text, nor a .npy or gzip file; expected ${KNOWN}`);
  const recognized = recognize(text, name);
  if (blocks.length > 0 && !recognized?.sure) return readFirst(blocks[0], blocks, search);
  if (recognized) return recognized.read(search);
  const [line] = sampleLines(text);
  if (line === undefined) throw new InputError("the file is empty but for comments");
  throw new InputError(`no pattern was found in the text, which starts ${quote(line)}; expected ${KNOWN}`);
}

/** A source, and where its rule was sought. A rule that is to take that one's place is sought there too. */
export interface ReadResult {
  readonly source: Source;
  readonly search: RuleSearch;
}

function readText(raw: string, name: string | undefined, outer: RuleSearch): ReadResult {
  if (isJson(raw)) return { source: readJson(raw), search: outer };
  const { rest, rules } = detachRules(unquote(raw), name);
  if (rules.length > 0 && sampleLines(rest).length === 0) {
    throw new InputError("this is a rule table, not a pattern; give it with --rule, or put it after a pattern");
  }
  const search = startingWith(placeHolding("the file", rules), outer);
  return { source: readCells(rest, name ?? "", search), search };
}

function readBytes(packed: Uint8Array, name: string | undefined, outer: RuleSearch): ReadResult {
  const bytes = gunzipped(packed);
  if (isNpy(bytes)) return { source: readNpy(bytes), search: outer };
  const { text, doubt } = decode(bytes);
  const { source, search } = readText(text, name, outer);
  return { source: doubt && source.comments?.some(isGarbled) ? warned(source, GARBLED_COMMENTS) : source, search };
}

function readContent(content: Uint8Array | string, { name, entry }: ReadOptions, outer: RuleSearch): ReadResult {
  if (content instanceof Uint8Array && isZip(content)) {
    const archive = name ?? "archive.zip";
    const { pattern, rules } = openArchive(content, archive, entry);
    const [bytes, file] = [pattern.read(), `${archive}/${pattern.path}`];
    return locate({ file }, () => readBytes(bytes, file, startingWith(rules, outer)));
  }
  if (entry !== undefined) throw new InputError(`this is no zip archive, so it has no ${quote(entry)}`);
  if (typeof content === "string") return readText(plainText(content), name, outer);
  if (!(content instanceof Uint8Array)) throw new InputError("a pattern is read from a string or a Uint8Array");
  return readBytes(content, name, outer);
}

/** How `readPattern` is to read. */
export interface ReadOptions {
  /** The file's name. It labels errors, and breaks ties between formats. */
  readonly name?: string;
  /** Keeps all seven states of a History file. By default one without walls is read as its base rule. */
  readonly history?: boolean;
  /** Which of the patterns in a zip archive to read. `listArchive` names them. */
  readonly entry?: string;
}

/** What `readPattern` does, with further places to seek a rule in. */
export function readSeeking(content: Uint8Array | string, options: ReadOptions, outer: RuleSearch): ReadResult {
  const { source, search } = locate({ file: options.name }, () => readContent(content, options, outer));
  return { source: foldHistory(withFoundRule(source, search), options.history), search };
}

/** What `readPattern` does with text. A bundle that calls only this leaves out archives and binary files. */
export function readPatternText(text: string, { name, history }: ReadOptions): Source {
  const { source, search } = locate({ file: name }, () => readText(plainText(text), name, NOWHERE));
  return foldHistory(withFoundRule(source, search), history);
}

/**
 * Reads a pattern in any format that polylife knows, even gzipped or zipped, with whatever the file says of its rule,
 * board and generation. The format is told from the content. Bytes may be used without a copy, so do not change them later.
 *
 * @throws InputError with the file, line and cause, for content that is damaged or could be read in two ways.
 */
export function readPattern(content: Uint8Array | string, options: ReadOptions = {}): Source {
  checkOptions("readPattern", options);
  return readSeeking(content, options ?? {}, NOWHERE).source;
}
