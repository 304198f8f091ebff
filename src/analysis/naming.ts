import { CATALOG, type CatalogEntry, pictureOf, sourceOf } from "../pattern/catalog.js";
import type { Pattern } from "../pattern/pattern.js";
import { formatRule } from "../rule/format.js";
import type { Rule } from "../rule/rule.js";
import { volumeOf } from "../space/box.js";
import { cubeSymmetries } from "../space/symmetry.js";
import type { Resumable } from "../work/resumable.js";
import { canonicalCode } from "./canonical.js";
import { Cluster } from "./cluster.js";
import { listPhases, moves, type Orbit } from "./orbit.js";
import type { Stepper } from "./stepper.js";

/** What an object is called. */
export interface Identity {
  /** A picture of it that is the same in every phase, place and orientation. It is the apgcode where there is one. */
  readonly code: string | null;
  /** Its name on Catagolue, in two dimensions. */
  readonly apgcode: string | null;
  /** Its name among the built-in patterns. */
  readonly name: string | null;
}

export const NAMELESS: Identity = { code: null, apgcode: null, name: null };

/** An object is named only if its box times its period has at most this many cells. */
export const MOST_DRAWN = 2n ** 21n;

let pictures: Map<CatalogEntry, Cluster> | undefined;

/** The first of the catalog's entries that `fits`, and whose picture is one of some phases, however it is turned. */
function findName(phases: readonly Cluster[], fits: (entry: CatalogEntry) => boolean): string | null {
  pictures ??= new Map(CATALOG.map((entry) => [entry, Cluster.of(pictureOf(entry))]));
  for (const [entry, picture] of pictures) {
    const { dimensions, population } = picture;
    const alike = phases.filter((cells) => cells.population === population && cells.dimensions === dimensions);
    if (alike.length === 0 || !fits(entry)) continue;
    const turns = cubeSymmetries(dimensions).map((symmetry) => picture.turned(symmetry));
    if (turns.some((turn) => alike.some((cells) => cells.sameShape(turn)))) return entry.name;
  }
  return null;
}

/** The name of the built-in pattern that has these cells and this rule. */
export function nameOfStart(pattern: Pattern, rule: Rule): string | null {
  if (!pattern.bounds || volumeOf(pattern.bounds) > MOST_DRAWN) return null;
  const spelled = (each: Rule): string => formatRule(each, pattern.dimensions);
  return findName(
    [Cluster.of(pattern, pattern.bounds.origin)],
    (entry) => spelled(sourceOf(entry).rule) === spelled(rule),
  );
}

/** The start of an apgcode without its "x": s and the population, or p or q and the period. */
export function kindOf(orbit: Orbit): string {
  if (moves(orbit)) return `q${orbit.period}`;
  return orbit.period === 1 ? `s${orbit.start.population}` : `p${orbit.period}`;
}

/**
 * What an object in open space is called. A block is a block under any rule in which it is still.
 * Its phases are listed unless they are `known`.
 */
export function* identify(orbit: Orbit, stepper: Stepper, known?: readonly Cluster[]): Resumable<Identity> {
  const { start, period } = orbit;
  if (!start.bounds || volumeOf(start.bounds) * BigInt(period) > MOST_DRAWN) return NAMELESS;
  const { automaton, dimensions } = stepper;
  // A name says nothing of the generation, so it stands for cells of phase 0.
  const listed = known ?? (yield* listPhases(orbit, stepper));
  const phases = listed.filter((_, time) => time % stepper.phases === 0);
  const code = yield* canonicalCode(phases, moves(orbit) ? "q" : period === 1 ? "s" : "p", period, automaton);
  // Neither a name nor an apgcode says which way the triangles point.
  if (automaton.grid === "triangular") return { ...NAMELESS, code };
  const kind = moves(orbit) ? "spaceship" : period === 1 ? "still life" : "oscillator";
  const name = findName(phases, (entry) => entry.kind === kind && (entry.period ?? 1) === period);
  return { code, apgcode: dimensions === 2 ? code : null, name };
}
