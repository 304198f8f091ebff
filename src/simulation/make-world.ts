import { InputError, locate, quote } from "../base/errors.js";
import { LIMITS, withinLimit } from "../base/limits.js";
import { product } from "../base/numbers.js";
import { toBigInt } from "../base/parse.js";
import { oneOf } from "../base/suggest.js";
import { Pattern } from "../pattern/pattern.js";
import type { Source, World } from "../pattern/world.js";
import { automatonIn } from "../rule/lower.js";
import { ruleNameIn } from "../rule/notations/rule-file.js";
import type { RuleText } from "../rule/parse.js";
import { checkRule, parseRuleText, withoutGrid } from "../rule/parse.js";
import { CONWAY, hasMarks, type Rule, type RuleParts, withParts } from "../rule/rule.js";
import { Board, type BoardLike } from "../space/board.js";
import { boxOf } from "../space/box.js";
import { checkShape, type Shape } from "../space/shape.js";
import { randomCells, type Soup } from "../space/soup.js";
import { bounded, EDGES, type Edges, makeTopology, openSpace, shapeOf, type Topology } from "../space/topology.js";
import { cellsUnder, centered, checkCells, lifted } from "./placement.js";
import { textSource } from "./text-start.js";

/**
 * Cells to start from: a board (a torus of its shape), a pattern (in open space), or whatever a file holds. Text is the
 * name of a built-in pattern, a code, or the content of a file such as RLE.
 */
export type Start = BoardLike | Pattern | Source | string;

/** A rule by text or name, or as data; single parts replace those of that rule. */
export interface RuleOptions extends RuleParts {
  /** By default the start's rule, or else B3/S23. */
  readonly rule?: string | Rule;
  /** Whether a rule written ...History has all seven states. By default it stands for its base rule. */
  readonly history?: boolean;
}

/** A world, described. Whatever is left out comes from `start`, or has a default. */
export interface WorldOptions extends RuleOptions {
  /** The cells to begin with. */
  readonly start?: Start;
  /** A random start that fills `shape`, in place of `start`. */
  readonly random?: Soup;
  /** A bounded board, in NumPy order. The start is centered on it. */
  readonly shape?: Shape;
  /** By default what the start says; else "wrap" for a board or a shape; else "open". */
  readonly edges?: Edges;
  /** The number of the first generation. */
  readonly generation?: number | bigint;
  /** @internal What the start is called. An error that the start has a part in carries it as its file. */
  readonly source?: string;
}

function boardSource(board: Board): Source {
  return { pattern: Pattern.adopt(board), topology: bounded(board.shape, "wrap"), frame: boxOf(board.shape) };
}

/** With `history`, text in a History rule keeps its marks. */
export function toSource(start: Start, history?: boolean): Source {
  if (start instanceof Pattern) return { pattern: start };
  if (typeof start === "string") return textSource(start, history);
  if (typeof start !== "object" || start === null || !("pattern" in start)) return boardSource(Board.from(start));
  if (start.pattern instanceof Pattern) return start;
  throw new InputError("a start's pattern must be a Pattern; Pattern.from makes one of arrays");
}

export function checkGeneration(generation: number | bigint): bigint {
  const number = toBigInt(generation, "the generation");
  if (number < 0n) throw new InputError(`the generation must be from 0 up, not ${number}`);
  return number;
}

/** What a rule's text says. In a world that has marks already, ...History keeps them. */
export function readRuleOption(
  { rule, history }: RuleOptions,
  inherited?: Rule,
  dimensions?: number,
): RuleText | undefined {
  const whole = history === true || hasMarks(inherited);
  return typeof rule === "string" ? parseRuleText(rule, dimensions, whole) : undefined;
}

/** The rule that some options describe, with `inherited` standing in where they name none. */
export function makeRule(options: RuleOptions, inherited: Rule, dimensions: number): Rule {
  const { rule = inherited, birth, survive, threshold, radius, neighborhood, states } = options;
  const text = readRuleOption(options, inherited, dimensions);
  const base = text ? withoutGrid(text, rule as string) : checkRule(rule as Rule);
  return withParts(base, { birth, survive, threshold, radius, neighborhood, states });
}

