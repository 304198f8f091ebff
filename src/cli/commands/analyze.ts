import type { Command } from "commander";
import type { AnalyzeFlags } from "../analyze-world.js";
import { addWorldFlags } from "../world-flags.js";

const EXAMPLES = `
Examples:
  polylife analyze acorn
  polylife analyze xq4_6frc --json
  polylife analyze ship.npy --edges open --birth 12 --survive 11-15
  polylife analyze --random --size 16x16 --edges open --seed 7`;

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command("analyze")
    .summary("find out what becomes of a pattern")
    .description("Find a pattern's fate, lifespan, period, speed and name. Every fate but undecided is proven.")
    .option("-n, --steps <n>", "the most generations to run, such as 5000 or 1e9 (default: 100,000)")
    .option("--max-population <n>", "in open space, give up past so many cells (default: 250,000 or 4x the start)")
    .option("--json", "print the result as one JSON object");
  addWorldFlags(command)
    .addHelpText("after", EXAMPLES)
    .action(async (source: string | undefined, flags: AnalyzeFlags) =>
      (await import("../analyze-world.js")).analyzeWorld(source, flags),
    );
}
