// Files and text that are dropped, pasted or chosen: patterns, rule tables and zip archives.
import type { Source } from "../../pattern/world.js";
import { hasMarks } from "../../rule/rule.js";
import type { RuleFile } from "../../rule/search.js";
import type { Packed } from "../worker/packed-world.js";
import type { Content, OpenOptions } from "../worker/reading.js";
import type { App } from "./app.js";
import { Job } from "./jobs.js";
import { Canceled } from "./notices.js";
import { handOver } from "./workers.js";
import { changeRule, showWorld, undoing } from "./worlds.js";

const fileNameOf = (content: Content): string | undefined => (content instanceof File ? content.name : undefined);
export const readingJob = (content: Content): Job => new Job(`Reading ${fileNameOf(content) ?? "the pattern"}`);

/** The cells stay packed, for the session. */
export async function readContent(app: App, content: Content, options: OpenOptions = {}): Promise<Packed<Source>> {
  const all = { history: hasMarks(app.status.rule.value), ...options };
  return handOver(await app.jobs.run(readingJob(content), (tasks) => tasks.read(content, all, app.page.tables)));
}

export async function openPattern(app: App, content: Content, options: OpenOptions = {}): Promise<void> {
  const file = options.entry ?? fileNameOf(content);
  const arrival = { brought: true, name: file?.replace(/^.*\/|\.\w+(\.gz)?$/g, "") || undefined };
  const source = await readContent(app, content, options);
  await showWorld(app, () => app.session.openPacked(source), arrival);
  const notes = (source.warnings ?? []).map((warning) => `Note: ${warning}.`);
  const [folded, ...rest] = [`Opened ${file ?? "the pattern"}.`, ...notes].join(" ").split("; --history keeps them");
  const keepMarks = {
    label: "Keep all states",
    run: () => app.act(openPattern(app, content, { ...options, history: true })),
  };
  app.notices.notify([folded, ...rest].join(""), { action: rest.length > 0 ? keepMarks : undoing(app) });
}

export function definitionOf({ jobs, page }: App, table: RuleFile): Promise<string> {
  return jobs.run(new Job(`Reading ${table.name}`), (tasks) => tasks.definitionOf(table, page.tables));
}

/** Each pattern becomes a world. Rule tables serve the patterns that name them; one that comes alone is put in force. */
export async function openAll(app: App, contents: readonly Content[]): Promise<void> {
  const { page, notices, jobs } = app;
  // What cannot be examined is taken for a pattern, and says what is wrong with it when it is opened.
  const found = await jobs.run(readingJob(contents[0]), (tasks) =>
    Promise.all(contents.map(async (file) => ({ file, ...(await tasks.examine(file).catch(() => undefined)) }))),
  );
  // Of two tables with one name, the first in the list is found.
  page.tables = [...found.flatMap(({ table }) => table ?? []), ...page.tables];
  const patterns = found.filter(({ table }) => !table);
  const problems: unknown[] = [];
  for (const { file, entries = [] } of patterns) {
    if (entries.length > 1) [page.archive.value, page.dialog.value] = [{ file, entries }, "archive"];
    else await openPattern(app, file).catch((error) => problems.push(error));
    if (problems.at(-1) instanceof Canceled) break;
  }
  // A bad file does not keep the others from opening.
  if (problems.length > 0) throw problems[0];
  const [{ table }] = found;
  if (patterns.length > 0 || !table) return;
  if (await changeRule(app, { rule: await definitionOf(app, table) })) return;
  notices.notify(`The rule is now ${table.name}. Patterns that name it will open too.`, { action: undoing(app) });
}

export function chooseFiles(app: App): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => input.files?.length && app.act(openAll(app, [...input.files]));
  input.click();
}