function withEdges(topology: Topology, edges: Edges | undefined, { frame, pattern }: Source): Topology {
  if (edges === undefined) return topology;
  oneOf(edges, EDGES, "the edges");
  if (edges === "open") return openSpace(topology.axes.length);
  if (topology.axes.some((axis) => axis.edges !== "open")) {
    return makeTopology(topology.axes.map((axis) => (axis.edges === "open" ? axis : { edges, size: axis.size })));
  }
  const box = frame ?? pattern.bounds;
  if (!box) throw new InputError(`${edges} edges need a board: give it a size`);
  return bounded(box.shape.map(Number), edges);
}

function sameBoard(a: Topology, b: Topology | undefined): boolean {
  const sizes = ({ axes }: Topology): string => axes.map((axis) => (axis.edges === "open" ? 0 : axis.size)).join();
  return b !== undefined && sizes(a) === sizes(b);
}

/** The board that the options ask for, before `edges` has its say. */
function boardOf(shape: Shape | undefined, stated: Topology | undefined, dimensions: number): Topology {
  if (!shape) return stated ?? openSpace(dimensions);
  const torus = bounded(shape, "wrap");
  if (stated && sameBoard(torus, stated)) return stated;
  return stated?.axes.every((axis) => axis.edges === "dead") ? bounded(shape, "dead") : torus;
}

/** Works out the world that some options describe, or says what is wrong with them. */
export function makeWorld(options: WorldOptions): World {
  const { start, random } = options;
  if (start !== undefined && random) {
    throw new InputError("give either cells to start from or a random start, not both");
  }
  const given = start === undefined ? undefined : toSource(start, options.history);
  const shape = options.shape === undefined || options.shape === null ? undefined : checkShape(options.shape);
  const known = shape?.length ?? given?.pattern.dimensions;
  const text = readRuleOption(options, given?.rule, known);
  const dimensions = known ?? text?.dimensions ?? 2;
  if (dimensions < (text?.dimensions ?? 0)) {
    const typed = options.rule as string;
    const problem = `the rule ${quote(ruleNameIn(typed) ?? typed)} is for ${text?.dimensions} dimensions, and the world has ${dimensions}`;
    throw new InputError(`${problem}; give a size such as 32x32x32, or write the rule like B5/S45`);
  }
  const inStart = { file: options.source };
  const source = locate(inStart, () => lifted(given ?? { pattern: Pattern.empty(dimensions) }, dimensions));

  const described = options.rule ?? options.threshold ?? (options.birth === undefined ? undefined : options.survive);
  const { foreignRule } = source;
  if (foreignRule && described === undefined) throw new InputError(foreignRule.problem, foreignRule.place ?? inStart);
  const rule = makeRule({ ...options, rule: text?.rule ?? options.rule }, source.rule ?? CONWAY, dimensions);
  const board = boardOf(shape, text?.topology ?? given?.topology, dimensions);
  const topology = locate(inStart, () => withEdges(board, options.edges, source));
  const ruleIsGiven =
    (options.rule ?? options.threshold ?? options.birth ?? options.radius ?? options.neighborhood) !== undefined;
  locate(board === given?.topology || (source.rule && !ruleIsGiven) ? inStart : {}, () => {
    if (automatonIn(rule, topology).fillsEmptySpace)
      withinLimit(product(shapeOf(topology) ?? []), LIMITS.cells, "cells on the board");
  });

  const home = options.edges === "open" ? board : topology;
  const drawn = source.layeredCode ? lifted({ pattern: cellsUnder(source, rule) }, dimensions) : source;
  let pattern = sameBoard(home, source.topology) ? drawn.pattern : locate(inStart, () => centered(drawn, home));
  pattern = cellsUnder({ pattern, rule: source.rule }, rule);
  if (random) {
    const filled = shapeOf(board);
    if (!filled) throw new InputError("a random start needs a size, such as 80x40");
    pattern = Pattern.adopt(randomCells(filled, random));
  }
  locate(inStart, () => checkCells(pattern, topology, rule.states));
  const generation = checkGeneration(options.generation ?? source.generation ?? 0n);
  return { pattern, rule, topology, generation, comments: source.comments ?? [] };
}
