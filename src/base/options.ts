// A mistaken option would otherwise give an empty world or Conway's rule without a word.
import { describeValue, InputError, quote } from "./errors.js";
import { nearest } from "./suggest.js";

const RULE = ["rule", "birth", "survive", "threshold", "radius", "neighborhood", "states", "history"] as const;
const ENGINE = ["engine", "threads", "memory", "workers"] as const;
const WORLD = ["start", "source", "random", "shape", "edges", "generation", ...RULE, ...ENGINE] as const;
const WATCH = ["signal", "onProgress"] as const;
const WORK = ["workers", "queue", "onNotice"] as const;
const JOURNAL = ["seed", "until", "stopOnCycle", "every"] as const;
const PICTURE = ["scale", "palette", "region", "project", "grid", "trail", "every", "fps"] as const;
const RECORDING = ["log", "logField", "frames", "frameFormat", "journal", "overwrite"] as const;

/** The options of each public function. The type checker holds each list to the function's interface. */
const OPTIONS = {
  Simulation: WORLD,
  AsyncSimulation: [...WORLD, "onNotice"],
  setRule: RULE,
  write: ["wrap", "transparent"],
  advancePattern: [...RULE, "shape", "edges", "generation", "source", ...ENGINE],
  splitPattern: RULE,
  advance: ["shouldStop", "stopOnCycle"],
  run: ["stopOnCycle", ...WATCH],
  randomBoard: ["density", "symmetry", "seed"],
  analyze: [...WORLD, "steps", "maxPopulation", ...WATCH],
  census: [...RULE, "soups", "size", "density", "symmetry", "seed", "from", ...WATCH, ...WORK],
  renderPicture: ["format", "steps", ...PICTURE, ...WATCH],
  readPattern: ["name", "history", "entry"],
  readPatternFile: ["history", "entry", "rules"],
  loadRule: ["rules"],
  writePattern: ["format", "gzip"],
  defineRule: ["states", "next", "neighborhood", "radius", "dimensions", "unordered", "name", "names", "colors"],
  parseConfig: ["name"],
  formatConfig: [...WORLD, "steps", "stopOnCycle"],
  Journal: ["name", "branch", "salvage"],
  worldAt: [...ENGINE, "signal"],
  JournalWriter: JOURNAL,
  createJournalFile: [...JOURNAL, "overwrite"],
  recordRun: [...RECORDING, "array", "region", "every", "resume", "seed", "threshold", "stopOnCycle", ...WATCH],
  runStudy: [
    "start",
    ...RULE,
    "size",
    "edges",
    "density",
    "steps",
    "trials",
    "seed",
    "rules",
    "out",
    "onStart",
    ...WATCH,
    ...WORK,
  ],
  runSearch: [
    ...RULE,
    "dimensions",
    "soups",
    "size",
    "density",
    "symmetry",
    "giveUp",
    "seed",
    "rules",
    "out",
    ...WATCH,
    ...WORK,
  ],
  runWorker: [...WORK, "signal"],
} as const;

/** One object may serve several calls, as a configuration does, so every function lets the others' options pass. */
const ANY_OPTION = new Set<string>(Object.values(OPTIONS).flat());

/** What comes along when a source, a rule or a census is spread into options. The first field tells which it is. */
const SPREAD = [
  ["pattern", "foreignRule", "topology", "frame", "comments", "warnings"],
  ["kind", "definition"],
  ["version", "definition", "soup", "objects", "restless", "exploded"],
];

/** What people write to describe a world, and what they mean. */
const MISTAKES = new Map([
  ["wrap", '{ edges: "wrap" }'],
  ...["board", "cells", "data", "pattern"].map((key) => [key, "{ start: ... }"] as const),
  ...["size", "width", "height"].map((key) => [key, "{ shape: [height, width] }"] as const),
  ...["density", "symmetry", "seed"].map((key) => [key, "{ random: { density, seed } }"] as const),
  ["workers", "threads"],
]);

/** Fails to compile, and names the option, if the interface has one that the list lacks. */
type AllListed<Options, Listed> = Record<Exclude<keyof Options, Listed>, "list it in base/options.ts">;

/** An instance of a class has fields for its own ends, and may still serve as options: a file's entry gives a `name`. */
function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

const unknown = (key: string, advice: string): InputError =>
  new InputError(`there is no option ${quote(key)}; ${advice}`);

/** Refuses what is no object of options, and the words of other programs and functions for a part of a world. */
function checkWorldWords(options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError(`expected options, such as { start: cells }, not ${describeValue(options)}`);
  }
  for (const [key, value] of Object.entries(options)) {
    const meant = MISTAKES.get(key);
    // A platform's way to start threads is an object, and a source may be spread beside itself as the start.
    const fits = (key === "workers" && typeof value === "object") || (key === "pattern" && "start" in options);
    if (meant && value !== undefined && !fits) throw unknown(key, `did you mean ${meant}?`);
  }
}

/** Refuses an option that the library does not have. One that is undefined counts as left out. */
export function checkOptions<Taker extends keyof typeof OPTIONS, Options extends object>(
  taker: Taker,
  options: (Options & NoInfer<AllListed<Options, (typeof OPTIONS)[Taker][number]>>) | undefined,
): void {
  if (taker.endsWith("Simulation") || taker === "setRule" || taker === "analyze") checkWorldWords(options);
  if (typeof options === "string") {
    throw new InputError(`expected options, such as { ${OPTIONS[taker][0]}: ... }, not ${describeValue(options)}`);
  }
  if (!isPlain(options)) return;
  for (const [key, value] of Object.entries(options)) {
    if (ANY_OPTION.has(key) || value === undefined) continue;
    if (SPREAD.some((fields) => fields[0] in options && fields.includes(key))) continue;
    const meant = nearest(key, OPTIONS[taker]);
    throw unknown(key, meant ? `did you mean ${meant}?` : `the options are ${OPTIONS[taker].join(", ")}`);
  }
}
