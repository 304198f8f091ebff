import type { Command } from "commander";

/** The flags that say what to do with the world that a command ends on. */
export interface ResultFlags {
  readonly out?: string;
  readonly show?: boolean;
  readonly json?: boolean;
}

export function addResultFlags(command: Command): Command {
  return command
    .option("-o, --out <file>", "save the result: .rle, .mc, .cells, .lif, .rle3, .npy, .csv or .json, and .gz")
    .option("--show", "print the result as text")
    .option("--json", "print the summary as one JSON object");
}
