import type { Command } from "commander";
import { LIMITS } from "../../base/limits.js";
import { interruptibly } from "../../base/node/program.js";
import { Progress } from "../../base/node/progress.js";
import { parseCount } from "../../base/parse.js";
import { openWorld } from "../open-world.js";
import { checkResultFlags, deliverResult } from "../result.js";
import { addResultFlags, type ResultFlags } from "../result-flags.js";
import { addWorldFlags, type WorldFlags } from "../world-flags.js";

interface RunFlags extends WorldFlags, ResultFlags {
  readonly steps?: string;
  readonly stopOnCycle?: boolean;
}

const DEFAULT_STEPS = "100";
const ENDLESS = `2^${LIMITS.countBits}`;

const EXAMPLES = `
Examples:
  polylife run glider --steps 4 --show
  polylife run board.npy --survive 4-5 --birth 5 --steps 1000 --out result.npy
  polylife run gun.rle --steps 2^40 --out later.mc
  polylife run --random --size 512x512 --rule bosco --steps 500 --json
  polylife run --random --size 64x64x64 --density 0.2 --birth 5-6 --survive 4-7`;

async function run(source: string | undefined, flags: RunFlags): Promise<void> {
  const { stopOnCycle } = flags;
  const steps = parseCount(flags.steps ?? (stopOnCycle ? ENDLESS : DEFAULT_STEPS), "--steps");
  const { simulation, seed } = await openWorld(source, flags);
  await checkResultFlags(simulation, flags);
  await interruptibly(async (signal) => {
    const begun = performance.now();
    const progress = new Progress(steps, "generations");
    const outcome = await simulation
      .run(steps, { signal, stopOnCycle, onProgress: (advanced) => progress.update(advanced) })
      .finally(() => progress.stop());
    await deliverResult(simulation, { ...outcome, seed, seconds: (performance.now() - begun) / 1000 }, flags);
  });
  simulation.dispose();
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .summary("advance a world, and save or show the result")
    .description("Advance a world by some generations, or until nothing lives. Ctrl-C keeps the generation reached.")
    .option("-n, --steps <n>", `generations to advance, such as 500, 1e9 or 2^100 (default: ${DEFAULT_STEPS})`)
    .option("--stop-on-cycle", "stop when the world repeats itself; without --steps there is then no limit");
  addWorldFlags(addResultFlags(command)).addHelpText("after", EXAMPLES).action(run);
}
