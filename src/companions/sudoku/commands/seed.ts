import { inform } from "../../../base/node/program.js";
import { drawSeed } from "../../../base/random.js";

/** The user's seed, or a new one that is announced so that the run can be repeated. */
export function chooseSeed(given: number | undefined): number {
  const seed = given ?? drawSeed();
  if (given === undefined) inform(`seed ${seed}`);
  return seed;
}
