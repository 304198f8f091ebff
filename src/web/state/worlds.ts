// Putting another world on the stage, and keeping up with the one that is there. Undo always brings back the one before.
import { InputError, messageOf } from "../../base/errors.js";
import type { Setting } from "../../session/edits.js";
import type { Box } from "../../space/box.js";
import { readLink } from "../../viewer/link.js";
import { usualShape } from "../presets.js";
import type { Scene } from "../scenes.js";
import type { Summary } from "../storage.js";
import { shortNumber } from "../words.js";
import type { App } from "./app.js";
import type { Arrival } from "./documents.js";
import { Job } from "./jobs.js";
import type { Notice } from "./notices.js";
import { applySettings, keepWorld } from "./settings.js";
import { fetchPacked } from "./workers.js";

/** Cells of under 8 pixels are hard to hit. */
const LEAST_EMPTY_ZOOM = 3;

async function clearStage({ tools, notices, page, viewer }: App): Promise<void> {
  tools.forgetPlaces();
  notices.shown.value = null;
  page.greeting.value = false;
  await viewer.sync();
}

/** Keeps the world that is there, and has another take its place. `load` must make one request to the session. */
async function replaceWorld<T>(app: App, load: () => Promise<T>, arrival: Arrival = {}): Promise<T> {
  void keepWorld(app);
  const result = await app.documents.begin(load(), arrival);
  await clearStage(app);
  return result;
}

/** As `replaceWorld`, and brings the new one into view. */
export async function showWorld<T>(app: App, load: () => Promise<T>, arrival?: Arrival): Promise<T> {
  const result = await replaceWorld(app, load, arrival);
  await app.viewer.fit();
  return result;
}

/** An untitled world, empty or with a soup. The view stays, unless it is too far out to show a soup or to draw. */
export function startOver(app: App, soup?: { box: Box; density: number }): Promise<void> {
  const tooFar = app.viewer.viewport.value.zoom < (soup ? 0 : LEAST_EMPTY_ZOOM);
  return (tooFar ? showWorld : replaceWorld)(app, () => app.session.startOver(soup));
}

export async function openKept(app: App, kept: Summary): Promise<void> {
  try {
    const settings = readLink(kept.link);
    await showWorld(app, () => app.session.openKept(kept.id), { kept });
    await applySettings(app, settings);
  } catch (error) {
    throw new InputError(`“${kept.name}” cannot be opened: ${messageOf(error)}`);
  }
}

/** A stop that has been reached would keep the run from taking a step, so it is lifted. */
export async function runOn({ session, status, notices }: App): Promise<void> {
  const { limit, generation } = status.latest.value;
  if (limit !== null && generation >= limit) {
    void session.setLimit(null);
    notices.notify(`Running on past the stop at generation ${shortNumber(limit)}.`);
  }
  await session.run();
}

/** Starts a scene, running unless the user wants little motion. */
export async function play(app: App, scene: Scene, speed: number): Promise<void> {
  await showWorld(app, () => app.session.loadScene(scene));
  await app.session.setSpeed(speed);
  if (!app.viewer.reducedMotion.value) await app.session.run();
}

/** Gliders in more dimensions get a torus, so that they stay in sight. */
export function patternScene(name: string, dimensions: number): Scene {
  if (dimensions === 2) return { pattern: name };
  return { pattern: name, shape: dimensions === 3 ? [14, 14, 14] : [...usualShape(dimensions).slice(0, -2), 8, 8] };
}

/** A selection goes back with its cells. If that leads to another world, it is shown as it was left. */
export async function undoOrRedo(app: App, direction: "undo" | "redo"): Promise<void> {
  const { session, tools } = app;
  void keepWorld(app);
  const [before, selection, after] = await Promise.all([
    session.status(),
    session.travel(direction, tools.selection.value),
    session.status(),
  ]);
  if (selection && tools.tool.value === "select") tools.selection.value = selection;
  if (after.opening === before.opening) return;
  await clearStage(app);
  await app.viewer.fit();
  await applySettings(app, { ...readLink(app.documents.current.value?.link ?? ""), running: false });
}

export const undoing = (app: App): Notice["action"] => ({ label: "Undo", run: () => app.act(undoOrRedo(app, "undo")) });

/** Changes the rule, and says so if that costs the cells in states that the new one lacks. Gives whether it did. */
export async function changeRule(app: App, setting: Setting, continued = false): Promise<boolean> {
  const { session, notices } = app;
  const [before, , after] = await Promise.all([
    session.status(),
    session.configure(setting, continued),
    session.status(),
  ]);
  const lost = after.states.length < before.states.length && after.population < before.population;
  if (lost) notices.notify("Cells in states that this rule lacks were removed.", { action: undoing(app) });
  return lost;
}

/**
 * Applies a slider's values as fast as the engines can be rebuilt, and skips those that are overtaken.
 * One that is `continued` is undone with the one before.
 */
export async function configureLive(app: App, setting: Setting, continued = false): Promise<void> {
  const { page, jobs } = app;
  if (page.queuedSettings) return void page.queuedSettings.push({ setting, continued });
  const queue = (page.queuedSettings = [{ setting, continued }]);
  try {
    while (queue.length > 0) {
      const taken = queue.splice(0);
      const merged = taken.map((each) => each.setting).reduce((all, next) => ({ ...all, ...next }));
      const undoneTogether = taken.every((each) => each.continued);
      await jobs.waitFor(changeRule(app, merged, undoneTogether));
    }
  } finally {
    page.queuedSettings = undefined;
  }
}

function forgetFinding({ page: { search, finding } }: App): void {
  search.value?.cancel();
  search.value = finding.value = undefined;
}

/** Runs `analyze` on the selection, or else on the whole world. */
export async function identify(app: App): Promise<void> {
  const { page, session, jobs } = app;
  const [job, box] = [new Job("Identifying", "world"), app.tools.selection.value];
  forgetFinding(app);
  page.search.value = job;
  page.panel.value = "world";
  try {
    page.finding.value = await jobs.run(job, async (tasks, report) =>
      tasks.identify(await fetchPacked(session, box), report),
    );
  } finally {
    if (page.search.value === job) page.search.value = undefined;
  }
}

export function watchWorld(app: App): void {
  const { status, notices } = app;
  status.topology.subscribe(() => app.tools.forgetPlaces());
  status.states.subscribe(() => (app.tools.ink.value = 1));
  status.changes.subscribe(() => {
    forgetFinding(app);
    app.session.comments().then((lines) => (app.comments.value = lines), notices.report);
  });
  app.tools.selection.subscribe(() => forgetFinding(app));
  status.halt.subscribe((halt) => {
    if (halt?.reason === "error") notices.report(halt.message);
  });
}
