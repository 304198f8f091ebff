// Guards against an output that would land on a file worth more than itself.
import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { checkWritable } from "../files/files.js";
import { checkUnlocked } from "../files/lock.js";
import { opening } from "./file-parts.js";

export function isJournalFile(path: string): boolean {
  return path !== "-" && /^polylife journal \d/.test(opening(path));
}

/** Fails now, before any work is done, if `path` could not be written, is being written, or is a journal. */
export function checkOutput(path: string): void {
  checkWritable(path);
  checkUnlocked(path);
  if (isJournalFile(path)) throw new InputError(`cannot write ${path}: it is a journal`);
}

/** Refuses one file in two roles. The keys name the roles. */
export function checkDistinct(paths: Readonly<Record<string, string | undefined>>): void {
  const roles = new Map<string, string>();
  for (const [role, path] of Object.entries(paths)) {
    if (path === undefined || (existsSync(path) && !statSync(path).isFile())) continue;
    const place = existsSync(path) ? realpathSync.native(path) : resolve(path);
    const other = roles.get(place);
    if (other) throw new InputError(`${path} cannot be both ${other} and ${role}; give each a name of its own`);
    roles.set(place, role);
  }
}
