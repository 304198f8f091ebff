import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describeValue, InputError } from "../base/errors.js";
import { checkOptions } from "../base/options.js";
import { readBytes, writeWhole } from "../files/files.js";
import type { ReadOptions, ReadResult } from "../formats/read.js";
import { readSeeking } from "../formats/read.js";
import { formatOfPath, type WriteOptions, writeChunks } from "../formats/write.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Source } from "../pattern/world.js";
import type { RuleFolders } from "./rule-files.js";
import { ruleSearch } from "./rule-files.js";

/** Node takes a URL or bytes for a path too, and throws a TypeError at anything else. */
function checkPath(path: unknown): void {
  if (typeof path === "string" || path instanceof URL || path instanceof Uint8Array) return;
  throw new InputError(`a file's path comes first, and is text, not ${describeValue(path)}`);
}

/** The file that a path leads to, and the rest of the path if that file is a zip archive. */
export function splitAtArchive(path: string): { file: string; entry?: string } {
  for (const { index } of path.matchAll(/(?<=\.(?:zip|npz))[/\\]/gi)) {
    const file = path.slice(0, index);
    const isFile = existsSync(file) && statSync(file).isFile();
    if (isFile) return { file, entry: path.slice(index + 1).replaceAll("\\", "/") || undefined };
  }
  return { file: path };
}

export function openPatternFile(path: string, options: ReadOptions & RuleFolders): ReadResult {
  const { file, entry = options.entry } = typeof path === "string" ? splitAtArchive(path) : { file: path };
  const search = ruleSearch(options, (file as unknown) instanceof URL ? fileURLToPath(file) : file.toString());
  return readSeeking(readBytes(file), { ...options, name: file, entry }, search);
}

/**
 * Reads a pattern file of any format, as `readPattern` does. The path may go on into a zip archive. A rule table is
 * sought in the file, beside it, in `rules`, among the built-in rules and in an installed Golly.
 */
export function readPatternFile(path: string, options?: Omit<ReadOptions, "name"> & RuleFolders): Source;
/** Without options it suits `paths.map`. */
export function readPatternFile(path: string): Source;
export function readPatternFile(path: string, options: Omit<ReadOptions, "name"> & RuleFolders = {}): Source {
  checkPath(path);
  checkOptions("readPatternFile", options);
  return openPatternFile(path, options ?? {}).source;
}

/**
 * Writes a pattern file, which appears whole or not at all. By default the extension gives the format, and a further
 * ".gz" compresses it. Returns warnings about what the format could not keep.
 */
export function writePatternFile(path: string, source: Pattern | Source, options?: WriteOptions): string[] {
  checkPath(path);
  const how = options ?? formatOfPath(String(path));
  let warnings: string[] = [];
  writeWhole(path, (emit) => {
    warnings = writeChunks(source, how, emit);
  });
  return warnings;
}
