import { InputError } from "../../base/errors.js";
import { checkWritable, writeWhole } from "../../files/files.js";
import { FORMATS, formatOfPath, parseFormat, type WriteOptions, writeChunks } from "../../formats/write.js";
import { writePatternFile } from "../../node/pattern-files.js";
import { findSource } from "../../node/sources.js";
import { group, readOptions } from "../../options/option.js";
import { RULE } from "../../options/table.js";
import type { Source } from "../../pattern/world.js";
import { formatRule } from "../../rule/format.js";
import { CONWAY } from "../../rule/rule.js";
import { breakable, print, warn } from "../../terminal/program.js";
import type { FlagsOf } from "../command.js";
import { TRANSFORMS, transformed } from "../transforms.js";

export const DESCRIPTION =
  "Save a pattern in another format, perhaps cropped, turned or moved, and warn of what that format cannot keep.";

export const OPTIONS = {
  input: { value: "<in>", positional: true, required: true, help: "a pattern file, or - for standard input" },
  out: {
    value: "<out>",
    positional: true,
    required: true,
    help: "the file to write, or - for standard output; a final .gz compresses it",
  },
  format: {
    value: "<name>",
    help: `${FORMATS.join(", ")}, or code for its apgcode (default: by the extension, or rle on standard output)`,
  },
  ...group("Reading:", { rules: RULE.rules, history: RULE.history }),
  ...TRANSFORMS,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
IN is recognized by its content. It may also be a built-in pattern or an apgcode.

Examples:
  polylife convert gun.rle gun.mc.gz
  polylife convert board.csv board.npy
  polylife convert glider - --format cells
  polylife convert gun.rle turned.rle --rotate 1 --translate 100,-20
  polylife convert ship.rle - --format code
  cat post.txt | polylife convert - pattern.rle`;

/** Undefined for a code. */
function writeOptions({ out, format }: Flags): WriteOptions | undefined {
  if (format === undefined) return out === "-" ? { format: "rle" } : formatOfPath(out);
  const name = parseFormat(format, "--format", "code");
  return name === "code" ? undefined : { format: name, gzip: /\.gz$/i.test(out) };
}

/** The code of a pattern that repeats in open space. It takes a run, so it is no format like the others. */
async function codeOf(start: Source): Promise<string> {
  const { analyze } = await import("../../analysis/analyze.js");
  const { code, fate, lifespan } = await analyze({ start, edges: "open" });
  const rule = formatRule(start.rule ?? CONWAY, start.pattern.dimensions);
  if (!["still", "oscillator", "spaceship"].includes(fate) || lifespan !== (start.generation ?? 0n)) {
    const problem = `only a still life, an oscillator or a ship has a code, and under ${rule} this is not shown to be one`;
    throw new InputError(`${problem}; polylife analyze says what becomes of it, and takes --rule`);
  }
  if (code === null) throw new InputError("the pattern is too large to have a code");
  if (rule !== formatRule(CONWAY, start.pattern.dimensions)) warn(`a code does not keep the rule (${rule})`);
  return code;
}

export async function action(flags: Flags): Promise<void> {
  const { input, out } = flags;
  const options = writeOptions(flags);
  const transforms = readOptions(TRANSFORMS, flags);
  if (out !== "-") checkWritable(out);
  else if ((options?.format === "npy" || options?.format === "vox") && process.stdout.isTTY) {
    throw new InputError(`.${options.format} is binary, and standard output is a terminal; name a file, or use a pipe`);
  }
  const found = await findSource(input, flags);
  const source = transformed(found, transforms);
  source.warnings?.forEach(warn);
  if (found.layeredCode)
    warn("the states of this code depend on its rule; to apply one, use run --rule R --steps 0 --out");
  if (!options) {
    if (/\.gz$/i.test(out)) throw new InputError("a code is one line, and is not compressed; leave out .gz");
    const code = await codeOf(source);
    return out === "-" ? print(code) : writeWhole(out, `${code}\n`);
  }
  const { problem, place } = source.foreignRule ?? {};
  if (problem && place) warn(`only the rule's name is kept: ${new InputError(problem, place).message}`);
  const warnings =
    out === "-"
      ? writeChunks(source, options, (chunk) => process.stdout.write(chunk))
      : breakable(() => writePatternFile(out, source, options));
  warnings.forEach(warn);
}
