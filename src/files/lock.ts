// One writer for a file or a folder. The lock is something that the operating system holds for the process: a socket
// name on Linux, a pipe name on Windows, a locked file elsewhere. So it ends with the process however that dies, needs
// no refreshing while the thread computes, and leaves nothing beside the user's files. Lock-file libraries, which
// judge a lock by its age, can do none of the three. It does not reach other machines or containers.
import { closeSync, constants, existsSync, openSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { errorCode, isStream } from "./files.js";

/** Gives up a lock. A second call does nothing. */
export type Unlock = () => void;

/** BSD's and macOS's flag, which Node does not name. */
const O_EXLOCK = 0x20;
/** Some releases of Node pad a socket's name to this length and some do not, so it is padded here. */
const SOCKET_NAME_BYTES = 108;
const RETRY_MILLISECONDS = 20;

/** The locks of this thread, by name. */
const held = new Map<string, Unlock>();

/** The device and the real path, which are the same for every spelling, and before and after the file is made. */
function placeOf(path: string): string {
  if (existsSync(path)) return join(String(statSync(path).dev), realpathSync.native(path));
  return dirname(path) === path ? path : join(placeOf(dirname(path)), basename(path));
}

/** A 64-bit FNV-1a hash of the place: loading node:crypto would slow every start. */
function nameOf(path: string): string {
  const mix = (hash: bigint, byte: number): bigint => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `polylife-${Buffer.from(placeOf(resolve(path))).reduce(mix, 0xcbf29ce484222325n)}.lock`;
}

function takeAddress(name: string): Unlock | undefined {
  const path = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(SOCKET_NAME_BYTES, "-");
  const server = process.getBuiltinModule("node:net").createServer((socket) => socket.destroy());
  // The name is bound before listen returns. Only the report of a failure comes later.
  server.on("error", () => {}).listen({ path, exclusive: true });
  return server.unref().listening ? () => void server.close() : undefined;
}

function takeFile(name: string): Unlock | undefined {
  try {
    const descriptor = openSync(join(tmpdir(), name), constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
    return () => closeSync(descriptor);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

const take = ["linux", "android", "win32"].includes(process.platform) ? takeAddress : takeFile;

/** False in a sandbox that allows no locks, where writing without one is better than never writing. */
function locksWork(): boolean {
  const unlock = take(`polylife-${process.pid}.lock`);
  unlock?.();
  return unlock !== undefined;
}

const ownLock = (path: string): Unlock | undefined => (isStream(path) ? undefined : held.get(nameOf(path)));

function tryLock(path: string): Unlock | undefined {
  // Any number of programs may write to a stream.
  if (isStream(path)) return () => {};
  const name = nameOf(path);
  const release = take(name);
  if (!release) return locksWork() ? undefined : () => {};
  const unlock = (): void => {
    if (held.get(name) !== unlock) return;
    held.delete(name);
    release();
  };
  held.set(name, unlock);
  return unlock;
}

/**
 * Makes the caller the only writer of a file or a folder, which need not exist yet, or refuses. With `takeOver`, a
 * lock that this thread already has passes to the caller.
 */
export function lock(path: string, { takeOver = false } = {}): Unlock {
  if (takeOver) ownLock(path)?.();
  const unlock = tryLock(path);
  if (unlock) return unlock;
  throw new InputError(`cannot write ${path}: another polylife is writing to it; let that end, or choose another name`);
}

/** As `lock`, but waits its turn for up to `milliseconds`. */
export async function waitForLock(path: string, milliseconds: number): Promise<Unlock> {
  for (const end = performance.now() + milliseconds; performance.now() < end; ) {
    const unlock = tryLock(path);
    if (unlock) return unlock;
    await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
  }
  return lock(path);
}

/** Fails now, before anything is touched, if another thread or program has the lock. */
export function checkUnlocked(path: string): void {
  if (!ownLock(path)) lock(path)();
}
