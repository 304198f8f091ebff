// Whether tiles or HashLife are faster cannot be seen in a pattern: a soup is chaos for thousands of generations
// and then repeats for ever. So the two take turns, and are judged by generations a second. Each trial that
// HashLife loses doubles the next one's length and the wait before it, which bounds the time spent on the loser.
import { volumeOf } from "../space/box.js";
import { type Choice, fitsInTiles, type Job } from "./choose.js";

const FIRST_TRIAL_SECONDS = 0.05;
/** HashLife starts slowly, so when a run begins on it, it gets this share of the time that tiles would need, up to a limit. */
const TRIAL_SHARE = 0.3;
const LONGEST_GRACE_SECONDS = 1;
/** Tiles get this many times as long as the trial that follows costs. */
const WAIT = 3;
/** A trial is made only if the work ahead is this many times its cost. */
const PAYOFF = 8;
/** HashLife cannot win on requests shorter than this. */
const SHORTEST_JUMP = 256n;
/** Rough costs, measured on Life. They only need to be right within a small factor. */
const SECONDS_TO_CONVERT_A_CELL = 1e-6;
const SECONDS_TO_STEP_A_CELL = 3e-11;
/** Scattered cells keep about this many cells of tiles in use each. */
const TILE_CELLS_PER_CELL = 400;

function predictedTileRate({ population, bounds }: Job): number {
  const area = Math.min(bounds ? Number(volumeOf(bounds)) : 0, Number(population) * TILE_CELLS_PER_CELL);
  return 1 / (1e-6 + area * SECONDS_TO_STEP_A_CELL);
}

/** Decides when to change between the sparse engine and HashLife. It reads no clock: times are given to it. */
export class Race {
  #trial = FIRST_TRIAL_SECONDS;
  /** Time on the current engine. */
  #stint = 0;
  /** The work since the last judgment. */
  #seconds = 0;
  #generations = 0;
  /** What tiles did just before HashLife's turn. */
  #tileRate = 0;
  #changed = false;

  /** Takes note of some work. `job` is what remains. Returns the engine to change to, if any. */
  judge(engine: "sparse" | "hashlife", seconds: number, generations: bigint, job: Job): Choice | undefined {
    this.#stint += seconds;
    this.#seconds += seconds;
    this.#generations += Number(generations);
    // HashLife's progress comes in lumps that grow with time, so its windows grow too.
    if (this.#seconds < (engine === "sparse" ? this.#trial : Math.max(this.#trial, this.#stint / 2))) return undefined;
    const rate = this.#generations / this.#seconds;
    this.#seconds = this.#generations = 0;
    const choice = engine === "sparse" ? this.#afterTiles(rate, job, generations) : this.#afterHashLife(rate, job);
    if (choice) [this.#stint, this.#changed] = [0, true];
    return choice;
  }

  #afterTiles(rate: number, job: Job, done: bigint): Choice | undefined {
    if (job.generations + done < SHORTEST_JUMP) return undefined;
    const cost = this.#trial + Number(job.population) * SECONDS_TO_CONVERT_A_CELL;
    // A caller who has gone on this long is likely to go on as long again.
    const ahead = Math.max(Number(job.generations) / rate, this.#stint);
    if (this.#stint < WAIT * cost || ahead < PAYOFF * cost) return undefined;
    this.#tileRate = rate;
    return { name: "hashlife", reason: "many generations remain, and the pattern may repeat itself" };
  }

  #afterHashLife(rate: number, job: Job): Choice | undefined {
    const rival = Math.max(this.#tileRate, predictedTileRate(job));
    this.#tileRate = 0;
    if (rate >= rival / 2 || !fitsInTiles(job)) return undefined;
    const grace = this.#changed ? 0 : Math.min((TRIAL_SHARE * Number(job.generations)) / rival, LONGEST_GRACE_SECONDS);
    if (this.#stint < grace + Number(job.population) * SECONDS_TO_CONVERT_A_CELL) return undefined;
    this.#trial = 2 * this.#stint;
    return { name: "sparse", reason: "the pattern repeats too little for HashLife, so the tiles in use are stepped" };
  }
}
