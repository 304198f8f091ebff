import { counted, duration, grouped } from "../base/numbers.js";
import { isStandardOutput } from "../files/files.js";
import type { ResultFlags, RunRecordFlags } from "../options/settings.js";
import { textView, viewText } from "../render/text.js";
import { backgroundAt } from "../rule/automaton.js";
import { formatGivenRule, formatRule } from "../rule/format.js";
import { automatonIn } from "../rule/lower.js";
import type { AsyncWorld, WorldFacts } from "../simulation/async-world.js";
import type { Stop } from "../simulation/simulation.js";
import { type Box, boxOf } from "../space/box.js";
import { formatSize } from "../space/shape.js";
import { describeTopology, shapeOf } from "../space/topology.js";
import { breakable, inform, printerBeside } from "../terminal/program.js";
import { toJson } from "../text/json.js";
import { labeledLines } from "../text/table.js";

/** How a command's work ended. */
export interface Ending {
  readonly stopped: Stop;
  readonly period?: bigint;
  readonly cycleStart?: bigint;
  readonly seconds: number;
  readonly seed?: number;
  /** As typed, if the rule was given that way. */
  readonly threshold?: string;
}

/** Text that goes to a file or a pipe is zoomed out only past this many marks a side. */
const LARGEST_UNSEEN = 1000;
/** The result of a run that took this long is worth keeping when it cannot be saved as asked. */
const LONG_SECONDS = 2;

/** Fails now, before any work is done, if the result could not be saved. */
export async function checkResultFlags(world: WorldFacts, { out }: ResultFlags): Promise<void> {
  if (out === undefined) return;
  (await import("./save-result.js")).checkResultPath(out, world);
}

/** What both forms of the summary tell of the cells. */
interface Figures {
  readonly rule: string;
  readonly population: bigint;
  readonly bounds: Box | null;
  readonly background: 0 | 1;
}

async function figuresOf(world: AsyncWorld): Promise<Figures> {
  const { rule, topology, generation } = world;
  return {
    rule: formatRule(rule, topology.axes.length),
    population: await world.population(),
    bounds: await world.bounds(),
    background: backgroundAt(automatonIn(rule, topology), generation),
  };
}

async function picture(world: AsyncWorld, bounds: Box | null): Promise<string> {
  const shape = shapeOf(world.topology);
  const box = shape ? boxOf(shape) : bounds;
  if (!box) return "(empty)";
  const columns = (process.stdout.isTTY && process.stdout.columns) || LARGEST_UNSEEN;
  const view = textView(box, columns, columns);
  return viewText(await world.read(view), view, box);
}

function whyStopped({ stopped, period = 0n, cycleStart = 0n }: Ending): string {
  return {
    limit: "reached the generation asked for",
    extinct: "nothing lives and nothing can be born",
    cycle: `the world repeats every ${counted(period, "generation")}, from generation ${grouped(cycleStart)}`,
    interrupted: "interrupted",
  }[stopped];
}

function summary({ rule, topology, generation, engine }: AsyncWorld, figures: Figures, ending: Ending): string {
  const { population, bounds, background } = figures;
  const threads = engine.name === "gpu" ? "" : ` on ${counted(engine.threads, "thread")}`;
  const rows = {
    Rule: formatGivenRule(rule, topology.axes.length, ending.threshold !== undefined),
    Space: describeTopology(topology),
    Seed: ending.seed,
    Generation: grouped(generation),
    Population: grouped(population) + (bounds ? `, within ${formatSize(bounds.shape)}` : ""),
    Background: background ? "alive; the cells shown, counted and saved are the dead ones" : undefined,
    Stopped: whyStopped(ending),
    Engine: `${engine.name}${threads}, ${duration(ending.seconds)} (${engine.reason})`,
  };
  return labeledLines(rows);
}

function jsonSummary(world: AsyncWorld, { rule, ...cells }: Figures, ending: Ending): string {
  const { stopped, period, cycleStart, seconds, seed } = ending;
  const { name: engine, reason, threads } = world.engine;
  const when = { shape: shapeOf(world.topology), generation: world.generation };
  return toJson({ rule, ...when, ...cells, stopped, period, cycleStart, seed, engine, reason, threads, seconds });
}

/** Saves, shows and summarizes the world that a command ended on. */
export async function deliverResult(
  world: AsyncWorld,
  ending: Ending,
  flags: ResultFlags & RunRecordFlags,
): Promise<void> {
  const { out } = flags;
  if (out !== undefined) {
    const { saveResult } = await import("./save-result.js");
    const interrupted = ending.stopped === "interrupted";
    const result = await world.snapshot();
    const save = (): void => saveResult(out, result, interrupted || ending.seconds >= LONG_SECONDS);
    // A first Ctrl-C waits for the file, and a second does not.
    if (interrupted) breakable(save);
    else save();
  }
  const figures = await figuresOf(world);
  const print = printerBeside(out, flags.log, flags.array && isStandardOutput(flags.array) ? "-" : undefined);
  // With --json, standard output holds one object and nothing else.
  if (flags.show) (flags.json ? inform : print)(`${await picture(world, figures.bounds)}\n`);
  print((flags.json ? jsonSummary : summary)(world, figures, ending));
}
