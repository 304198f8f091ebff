import { effect, signal } from "@preact/signals";
import { messageOf } from "../../base/errors.js";
import { adviceForApp } from "../advice.js";

export interface Notice {
  readonly text: string;
  /** A problem stays until it is dismissed or replaced. */
  readonly problem?: boolean;
  readonly action?: { readonly label: string; readonly run: () => void };
  /** The notice goes early once this is false. */
  readonly holds?: () => boolean;
}

/** The user has ended a job, and need not be told so. */
export class Canceled extends Error {
  constructor() {
    super("it was canceled");
  }
}

const SHOWN_MILLISECONDS = 6000;

/** An error's message as a sentence. A file's name at its start keeps its case. */
export function sentenceOf(error: unknown): string {
  const text = adviceForApp(messageOf(error)).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** The one message that is shown on the stage. */
export class Notices {
  readonly shown = signal<Notice | null>(null);

  notify(text: string, details: Omit<Notice, "text"> = {}): void {
    const notice = (this.shown.value = { text, ...details });
    if (details.problem) return;
    const dismiss = (): void => {
      if (this.shown.peek() === notice) this.shown.value = null;
    };
    const stopWatching = effect(() => {
      if (details.holds?.() === false) dismiss();
    });
    setTimeout(() => {
      stopWatching();
      dismiss();
    }, SHOWN_MILLISECONDS);
  }

  readonly report = (error: unknown): void => {
    if (!(error instanceof Canceled)) this.notify(sentenceOf(error), { problem: true });
  };
}
