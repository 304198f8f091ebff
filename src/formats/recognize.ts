import { InputError } from "../base/errors.js";
import type { Source } from "../pattern/world.js";
import type { RuleSearch } from "../rule/search.js";
import { isApgcode, readApgcode } from "./apgcode.js";
import { readJson } from "./json.js";
import { readLife } from "./life.js";
import { lineEnd, lineStart, placeAt } from "./lines.js";
import { readMacrocell } from "./macrocell.js";
import { readMcell } from "./mcell.js";
import { isDblife, isPictureRow, readPlaintext } from "./plaintext.js";
import { sampleLines } from "./post.js";
import { findRleHeader, isRleData, readRle } from "./rle.js";
import { readRle3 } from "./rle3.js";
import { readTable } from "./table.js";
import { isTableRow } from "./table-fields.js";

type Read = (search: RuleSearch) => Source;

/** A text whose format is known. */
export interface Recognized {
  readonly read: Read;
  /** Whether the format named itself, and was not told from the look of the lines. */
  readonly sure: boolean;
}

const SIGNATURE =
  /^[ \t]*(?:(\[M2\])|(#MCell)|(3D[ \t]+(?:version|size|pos)\b|3D[ \t]*$)|(#Life[ \t]*1\.0|#P(?:[ \t]+-?\d+[ \t]+-?\d+)?[ \t]*$))/im;
/** A tag, a row end or a position, none of which belongs on the signature's line. */
const MORE_LINES = /\s#[A-Z]|\$|\s-?\d+\s+-?\d/;
/** A signature stands at the start of a file, or after the words of a post. */
const HEAD = 1 << 16;

export function isJson(text: string): boolean {
  return /^\s*((\/\/.*\n\s*)*\{\s*["}]|\[\s*([[\]\d]|true|false))/i.test(text.slice(0, HEAD));
}

function bySignature(text: string): Read | undefined {
  if (isJson(text)) return () => readJson(text);
  const signature = SIGNATURE.exec(text.slice(0, HEAD));
  const [, macrocell, mcell, rle3] = signature ?? [];
  const reader = macrocell ? readMacrocell : mcell ? readMcell : rle3 ? readRle3 : undefined;
  // Old RLE files may open as Life 1.05 does.
  const header = findRleHeader(signature && reader ? text.slice(0, signature.index) : text);
  if (header) return (search) => readRle(text, search);
  if (!signature) return undefined;
  if (MORE_LINES.test(text.slice(signature.index + signature[0].length, lineEnd(text, signature.index)))) {
    return () => {
      throw new InputError(
        "the file's lines have been joined into one; copy it again with its line ends",
        placeAt(text, signature.index),
      );
    };
  }
  // The words of a post are left out, and the lines keep their numbers.
  const before = text.slice(0, lineStart(text, signature.index)).replace(/^[ \t]*[^#\s].*/gm, "");
  if (signature[0].includes("#P") && sampleLines(text).some(isRleData)) return undefined;
  const picturesFirst = signature[0].includes("#P") && sampleLines(text.slice(0, signature.index)).some(isPictureRow);
  const read: (text: string, search: RuleSearch) => Source = reader ?? readLife;
  return (search) => read(picturesFirst ? text : before + text.slice(signature.index), search);
}

function byLook(text: string, name: string): Read | undefined {
  const lines = sampleLines(text);
  if (lines.length === 1 && isApgcode(lines[0])) {
    return () => readApgcode(/^[ \t]*(x\d*[spql]\d+_.*)/m.exec(text)?.[1].trim() ?? "");
  }
  if (isDblife(text)) return () => readPlaintext(text);
  if (lines.some(isRleData) && !lines.every(isPictureRow)) return (search) => readRle(text, search);
  const [pictures, tables] = [isPictureRow, isTableRow].map((test) => lines.filter(test).length);
  // Two columns of numbers are a table or a list of positions.
  const pairs = tables > 0 && lines.every((line) => /^-?\d+\s+-?\d+$/.test(line));
  if (pairs && (/\.life?(\.gz)?$/i.test(name) || lines.some((line) => line.includes("-")))) return () => readLife(text);
  if (tables > pictures) return () => readTable(text);
  return pictures > 0 ? () => readPlaintext(text) : undefined;
}

/** Tells the format of a text by its content. The file's name only breaks ties. */
export function recognize(text: string, name: string): Recognized | undefined {
  const signed = bySignature(text);
  const read = signed ?? byLook(text, name);
  return read && { read, sure: signed !== undefined };
}
