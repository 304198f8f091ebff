import { existsSync, statSync } from "node:fs";
import { InputError, locate, quote } from "../base/errors.js";
import { readBytes, readInput } from "../files/files.js";
import { isApgcode } from "../formats/apgcode.js";
import { listArchive } from "../formats/archive.js";
import type { ReadResult } from "../formats/read.js";
import { readSeeking } from "../formats/read.js";
import type { Source } from "../pattern/world.js";
import { ruleFileOf } from "../rule/format.js";
import { openPatternFile } from "./pattern-files.js";
import type { RuleFolders } from "./rule-files.js";
import { ruleSearch, seekTypedRule } from "./rule-files.js";

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Whether a source is a file's path, or else the name of a built-in pattern or an apgcode. A folder hides neither. */
export function namesFile(name: string, path = name): boolean {
  return /[./\\]/.test(name) || (existsSync(path) && !isFolder(path));
}

/** What a command is told about its cells and their rule. */
interface SourceSettings extends RuleFolders {
  readonly source?: string;
  readonly rule?: string;
  readonly history?: boolean;
}

/** What people type in place of a file's name, and what to do instead. */
const NO_SOURCES = [
  [
    /^https?:\/\//i,
    "polylife downloads nothing; save the file first, or give the code in a Catagolue address by itself",
  ],
  [/^(yl|ov_|zz_)\w+$/, "this kind of code names an object without drawing it; those that begin with x open"],
  [/[\dbo$]!\s*$/, "a pattern's text is read from a file, or from standard input with - as the source"],
] as const;

async function read(name: string, { rules, history }: SourceSettings, input?: Uint8Array): Promise<ReadResult> {
  const [, advice] = NO_SOURCES.find(([form]) => form.test(name)) ?? [];
  if (advice && !existsSync(name)) throw new InputError(`${quote(name)}: ${advice}`);
  if (name !== "-" && namesFile(name)) return openPatternFile(name, { rules, history });
  const search = ruleSearch({ rules });
  if (name === "-") return readSeeking(input ?? (await readInput(name)), { name: "standard input", history }, search);
  if (isApgcode(name)) return readSeeking(name, { name }, search);
  const { findPattern, suggestPattern } = await import("../pattern/catalog.js");
  const source = findPattern(name);
  if (source) return { source, search };
  const problem = isFolder(name) ? "it is a folder, not a file or a" : "no such file or";
  throw new InputError(`${name}: ${problem} built-in pattern${suggestPattern(name)}`);
}

/** What a source names: standard input for "-", a file, or else a built-in pattern or an apgcode. */
export async function findSource(name: string, settings: SourceSettings = {}): Promise<Source> {
  return (await read(name, settings)).source;
}

/**
 * The source of some settings, and their rule as text that reads anywhere: a table's definition, even if only the source
 * names it, so that settings which are saved with it need no .rule file. `input` is standard input, if it has been read.
 */
export async function findStart(
  settings: SourceSettings,
  input?: Uint8Array,
): Promise<{ start?: Source; rule?: string }> {
  const { source, rule } = settings;
  const { source: start, search } =
    source === undefined ? { source, search: ruleSearch(settings) } : await read(source, settings, input);
  return { start, rule: rule === undefined ? start?.rule && ruleFileOf(start.rule) : seekTypedRule(rule, search) };
}

/** The patterns to choose from, if a source is a zip archive with several. */
export function choicesIn(source: string): string[] {
  if (!/\.(zip|npz)$/i.test(source)) return [];
  const patterns = locate({ file: source }, () => listArchive(readBytes(source)));
  return patterns.length > 1 ? patterns : [];
}
