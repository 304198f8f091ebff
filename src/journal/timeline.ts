// Records only ever get appended, and yet an editor can go back. Every record but the settings happens at a
// generation, and one rule covers step back, undo and starting over: a record abandons whatever was recorded for
// later generations. So the records form a tree, and each tip of it is a branch.
//
//     start 0 ── checkpoint 40 ── edit 55 ── mark 90              branch 1, abandoned
//                          └───── mark 50 ── rule 50 ── mark 70   branch 2, the present one
import { InputError } from "../base/errors.js";
import type { Fields, Head } from "./records.js";

/** A record that happens at a generation. */
export interface Moment {
  readonly kind: Exclude<Fields["kind"], "settings">;
  readonly generation: bigint;
  readonly head: Head;
  readonly previous: Moment | undefined;
}

export class Timeline {
  readonly #abandoned: Moment[] = [];
  #tip: Moment | undefined;
  /** Whether the last record only went back. Going back several times in a row abandons one branch. */
  #retreating = false;

  /** The last moment of each branch, the present one last. */
  get tips(): Moment[] {
    return this.#tip ? [...this.#abandoned, this.#tip] : [];
  }

  add(kind: Moment["kind"], generation: bigint, head: Head): void {
    const tip = this.#tip;
    // Nothing is known of the generations between the tip and a start that lies past it.
    let previous = kind === "start" && tip && generation > tip.generation ? undefined : tip;
    while (previous && previous.generation > generation) previous = previous.previous;
    if (!previous && kind !== "start") throw new InputError("it has no start before it");
    if (tip && previous !== tip && !(this.#retreating && previous)) this.#abandoned.push(tip);
    this.#retreating = kind === "mark" && previous !== tip;
    this.#tip = { kind, generation, head, previous };
  }
}

/** The moments of a branch, in order. */
export function momentsTo(tip: Moment): Moment[] {
  const moments: Moment[] = [];
  for (let moment: Moment | undefined = tip; moment; moment = moment.previous) moments.push(moment);
  return moments.reverse();
}
