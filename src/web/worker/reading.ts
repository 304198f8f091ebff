// What the user drops, pastes or chooses. The rule tables that came before stand in for a folder of rules.
import { withinLimit } from "../../base/limits.js";
import { listArchive } from "../../formats/archive.js";
import { readSeeking } from "../../formats/read.js";
import { isZip } from "../../formats/zip.js";
import type { Source } from "../../pattern/world.js";
import { formatRule } from "../../rule/format.js";
import { isRuleFile, ruleNameIn } from "../../rule/notations/rule-file.js";
import type { Rule } from "../../rule/rule.js";
import {
  definitionIn,
  NOWHERE,
  placeHolding,
  type RuleFile,
  type RuleSearch,
  startingWith,
} from "../../rule/search.js";
import { type PlacedClip, placedClipOf } from "../../session/placed-clip.js";
import { cellsUnder } from "../../simulation/placement.js";
import { decodeText } from "../../text/decode.js";

/** A file is handed over unread, so that the page's thread never holds its bytes. */
export type Content = Blob | string;

export interface OpenOptions {
  /** Which pattern of a zip archive. */
  readonly entry?: string;
  readonly history?: boolean;
}

/** A browser tab has far less memory than a process. */
const MOST_FILE_BYTES = 2 ** 29;
const HEAD_BYTES = 4096;

async function bytesOf(file: Blob): Promise<Uint8Array> {
  withinLimit(file.size, MOST_FILE_BYTES, "bytes in a file", "the command line opens larger ones");
  return new Uint8Array(await file.arrayBuffer());
}

export function searchIn(tables: readonly RuleFile[]): RuleSearch {
  return startingWith(placeHolding("the files opened so far", tables), NOWHERE);
}

function tableIn(text: string, file?: string): { table: RuleFile } {
  return { table: { name: ruleNameIn(text) ?? file?.replace(/\.rule$/i, "") ?? "", text, file } };
}

/** The rule table that the content is, or the patterns in the zip archive that it is. */
export async function examine(content: Content): Promise<{ table?: RuleFile; entries?: string[] }> {
  if (typeof content === "string") return isRuleFile(content) ? tableIn(content) : {};
  if (content instanceof File && /\.rule$/i.test(content.name)) {
    return tableIn(decodeText(await bytesOf(content)), content.name);
  }
  return isZip(await bytesOf(content.slice(0, HEAD_BYTES))) ? { entries: listArchive(await bytesOf(content)) } : {};
}

export function definitionOf(table: RuleFile, tables: readonly RuleFile[]): string {
  return definitionIn(table, searchIn(tables));
}

export async function read(content: Content, options: OpenOptions, tables: readonly RuleFile[]): Promise<Source> {
  const name = content instanceof File ? content.name : undefined;
  const data = typeof content === "string" ? content : await bytesOf(content);
  return readSeeking(data, { ...options, name }, searchIn(tables)).source;
}

/** Cells to put down in a world, and the rule that they name if that is not the world's. */
export type Stamp = PlacedClip & { readonly otherRule?: string };

export function stampOf(source: Source, rule: Rule, dimensions: number): Stamp {
  const placed = placedClipOf(cellsUnder(source, rule), dimensions);
  const named = source.rule && formatRule(source.rule, source.pattern.dimensions);
  return named === formatRule(rule, dimensions) ? placed : { ...placed, otherRule: named };
}
