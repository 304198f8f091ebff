import type { Journal } from "../../journal/journal.js";
import { withHelp } from "../../options/option.js";
import { engineOptions } from "../../options/settings.js";
import { ENGINE, LOG, RESULT, RUN, SERIES } from "../../options/table.js";
import { withoutGpu } from "../../simulation/processors.js";
import { advanceWorld, checkOutputs, DEFAULT_STEPS, type RunPlan, stepsOf } from "../advance-world.js";
import type { FlagsOf } from "../command.js";
import { JOURNAL, openJournal, rebuild } from "../open-journal.js";
import { onProcessor } from "../open-world.js";

export const DESCRIPTION = "Continue a journal from its last generation, and add to it. A log and frames go on too.";

export const OPTIONS = {
  journal: JOURNAL,
  steps: withHelp(RUN.steps, `generations more (default: the rest of a run that was cut short, else ${DEFAULT_STEPS})`),
  stopOnCycle: withHelp(RUN.stopOnCycle, "stop when the world repeats a generation since the resumption"),
  ...RESULT,
  ...LOG,
  every: withHelp(SERIES.every, "keep every Nth generation in the log and the frames (default: as the run did)"),
  ...ENGINE,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
Examples:
  polylife resume run.journal
  polylife resume run.journal --steps 1e6 --out later.npy`;

/** Without --steps, a run that was cut short is finished as it was asked for. */
function remainder({ last, settings }: Journal, flags: Flags): RunPlan {
  const { until = last, stopOnCycle } = settings;
  if (flags.steps === undefined && until > last) {
    return { steps: until - last, stopOnCycle: flags.stopOnCycle ?? stopOnCycle };
  }
  return { steps: stepsOf(flags), stopOnCycle: flags.stopOnCycle };
}

export async function action(flags: Flags): Promise<void> {
  const journal = openJournal(flags.journal);
  const plan = { ...remainder(journal, flags), seed: journal.settings.seed, resume: journal };
  const simulation = await rebuild(journal, journal.last, withoutGpu(engineOptions(flags)));
  await checkOutputs(simulation, flags, journal);
  await onProcessor(simulation, flags, (world) => advanceWorld(world, plan, flags));
}
