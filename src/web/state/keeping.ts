// Work is kept in IndexedDB, as one record. It is stored interface: docs/browser.md defines it, and a fixture pins it.
import { computed } from "@preact/signals";
import { InputError, messageOf } from "../../base/errors.js";
import type { Theme } from "../colors.js";
import { readLink, writeLink } from "../link.js";
import { notify } from "./notices.js";
import { applyLink, currentSettings } from "./sharing.js";
import * as store from "./store.js";
import { type Errands, hireForGood, laboratory } from "./workers.js";

interface Work {
  readonly version: number;
  /** A pattern file. */
  readonly world: Uint8Array;
  /** As in a link. */
  readonly settings: string;
  readonly theme: Theme | null;
}

const VERSION = 1;
const SHELF = "work";
/** Copying out more cells than this takes long enough to notice, so it waits for a pause or an edit. */
const MOST_KEPT_WHILE_RUNNING = 100_000n;
const RUNNING_MILLISECONDS = 3000;
const REST_MILLISECONDS = 200;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

/** One transaction, which has ended when the promise resolves. */
async function onShelf<T>(mode: IDBTransactionMode, use: (shelf: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open("polylife");
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  const database = await settled(opening);
  const transaction = database.transaction(SHELF, mode);
  const request = use(transaction.objectStore(SHELF));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the browser's storage failed"));
  });
}

/** Brings back the last work. A record that cannot be read is set aside, not overwritten. */
export async function restoreWork(): Promise<boolean> {
  // Where there is no storage, the first attempt to keep something says so.
  const work = (await onShelf<unknown>("readonly", (shelf) => shelf.get("current") as IDBRequest<unknown>).catch(
    () => undefined,
  )) as Work | undefined;
  if (!work) return false;
  try {
    if (work.version !== VERSION) throw new InputError("it was saved by a newer polylife");
    store.chosenTheme.value = work.theme;
    await applyLink({ ...readLink(work.settings), world: work.world });
    return true;
  } catch (error) {
    await onShelf("readwrite", (shelf) => shelf.put(work, "unreadable"));
    throw new InputError(`your last work cannot be opened: ${messageOf(error)}`);
  }
}

/** Writes the work whenever it changes, one write at a time. */
class Keeper {
  #errands: Errands | undefined;
  #file: { revision: number; changes: number; time: number; bytes: Uint8Array } | undefined;
  #stale = false;
  #busy = false;
  #warned = false;

  note(): void {
    this.#stale = true;
    if (!this.#busy) void this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    this.#busy = true;
    while (this.#stale) {
      this.#stale = false;
      await this.#write().catch((error) => this.#warn(error));
      await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
    }
    this.#busy = false;
  }

  async #world(): Promise<Uint8Array> {
    const { revision, changes, running, seeking, population } = store.status.peek();
    const file = this.#file;
    if (file?.revision === revision) return file.bytes;
    if (file?.changes === changes && (running || seeking !== null)) {
      if (population > MOST_KEPT_WHILE_RUNNING || performance.now() - file.time < RUNNING_MILLISECONDS)
        return file.bytes;
    }
    this.#errands ??= hireForGood();
    const { bytes } = await this.#errands.write(await laboratory.parcel(), { format: "json" });
    this.#file = { revision, changes, time: performance.now(), bytes };
    return bytes;
  }

  async #write(): Promise<void> {
    const world = await this.#world();
    const work: Work = {
      version: VERSION,
      world,
      settings: writeLink(currentSettings()),
      theme: store.chosenTheme.peek(),
    };
    await onShelf("readwrite", (shelf) => shelf.put(work, "current"));
  }

  #warn(error: unknown): void {
    if (!this.#warned)
      notify(`Your work will not survive a reload (${messageOf(error)}). Save it as a file.`, { problem: true });
    this.#warned = true;
  }
}

export function keepWork(): void {
  const keeper = new Keeper();
  const moment = computed(() => {
    const { running, seeking, revision, population } = store.status.value;
    if (!running && seeking === null) return revision;
    return population > MOST_KEPT_WHILE_RUNNING ? -1 : -Math.ceil(performance.now() / RUNNING_MILLISECONDS);
  });
  for (const source of [moment, store.changes, store.chosenTheme, computed(currentSettings)])
    source.subscribe(() => keeper.note());
}
