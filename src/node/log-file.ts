import { statSync, truncateSync } from "node:fs";
import { InputError } from "../base/errors.js";
import { type Output, openOutput } from "../files/output.js";
import { LOG_ENTRY, type LogStyle, logEntry, logField, logHeading, logOpening } from "../journal/log.js";
import type { AsyncWorld, Count, WorldFacts } from "../simulation/async-world.js";
import { opening, readPart } from "./file-parts.js";
import { checkOutput } from "./output-paths.js";

const HELD_CHARACTERS = 2 ** 16;
const PIECE_BYTES = 2 ** 20;
/** Pieces overlap by more than the digits of any generation. */
const OVERLAP_BYTES = 2 ** 11;

/** Where the last line for a generation up to this one ends, with its field, and which generation that is. */
function endOfGeneration(path: string, generation: bigint): { end: number; last?: bigint } {
  const { size } = statSync(path);
  let end = size;
  for (let stop = size; stop > 0; stop -= PIECE_BYTES) {
    // One byte more is read in front, to tell whether the piece begins a line.
    const start = Math.max(stop - PIECE_BYTES - 1, 0);
    const text = Buffer.from(readPart(path, start, stop - start + OVERLAP_BYTES)).toString("latin1");
    for (const { index, 1: digits } of [...text.matchAll(LOG_ENTRY)].reverse()) {
      if (index === 0 || start + index >= stop) continue;
      if (BigInt(digits) <= generation) return { end, last: BigInt(digits) };
      end = start + index;
    }
  }
  return { end };
}

/** A log in a file, which is CSV if its name ends in .csv, or on standard output for "-". */
export class LogFile {
  readonly style: LogStyle;
  readonly #path: string;
  readonly #continues: boolean;
  #output: Output | undefined;
  #held = "";

  /** Checks that the file can be written, and leaves it as it is until `open`. */
  constructor(path: string, { append, ...style }: Omit<LogStyle, "csv"> & { readonly append?: boolean } = {}) {
    this.#path = path;
    this.style = { csv: /\.csv$/i.test(path), ...style };
    checkOutput(path);
    const found = append && path !== "-" ? opening(path) : "";
    this.#continues = found !== "";
    if (this.#continues && !found.startsWith(logOpening(this.style))) {
      throw new InputError(`cannot add to ${path}: it is not a log with these columns; choose another name`);
    }
  }

  /**
   * Begins the log at the present generation, and says whether it has that line already. A log that goes on loses what a
   * killed run wrote past that.
   */
  open(world: WorldFacts, seed?: number): boolean {
    const path = this.#path;
    let kept: { end: number; last?: bigint } = { end: 0 };
    this.#output = openOutput(path, () => {
      if (this.#continues) kept = endOfGeneration(path, world.generation);
      if (kept.last === undefined) return "w";
      truncateSync(path, kept.end);
      return "a";
    });
    if (kept.last === undefined) this.#write(logHeading(world, this.style, seed));
    return kept.last === world.generation;
  }

  /** Writes the present generation, with no births or deaths, as after a change by hand. */
  async note(world: AsyncWorld): Promise<void> {
    await this.add(
      [{ generation: world.generation, population: await world.population(), births: 0n, deaths: 0n }],
      world,
    );
  }

  /** A log that draws the field takes one count at a time: that of the present generation. */
  async add(counts: readonly Count[], world: AsyncWorld): Promise<void> {
    const field = this.style.field ? await logField(world) : undefined;
    for (const count of counts) this.#write(logEntry(count, this.style, field));
  }

  flush(): void {
    const text = this.#held;
    this.#held = "";
    this.#output?.write(text);
  }

  close(): void {
    try {
      this.flush();
    } finally {
      this.#output?.close();
      this.#output = undefined;
    }
  }

  #write(text: string): void {
    this.#held += text;
    if (this.#held.length > HELD_CHARACTERS) this.flush();
  }
}
