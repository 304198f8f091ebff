// The user's worlds, in IndexedDB. It is stored interface: docs/browser.md defines it, and fixtures pin it.
// A world's cells lie apart from its summary, because they may be large, while the summary changes at every pan.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { HostError, messageOf } from "../base/errors.js";
import type { Theme } from "../viewer/colors.js";
import type { StudyReport } from "./worker/study.js";

const VERSION = 2;

/** One byte a pixel, row by row, which is not 0 where there are cells. */
export interface Thumbnail {
  readonly width: number;
  readonly data: Uint8Array;
}

export interface Summary {
  readonly id: string;
  readonly name: string;
  /** Whether the user chose the name. */
  readonly named: boolean;
  /** A world that the app made and nobody changed is kept for a reload, but is not one of "My worlds". */
  readonly listed: boolean;
  /** When the cells were written, in milliseconds since 1970. */
  readonly date: number;
  /** The settings, as in a link. */
  readonly link: string;
  readonly thumbnail?: Thumbnail;
}

/** JSON pattern files. */
export interface Cells {
  readonly present: Uint8Array;
  /** The start, and then the world after each change by hand. If there are none, the present is the start. */
  readonly changes: readonly Uint8Array[];
}

/** All that version 1 kept: one world, as a JSON pattern file. */
export interface OldWork {
  readonly settings?: { readonly link: string; readonly theme: Theme | null };
  readonly world: Uint8Array;
}

/** When worlds are on the GPU. */
export type GpuUse = "faster" | "always" | "never";

/** The latest study: the fields of its panel that were changed, and what it found. */
export interface KeptStudy {
  readonly fields: Readonly<Record<string, string>>;
  readonly results: StudyReport;
}

/** What belongs to no one world. */
export interface Preferences {
  readonly theme?: Theme | null;
  readonly gpu?: GpuUse;
  readonly study?: KeptStudy;
}

interface Schema extends DBSchema {
  worlds: { key: string; value: Summary };
  cells: { key: string; value: Cells };
  preferences: { key: keyof Preferences; value: Preferences[keyof Preferences] };
  /** Version 1's: the parts of its work, and one that it could not read. */
  work: { key: "settings" | "world" | "unreadable"; value: unknown };
}

const STORES = ["worlds", "cells", "preferences", "work"] as const;

export type Transaction<Mode extends IDBTransactionMode = "readwrite"> = IDBPTransaction<Schema, typeof STORES, Mode>;

function open(): Promise<IDBPDatabase<Schema>> {
  return new Promise((resolve, reject) => {
    const upgrade = (database: IDBPDatabase<Schema>): void => {
      for (const name of STORES) if (!database.objectStoreNames.contains(name)) database.createObjectStore(name);
    };
    const blocked = (): void => reject(new Error("another tab is holding it"));
    openDB<Schema>("polylife", VERSION, { upgrade, blocked, blocking: closeAtOnce }).then(resolve, reject);
  });
}

const closeAtOnce = (_from: unknown, _to: unknown, { target }: Event): void => (target as IDBDatabase).close();

function explained(error: unknown): HostError {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return new HostError("the browser's storage is full");
  if (name === "VersionError") return new HostError("the browser's storage is that of a newer polylife");
  return new HostError(`the browser's storage is blocked (${messageOf(error).replace(/\.$/, "")})`);
}

/** Does all of `work` or none. It may wait only for the transaction's own requests. */
export async function transact<T, Mode extends IDBTransactionMode>(
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<T>,
): Promise<T> {
  let database: IDBPDatabase<Schema> | undefined;
  try {
    database = await open();
    const transaction = database.transaction(STORES, mode);
    const [result] = await Promise.all([work(transaction), transaction.done]);
    return result;
  } catch (error) {
    throw explained(error);
  } finally {
    database?.close();
  }
}

export async function putWorld(transaction: Transaction, summary: Summary, cells: Cells): Promise<void> {
  await transaction.objectStore("cells").put(cells, summary.id);
  await transaction.objectStore("worlds").put(summary, summary.id);
}

export async function deleteWorld(transaction: Transaction, id: string): Promise<void> {
  await transaction.objectStore("cells").delete(id);
  await transaction.objectStore("worlds").delete(id);
}

export async function readCells(id: string): Promise<Cells> {
  const cells = await transact("readonly", (transaction) => transaction.objectStore("cells").get(id));
  if (!cells) throw new HostError("it has been deleted");
  return cells;
}
