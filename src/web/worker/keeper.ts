// Keeps worlds in the browser's storage. It has a worker of its own, since a large world takes seconds to write.

import { concatenate } from "../../base/bytes.js";
import { bitLength, sum } from "../../base/numbers.js";
import { readJson, writeJson } from "../../formats/json.js";
import { Output } from "../../formats/output.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { World } from "../../pattern/world.js";
import type { Session } from "../../session/session.js";
import type { Status } from "../../session/status.js";
import { copyName, nameIn, newId, UNTITLED } from "../names.js";
import {
  deleteWorld,
  type OldWork,
  type Preferences,
  putWorld,
  type Summary,
  type Thumbnail,
  type Transaction,
  transact,
} from "../storage.js";
import { type PackedWorld, pack, unpack } from "./packed-world.js";

/** Tells one state of a session's worlds from another. */
export type Edition = Pick<Status, "opening" | "edited" | "revision" | "changes">;

export interface PackedEdition extends Edition {
  /** The present, then the start and each change by hand. There are none if nothing is due to be written. */
  readonly worlds: readonly PackedWorld[];
}

/** Copying out more cells than this takes long enough to notice, so it waits for a pause or an edit. */
const MOST_KEPT_WHILE_RUNNING = 100_000n;
/** Past either, only the start and the last change are kept. */
const MOST_CHANGES = 100;
const MOST_CHANGE_BYTES = 2 ** 24;
const THUMBNAIL_BITS = 7;
const UNLISTED_MILLISECONDS = 30 * 24 * 3600 * 1000;

export async function packEdition(session: Session, kept: Edition | undefined): Promise<PackedEdition> {
  const { opening, edited, revision, changes, running, seeking, population } = await session.status();
  const edition = { opening, edited, revision, changes };
  const hurried = (running || seeking !== null) && population > MOST_KEPT_WHILE_RUNNING;
  if (hurried ? changes === kept?.changes : revision === kept?.revision) return { ...edition, worlds: [] };
  const present = await session.world.snapshot();
  let past = session.timeline.changesWith(present);
  if (past.length > MOST_CHANGES || sum(past.map(({ bytes }) => bytes)) > MOST_CHANGE_BYTES) {
    past = past.filter((_, index, all) => index === 0 || index === all.length - 1);
  }
  if (past.every(({ generation }) => generation === present.generation)) past = [];
  const worlds = [present, ...(await Promise.all(past.map(async ({ world }) => world())))];
  return { ...edition, worlds: worlds.map(pack) };
}

/** Every visit writes one, and `writePattern` would bring all the other formats into the first load. */
function fileOf(world: World): Uint8Array {
  const chunks: Uint8Array[] = [];
  const output = new Output((chunk) => chunks.push(chunk));
  writeJson(world, output);
  output.flush();
  return concatenate(chunks);
}

/** The pattern along its last two axes, with all its slices on top of each other. */
function thumbnailOf(pattern: Pattern): Thumbnail | undefined {
  if (!pattern.bounds) return undefined;
  const { origin, shape: sides } = pattern.bounds;
  const flat = Math.max(0, ...sides.slice(-2).map((side) => bitLength(side - 1n) - THUMBNAIL_BITS));
  const shrink = sides.map((side, axis) => (axis < sides.length - 2 ? bitLength(side) : flat));
  const shape = sides.map((side, axis) => Number((side - 1n) >> BigInt(shrink[axis])) + 1);
  return { width: shape[shape.length - 1], data: pattern.read({ origin, shape, shrink }).data };
}

/** Work that cannot be read is listed all the same, and says why when it is opened. */
function describeOld({ world }: OldWork): Pick<Summary, "name" | "thumbnail"> {
  try {
    const { comments = [], pattern } = readJson(new TextDecoder().decode(world));
    return { name: nameIn(comments) ?? UNTITLED, thumbnail: thumbnailOf(pattern) };
  } catch {
    return { name: "Earlier work" };
  }
}

