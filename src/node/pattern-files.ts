import { readBytes, writeWhole } from "../base/node/files.js";
import { readPattern } from "../formats/read.js";
import { formatOfPath, streamPattern, type WriteOptions } from "../formats/write.js";
import type { Source } from "../pattern/world.js";

/** Reads a pattern file of any format, as `readPattern` does. */
export function readPatternFile(path: string): Source {
  return readPattern(readBytes(path), { name: path });
}

/**
 * Writes a pattern file, which appears whole or not at all. By default the extension gives the format, and a further
 * ".gz" compresses it. Returns warnings about what the format could not keep.
 */
export function writePatternFile(path: string, source: Source, options: WriteOptions = formatOfPath(path)): string[] {
  let warnings: string[] = [];
  writeWhole(path, (emit) => {
    warnings = streamPattern(source, options, emit);
  });
  return warnings;
}
