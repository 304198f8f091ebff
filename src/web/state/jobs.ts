// Work that may take long. The user sees how far it has come, and can end it.
import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Progress, Report } from "../worker/progress.js";
import { Canceled } from "./notices.js";
import type { Tasks, Workers } from "./workers.js";

/** What ends sooner is not shown. */
const QUIET_MILLISECONDS = 400;

export class Job {
  readonly text: string;
  /** The panel or dialog that shows its progress while that is open. Otherwise the stage does. */
  readonly home: string | undefined;
  readonly progress = signal<Progress | undefined>(undefined);
  readonly #controller = new AbortController();
  readonly canceled = this.#controller.signal;

  constructor(text: string, home?: string) {
    [this.text, this.home] = [text, home];
  }

  readonly cancel = (): void => this.#controller.abort(new Canceled());
}

export class Jobs {
  /** Those that have taken long. */
  readonly slow = signal<readonly Job[]>([]);
  /** How many other requests have. The session cannot drop one halfway, so these cannot be canceled. */
  readonly waits = signal(0);
  readonly #workers: Workers;

  constructor(workers: Workers) {
    this.#workers = workers;
  }

  /** Does a task in a worker of its own. It throws `Canceled` if the job is. */
  async run<T>(job: Job, task: (tasks: Tasks, report: Report) => Promise<T>): Promise<T> {
    const timer = setTimeout(() => (this.slow.value = [...this.slow.value, job]), QUIET_MILLISECONDS);
    const report = proxy((progress: Progress) => void (job.progress.value = progress));
    try {
      return await this.#workers.runTask((tasks) => task(tasks, report), job.canceled);
    } finally {
      clearTimeout(timer);
      this.slow.value = this.slow.value.filter((other) => other !== job);
    }
  }

  async waitFor<T>(request: Promise<T>): Promise<T> {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.waits.value++;
    }, 2 * QUIET_MILLISECONDS);
    try {
      return await request;
    } finally {
      clearTimeout(timer);
      if (late) this.waits.value--;
    }
  }
}