/** Moves in what version 1 kept. A tab that still runs it may write again, so this is done at every start. */
async function adoptOldWork(transaction: Transaction): Promise<void> {
  const store = transaction.objectStore("work");
  const [unreadable, settings, world] = await Promise.all(
    (["unreadable", "settings", "world"] as const).map((key) => store.get(key)),
  );
  const found = [unreadable, world && { settings, world }].filter(Boolean) as OldWork[];
  for (const [index, work] of found.entries()) {
    const about = {
      id: newId(),
      named: false,
      listed: true,
      date: Date.now() + index,
      link: work.settings?.link ?? "",
    };
    await putWorld(transaction, { ...about, ...describeOld(work) }, { present: work.world, changes: [] });
    await transaction.objectStore("preferences").put(work.settings?.theme, "theme");
  }
  await store.clear();
}

async function newestFirst(transaction: Transaction<IDBTransactionMode>): Promise<Summary[]> {
  return (await transaction.objectStore("worlds").getAll()).sort((a, b) => b.date - a.date);
}

export const keeper = {
  /** Once a page: takes in older work, and drops the unlisted worlds of tabs that closed long ago. */
  tidy: (): Promise<void> =>
    transact("readwrite", async (transaction) => {
      await adoptOldWork(transaction);
      for (const { id, listed, date } of await newestFirst(transaction)) {
        if (!listed && date < Date.now() - UNLISTED_MILLISECONDS) await deleteWorld(transaction, id);
      }
    }),

  list: (): Promise<Summary[]> => transact("readonly", newestFirst),

  /** `about.date` is that of the cells that these follow from. If others have been written since, both stay. */
  write(about: Summary, worlds: readonly PackedWorld[]): Promise<Summary> {
    const unpacked = worlds.map(unpack<World>);
    const [present, ...changes] = unpacked.map(fileOf);
    const thumbnail = thumbnailOf(unpacked[0].pattern);
    return transact("readwrite", async (transaction) => {
      const stored = await transaction.objectStore("worlds").get(about.id);
      const overtaken = stored && stored.date !== about.date && { id: newId(), name: copyName(about.name) };
      const summary = { ...about, ...overtaken, date: Math.max(Date.now(), about.date + 1), thumbnail };
      await putWorld(transaction, summary, { present, changes });
      return summary;
    });
  },

  amend: (id: string, parts: Partial<Pick<Summary, "name" | "named" | "listed" | "link">>): Promise<void> =>
    transact("readwrite", async (transaction) => {
      const stored = await transaction.objectStore("worlds").get(id);
      if (stored) await transaction.objectStore("worlds").put({ ...stored, ...parts }, id);
    }),

  copy: (id: string): Promise<void> =>
    transact("readwrite", async (transaction) => {
      const stored = await transaction.objectStore("worlds").get(id);
      const cells = await transaction.objectStore("cells").get(id);
      if (!stored || !cells) return;
      await putWorld(transaction, { ...stored, id: newId(), name: copyName(stored.name), date: Date.now() }, cells);
    }),

  delete: (id: string): Promise<void> => transact("readwrite", (transaction) => deleteWorld(transaction, id)),

  dropUnlisted: (id: string): Promise<void> =>
    transact("readwrite", async (transaction) => {
      if (!(await transaction.objectStore("worlds").get(id))?.listed) await deleteWorld(transaction, id);
    }),

  preferences: (...keys: (keyof Preferences)[]): Promise<Preferences> =>
    transact("readonly", async (transaction) => {
      const store = transaction.objectStore("preferences");
      return Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await store.get(key)] as const)));
    }),

  prefer: <Key extends keyof Preferences>(key: Key, value: Preferences[Key]): Promise<unknown> =>
    transact("readwrite", (transaction) => transaction.objectStore("preferences").put(value, key)),
};
