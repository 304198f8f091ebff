// Turns what was proven into the fields of an Analysis: first the fate, which costs nothing more, and then the details.
import { gcd, sum } from "../base/numbers.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rule/rule.js";
import type { Resumable } from "../work/resumable.js";
import { type Analysis, byCount, type FoundObject, type Known } from "./analysis.js";
import { Cluster } from "./cluster.js";
import { describeSpeed } from "./describe.js";
import type { Proof } from "./fate.js";
import { type Growth, withoutTrails } from "./growth.js";
import { identify } from "./naming.js";
import { codeOf, Separator } from "./objects.js";
import { moves, type Orbit } from "./orbit.js";
import { abreast, MOST_LISTED, type Part, type Tracker } from "./parts.js";
import { settle } from "./settle.js";
import { measure } from "./statistics.js";

type Verdict = Pick<Analysis, "fate"> & Partial<Analysis>;

function commonPeriod(parts: readonly Part[]): bigint {
  return parts.reduce(
    (common, { track: { period } }) => common * BigInt(period / gcd(period, Number(common % BigInt(period)))),
    1n,
  );
}

/** The common period of some parts, and how far they move in it if they keep together. */
function motionOf(parts: readonly Part[]): Pick<Analysis, "displacement" | "speed"> & { period: bigint } {
  const [period, [{ track: first }]] = [commonPeriod(parts), parts];
  if (!parts.every(({ track }) => abreast(track, first))) return { period, displacement: null, speed: null };
  return {
    period,
    displacement: first.displacement.map((step) => (BigInt(step) * period) / BigInt(first.period)),
    speed: moves(first) ? describeSpeed(first.displacement, first.period) : null,
  };
}

function repeating(motion: ReturnType<typeof motionOf>): Verdict {
  return { fate: motion.speed ? "spaceship" : motion.period === 1n ? "still" : "oscillator", ...motion };
}

export function verdictOn(proof: Proof): Verdict {
  if (proof.kind === "orbit") {
    const { period, displacement } = proof.orbit;
    const speed = moves(proof.orbit) ? describeSpeed(displacement, period) : null;
    return repeating({ period: BigInt(period), displacement: displacement.map(BigInt), speed });
  }
  if (proof.kind === "growth") {
    const cores = proof.emitters.map(({ core }) => core);
    return { fate: cores.some(({ track }) => moves(track)) ? "puffer" : "gun", ...motionOf(cores), growing: true };
  }
  const motion = motionOf(proof.parts);
  // The parts keep together, but their common period was too long to be seen by running the whole.
  if (motion.displacement) return repeating(motion);
  const ash = proof.parts.filter(({ track }) => !moves(track));
  return { fate: "stabilizes", period: ash.length > 0 ? commonPeriod(ash) : null };
}

/** Fills in the details of what was proven. */
export class Reporter {
  readonly #known: Known;
  readonly #tracker: Tracker;
  readonly #rule: Rule;
  /** Objects and codes are those of open space. */
  readonly #isOpen: boolean;

  constructor(known: Known, tracker: Tracker, rule: Rule) {
    this.#known = known;
    this.#tracker = tracker;
    this.#rule = rule;
    this.#isOpen = tracker.stepper.openAxes.length === tracker.stepper.dimensions;
  }

  /** `whole` is the cells that the proof is about. */
  *add(proof: Proof, whole: Pattern): Resumable<void> {
    if (proof.kind === "growth") return yield* this.#addGrowth(proof);
    if (proof.kind === "orbit") {
      const { orbit } = proof;
      yield* this.#addForm(orbit);
      if (Number(whole.population) * orbit.period > MOST_LISTED) return;
      this.#known.objects = yield* this.#objectsIn(Cluster.of(whole), orbit.period);
      return;
    }
    const { period, displacement } = motionOf(proof.parts);
    if (displacement)
      yield* this.#addForm({ start: whole, period: Number(period), displacement: displacement.map(Number) });
    this.#known.objects = yield* this.#count(proof.parts.map((part) => [part, 1]));
  }

  *#addForm(orbit: Orbit): Resumable<void> {
    const { stepper } = this.#tracker;
    if (this.#isOpen) Object.assign(this.#known, yield* identify(orbit, stepper));
    Object.assign(this.#known, yield* measure(orbit, stepper, this.#rule));
  }

  *#addGrowth(growth: Growth): Resumable<void> {
    const period = Number(this.#known.period);
    const emitted: [Part, number][] = [];
    let cells = 0;
    for (const { core, outputs, anchor } of growth.emitters) {
      const times = period / core.track.period;
      for (const output of outputs) {
        const phases = yield* this.#tracker.phasesOf(output.track);
        cells += (times * sum(phases.map(({ population }) => population))) / phases.length;
        if (!anchor) emitted.push([output, times]);
      }
    }
    this.#known.growth = cells;
    this.#known.emits = yield* this.#count(emitted);
    const rest = yield* withoutTrails(growth, this.#tracker);
    const longest = growth.parts.reduce((most, { track }) => Math.max(most, track.period), 1);
    this.#known.objects = yield* rest ? this.#objectsIn(rest, longest) : this.#count([]);
  }

  *#objectsIn(cells: Cluster, period: number): Resumable<FoundObject[] | null> {
    const parts =
      this.#isOpen && (yield* settle(cells, this.#tracker, { period, work: 64 * MOST_LISTED, widenings: 8 }));
    return parts ? yield* this.#count(parts.map((part) => [part, 1])) : null;
  }

  *#count(parts: readonly (readonly [part: Part, times: number])[]): Resumable<FoundObject[] | null> {
    if (!this.#isOpen || parts.some(([{ cells, track }]) => cells.population * track.period > MOST_LISTED)) return null;
    const separator = new Separator(this.#tracker);
    const counts = new Map<string, FoundObject>();
    for (const [{ track }, times] of parts) {
      for (const specimen of yield* separator.objectsOf(track)) {
        const [code, { period, displacement }] = [codeOf(specimen), specimen.orbit];
        const kind = counts.get(code) ?? { code, apgcode: code, name: specimen.name, period, displacement, count: 0 };
        counts.set(code, { ...kind, count: kind.count + times });
      }
    }
    return [...counts.values()].sort(byCount);
  }
}
