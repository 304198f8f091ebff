// An analysis in words, for the command line and the app alike. It loads none of the code that does the work.
import { counted, gcd, grouped } from "../base/numbers.js";
import { formatSize } from "../space/shape.js";
import type { Analysis, FoundObject, Ship } from "./analysis.js";
import type { Point } from "./cluster.js";

/** A ship's speed as people say it, with c for one cell a generation: "c/4 diagonal", "(2,1)c/6 oblique". */
export function describeSpeed(displacement: Point, period: number): string {
  const steps = displacement.filter((step) => step !== 0).map(Math.abs);
  const common = steps.reduce(gcd, period);
  const reduced = steps.map((step) => step / common).sort((a, b) => b - a);
  const unit = period === common ? "c" : `c/${period / common}`;
  if (new Set(reduced).size > 1) return `(${reduced.join(",")})${unit} oblique`;
  const direction = ["orthogonal", "diagonal"].at(reduced.length - 1) ?? `diagonal in ${reduced.length} axes`;
  return `${reduced[0] === 1 ? "" : reduced[0]}${unit} ${direction}`;
}

/** What a puffer is usually called, which depends on what comes out of it. */
function kindOfPuffer({ emits, displacement }: Analysis): string {
  if (!displacement) return "puffers that part";
  if (emits?.length === 0) return "wickstretcher";
  return emits?.every((kind) => kind.displacement.some((step) => step !== 0)) ? "rake" : "puffer";
}

/** The fate in a few words: "still life", "rake". */
export function describeFate(analysis: Analysis): string {
  const { fate, period, growing } = analysis;
  return {
    extinct: "extinct",
    still: "still life",
    oscillator: "oscillator",
    spaceship: "spaceship",
    stabilizes: `stabilizes into ${period === null ? "ships that part" : "ash and escaping ships"}`,
    gun: "gun",
    puffer: kindOfPuffer(analysis),
    undecided: `undecided: ${whyUndecided(analysis.stopped, growing)}`,
  }[fate];
}

function whyUndecided(stopped: Analysis["stopped"], growing: boolean): string {
  if (stopped === "interrupted") return stopped;
  if (growing) return "it was still growing, in no way that could be proven";
  return stopped === "too large" ? "it is too large to follow" : "it had not settled by the last generation";
}

function describeMotion({ speed, displacement }: Pick<Analysis, "speed" | "displacement">): string | null {
  if (!speed || !displacement) return null;
  const axes = ["w", "z", "y", "x"].slice(-displacement.length);
  const steps = displacement.map((step, axis) => (displacement.length > 4 ? step : `${axes[axis]} ${step}`));
  return `${speed} (${steps.join(", ")} in a period)`;
}

/** Longer codes, which are those of scattered ash and large machines, are cut short. */
const LONGEST_CODE = 300;

const shortened = (code: string): string => (code.length > LONGEST_CODE ? `${code.slice(0, 40)}...` : code);
const rounded = (value: number): string => String(Number(value.toFixed(2)));

/**
 * What is known beside the fate, as lines with labels. `titleOf` gives the words for a built-in pattern's name.
 * What would only repeat another line is left out.
 */
export function describeDetails(analysis: Analysis, titleOf = (name: string): string => name): Record<string, string> {
  const { fate, lifespan, period, generation, population, growth, emits, objects, ship, name, code } = analysis;
  const { heat, volatility, minPopulation, maxPopulation, boundingBox, minRule, maxRule } = analysis;
  const listed = (kinds: readonly FoundObject[]): string =>
    kinds.map((kind) => `${grouped(kind.count)} ${kind.name ? titleOf(kind.name) : shortened(kind.code)}`).join(", ");
  const goingRound = (found: Ship): string =>
    `${found.name ? titleOf(found.name) : "spaceship"} of period ${grouped(found.period)}, ${describeMotion(found)}`;
  const varies = minPopulation !== null && maxPopulation !== null && minPopulation !== maxPopulation;
  const range = varies ? `; ${grouped(minPopulation)} to ${grouped(maxPopulation)} over a period` : "";
  const isOneObject = growth === null && objects?.length === 1 && objects[0].count === 1;
  const ownCode = ship?.code ?? code;
  const lines = {
    Ship: ship && goingRound(ship),
    Lifespan: lifespan !== null && counted(lifespan, "generation"),
    Period:
      period !== null && grouped(period) + (fate === "stabilizes" ? " (of the ash)" : ship ? " (of the board)" : ""),
    Speed: describeMotion(analysis),
    Growth: growth !== null && `${rounded(growth)} ${growth === 1 ? "cell" : "cells"} a period`,
    Emits: emits && emits.length > 0 && `${listed(emits)} a period`,
    Population: `${grouped(population)} at generation ${grouped(generation)}${range}`,
    Box: boundingBox && formatSize(boundingBox),
    Heat: heat !== null && heat > 0 && rounded(heat),
    Volatility: volatility !== null && volatility > 0 && rounded(volatility),
    Rules: minRule && (minRule === maxRule ? `only ${minRule}` : `${minRule} to ${maxRule}`),
    Name: name && titleOf(name),
    [(ship ?? analysis).apgcode ? "Apgcode" : "Code"]: ownCode && shortened(ownCode),
    [growth === null ? "Objects" : "Beside it"]: objects && !isOneObject && listed(objects),
    Interrupted:
      analysis.stopped === "interrupted" && fate !== "undecided" && "the fate is proven, and some details are missing",
  };
  return Object.fromEntries(Object.entries(lines).filter((line): line is [string, string] => Boolean(line[1])));
}
