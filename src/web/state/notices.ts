import { signal } from "@preact/signals";
import { messageOf } from "../../base/errors.js";

export interface Notice {
  readonly text: string;
  /** A problem stays until it is dismissed or replaced, and so does news of work under way. */
  readonly problem?: boolean;
  readonly busy?: boolean;
  readonly action?: { readonly label: string; readonly run: () => void };
}

const SHOWN_MILLISECONDS = 6000;

export const notice = signal<Notice | null>(null);

export function notify(text: string, details: Omit<Notice, "text"> = {}): void {
  const shown = { text, ...details };
  notice.value = shown;
  if (details.problem || details.busy) return;
  setTimeout(() => {
    if (notice.peek() === shown) notice.value = null;
  }, SHOWN_MILLISECONDS);
}

/** An error's message as a sentence. A file's name at its start keeps its case. */
export function sentenceOf(error: unknown): string {
  const text = messageOf(error).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

export function report(error: unknown): void {
  notify(sentenceOf(error), { problem: true });
}
