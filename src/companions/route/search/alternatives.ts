// Yen's method. Each next-best route follows a better one up to some town, its fork, and leaves by an arc that no
// better route with the same beginning took. Only forks from a route's own fork onwards can give anything new
// (Lawler). Each branch is found by A*, guided by the true cost from every town to the target on the whole map.
import type { Road } from "../map.js";
import type { Finder } from "./finder.js";
import { type Adjacency, startOf } from "./network.js";

interface Candidate {
  readonly arcs: number[];
  readonly cost: number;
  /** How many arcs it shares with the route that it branched from. */
  readonly fork: number;
  /** The arcs by which better routes leave that fork. */
  readonly taken: readonly number[];
}

/** Closes arcs for a while, by making them cost Infinity. */
class Roadblocks {
  readonly #arcs: Adjacency;
  readonly #costs = new Map<number, number>();

  constructor(arcs: Adjacency) {
    this.#arcs = arcs;
  }

  /** Closes the arcs that leave `town`: those listed, or else all. */
  close(town: number, only?: readonly number[]): void {
    const { first, arc, cost } = this.#arcs;
    for (let slot = first[town]; slot < first[town + 1]; slot++) {
      if (this.#costs.has(slot) || (only && !only.includes(arc[slot]))) continue;
      this.#costs.set(slot, cost[slot]);
      cost[slot] = Number.POSITIVE_INFINITY;
    }
  }

  lift(): void {
    for (const [slot, cost] of this.#costs) this.#arcs.cost[slot] = cost;
    this.#costs.clear();
  }
}

function costOfArc({ first, arc, cost }: Adjacency, town: number, wanted: number): number {
  return cost[arc.indexOf(wanted, first[town])];
}

/** The candidates that may yet be wanted, cheapest first. */
class Shortlist {
  readonly #candidates: Candidate[] = [];
  #wanted: number;

  constructor(wanted: number) {
    this.#wanted = wanted;
  }

  /** What a candidate must cost less than to get in. */
  get limit(): number {
    return this.#candidates[this.#wanted - 1]?.cost ?? Number.POSITIVE_INFINITY;
  }

  add(candidate: Candidate): void {
    this.#candidates.splice(this.#candidates.findLastIndex(({ cost }) => cost <= candidate.cost) + 1, 0, candidate);
    this.#candidates.splice(this.#wanted);
  }

  take(): Candidate | undefined {
    this.#wanted--;
    return this.#candidates.shift();
  }
}

export interface Ranking {
  readonly finder: Finder;
  readonly roads: readonly Road[];
  readonly target: number;
}

/** Puts the best branch from each fork of `route` on the shortlist. */
function branch({ finder, roads, target }: Ranking, route: Candidate, shortlist: Shortlist): void {
  const { forward, backward, leaving } = finder;
  const roadblocks = new Roadblocks(leaving);
  let costSoFar = 0;
  route.arcs.forEach((arc, fork) => {
    const town = startOf(roads, arc);
    const step = costOfArc(leaving, town, arc);
    if (fork >= route.fork) {
      const taken = fork === route.fork ? [...route.taken, arc] : [arc];
      roadblocks.close(town, taken);
      forward.start(town, (other) => backward.costs[other]);
      if (forward.reach(target, shortlist.limit - costSoFar)) {
        const arcs = route.arcs.slice(0, fork).concat(forward.trail(target).reverse());
        shortlist.add({ arcs, cost: costSoFar + forward.costs[target], fork, taken });
      }
    }
    // A town with no way out cannot be passed a second time.
    roadblocks.close(town);
    costSoFar += step;
  });
  roadblocks.lift();
}

/** Up to `count` routes that come next after `best`, in order of cost. None passes a town twice. */
export function* alternatives(ranking: Ranking, best: number[], count: number): Generator<number[]> {
  if (count === 0) return;
  ranking.finder.backward.flood(ranking.target);
  const shortlist = new Shortlist(count);
  let route: Candidate | undefined = { arcs: best, cost: 0, fork: 0, taken: [] };
  for (let found = 0; found < count; found++) {
    branch(ranking, route, shortlist);
    route = shortlist.take();
    if (!route) return;
    yield route.arcs;
  }
}
