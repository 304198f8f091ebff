// The format of Mirek's Cellebration: keywords after "#", and runs on the lines that start with "#L".
import { InputError, quote } from "../base/errors.js";
import { Pattern } from "../pattern/pattern.js";
import { Runs } from "../pattern/runs.js";
import type { Source } from "../pattern/world.js";
import { bounded, type Topology } from "../space/topology.js";
import { type FileRule, fromGolly, readRule } from "./golly-rule.js";
import { readLines } from "./lines.js";
import { decodeRuns, MCELL } from "./run-decoder.js";

/** The families whose rules are written in a notation of ours. Those of others may look alike, and mean otherwise. */
const GAMES = /^(life|generations|larger than life)$/i;

function ruleOf(fields: Map<string, string>): FileRule {
  const [golly, game = "Life", rule = ""] = ["GOLLY", "GAME", "RULE"].map((key) => fields.get(key));
  if (golly !== undefined) return readRule(golly);
  if (GAMES.test(game)) return readRule(rule);
  const problem = `the rule ${quote(rule)} is of MCell's family ${quote(game)}, which is not supported`;
  return { foreignRule: { text: `${game} ${rule}`.trim(), problem } };
}

function torusOf(fields: Map<string, string>): Topology | undefined {
  const board = fields.get("BOARD");
  if (board === undefined || fields.get("WRAP") !== "1") return undefined;
  const size = /^(\d+)\s*x\s*(\d+)$/i.exec(board);
  if (!size) throw new InputError(`#BOARD must be a size such as 200x100, not ${quote(board)}`);
  return bounded([Number(size[2]), Number(size[1])], "wrap");
}

export function readMcell(text: string): Source {
  const fields = new Map<string, string>();
  const comments: string[] = [];
  readLines(text, (line) => {
    const [keyword, key] = /^#(\w*) ?/.exec(line) ?? [];
    if (keyword === undefined) throw new InputError(`every line of an MCell file starts with "#", not ${quote(line)}`);
    if (/^d$/i.test(key)) comments.push(line.slice(keyword.length));
    // A rule may go on over several lines.
    else if (key !== "L")
      fields.set(key, (key === "RULE" ? (fields.get(key) ?? "") : "") + line.slice(keyword.length).trim());
  });
  const rule = ruleOf(fields);
  const said = { ...rule, topology: rule.topology ?? torusOf(fields) };
  const data = text.replace(/^[ \t]*#(?:L\b|.*)/gm, (start) => (start.trim() === "#L" ? " ".repeat(start.length) : ""));
  const runs = new Runs(2);
  decodeRuns({ text: data, start: 0, dialect: MCELL, history: said.history }, runs, [0]);
  const pattern = Pattern.ofRuns(runs, [0n, 0n]);
  const { bounds } = pattern;
  // The cells go in the middle of a board.
  const offset = said.topology && bounds?.shape.map((side, axis) => -bounds.origin[axis] - side / 2n);
  return fromGolly({ pattern: offset ? pattern.translate(offset) : pattern, comments }, said);
}
