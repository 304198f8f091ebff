import { existsSync } from "node:fs";
import { MOST_SOUPS } from "../../analysis/census/batch.js";
import {
  beginning,
  type Census,
  type CensusOptions,
  checkCensus,
  DEFAULT_SOUPS,
} from "../../analysis/census/census.js";
import { InputError, locate } from "../../base/errors.js";
import { grouped } from "../../base/numbers.js";
import { checkInteger } from "../../base/parse.js";
import { checkWritable, isStream, readBytes, writeWhole } from "../../files/files.js";
import { lock } from "../../files/lock.js";
import { census } from "../../node/census.js";
import { writeSettingsFile } from "../../node/config-files.js";
import { checkDistinct } from "../../node/output-paths.js";
import { findStart } from "../../node/sources.js";
import { group, readOptions, withHelp, writeOptions } from "../../options/option.js";
import type { Settings } from "../../options/settings.js";
import { CONFIG, RESULT, RULE, RUN, START, WORK } from "../../options/table.js";
import { isRuleFile } from "../../rule/notations/rule-file.js";
import { formatSize } from "../../space/shape.js";
import { inform, interruptibly, printerBeside } from "../../terminal/program.js";
import { Progress } from "../../terminal/progress.js";
import { decodeText } from "../../text/decode.js";
import { censusJson, censusText } from "../census-report.js";
import type { FlagsOf } from "../command.js";

export const DESCRIPTION =
  "Run random soups until they settle, and count the objects that they leave. Nothing is uploaded.";

/** A ship that leaves a trail never repeats, so a census has no use for marks. */
const { history: _, ...PLAIN_RULE } = RULE;

export const OPTIONS = {
  ...group("Options:", {
    soups: withHelp(RUN.soups, `how many soups, such as 500 or 1e6 (default: ${grouped(DEFAULT_SOUPS)})`),
    seed: withHelp(START.seed, "the seed of all soups (default: drawn and reported)"),
    out: withHelp(RESULT.out, "save the census as JSON while it runs; the same command continues it"),
    json: { help: "print the result as one JSON object" },
  }),
  ...group("Soups:", {
    size: withHelp(START.size, "width x height [x depth ...] (default: 16x16; 32x32 with a symmetry; 6x6x6 in 3-D)"),
    density: withHelp(START.density, "the share of a soup's cells that are alive (default: 0.5)"),
    symmetry: START.symmetry,
  }),
  ...group("Rule (default: B3/S23):", PLAIN_RULE),
  ...CONFIG,
  ...WORK,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
Examples:
  polylife census --soups 3000 --seed 1
  polylife census --rule highlife --symmetry D8_1 --json
  polylife census --rule 4555 --size 6x6x6 --density 0.25
  polylife census --soups 1e7 --out life.json --queue redis://127.0.0.1:6379`;

/** The start of a run says nothing of soups, so such a configuration gives only its rule and seed. */
export function fromConfig(file: Settings): Settings {
  const { size: _size, density: _density, symmetry: _symmetry, ...rest } = file;
  return file.random || file.source !== undefined ? rest : file;
}

const SAVE_MILLISECONDS = 2000;

function readCensus(file: string): Census {
  const text = decodeText(readBytes(file));
  return locate({ file }, () => {
    try {
      return checkCensus(JSON.parse(text));
    } catch (error) {
      const problem = error instanceof InputError ? error.problem : "this is not a census";
      throw new InputError(`${problem}, so it cannot be continued; give --out another file`);
    }
  });
}

function censusOptions(flags: Flags): CensusOptions & { readonly soups: number } {
  const { soups = DEFAULT_SOUPS, seed, size, density, symmetry } = readOptions(OPTIONS, flags);
  const { out } = flags;
  if (out !== undefined) {
    checkWritable(out);
    // It is taken before the census is read, and ends with the program.
    lock(out);
  }
  checkDistinct({ "the census": flags.out, "the configuration": flags.saveConfig });
  return {
    ...readOptions(PLAIN_RULE, flags),
    soups: checkInteger(Number(soups), "--soups", 1, MOST_SOUPS),
    size: size && formatSize(size),
    density,
    symmetry,
    seed,
    from: out !== undefined && !isStream(out) && existsSync(out) ? readCensus(out) : undefined,
  };
}

/** A table's name alone may find nothing, so it is given as it was found: by flags, or whole in a configuration. */
function ruleFlags({ rule, rules = [], config }: Flags, { rule: name, definition }: Census): string[] {
  if (definition === undefined) return ["--rule", name];
  if (config !== undefined && rule !== undefined && isRuleFile(rule)) return ["--config", config];
  return ["--rule", rule ?? name, ...rules.flatMap((folder) => ["--rules", folder])];
}

export async function action(typed: Flags): Promise<void> {
  const flags = { ...typed, rule: (await findStart(typed)).rule };
  const options = { ...censusOptions(flags), ...readOptions(WORK, flags), onNotice: inform };
  const { seed, soup } = beginning(options, options.soups);
  if (flags.saveConfig !== undefined) {
    // A census that goes on takes its soups from its file, and the configuration must repeat them too.
    const soups = options.from && writeOptions(OPTIONS, { ...soup, size: formatSize(soup.shape) });
    writeSettingsFile(flags.saveConfig, { ...flags, ...soups, seed: String(seed), soups: String(options.soups) });
  }
  const save = (result: Census): void => {
    if (flags.out !== undefined) writeWhole(flags.out, `${JSON.stringify(result, null, 1)}\n`);
  };
  const progress = new Progress(options.soups, "soups");
  const savesOnTheWay = flags.out !== undefined && !isStream(flags.out);
  let saved = -Infinity;
  const onProgress = (soups: number, soFar: () => Census): void => {
    progress.update(soups);
    if (!savesOnTheWay || performance.now() - saved < SAVE_MILLISECONDS) return;
    save(soFar());
    saved = performance.now();
  };
  const begun = performance.now();
  const result = await interruptibly((signal) => census({ ...options, seed, signal, onProgress })).finally(() =>
    progress.stop(),
  );
  const seconds = (performance.now() - begun) / 1000;
  save(result);
  const sitting = {
    ruleFlags: ruleFlags(typed, result),
    seconds,
    soupsRun: result.soups - (options.from?.soups ?? 0),
    wanted: options.soups,
  };
  printerBeside(flags.out)((flags.json ? censusJson : censusText)(result, sitting));
}
