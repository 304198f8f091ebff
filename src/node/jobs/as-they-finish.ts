/**
 * Starts work on items, at most `room()` at a time, and yields the results as they come. The first failure is
 * thrown once the results before it are out. Work that is under way when `signal` is raised is abandoned.
 */
export async function* asTheyFinish<Item, Result>(
  items: Iterable<Item>,
  start: (item: Item) => Promise<Result>,
  room: () => number,
  signal?: AbortSignal,
): AsyncGenerator<Result> {
  const waiting = items[Symbol.iterator]();
  const results: Result[] = [];
  const failures: unknown[] = [];
  let unyielded = 0;
  // Promise.race would leave a reaction on every slow promise for each quick one.
  let resume: (() => void) | undefined;
  const wake = (): void => resume?.();
  signal?.addEventListener("abort", wake);
  try {
    for (;;) {
      for (; results.length > 0; unyielded--) yield results.shift() as Result;
      if (signal?.aborted) return;
      if (failures.length > 0) throw failures[0];
      for (let next: IteratorResult<Item>; unyielded < room() && !(next = waiting.next()).done; unyielded++) {
        void start(next.value)
          .then(
            (result) => results.push(result),
            (error: unknown) => failures.push(error),
          )
          .then(wake);
      }
      if (unyielded === 0) return;
      await new Promise<void>((resolve) => (resume = resolve));
    }
  } finally {
    signal?.removeEventListener("abort", wake);
  }
}
