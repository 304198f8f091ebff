import { existsSync, statSync } from "node:fs";
import { product } from "../../base/numbers.js";
import { checkDistinct } from "../../node/output-paths.js";
import { startSpareWorkers } from "../../node/workers.js";
import { mapOptions, withHelp } from "../../options/option.js";
import type { Settings } from "../../options/settings.js";
import { RECORDING, RESULT, RUN, SERIES, WORLD } from "../../options/table.js";
import { parseSize } from "../../space/shape.js";
import { warn } from "../../terminal/program.js";
import { advanceWorld, checkOutputs, DEFAULT_STEPS, stepsOf } from "../advance-world.js";
import type { FlagsOf } from "../command.js";
import { onProcessor, openWorld } from "../open-world.js";

export const DESCRIPTION =
  "Advance a world by some generations, or until nothing lives. Ctrl-C keeps the generation reached.";

export const OPTIONS = {
  steps: withHelp(RUN.steps, `generations to advance, such as 500, 1e9 or 2^100 (default: ${DEFAULT_STEPS})`),
  stopOnCycle: RUN.stopOnCycle,
  ...RESULT,
  ...RECORDING,
  ...SERIES,
  ...WORLD,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

/** A configuration's `every` and `region` are for pictures, so a run neither reads nor saves them. */
export const fromConfig = (file: Settings): Flags => ({ ...file, every: undefined, region: undefined });

export const EXAMPLES = `
Examples:
  polylife run glider --steps 4 --show
  polylife run board.npy --survive 4-5 --birth 5 --steps 1000 --out result.npy
  polylife run gun.rle --steps 2^40 --out later.mc
  polylife run --random --size 512x512 --rule bosco --steps 500 --json
  polylife run acorn --steps 5206 --log acorn.csv --journal acorn.journal
  polylife run --random --size 64x64x64 --density 0.2 --birth 5-6 --survive 4-7`;

/** A start of this many cells takes about as long to read or draw as a thread takes to get ready. */
const LARGE_START = 2 ** 20;
/** This many cell updates keep one core busy for 20 ms or more. */
const LONG_RUN = 2 ** 30;

/** Starts threads now if the run is likely to want them. A file is taken to hold a cell in each byte. */
function startThreadsEarly({ source, ...flags }: Flags, steps: bigint): void {
  if (flags.threads === "1" || ["reference", "hashlife", "gpu"].includes(flags.engine ?? "")) return;
  const bytes = source !== undefined && existsSync(source) ? statSync(source).size : 0;
  const cells = flags.random && flags.size !== undefined ? product(parseSize(flags.size)) : bytes;
  if (cells >= LARGE_START && cells * Number(steps) >= LONG_RUN) startSpareWorkers();
}

export async function action(flags: Flags): Promise<void> {
  const steps = stepsOf(flags);
  const { source, log, array, journal, saveConfig, stopOnCycle, threshold } = flags;
  const outputs = { "the log": log, "the array": array, "the journal": journal, "the configuration": saveConfig };
  checkDistinct({ "the source": source === "-" ? undefined : source, ...outputs });
  startThreadsEarly(flags, steps);
  const { simulation, seed } = await openWorld(fromConfig(flags), (opened) => checkOutputs(opened, flags));
  const unsaved = Object.keys(mapOptions(SERIES, flags)).map((name) => `--${name}`);
  if (saveConfig !== undefined && unsaved.length > 0) warn(`a configuration does not keep ${unsaved.join(", ")}`);
  await onProcessor(simulation, flags, (world) => advanceWorld(world, { steps, stopOnCycle, seed, threshold }, flags));
}
