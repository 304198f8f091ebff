import { RECORDS_A_STEP } from "./jump-code.js";
import { FRAME, FRAME_BYTES, frameOf, isNode, LEAF_LEVEL, REGISTER, STAGE, tagOf, UNKNOWN } from "./layout.js";
import type { Owner, Store } from "./store.js";

/** Results worked out between two questions whether to stop: a millisecond or two. */
const FUEL = 4096;

/** The middle of a node, 2^`power` generations later, being worked out. A store has one jump at a time. */
export class Jump implements Owner {
  readonly power: number;
  readonly level: number;
  /** How many results it has had to work out. */
  work = 0;
  readonly #store: Store;

  /** The node's level is at least `power` + 3. It needs room for a branch. */
  constructor(store: Store, node: number, level: number, power: number) {
    this.#store = store;
    this.level = level;
    this.power = power;
    store.setWord(REGISTER.frame, frameOf(level));
    store.setWord(frameOf(level) + FRAME.owner, store.join(node, tagOf(power), 0, 0));
    store.setWord(frameOf(level) + FRAME.stage, STAGE.fresh);
  }

  /** A node one level lower, once it is known. */
  get result(): number | undefined {
    const result = this.#store.result(this.#store.word(frameOf(this.level) + FRAME.owner));
    return result === UNKNOWN ? undefined : result;
  }

  /** Works for a moment. Returns false if the jump does not fit in memory. */
  proceed(): boolean {
    const store = this.#store;
    if (!store.makeRoom(0, RECORDS_A_STEP)) return false;
    const generations = 2 ** Math.min(this.power, LEAF_LEVEL - 1);
    const limit = store.end - RECORDS_A_STEP * store.leafBytes;
    store.setWord(REGISTER.fuel, FUEL);
    store.program.run(frameOf(this.level), frameOf(this.power + 2), tagOf(this.power), generations, limit);
    this.work += FUEL - store.word(REGISTER.fuel);
    return true;
  }

  /** The records in the frames. Their results count too: a jump that forgot those might never finish. */
  roots(): number[] {
    const records = this.#slots().map((slot) => this.#store.word(slot));
    return [...records, ...records.map((record) => this.#store.result(record)).filter(isNode)];
  }

  move(moved: (record: number) => number): void {
    for (const slot of this.#slots()) this.#store.setWord(slot, moved(this.#store.word(slot)));
  }

  #slots(): number[] {
    const slots: number[] = [];
    for (let frame = this.#store.word(REGISTER.frame); frame <= frameOf(this.level); frame += FRAME_BYTES) {
      slots.push(frame + FRAME.owner);
      for (let part = 0; part < this.#store.word(frame + FRAME.stage); part++)
        slots.push(frame + FRAME.parts + 4 * part);
    }
    return slots;
  }
}
