import { InputError } from "../base/errors.js";
import { parseRule } from "../rule/parse.js";

/** No rule that people type has more commas. A longer one can stand alone, or between semicolons. */
const MOST_PIECES = 40;
/** Some notations need a flat world and some a solid one, and a count is refused where no cell can have it. */
const DIMENSIONS = [2, 3, 8];

function isRule(text: string): boolean {
  return DIMENSIONS.some((dimensions) => {
    try {
      return Boolean(parseRule(text, dimensions));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  });
}

/** Notations have commas of their own, so each rule takes as many pieces as still make a rule. */
function splitAtCommas(text: string): string[] {
  if (isRule(text)) return [text.trim()];
  const pieces = text.split(",");
  const rules: string[] = [];
  for (let start = 0, end = 0; start < pieces.length; start = end) {
    end = Math.min(start + MOST_PIECES, pieces.length);
    while (end > start + 1 && !isRule(pieces.slice(start, end).join())) end--;
    const rule = pieces.slice(start, end).join().trim();
    // The parser says what is wrong.
    if (!isRule(rule)) parseRule(/^(R\d+|\d+)$/i.test(rule) ? pieces.slice(start).join() : rule);
    rules.push(rule);
  }
  return rules;
}

/** The rules in a list such as "life,R5,C2,S33-57,B34-45;B36/S23". */
export function splitRules(text: string): string[] {
  return text.split(";").flatMap(splitAtCommas);
}
