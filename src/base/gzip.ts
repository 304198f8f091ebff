import { Gunzip, Gzip } from "fflate";
import { InputError, messageOf } from "./errors.js";
import { LIMITS, withinLimit } from "./limits.js";

/** Deflate expands at most about 1000-fold, so a piece this size yields at most 16 MiB. */
const PIECE = 16_384;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/** The content of a gzip file, refused as soon as it passes the limit. */
export function gunzip(bytes: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    size += chunk.length;
    withinLimit(size, LIMITS.textBytes, "bytes or more after decompression");
    chunks.push(chunk);
  });
  try {
    for (let at = 0; at < bytes.length; at += PIECE) {
      stream.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the gzip data is damaged or cut short (${messageOf(error)})`);
  }
  return concatenate(chunks);
}

/** Compresses what is pushed, and emits a gzip file. It carries no time, so equal content gives equal bytes. */
export function gzipping(emit: (chunk: Uint8Array) => void): { push: (chunk: Uint8Array) => void; end: () => void } {
  const stream = new Gzip({ mtime: 0 }, (chunk) => emit(chunk));
  return { push: (chunk) => stream.push(chunk), end: () => stream.push(new Uint8Array(0), true) };
}
