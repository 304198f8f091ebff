// The entry point of a thread that runs jobs.
import { HostError, InputError } from "../../base/errors.js";
import { VERSION } from "../../base/version.js";
import { loadKind } from "./kinds.js";

/** A job on its way to a thread or a machine. */
export interface Message {
  readonly kind: string;
  readonly version: number;
  readonly job: unknown;
}

/** An error's class does not survive the way back, so the expected ones travel as data. */
export type Reply = { readonly result: unknown } | { readonly error: string; readonly message: string };

export default async function runJob({ kind: name, version, job }: Message): Promise<Reply> {
  try {
    const kind = await loadKind(name);
    if (kind.version !== version) {
      throw new HostError(
        `incompatible versions: the job is version ${version} of "${name}", and a worker with polylife ${VERSION} ` +
          `runs version ${kind.version}; install the same polylife on every machine`,
      );
    }
    return { result: kind.run(kind.checkJob(job)) };
  } catch (error) {
    if (error instanceof InputError || error instanceof HostError) return { error: error.name, message: error.message };
    throw error;
  }
}
