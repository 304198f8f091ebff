import { existsSync, statSync } from "node:fs";
import { product } from "../base/numbers.js";
import { startSpareWorkers } from "../node/workers.js";
import { parseSize } from "../space/shape.js";
import type { WorldFlags } from "./world-flags.js";

/** A start of this many cells takes about as long to read or draw as a thread takes to get ready. */
const LARGE_START = 2 ** 20;
/** This many cell updates keep one core busy for 20 ms or more. */
const LONG_RUN = 2 ** 30;

/** Starts threads now if the run is likely to want them. A file is taken to hold a cell in each byte. */
export function giveThreadsAHeadStart(source: string | undefined, flags: WorldFlags, steps: bigint): void {
  if (flags.threads === "1" || flags.engine === "reference" || flags.engine === "hashlife") return;
  const bytes = source !== undefined && existsSync(source) ? statSync(source).size : 0;
  const cells = flags.random && flags.size !== undefined ? product(parseSize(flags.size)) : bytes;
  if (cells >= LARGE_START && cells * Number(steps) >= LONG_RUN) startSpareWorkers();
}
