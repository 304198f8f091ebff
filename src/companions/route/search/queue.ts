/** Towns in order of their keys: a binary heap in typed arrays. A town may be in it more than once. */
export class TownQueue {
  size = 0;
  #keys = new Float64Array(1024);
  #towns = new Int32Array(1024);

  /** Infinity when the queue is empty. */
  get leastKey(): number {
    return this.size === 0 ? Number.POSITIVE_INFINITY : this.#keys[0];
  }

  push(town: number, key: number): void {
    if (this.size === this.#keys.length) this.#grow();
    const keys = this.#keys;
    const towns = this.#towns;
    let hole = this.size++;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[hole] = keys[parent];
      towns[hole] = towns[parent];
      hole = parent;
    }
    keys[hole] = key;
    towns[hole] = town;
  }

  /** Takes out the town with the least key. The queue must not be empty. */
  pop(): number {
    const keys = this.#keys;
    const towns = this.#towns;
    const first = towns[0];
    const last = --this.size;
    const key = keys[last];
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      // Added rather than branched on, since the outcome cannot be predicted. Reading `last` itself is harmless.
      child += Number(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[hole] = keys[child];
      towns[hole] = towns[child];
      hole = child;
    }
    keys[hole] = key;
    towns[hole] = towns[last];
    return first;
  }

  #grow(): void {
    const keys = new Float64Array(2 * this.size);
    const towns = new Int32Array(2 * this.size);
    keys.set(this.#keys);
    towns.set(this.#towns);
    this.#keys = keys;
    this.#towns = towns;
  }
}
