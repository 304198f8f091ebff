import { InputError, quote } from "../../base/errors.js";
import type { JobKind } from "../../base/jobs.js";

/** Every kind of job that threads and workers can run, by its name. Each is loaded when its first job comes. */
const KINDS = new Map<string, () => Promise<JobKind>>([
  // More kinds go here.
]);

export function loadKind(name: string): Promise<JobKind> {
  const load = KINDS.get(name);
  if (!load) throw new InputError(`unknown kind of job ${quote(name)}`);
  return load();
}
