import { join } from "node:path";
import type { Analysis } from "../../analysis/analysis.js";
import { analyze, DEFAULT_STEPS } from "../../analysis/analyze.js";
import { describeDetails, describeFate } from "../../analysis/describe.js";
import { crc32 } from "../../base/bytes.js";
import { grouped } from "../../base/numbers.js";
import { parseCount } from "../../base/parse.js";
import { makeFolder } from "../../files/files.js";
import { decodeApgcode, isApgcode } from "../../formats/apgcode.js";
import { checkDistinct, checkOutput } from "../../node/output-paths.js";
import { nodeWorkers } from "../../node/workers.js";
import { readOptions, withHelp } from "../../options/option.js";
import { engineOptions } from "../../options/settings.js";
import { RUN, WORLD } from "../../options/table.js";
import { formatRule } from "../../rule/format.js";
import { automatonIn, automatonOf } from "../../rule/lower.js";
import { type Rule, withoutMarks } from "../../rule/rule.js";
import { describeTopology, openSpace } from "../../space/topology.js";
import { interruptibly, print, warn } from "../../terminal/program.js";
import { Progress } from "../../terminal/progress.js";
import { toJson } from "../../text/json.js";
import { labeledLines } from "../../text/table.js";
import type { FlagsOf } from "../command.js";
import { openWorld } from "../open-world.js";

export const DESCRIPTION = "Find a pattern's fate, period, speed, growth and name. Every fate but undecided is proven.";

export const OPTIONS = {
  steps: withHelp(RUN.steps, `the most generations to run, such as 5000 or 1e9 (default: ${grouped(DEFAULT_STEPS)})`),
  maxPopulation: {
    value: "<n>",
    help: "in open space, give up past so many cells (default: 250,000 or 4x the start)",
    read: parseCount,
  },
  objects: { value: "<folder>", help: "save each kind of object that is found as a pattern file" },
  json: { help: "print the result as one JSON object" },
  ...WORLD,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
Examples:
  polylife analyze acorn
  polylife analyze gosper-glider-gun
  polylife analyze xq4_6frc --json
  polylife analyze ship.npy --edges open --birth 12 --survive 11-15
  polylife analyze --random --size 16x16 --edges open --seed 7 --objects ash`;

/** File systems limit the length of a name. */
const LONGEST_STEM = 100;

/** Which limit to raise, unless the pattern would only outgrow it again. */
function advice({ stopped, growing }: Analysis): string {
  if (growing) return "";
  if (stopped === "too large") return " (--max-population raises the limit on cells)";
  return stopped === "limit" ? " (--steps raises the limit)" : "";
}

/** Writes one file for each kind of object, named as the object is, or else by its code. */
async function saveObjects(folder: string, { objects, emits, ship }: Analysis, rule: Rule): Promise<void> {
  const { writePatternFile } = await import("../../node/pattern-files.js");
  const kinds = [...(objects ?? []), ...(emits ?? []), ...(ship ? [ship] : [])];
  const why = objects
    ? "there is no object"
    : "objects are listed only for settled clusters of moderate size in open space";
  if (kinds.length === 0) warn(`nothing is saved in ${folder}: ${why}`);
  for (const { code, name } of kinds) {
    if (code === null || !isApgcode(code)) {
      warn(`${code ?? "the ship"} is too large to have a code, and is not saved`);
      continue;
    }
    const pattern = decodeApgcode(code, automatonOf(rule));
    const checksum = crc32(new TextEncoder().encode(code)).toString(16);
    const stem = name ?? (code.length > LONGEST_STEM ? `${code.slice(0, LONGEST_STEM)}~${checksum}` : code);
    const path = join(folder, `${stem}.${pattern.dimensions === 2 ? "rle" : "json"}`);
    checkOutput(path);
    writePatternFile(path, { pattern, rule, topology: openSpace(pattern.dimensions), comments: [code] }).forEach(warn);
  }
}

export async function action(flags: Flags): Promise<void> {
  const { steps = DEFAULT_STEPS, maxPopulation } = readOptions(OPTIONS, flags);
  checkDistinct({ "the source": flags.source, "the configuration": flags.saveConfig });
  const { simulation, seed } = await openWorld(flags);
  const start = simulation.snapshot();
  simulation.dispose();
  if (flags.objects !== undefined) makeFolder(flags.objects);
  const progress = new Progress(steps, "generations");
  const options = { ...engineOptions(flags), workers: nodeWorkers, start, steps, maxPopulation };
  const analysis = await interruptibly((signal) =>
    analyze({ ...options, signal, onProgress: (advanced) => progress.update(advanced) }),
  ).finally(() => progress.stop());
  const rule = formatRule(start.rule, start.pattern.dimensions);
  const Start = analysis.startName === analysis.name ? null : analysis.startName;
  const Space = describeTopology(start.topology);
  const Cells = automatonIn(start.rule, start.topology).background && "those that differ from the background";
  const Fate = describeFate(analysis) + advice(analysis);
  const lines = { Rule: rule, Space, Cells, Seed: seed, Start, Fate, ...describeDetails(analysis) };
  print(flags.json ? toJson({ rule, seed, ...analysis }) : labeledLines(lines));
  if (flags.objects !== undefined) await saveObjects(flags.objects, analysis, withoutMarks(start.rule));
}
