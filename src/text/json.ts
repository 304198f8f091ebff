import { type JSONPath, type JSONVisitor, parse, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "../base/errors.js";

/** Deleting the last line of a list by hand leaves a comma. */
const LENIENT = { allowTrailingComma: true };

/** The lenient parser recurses, so text can be nested too deeply for it. */
function walk(text: string, visitor: JSONVisitor): void {
  try {
    visit(text, visitor, LENIENT);
  } catch (error) {
    throw error instanceof RangeError ? new InputError("the JSON is nested too deeply") : error;
  }
}

/** Like JSON.parse, but it names the place of a fault, and forgives comments and last commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    walk(text, {
      onError(code, offset, length, line, column) {
        const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        const problem =
          offset + length < text.trimEnd().length
            ? `${fault.toLowerCase()}; check the quotes, commas and brackets`
            : "it is cut short";
        throw new InputError(`not valid JSON: ${problem}`, { line: line + 1, column: column + 1 });
      },
    });
    return parse(text, [], LENIENT);
  }
}

/** The line on which the value at `path` begins. It takes a slow pass over the text, so it is for errors only. */
export function lineInJson(text: string, path: JSONPath): number | undefined {
  let found: number | undefined;
  const isOnPath = (_offset: number, _length: number, line: number, _column: number, here: () => JSONPath): boolean => {
    const keys = here();
    const leadsThere = keys.every((key, depth) => key === path[depth]);
    if (leadsThere && keys.length === path.length) found = line + 1;
    return leadsThere;
  };
  // The parser skips what is off the path, but comes out of it again only if it has ends to report.
  const ends = { onObjectEnd() {}, onArrayEnd() {} };
  walk(text, {
    ...ends,
    onObjectBegin: isOnPath,
    onArrayBegin: isOnPath,
    onLiteralValue: (_, ...place) => isOnPath(...place),
  });
  return found;
}

/**
 * As `JSON.stringify`, but a bigint is a number with all its digits, which `JSON.parse` rounds past 2^53. A `Pattern`
 * is the `cells` and the `origin` that `Pattern.from` takes.
 */
export function toJson(value: unknown): string {
  return written(value) ?? "null";
}

/** Gives undefined for what JSON leaves out, such as a function. */
function written(given: unknown): string | undefined {
  if (typeof given === "bigint") return String(given);
  const { toJsonData, toJSON = toJsonData } = Object(given) as { toJsonData?: unknown; toJSON?: unknown };
  const value: unknown = typeof toJSON === "function" ? toJSON.call(given) : given;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${Array.from(value, toJson).join(",")}]`;
  const fields = Object.entries(value).flatMap(([key, field]) => {
    const text = written(field);
    return text === undefined ? [] : [`${JSON.stringify(key)}:${text}`];
  });
  return `{${fields.join(",")}}`;
}
