/** Which towns the roads so far have joined, whichever way they run (a union-find forest). */
export class Networks {
  count: number;
  /** A town's parent, or for the root of a network, minus its number of towns. */
  readonly #parents: Int32Array;

  constructor(towns: number, roads: readonly { readonly from: number; readonly to: number }[] = []) {
    this.count = towns;
    this.#parents = new Int32Array(towns).fill(-1);
    for (const { from, to } of roads) this.join(from, to);
  }

  /** The town that stands for the whole of a town's network. */
  root(town: number): number {
    let root = town;
    while (this.#parents[root] >= 0) root = this.#parents[root];
    return root;
  }

  size(town: number): number {
    return -this.#parents[this.root(town)];
  }

  /** False if the two towns were joined already. */
  join(a: number, b: number): boolean {
    const [larger, smaller] =
      this.size(a) >= this.size(b) ? [this.root(a), this.root(b)] : [this.root(b), this.root(a)];
    if (larger === smaller) return false;
    this.#parents[larger] += this.#parents[smaller];
    this.#parents[smaller] = larger;
    this.count--;
    return true;
  }
}
