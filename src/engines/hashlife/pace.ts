import { bitLength } from "../../base/numbers.js";
import type { Jump } from "./jump.js";

/** The kernel takes 8 generations at little more than the cost of one. */
const FIRST_POWER = 3;
/** A jump that works out fewer results than this ends within a frame or two. */
const CHEAP_WORK = 50_000;
const COSTLY_JUMPS_A_SIZE = 4;

/**
 * Chooses the size of the next jump. One jump over a whole request would show nothing until it ended. Jumps that
 * double work out nearly the same results, since only the few top levels of the tree depend on a jump's size.
 */
export class Pace {
  #power = FIRST_POWER;
  #costlyJumps = 0;

  /**
   * The next jump is 2 to this power. The lowest binary digits of a request go first: a short step costs a pass
   * over the whole tree, which tends to be smallest at the start.
   */
  next(remaining: bigint): number {
    return Math.min(this.#power, bitLength(remaining & -remaining) - 1);
  }

  finished(jump: Jump): void {
    if (jump.power < this.#power) return;
    if (jump.work < CHEAP_WORK || ++this.#costlyJumps >= COSTLY_JUMPS_A_SIZE) this.#settleOn(jump.power + 1);
  }

  /** A jump was too long: it did not fit in memory, or went past the last live generation. */
  overshot(jump: Jump): void {
    this.#settleOn(jump.power - 1);
  }

  #settleOn(power: number): void {
    this.#power = power;
    this.#costlyJumps = 0;
  }
}
