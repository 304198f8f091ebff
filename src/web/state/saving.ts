import { HostError } from "../../base/errors.js";
import type { FormatName } from "../../formats/write.js";
import { shadesAt } from "../../render/state-colors.js";
import { framingOf } from "../../session/viewport.js";
import { parityOf } from "../../space/grid.js";
import type { View } from "../../space/view.js";
import { themeColors } from "../../viewer/colors.js";
import { withName } from "../names.js";
import type { PackedWorld } from "../worker/packed-world.js";
import type { App } from "./app.js";
import { Job } from "./jobs.js";
import { fetchPacked } from "./workers.js";

/** A GIF of the stage is made no wider than this. */
const GIF_WIDTH = 800;

export function saveAs(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function download(app: App, content: Blob, extension: string): string {
  const stem = app.documents.title.value
    .replace(/\((?!edited).*?(\)|$)/g, "")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.slice(0, 6)
    .join("-");
  const name = `${stem ?? "pattern"}${extension}`;
  saveAs(content, name);
  return `Saved ${name}.`;
}

/** The world, with comments that give the name it has now. */
export async function fetchNamed({ session, documents }: App): Promise<PackedWorld> {
  const packed = await fetchPacked(session);
  return Object.assign(packed, { comments: withName(packed.comments ?? [], documents.title.value) });
}

export async function savePattern(app: App, format: FormatName, extension: string): Promise<void> {
  const file = await app.jobs.run(new Job("Writing the file"), async (tasks, report) =>
    tasks.write(await fetchNamed(app), { format }, report),
  );
  const saved = download(app, file.blob, extension);
  app.notices.notify([saved, ...file.warnings.map((text) => `${text}.`)].join(" "));
}

export async function savePng(app: App): Promise<void> {
  const blob = await new Promise<Blob | null>((resolve) => app.viewer.canvas.toBlob(resolve));
  if (!blob) throw new HostError("the browser could not make a picture of the stage");
  app.notices.notify(download(app, blob, ".png"));
}

/** What the stage shows, at a whole number of pixels a cell. */
function visibleView({ viewer }: App): { view: View; scale?: number } {
  if (viewer.solid.value && viewer.voxels.value) return { view: viewer.voxels.value.view };
  const { paneSize, slices } = viewer.layout.value;
  const share = Math.min(1, GIF_WIDTH / viewer.screen.value.size[0]);
  const viewport = { ...viewer.middlePane.value, zoom: viewer.viewport.value.zoom + Math.log2(share) };
  const { view, scale } = framingOf(viewport, [paneSize[0] * share, paneSize[1] * share], slices);
  return { view, scale: Math.round(scale) };
}

export async function saveGif(app: App, frames: number): Promise<void> {
  const { view, scale } = visibleView(app);
  const [{ states, grid }, { theme }] = [app.status.latest.value, app.viewer];
  const colors = themeColors(theme.value, shadesAt(states, view.shrink));
  const tiling = grid === "square" ? undefined : { grid, parity: parityOf(view.origin) };
  const style = { scale, grid: (scale ?? 0) > 4, colors, tiling };
  const animation = { view, axes: app.viewer.viewport.value.axes, frames, style };
  const gif = await app.jobs.run(new Job("Making the GIF"), async (tasks, report) =>
    tasks.gif(await fetchPacked(app.session), animation, report),
  );
  app.notices.notify(download(app, gif, ".gif"));
}
