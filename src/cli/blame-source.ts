import { InputError, locate } from "../base/errors.js";
import { Pattern } from "../pattern/pattern.js";
import type { Source } from "../pattern/world.js";

/**
 * Makes something of a source and the flags. An error names the source only if the source has a part in it, which is
 * told by trying the same flags on a start with nothing in it.
 */
export function blamingSource<T>(name: string | undefined, start: Source | undefined, make: (start?: Source) => T): T {
  try {
    return make(start);
  } catch (error) {
    if (!start || !(error instanceof InputError)) throw error;
    try {
      make({ pattern: Pattern.empty(start.pattern.dimensions) });
    } catch (again) {
      if (again instanceof InputError && again.problem === error.problem) throw error;
    }
    return locate({ file: name }, () => {
      throw error;
    });
  }
}
