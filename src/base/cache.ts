/** Remembers the results that were used last. */
export class Cache<T> {
  readonly #entries = new Map<string, T>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The result for `key`, which is plain data, made now if it is not remembered. */
  get(key: unknown, make: () => T): T {
    const text = JSON.stringify(key);
    const value = this.#entries.get(text) ?? make();
    this.#entries.delete(text);
    this.#entries.set(text, value);
    if (this.#entries.size > this.#capacity) this.#entries.delete(this.#entries.keys().next().value as string);
    return value;
  }
}
