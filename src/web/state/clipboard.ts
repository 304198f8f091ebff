import { HostError, LimitError } from "../../base/errors.js";
import type { FormatName } from "../../formats/write.js";
import type { Content } from "../worker/reading.js";
import type { App } from "./app.js";
import { carry, clear } from "./editing.js";
import { Job } from "./jobs.js";
import { openAll, readingJob } from "./opening.js";
import { fetchPacked } from "./workers.js";

const NO_ACCESS = "this page may not use the clipboard; allow it in the browser's site settings";
const FORMAT_NAMES: Partial<Record<FormatName, string>> = { rle: "RLE", json: "JSON", mc: "a macrocell file" };

/** The write starts before the text is there, since Safari allows it only during the click or key press itself. */
export async function writeClipboard(text: Promise<Blob> | Blob): Promise<void> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  } catch {
    await text;
    throw new HostError(NO_ACCESS);
  }
}

/** Copies the selection, or else everything. */
export async function copy({ session, tools, notices, jobs }: App): Promise<void> {
  const box = tools.selection.value;
  tools.copying?.job.cancel();
  const job = new Job("Copying");
  const made = jobs.run(job, async (tasks, report) => tasks.copy(await fetchPacked(session, box, true), report));
  const text = made.then(({ blob }) => blob);
  tools.copying = { job, text };
  try {
    await writeClipboard(text);
  } finally {
    if (tools.copying?.job === job) tools.copying = null;
  }
  notices.notify(`Copied ${box ? "the selection" : "the pattern"} as ${FORMAT_NAMES[(await made).format]}.`);
}

/** Only what was copied is cleared, so nothing is if the selection or the cells have changed meanwhile. */
export async function cut(app: App): Promise<void> {
  const [{ session, tools }, box] = [app, app.tools.selection.value];
  if (!box) return;
  const [, before] = await Promise.all([session.pause(), session.status(), copy(app)]);
  const { revision } = await session.status();
  if (revision === before.revision && tools.selection.value === box && !tools.carried.value) clear(app);
}

/** Someone who is editing wants the cells in their world. Anyone else wants the pattern, with its own rule. */
async function pasteText(app: App, text: Content): Promise<void> {
  const { tools, jobs, status, page, notices } = app;
  if (tools.tool.value === "pan" || tools.tool.value === "inspect") return openAll(app, [text]);
  const action = { label: "Open it alone", run: () => app.act(openAll(app, [text])) };
  const refuse = (cause: string): void =>
    notices.notify(`The pattern cannot be put down here, because ${cause}.`, { action, problem: true });
  try {
    const { otherRule, ...cells } = await jobs.run(readingJob(text), (tasks) =>
      tasks.readStamp(text, status.rule.value, status.dimensions.value, page.tables),
    );
    const dimensions = cells.clip.shape.length;
    if (dimensions !== status.dimensions.value) return refuse(`it has ${dimensions} dimensions`);
    carry(app, cells);
    const caution = otherRule ? ` It was made for ${otherRule}, and will follow ${app.ruleText.value} here.` : "";
    notices.notify(`Click to put the pattern down.${caution}`, { action, holds: () => tools.carried.value !== null });
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    refuse("it is too large");
  }
}

async function readClipboard(): Promise<string> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    throw new HostError(`${NO_ACCESS}, or press Ctrl+V`);
  }
}

/** Takes in what was dropped: files, or text. */
export async function receive(app: App, data: DataTransfer | null): Promise<void> {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
  if (files.length > 0) await openAll(app, files);
  else if (text) await pasteText(app, text);
}

/** `data` comes with a paste event. A copy that is still under way is newer than what the clipboard holds. */
export async function paste(app: App, data?: DataTransfer | null): Promise<void> {
  if (data && !app.tools.copying) return receive(app, data);
  await pasteText(app, await (app.tools.copying?.text ?? readClipboard()));
}
