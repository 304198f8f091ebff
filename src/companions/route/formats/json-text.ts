// JSON.parse is fast but says little about where things are. These slower searches run only after a refusal.
import { InputError, messageOf, quote } from "../../../base/errors.js";

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const STRING_OR_LAST_COMMA = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, "g");
const STRING_OR_PUNCTUATION = new RegExp(String.raw`${STRING}|[[\]{},]`, "g");

function placeOf(text: string, position: number): { line: number; column: number } {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < position; end = text.indexOf("\n", start)) {
    line++;
    start = end + 1;
  }
  return { line, column: position - start + 1 };
}

function hasUnexpectedToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return messageOf(error).startsWith("Unexpected token");
  }
}

/** V8 gives no position for an unexpected token. It is at the end of the shortest beginning that has one. */
function findUnexpectedToken(text: string): number {
  let [sound, faulty] = [0, text.length];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >>> 1;
    if (hasUnexpectedToken(text.slice(0, middle))) faulty = middle;
    else sound = middle;
  }
  return sound;
}

function syntaxError(text: string, message: string): InputError {
  const [, cause, given] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  const position = given ? Number(given) : hasUnexpectedToken(text) ? findUnexpectedToken(text) : text.length;
  const found = position < text.length ? `unexpected ${quote(text[position])}` : "it ends too soon";
  const problem = cause ? cause[0].toLowerCase() + cause.slice(1) : found;
  return new InputError(`not valid JSON: ${problem}; check the quotes, commas and brackets`, placeOf(text, position));
}

/** Like JSON.parse, but it names the line of a fault, and forgives the comma that deleting a last line leaves. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const mended = text.replace(STRING_OR_LAST_COMMA, (token) => (token === "," ? " " : token));
    try {
      return JSON.parse(mended);
    } catch (error) {
      throw syntaxError(mended, messageOf(error));
    }
  }
}

/** The line on which an item begins, in the list under `key` of the outermost object. */
export function lineOfItem(text: string, key: string, index: number): number | undefined {
  let depth = 0;
  let inList = false;
  let item = 0;
  for (const { 0: token, index: position } of text.matchAll(STRING_OR_PUNCTUATION)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (depth === 1) inList = token === `"${key}"`;
    if (inList && depth === 2 && (token === "[" || token === ",") && item++ === index) {
      return placeOf(text, position + 1 + text.slice(position + 1).search(/\S/)).line;
    }
  }
  return undefined;
}
