import { InputError, messageOf } from "../../base/errors.js";
import { type Link, readLink, writeLink } from "../../viewer/link.js";
import type { App } from "./app.js";
import type { Job } from "./jobs.js";
import { readContent } from "./opening.js";
import { fetchNamed } from "./saving.js";
import { applySettings, currentSettings } from "./settings.js";
import { showWorld } from "./worlds.js";

/** Nothing changes unless the link's world can be loaded. */
async function applyLink(app: App, link: Link): Promise<void> {
  const [{ session }, { world, pattern, rule }] = [app, link];
  const source = world && (await readContent(app, new Blob([world as BlobPart])));
  if (source) await showWorld(app, () => session.openPacked(source, rule), { brought: true });
  else if (pattern !== undefined) await showWorld(app, () => session.loadScene({ pattern, rule }));
  else throw new InputError("it holds no pattern, so it may have been cut short");
  await applySettings(app, link);
}

/**
 * Opens the link in the address bar, and says whether there was one. It is taken out of there, so that a reload keeps
 * what is done next.
 */
export async function followLink(app: App): Promise<boolean> {
  const text = location.hash.slice(1);
  if (text === "") return false;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    await applyLink(app, readLink(text));
    return true;
  } catch (error) {
    throw new InputError(`this link cannot be opened: ${messageOf(error)}`);
  }
}

export async function makeLink(app: App, job: Job): Promise<string> {
  const { blob } = await app.jobs.run(job, async (tasks, report) =>
    tasks.write(await fetchNamed(app), { format: "json", gzip: true }, report),
  );
  const world = new Uint8Array(await blob.arrayBuffer());
  return new URL(`#${writeLink({ ...currentSettings(app), world })}`, location.href).href;
}
