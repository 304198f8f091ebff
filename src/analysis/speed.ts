import { gcd } from "../base/numbers.js";
import type { Point } from "./cells.js";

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
