import type { Command } from "commander";
import type { CensusFlags } from "../take-census.js";
import { addWorkFlags } from "../work-flags.js";
import { addConfigFlags, addRuleFlags } from "../world-flags.js";

const EXAMPLES = `
Examples:
  polylife census --soups 3000 --seed 1
  polylife census --rule highlife --json
  polylife census --soups 1e7 --out life.json --queue redis://127.0.0.1:6379`;

export function addCensusCommand(program: Command): void {
  const command = program
    .command("census")
    .summary("count the objects that random soups leave")
    .description("Run random 16x16 soups until they settle, and count their objects by apgcode. Nothing is uploaded.")
    .option("--soups <n>", "how many soups, such as 500 or 1e6 (default: 10,000)")
    .option("--seed <s>", "the seed of all soups (default: drawn and reported)")
    .option("-o, --out <file>", "save the census as JSON while it runs; the same command continues it")
    .option("--json", "print the result as one JSON object");
  addWorkFlags(addConfigFlags(addRuleFlags(command, "Rule (two states; default: B3/S23):")))
    .addHelpText("after", EXAMPLES)
    .action(async (flags: CensusFlags) => (await import("../take-census.js")).takeCensus(flags));
}
