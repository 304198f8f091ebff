import { grouped } from "../base/numbers.js";
import type { Prospect } from "../rule/automaton.js";

export const VERDICTS: Readonly<Record<Prospect, string>> = {
  born: "Is born",
  "stays dead": "Stays dead",
  survives: "Survives",
  lonely: "Dies of loneliness",
  overcrowded: "Dies of overcrowding",
  dies: "Dies",
  ages: "Fades",
  changes: "Changes",
  stays: "Stays as it is",
};

/** Every digit up to a trillion, and then 1.23e15. */
export function shortNumber(value: bigint | number): string {
  const digits = String(BigInt(value)).replace("-", "");
  if (digits.length <= 12) return grouped(value);
  return `${value < 0 ? "-" : ""}${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}
