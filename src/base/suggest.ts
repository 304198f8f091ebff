import { distance } from "fastest-levenshtein";
import { InputError, quote } from "./errors.js";

/** The choice that `word` most likely misspells, if any is close. */
export function nearest(word: string, choices: Iterable<string>): string | undefined {
  let best: string | undefined;
  // Something of the word must be left, or any short word would be near any other.
  let least = Math.min(Math.max(2, Math.floor(word.length / 4)) + 1, word.length);
  for (const choice of choices) {
    if (Math.abs(choice.length - word.length) >= least) continue;
    const edits = distance(word.toLowerCase(), choice.toLowerCase());
    if (edits < least) [best, least] = [choice, edits];
  }
  return best;
}

/** The end of a message: `; did you mean "glider"?`, or nothing if no choice is close. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const choice = nearest(word, choices);
  return choice === undefined ? "" : `; did you mean ${quote(choice)}?`;
}

/** Returns `word` if it is one of `choices`. */
export function oneOf<T extends string>(word: string, choices: readonly T[], what: string): T {
  const choice = choices.find((candidate) => candidate === word);
  if (choice !== undefined) return choice;
  const given = String(word);
  throw new InputError(
    `${what} must be one of ${choices.join(", ")}, not ${quote(given)}${didYouMean(given, choices)}`,
  );
}

/** What is left of a name without case, spaces, apostrophes and hyphens, so that its spellings compare equal. */
export function nameKey(name: string): string {
  return name
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[-–_\s'’]/g, "");
}
