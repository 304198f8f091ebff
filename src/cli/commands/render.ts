import { InputError, quote } from "../../base/errors.js";
import { counted, grouped } from "../../base/numbers.js";
import { writeWhole } from "../../files/files.js";
import { checkOutput } from "../../node/output-paths.js";
import { readOptions, withHelp } from "../../options/option.js";
import { PICTURE, RESULT, RUN, WORLD } from "../../options/table.js";
import { DEFAULT_GIF_STEPS, type Picture, renderPicture } from "../../render/picture.js";
import { formatRegion, PICTURE_FORMATS } from "../../render/settings.js";
import { AsyncSimulation } from "../../simulation/async-simulation.js";
import type { AsyncWorld } from "../../simulation/async-world.js";
import { interruptibly, printerBeside } from "../../terminal/program.js";
import { Progress } from "../../terminal/progress.js";
import { printable } from "../../text/escape.js";
import { toJson } from "../../text/json.js";
import type { FlagsOf } from "../command.js";
import { onProcessor, openWorld } from "../open-world.js";

export const DESCRIPTION =
  "Draw a world as a picture, or its generations as an animation. Ctrl-C keeps what has been drawn.";

export const OPTIONS = {
  out: withHelp(RESULT.out, "the picture: .png, .svg or .gif; - for SVG on standard output"),
  steps: withHelp(
    RUN.steps,
    `generations that a GIF shows (default: ${DEFAULT_GIF_STEPS}), or that pass before a still (default: 0)`,
  ),
  json: RESULT.json,
  ...PICTURE,
  ...WORLD,
} as const;
type Flags = FlagsOf<typeof OPTIONS>;

export const EXAMPLES = `
Examples:
  polylife render pulsar --grid --palette paper --out pulsar.svg
  polylife render acorn --steps 5206 --region 240x180@-150,-100 --out ash.png
  polylife render gosper-glider-gun --steps 120 --trail 8 --out gun.gif
  polylife render --random --size 32x32x32 --density 0.2 --rule 4555 --steps 10 --project --out cube.png`;

function summary(
  out: string,
  { width, height, frames, region, shrink }: Picture,
  generation: bigint,
  seed?: number,
): string {
  const moment = `${frames > 1 ? `${counted(frames, "frame")} up to ` : ""}generation ${grouped(generation)}`;
  const facts = [`${width}x${height} pixels`, moment, `region ${formatRegion(region)}`];
  if (shrink > 0) facts.push(`a pixel for 2^${shrink} cells a side`);
  if (seed !== undefined) facts.push(`seed ${seed}`);
  return printable(`${out}: ${facts.join(", ")}`);
}

export async function action(flags: Flags): Promise<void> {
  const { out } = flags;
  if (out === undefined) throw new InputError("name the picture with --out: a .png, .svg or .gif file");
  const format = out === "-" ? "svg" : PICTURE_FORMATS.find((name) => out.toLowerCase().endsWith(`.${name}`));
  if (!format) throw new InputError(`cannot tell the format of ${quote(out)}; end the name with .png, .svg or .gif`);
  const options = { format, ...readOptions({ steps: RUN.steps, ...PICTURE }, flags) };
  checkOutput(out);
  const { simulation, seed } = await openWorld(flags);
  const draw = async (world: AsyncWorld, signal: AbortSignal): Promise<void> => {
    const progress = new Progress(options.steps ?? DEFAULT_GIF_STEPS, "generations");
    const onProgress = (advanced: bigint): void => progress.update(advanced);
    const picture = await renderPicture(AsyncSimulation.over(world), { ...options, signal, onProgress }).finally(() =>
      progress.stop(),
    );
    const { bytes, ...facts } = picture;
    const { generation } = world;
    writeWhole(out, bytes);
    printerBeside(out)(flags.json ? toJson({ ...facts, generation, seed }) : summary(out, picture, generation, seed));
  };
  await onProcessor(simulation, flags, (world) => interruptibly((signal) => draw(world, signal)));
}
