import { InputError, quote } from "../base/errors.js";
import { readPatternText } from "../formats/read.js";
import { recognize } from "../formats/recognize.js";
import { findPattern, suggestPattern } from "../pattern/catalog.js";
import type { Source } from "../pattern/world.js";

/** A start that is given as the name of a built-in pattern, a code, or the content of a file. */
export function textSource(text: string, history: boolean | undefined): Source {
  const isOneLine = !/[\r\n]/.test(text.trim());
  const builtIn = isOneLine && findPattern(text);
  if (builtIn) return builtIn;
  if (!isOneLine || recognize(text, "")) return readPatternText(text, { history });
  const advice = /\.[a-z]\w*$/i.test(text) ? "; readPatternFile in polylife/node opens a file" : suggestPattern(text);
  throw new InputError(`${quote(text)} is no built-in pattern, code or RLE${advice}`);
}
