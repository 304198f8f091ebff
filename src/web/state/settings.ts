// All of a world but its cells: how it is seen and how it runs. Links and kept worlds hold it in the same form.
import { type Pair, pointOf, type Viewport, zoomed } from "../../session/viewport.js";
import { type Box, moved } from "../../space/box.js";
import { type Link, writeLink } from "../../viewer/link.js";
import type { App } from "./app.js";

/** Room around a pattern that has to be made smaller. */
const MARGIN = 1.06;

export function currentSettings({ status, viewer }: App): Link {
  return {
    running: status.running.value,
    limit: status.limit.value ?? undefined,
    color: viewer.color.value,
    trails: viewer.trails.value,
    solid: status.dimensions.value === 3 ? viewer.solid.value : undefined,
    speed: status.speed.value,
    viewport: viewer.viewport.value,
    pane: viewer.layout.value.paneSize,
    camera: (viewer.solid.value && viewer.orbit.value) || undefined,
  };
}

export function keepWorld(app: App): Promise<void> {
  return app.documents.keep(writeLink(currentSettings(app)));
}

/** Zooms out until a pane shows as much of a pattern as the one did that the viewport was `seen` on. */
function uncropped(viewport: Viewport, seen: Pair, pane: Pair, { origin, shape }: Box): Viewport {
  const end = moved(origin, shape);
  // Where rows are slanted, the top right and bottom left corners reach furthest.
  const corners = [origin.with(-1, end[end.length - 1]), end.with(-1, origin[end.length - 1])];
  const needed = seen.map((side, index) =>
    Math.min(side - 1, 2 * MARGIN * Math.max(...corners.map((corner) => Math.abs(pointOf(viewport, corner)[index])))),
  );
  const share = Math.min(pane[0] / needed[0], pane[1] / needed[1]);
  if (share >= 1) return viewport;
  const pixels = share * 2 ** viewport.zoom * devicePixelRatio;
  const crisp = (pixels < 2 ? pixels : Math.floor(pixels)) / devicePixelRatio;
  return zoomed(viewport, Math.log2(crisp) - viewport.zoom);
}

/** On a small screen a panel takes half the stage. The view zooms out to show as much, and back when there is room. */
export function zoomWithStage({ session, viewer: { layout, viewport }, page, notices }: App): void {
  let pane = layout.peek().paneSize;
  /** The view as the user left it, and what was last made of it. */
  let chosen = { viewport: viewport.peek(), pane, shown: viewport.peek() };
  const adapt = async (): Promise<void> => {
    const [before, seen] = [pane, viewport.peek()];
    pane = layout.peek().paneSize;
    if (String(pane) === String(before) || !page.narrow.peek() || seen.axes.length > 2) return;
    if (seen !== chosen.shown) chosen = { viewport: seen, pane: before, shown: seen };
    const bounds = await session.bounds();
    if (bounds?.shape.length !== 2 || viewport.peek() !== chosen.shown) return;
    viewport.value = chosen.shown = uncropped(chosen.viewport, chosen.pane, pane, bounds);
  };
  layout.subscribe(() => void adapt().catch(notices.report));
}

export async function applySettings({ session, status, viewer }: App, link: Link): Promise<void> {
  const { viewport, pane } = link;
  viewer.color.value = link.color ?? viewer.color.value;
  viewer.trails.value = link.trails ?? viewer.trails.value;
  viewer.prefersSolid.value = link.solid ?? viewer.prefersSolid.value;
  viewer.orbit.value = link.camera ?? null;
  if (viewport?.center.length === status.dimensions.value) {
    const bounds = await session.bounds();
    const seen = (viewer.viewport.value = { ...viewport, grid: status.grid.value });
    if (pane && bounds) viewer.viewport.value = uncropped(seen, pane, viewer.layout.value.paneSize, bounds);
  }
  await session.setSpeed(link.speed ?? status.speed.value);
  await session.setLimit(link.limit ?? null);
  if (link.running && !viewer.reducedMotion.value) await session.run();
  await viewer.sync();
}
