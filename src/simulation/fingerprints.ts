const FIRST_ROOM = 1024;
/** A table up to this size is cleared in place, which is quicker than growing another. */
const KEPT_ROOM = 16_384;

/** The fingerprints of consecutive generations, in a chained hash table of 16 bytes an entry. */
class Stretch {
  first = 0;
  length = 0;
  #prints = new Float64Array(FIRST_ROOM);
  /** Links count entries from 1, and 0 ends a chain. */
  #heads = new Int32Array(FIRST_ROOM);
  #links = new Int32Array(FIRST_ROOM);

  restart(first: number): void {
    this.first = first;
    this.length = 0;
    if (this.#heads.length > KEPT_ROOM) this.#resize(FIRST_ROOM);
    else this.#heads.fill(0);
  }

  add(print: number): void {
    if (this.length === this.#prints.length) this.#resize(4 * this.length);
    this.#prints[this.length] = print;
    this.#link(this.length++);
  }

  find(print: number, found: number[]): void {
    for (let entry = this.#heads[print & (this.#heads.length - 1)]; entry > 0; entry = this.#links[entry - 1]) {
      if (this.#prints[entry - 1] === print) found.push(this.first + entry - 1);
    }
  }

  #link(index: number): void {
    const bucket = this.#prints[index] & (this.#heads.length - 1);
    this.#links[index] = this.#heads[bucket];
    this.#heads[bucket] = index + 1;
  }

  #resize(room: number): void {
    const prints = new Float64Array(room);
    prints.set(this.#prints.subarray(0, this.length));
    [this.#prints, this.#heads, this.#links] = [prints, new Int32Array(room), new Int32Array(room)];
    for (let index = 0; index < this.length; index++) this.#link(index);
  }
}

/**
 * The fingerprints of generations 0, 1, 2, ... It holds at least the last `window` of them, and of older ones
 * only those whose generation is a multiple of `window`.
 */
export class Fingerprints {
  readonly window: number;
  #recent = new Stretch();
  #older = new Stretch();
  /** Entry i is generation i * window. */
  readonly #landmarks = new Stretch();

  constructor(window: number) {
    this.window = window;
  }

  /** From this generation on, none is forgotten. */
  get oldest(): number {
    return this.#older.first;
  }

  clear(): void {
    if (this.#older.length > 0) this.#older.restart(0);
    this.#recent.restart(0);
    this.#landmarks.restart(0);
  }

  /** Adds the next generation's fingerprint, and appends to `matches` the known generations that share it. */
  add(print: number, matches: number[]): void {
    this.#recent.find(print, matches);
    if (this.#older.length > 0) this.#findOld(print, matches);
    if (this.#recent.length === this.window) {
      [this.#older, this.#recent] = [this.#recent, this.#older];
      this.#recent.restart(this.#older.first + this.window);
    }
    if (this.#recent.length === 0) this.#landmarks.add(print);
    this.#recent.add(print);
  }

  #findOld(print: number, matches: number[]): void {
    this.#older.find(print, matches);
    const landmarks: number[] = [];
    this.#landmarks.find(print, landmarks);
    for (const index of landmarks) if (index * this.window < this.oldest) matches.push(index * this.window);
  }
}
