/** How far a task has come. */
export interface Progress {
  readonly text: string;
  /** From 0 to 1, where the end is known. */
  readonly share?: number;
}

export type Report = (progress: Progress) => unknown;

const MILLISECONDS = 100;

/** Passes on a few reports a second, since each is a message that the page must draw. */
export function sparingly(report: Report): Report {
  let next = 0;
  return (progress) => {
    if (performance.now() < next) return;
    next = performance.now() + MILLISECONDS;
    report(progress);
  };
}
