// The world that a page begins with, and when the one on the stage is written.
import { computed } from "@preact/signals";
import { WELCOME } from "../presets.js";
import type { App } from "./app.js";
import { currentSettings, keepWorld } from "./settings.js";
import { followLink } from "./sharing.js";
import { openKept, play } from "./worlds.js";

const WELCOME_SPEED = 20;
const RUNNING_MILLISECONDS = 3000;
const REST_MILLISECONDS = 200;

/** Where there is no storage, the first attempt to keep a world says so. */
const orNothing = <T>(work: Promise<T>): Promise<T | undefined> => work.catch(() => undefined);

/** Puts the kept choices in force, and keeps those that are made from now on. */
async function restorePreferences({ documents: { keeper }, viewer, page, session }: App): Promise<void> {
  const { theme, gpu } = (await orNothing(keeper.preferences("theme", "gpu"))) ?? {};
  viewer.chosenTheme.value ??= theme ?? null;
  if (gpu && gpu !== page.gpu.value) await session.useGpu((page.gpu.value = gpu));
  viewer.chosenTheme.subscribe((choice) => void (choice && orNothing(keeper.prefer("theme", choice))));
  page.gpu.subscribe((choice) => void orNothing(keeper.prefer("gpu", choice)));
}

async function resume(app: App): Promise<boolean> {
  const kept = await orNothing(app.documents.toResume());
  if (kept) await openKept(app, kept);
  return kept !== undefined;
}

/** The link's world, or else a kept one, or else the welcome. */
export async function openFirst(app: App): Promise<void> {
  await orNothing(app.documents.keeper.tidy());
  await restorePreferences(app);
  const problems: unknown[] = [];
  const tried = (opening: Promise<boolean>): Promise<unknown> => opening.catch((error) => void problems.push(error));
  if (!(await tried(followLink(app))) && !(await tried(resume(app)))) {
    await play(app, WELCOME, WELCOME_SPEED);
    app.page.greeting.value = problems.length === 0;
  }
  if (problems.length > 0) app.notices.report(problems[0]);
}

/** Differs whenever the world may be due to be written again. */
function editionOf({ status }: App): string {
  const { revision, changes } = status.latest.value;
  if (!status.moving.value) return `at ${revision}`;
  return `after ${changes} in ${Math.ceil(performance.now() / RUNNING_MILLISECONDS)}`;
}

/** Writes the world whenever it changes, one write at a time. */
export function startAutosave(app: App): void {
  const { documents } = app;
  const edition = computed(() => editionOf(app));
  let [stale, busy, last] = [false, false, ""];
  const catchUp = async (): Promise<void> => {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      stale = false;
      // A view that follows a running pattern changes all the time, and can wait for the next edition.
      const due = edition.peek() !== last || !app.status.moving.peek();
      last = edition.peek();
      if (due) await keepWorld(app);
      await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
    }
    busy = false;
  };
  const id = computed(() => documents.current.value?.id);
  for (const source of [edition, id, computed(() => currentSettings(app))]) source.subscribe(() => void catchUp());
  document.addEventListener("visibilitychange", () => void keepWorld(app));
  addEventListener("beforeunload", (event) => {
    if (documents.unsaved.value || app.page.study.value) event.preventDefault();
  });
}
