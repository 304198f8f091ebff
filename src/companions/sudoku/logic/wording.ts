// Each kind of deduction as a sentence.
import { listed, type Names } from "../names.js";
import type { Deduction } from "./deduction.js";

export type Explainer = (deduction: Deduction, names: Names) => string;

/** "remove 3 from r1c1 and r1c2; 7 from r1c2" */
function removals({ eliminated }: Deduction, names: Names): string {
  const parts = [...new Set(eliminated.map(names.digit))].sort().map((digit) => {
    const places = eliminated.filter((candidate) => names.digit(candidate) === digit).map(names.place);
    return `${digit} from ${listed(places)}`;
  });
  return `remove ${parts.join("; ")}`;
}

export const single: Explainer = ({ placed = 0, bases }, names) =>
  bases[0] < names.layout.area
    ? `${names.place(placed)} is ${names.digit(placed)}, the only digit left for that cell`
    : `${names.place(placed)} is ${names.digit(placed)}, which has no other place in ${names.unitsOf(bases)}`;

export const confined: Explainer = (deduction, names) => {
  const { bases, covers } = deduction;
  const reason = `in ${names.unitsOf(bases)}, ${names.digit(bases[0])} can only go in ${names.unitsOf(covers)}`;
  return `${reason}, so ${removals(deduction, names)}`;
};

export const naked: Explainer = (deduction, names) => {
  const { bases, covers } = deduction;
  const reason = `${listed(bases.map(names.cell))} can only hold ${listed(covers.map(names.digit))}`;
  return `in ${names.unitsOf(covers)}, ${reason}, so ${removals(deduction, names)}`;
};

export const hidden: Explainer = (deduction, names) => {
  const { bases, covers } = deduction;
  const reason = `${listed(bases.map(names.digit))} can only go in ${listed(covers.map(names.cell))}`;
  return `in ${names.unitsOf(bases)}, ${reason}, so ${removals(deduction, names)}`;
};

export const chain: Explainer = (deduction, names) => {
  const { bases, chain: links = [] } = deduction;
  const [supposed, ...forced] = links.map((link) => `${names.place(link)}=${names.digit(link)}`);
  const ending =
    bases[0] < names.layout.area
      ? `no digit for ${names.cell(bases[0])}`
      : `no place for ${names.digit(bases[0])} in ${names.unitsOf(bases)}`;
  const path = forced.length === 0 ? "" : ` force ${forced.join(", ")} and`;
  return `${supposed} would${path} leave ${ending}, so ${removals(deduction, names)}`;
};

export const trial: Explainer = ({ placed = 0, eliminated }, names) => {
  const tried = listed(eliminated.map(names.digit), "or");
  return `no pattern or short chain is left, but ${tried} in ${names.place(placed)} fails when followed to the end, so it is ${names.digit(placed)}`;
};
