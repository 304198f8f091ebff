import type { Command } from "commander";
import type { RenderFlags } from "../render-world.js";
import { addWorldFlags } from "../world-flags.js";

const EXAMPLES = `
Examples:
  polylife render pulsar --grid --palette paper --out pulsar.svg
  polylife render acorn --steps 5206 --region 240x180@-150,-100 --out ash.png
  polylife render gosper-glider-gun --steps 120 --trail 8 --out gun.gif
  polylife render --random --size 32x32x32 --density 0.2 --rule 4555 --steps 10 --project --out cube.png`;

export function addRenderCommand(program: Command): void {
  const command = program
    .command("render")
    .summary("draw a world as PNG, SVG or an animated GIF")
    .description("Draw a world as a picture, or its generations as an animation. Ctrl-C keeps what has been drawn.")
    .option("-o, --out <file>", "the picture: .png, .svg or .gif")
    .option("-n, --steps <n>", "generations that a GIF shows (default: 100), or that pass before a still (default: 0)")
    .option("--json", "print the summary as one JSON object")
    .optionsGroup("Picture:")
    .option("--scale <pixels>", "pixels a cell, or 1/2, 1/4, ... to zoom out (default: to a handy size)")
    .option("--palette <colors>", "night, paper, ember, forest, mono, or colors such as ffffff,003366 (default: night)")
    .option("--region <WxH@X,Y>", "the cells to show (default: the board, or all that the pattern reaches)")
    .option("--project", "in 3-D and more, one view through all slices in place of slices side by side")
    .option("--grid", "part the cells with thin lines")
    .option("--trail <frames>", "let dead cells glow for so many frames")
    .option("--every <n>", "generations from one frame to the next (default: 1, or enough for 500 frames)")
    .option("--fps <n>", "frames a second in a GIF (default: 20)")
    .optionsGroup("Options:");
  addWorldFlags(command)
    .addHelpText("after", EXAMPLES)
    .action(async (source: string | undefined, flags: RenderFlags) => {
      const { renderWorld } = await import("../render-world.js");
      await renderWorld(source, flags);
    });
}
