// A mistaken option would otherwise give an empty world or Conway's rule without a word. Other unknown keys are
// let through, so that a configuration or the options of `analyze` can be passed on as they are.
import { describeValue, InputError, quote } from "../base/errors.js";
import { nearest } from "../base/suggest.js";

const WORLD_OPTIONS = ["start", "random", "shape", "edges", "generation"];
const RULE_OPTIONS = ["rule", "birth", "survive", "threshold", "radius", "neighborhood", "states"];
const OPTIONS = [...WORLD_OPTIONS, ...RULE_OPTIONS, "engine", "threads", "memory"];

/** What people write, and what they mean. */
const MISTAKES = new Map([
  ...["board", "cells", "data", "pattern"].map((key) => [key, "{ start: ... }"] as const),
  ...["size", "width", "height"].map((key) => [key, "{ shape: [height, width] }"] as const),
  ...["density", "seed"].map((key) => [key, "{ random: { density, seed } }"] as const),
  ["workers", "threads"],
]);

/** Returns the options of a simulation, unless they are no object or hold a key that was meant as another. */
export function checkOptions<Options extends object>(options: Options): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError(`expected options, such as { start: cells }, not ${describeValue(options)}`);
  }
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || OPTIONS.includes(key)) continue;
    // A platform's way to start threads has this name too, and is an object.
    if (key === "workers" && typeof value === "object") continue;
    const meant = MISTAKES.get(key) ?? nearest(key, OPTIONS);
    if (meant) throw new InputError(`there is no option ${quote(key)}; did you mean ${meant}?`);
  }
  return options;
}
