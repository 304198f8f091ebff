import type { Command } from "commander";
import type { StudyFlags } from "../study-action.js";
import { addWorkFlags } from "../work-flags.js";

const HELP = `
A list is 3, 2,5-7 or 0.1-0.9:0.2 (with a step), and a flag may be repeated.
With no rule given, thresholds 1-16 are tried at radii 1-5.

Examples:
  polylife study
  polylife study --threshold 2-12 --radius 1-3 --density scaled,0.5 --trials 200 --out radii
  polylife study --rule life,highlife,day-and-night --density 0.05-0.95:0.1 --out densities
  polylife study --birth 5,5-6 --survive 4-5,5-7 --size 24x24x24 --out solid`;

/** Rules have commas of their own, so the values of a repeated flag are kept apart. */
const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export function addStudyCommand(program: Command): void {
  const command = program
    .command("study")
    .summary("sweep rules and settings, and report how long populations last")
    .description(
      "Run many random boards at every combination of some rules and settings, and write trials.csv, summary.csv " +
        "and report.html. After Ctrl-C, the same command continues.",
    )
    .option("-o, --out <folder>", "the study's folder", "polylife-study")
    .option("--trials <n>", "random boards at each point (default: 40)")
    .option("-n, --steps <n>", "the generation at which a trial is cut off (default: 2000)")
    .option("--seed <s>", "the seed of all trials (default: drawn and reported)")
    .option("--json", "print the summary as one JSON object")
    .optionsGroup("Rules (each flag adds some):")
    .option("--threshold <list>", "birth on exactly N neighbors, survival on N-1 to N+1", collect)
    .option("--birth <intervals>", "3,3-4 is two intervals, and 3+6 is one with a gap (default: 3)", collect)
    .option("--survive <intervals>", "each is paired with each of --birth (default: 2-3)", collect)
    .option("--rule <list>", "names or notations, such as life,B36/S23", collect)
    .optionsGroup("Settings (every rule is tried with every combination):")
    .option("--radius <list>", "default: each rule's own", collect)
    .option("--neighborhood <list>", "moore, von-neumann or circular (default: each rule's own)", collect)
    .option("--states <list>", "2 to 256 (default: each rule's own)", collect)
    .option("--size <list>", "boards of any dimension, such as 64x64,16x16x16 (default: 128x128)", collect)
    .option("--edges <list>", "wrap, dead or open (default: wrap)", collect)
    .option("--density <list>", "shares, or scaled: where the rule gives the most births (default: scaled)", collect)
    .optionsGroup("Configuration:")
    .option("--config <file>", "take the settings from a TOML file; flags override it")
    .option("--save-config <file>", "save the settings, the seed included, as TOML that repeats this study");
  addWorkFlags(command)
    .addHelpText("after", HELP)
    .action(async (flags: StudyFlags) => (await import("../study-action.js")).study(flags));
}
