// A log has a line a generation. Each population is the one before, plus the births, minus the deaths.
import { textView, viewText } from "../render/text.js";
import { formatGivenRule } from "../rule/format.js";
import type { AsyncWorld, Count, WorldFacts } from "../simulation/async-world.js";
import { boxOf } from "../space/box.js";
import { describeTopology, shapeOf } from "../space/topology.js";
import { toCsv } from "../text/csv.js";

/** What a log looks like. */
export interface LogStyle {
  /** CSV in place of aligned columns. */
  readonly csv?: boolean;
  /** Whether the field is drawn for every generation. */
  readonly field?: boolean;
  /** Whether the heading names the rule as a threshold too. */
  readonly asThreshold?: boolean;
}

const COLUMNS = ["generation", "population", "births", "deaths"];
const COLUMN_WIDTH = 10;
/** A larger field is drawn zoomed out. */
const LARGEST_FIELD = 1000;
const TITLE = "# polylife log";

/** Matches the line of a generation, in either style, and no line of a field. */
export const LOG_ENTRY = /^ *(\d+)[ ,]/gm;

const aligned = (values: readonly (string | bigint)[]): string =>
  values.map((value) => String(value).padStart(COLUMN_WIDTH)).join("  ");

/** How every log of a style begins. */
export function logOpening({ csv, field }: LogStyle): string {
  return csv ? `${[...COLUMNS, ...(field ? ["field"] : [])].join()}\n` : TITLE;
}

export function logHeading({ rule, topology }: WorldFacts, style: LogStyle, seed?: number): string {
  const facts = [formatGivenRule(rule, topology.axes.length, style.asThreshold === true), describeTopology(topology)];
  if (seed !== undefined) facts.push(`seed ${seed}`);
  return style.csv ? logOpening(style) : `${TITLE}: ${facts.join(", ")}\n${aligned(COLUMNS)}\n`;
}

/** The present generation as a log draws it. */
export async function logField(world: AsyncWorld): Promise<string> {
  const shape = shapeOf(world.topology);
  const box = shape ? boxOf(shape) : await world.bounds();
  if (!box) return "(empty)";
  const view = textView(box, LARGEST_FIELD, LARGEST_FIELD);
  return viewText(await world.read(view), view, box);
}

export function logEntry({ generation, population, births, deaths }: Count, { csv }: LogStyle, field?: string): string {
  const values = [generation, population, births, deaths];
  if (field === undefined) return `${csv ? values.join() : aligned(values)}\n`;
  return csv ? toCsv([[...values, field]]) : `${aligned(values)}\n${field}\n\n`;
}

/** Keeps every Nth generation from the first on, with the births and deaths since the one kept before. */
export class LogThinner {
  readonly #first: bigint;
  readonly #every: bigint;
  #births = 0n;
  #deaths = 0n;

  constructor(first: bigint, every: bigint) {
    [this.#first, this.#every] = [first, every];
  }

  keeps(generation: bigint): boolean {
    return this.lastUpTo(generation) === generation;
  }

  lastUpTo(generation: bigint): bigint {
    return generation - ((generation - this.#first) % this.#every);
  }

  nextAfter(generation: bigint): bigint {
    return this.lastUpTo(generation) + this.#every;
  }

  thin(counts: readonly Count[]): readonly Count[] {
    if (this.#every === 1n) return counts;
    const kept: Count[] = [];
    for (const count of counts) {
      this.#births += count.births;
      this.#deaths += count.deaths;
      if (!this.keeps(count.generation)) continue;
      kept.push({ ...count, births: this.#births, deaths: this.#deaths });
      [this.#births, this.#deaths] = [0n, 0n];
    }
    return kept;
  }
}
