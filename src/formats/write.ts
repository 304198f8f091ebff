import { concatenate } from "../base/bytes.js";
import { gzipping } from "../base/gzip.js";
import type { Source } from "../pattern/world.js";
import { type WriteOptions, writeAny } from "./write-any.js";

export {
  checkFormatHolds,
  extensionOf,
  FORMATS,
  type FormatName,
  formatOfPath,
  type WriteOptions,
} from "./write-any.js";

/** Writes a source chunk by chunk. `emit` may keep the chunks. Returns warnings about what the format drops. */
export function streamPattern(source: Source, options: WriteOptions, emit: (chunk: Uint8Array) => void): string[] {
  return writeAny(source, options, emit, gzipping);
}

/**
 * A pattern, with its rule, board, generation and comments, as the bytes of a file. `warnings` says what the format
 * could not keep; JSON keeps everything.
 *
 * @throws InputError if the format cannot hold the pattern's dimensions or states.
 */
export function writePattern(
  source: Source,
  options: WriteOptions,
): { bytes: Uint8Array<ArrayBuffer>; warnings: string[] } {
  const chunks: Uint8Array[] = [];
  const warnings = streamPattern(source, options, (chunk) => chunks.push(chunk));
  return { bytes: concatenate(chunks), warnings };
}
