import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type * as Atomically from "atomically";
import { HostError, InputError, locate } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";

const USER_CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  EISDIR: "it is a folder",
  ENOTDIR: "part of the path is not a folder",
  EEXIST: "it already exists",
  ENAMETOOLONG: "the name is too long",
  ELOOP: "its links form a loop",
};
const HOST_CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than the system allows",
};

export const STANDARD_OUTPUT = 1;

/** The code of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  // One that was made in another context is no instance of our Error.
  const { code } = Object(error) as { code?: unknown };
  return typeof code === "string" ? code : undefined;
}

/** What the machine's failure means, in words. */
export function hostCause(error: Error): string {
  return HOST_CAUSES[errorCode(error) ?? ""] ?? error.message;
}

/** Runs `work` on a file, and puts a system error into words. `verb` is "read", "write" or the like. */
export function onFile<T>(verb: string, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined || code === "EPIPE" || !(error instanceof Error && "syscall" in error)) throw error;
    if (code in USER_CAUSES) throw new InputError(`cannot ${verb} ${path}: ${USER_CAUSES[code]}`);
    throw new HostError(`cannot ${verb} ${path}: ${hostCause(error)}`);
  }
}

/** The bytes of a file. */
export function readBytes(path: string): Uint8Array {
  return onFile("read", path, () => {
    locate({ file: path }, () => withinLimit(statSync(path).size, LIMITS.fileBytes, "bytes in the file"));
    return readFileSync(path);
  });
}

/** The bytes of a file, or of standard input for "-". */
export async function readInput(path: string): Promise<Uint8Array> {
  if (path !== "-") return readBytes(path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    withinLimit(size, LIMITS.fileBytes, "bytes or more on standard input");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Fails now, before any work is done, if `path` could not be written later. */
export function checkWritable(path: string): void {
  if (path === "-") return;
  onFile("write", path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError(`cannot write ${path}: ${USER_CAUSES.EISDIR}`);
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(dirname(path), constants.W_OK);
  });
}

/** Whether a path is "-", a pipe or a device. What is written there cannot be read back, and it may have no real path. */
export function isStream(path: string): boolean {
  const existing = existsSync(path) && statSync(path);
  return path === "-" || (existing && !existing.isFile() && !existing.isDirectory());
}

/** Whether a path is "-", or the file that standard output goes to, where the two would write over each other. */
export function isStandardOutput(path: string): boolean {
  if (path === "-") return true;
  if (!existsSync(path)) return false;
  const [named, output] = [statSync(path, { bigint: true }), fstatSync(STANDARD_OUTPUT, { bigint: true })];
  return named.isFile() && named.dev === output.dev && named.ino === output.ino;
}

/** Refuses "-" for what cannot go to standard output. `what` is "a folder" or the like. */
export function checkNotStandardOutput(path: string, what: string): void {
  if (path === "-") throw new InputError(`${what} cannot go to standard output; give it a name`);
}

/** Makes a folder and its parents. Node's own recursion never ends where a parent exists and yet says ENOENT (/proc). */
export function makeFolder(folder: string): void {
  checkNotStandardOutput(folder, "a folder");
  const make = (path: string): void => {
    if (dirname(path) !== path && !existsSync(dirname(path))) make(dirname(path));
    try {
      mkdirSync(path);
    } catch (error) {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
    }
  };
  onFile("create", folder, () => make(folder));
}

/** A new folder among the temporary files, for work that could not be saved where it belongs. */
export function spareFolder(): string {
  return onFile("write", tmpdir(), () => mkdtempSync(join(tmpdir(), "polylife-")));
}

/** Writes all of `chunk` at the file's current position. */
export function writeAll(descriptor: number, chunk: Uint8Array | string): void {
  const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at, Math.min(bytes.length - at, 2 ** 30));
    } catch (error) {
      // Node makes standard output non-blocking, so a pipe whose reader lags is waited for here.
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** A file's content: all of it, or a function that hands it over chunk by chunk. */
export type Content = Uint8Array | string | ((emit: (chunk: Uint8Array | string) => void) => void);

function pour(descriptor: number, content: Content): void {
  if (typeof content === "function") content((chunk) => writeAll(descriptor, chunk));
  else writeAll(descriptor, content);
}

function writeInPlace(path: string, content: Content): void {
  const descriptor = openSync(path, "w");
  try {
    pour(descriptor, content);
  } finally {
    closeSync(descriptor);
  }
}

let onDraft = (): void => {};

/** A program holds its signals back here, so that none leaves a draft behind. A library must not touch them. */
export function beforeEachDraft(listener: () => void): void {
  onDraft = listener;
}

/**
 * Writes a file so that it appears whole or not at all; a file already there survives any failure. "-" is standard
 * output.
 */
export function writeWhole(path: string, content: Content): void {
  if (path === "-") return onFile("write to", "standard output", () => pour(STANDARD_OUTPUT, content));
  checkWritable(path);
  onFile("write", path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return writeInPlace(path, content);
    onDraft();
    // Version 1, because version 2 and write-file-atomic listen for signals in whatever program uses them.
    const atomically = createRequire(import.meta.url)("atomically") as typeof Atomically;
    atomically.writeFileSync(path, undefined, {
      tmpCreate: (target) => join(dirname(target), `.${basename(target).slice(0, 60)}.${process.pid}.tmp`),
      tmpCreated(draft) {
        try {
          writeInPlace(draft, content);
        } catch (error) {
          // The library removes it too, but only some time after this call has failed.
          rmSync(draft, { force: true });
          throw error;
        }
      },
      fsync: existing !== undefined,
    });
  });
}
