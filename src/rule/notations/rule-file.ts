// A .rule file: "@RULE name", a @TABLE or a @TREE, and perhaps the states' @NAMES and @COLORS.
//
// A @TREE lists nodes, each as its height and a child for every state. Golly's trees have 4 or 8 neighbors. Ours may also
// name a neighborhood, a radius and dimensions; they are then walked through the neighbors in C order, and the center last.

import { Cache } from "../../base/cache.js";
import { InputError, locate, quote } from "../../base/errors.js";
import { LIMITS, withinLimit } from "../../base/limits.js";
import { range } from "../../base/numbers.js";
import { parseInteger } from "../../base/parse.js";
import { FIRST_NODE, TreeBuilder } from "../../logic/decision-tree.js";
import { checkReach, compassInputs, type Neighborhood, neighborCount } from "../neighborhood.js";
import { countingRule, type DefinedRule } from "../rule.js";
import { type CompiledRule, type RuleLine, readTransitionTable } from "./transition-table.js";

const MOST_CHARACTERS = 2 ** 24;
/** A tree is as deep as its cell has neighbors, and is built by recursion. */
const MOST_NEIGHBORS = 512;

/** All that a rule file says. */
export interface RuleDefinition extends CompiledRule {
  /** By state, where it has one. */
  readonly names: readonly (string | undefined)[];
  readonly colors: readonly (number | undefined)[];
}

type Space = Omit<CompiledRule, "tree">;

const GOLLY_WALKS: Partial<Record<Neighborhood, string>> = {
  moore: "NW NE SW SE N W E S C",
  "von-neumann": "N W E S C",
};

/** Whether Golly has trees for these neighbors. */
function isGollySpace({ neighborhood, radius, dimensions }: Space): boolean {
  return radius === 1 && dimensions === 2 && neighborhood in GOLLY_WALKS;
}

/** The inputs in the order in which a @TREE asks for them. */
export function walkOrder(space: Space): number[] {
  if (isGollySpace(space)) return compassInputs(space.neighborhood, GOLLY_WALKS[space.neighborhood] as string);
  checkReach(space, space.dimensions);
  const neighbors = neighborCount(space, space.dimensions);
  withinLimit(neighbors, MOST_NEIGHBORS, "neighbors", "a rule that only counts live cells may have any number");
  return [...range(neighbors).map((neighbor) => 1 + neighbor), 0];
}

function readTree(lines: readonly RuleLine[]): CompiledRule {
  const settingOf = (name: string): string | undefined =>
    lines.find(({ text }) => text.startsWith(name))?.text.replace(/^\w+\s*=\s*/, "");
  const number = (name: string, least: number, most: number, usual?: string): number => {
    const value = settingOf(name) ?? usual;
    if (value === undefined) throw new InputError(`the tree needs a line that starts with ${name}=`);
    return parseInteger(value, name, least, most);
  };
  const states = number("num_states", 2, LIMITS.states);
  const neighbors = number("num_neighbors", 1, MOST_NEIGHBORS);
  const { neighborhood, radius } = countingRule({
    neighborhood: (settingOf("neighborhood") ?? (neighbors === 4 ? "von-neumann" : "moore")) as Neighborhood,
    radius: number("radius", 1, LIMITS.radius, "1"),
  });
  const space = { neighborhood, radius, dimensions: number("dimensions", 2, LIMITS.dimensions, "2") };
  const order = walkOrder(space);
  if (order.length !== neighbors + 1) throw new InputError(`num_neighbors is ${neighbors}, and must be 4 or 8`);

  const builder = new TreeBuilder(states);
  const nodes: { height: number; node: number }[] = [];
  for (const { text, line } of lines.filter((each) => !/^\w+\s*=/.test(each.text))) {
    locate({ line }, () => {
      const [first, ...words] = text.split(/\s+/);
      const height = parseInteger(first, "a node's level", 1, order.length);
      if (words.length !== states)
        throw new InputError(`a node has ${states} children, and this one has ${words.length}`);
      const childOf = (word: string): number => {
        if (height === 1) return parseInteger(word, "a state", 0, states - 1);
        const child = nodes[parseInteger(word, "a child", 0)];
        if (child?.height === height - 1) return child.node;
        throw new InputError(`the child ${word} is no node of level ${height - 1} listed above`);
      };
      nodes.push({ height, node: builder.node(order.length - height, words.map(childOf)) });
    });
  }
  const [root, declared] = [nodes.at(-1), number("num_nodes", 1, MOST_CHARACTERS)];
  if (nodes.length !== declared) throw new InputError(`num_nodes is ${declared}, and the tree has ${nodes.length}`);
  if (root?.height !== order.length)
    throw new InputError(`the last node is the root, so its level must be ${order.length}`);
  return { ...space, tree: builder.finish(root.node, order) };
}

/** A @TREE section, for a tree that asks in `walkOrder`. The text skips no level, as a tree in memory may. */
export function writeTree({ tree, ...space }: CompiledRule): string {
  const lines: string[] = [];
  const numbers = new Map<string, number>();
  const write = (node: number, level: number): number => {
    if (level === tree.order.length) return node;
    const key = `${node} ${level}`;
    if (!numbers.has(key)) {
      const asked = node >= FIRST_NODE ? tree.nodes[node - FIRST_NODE] : undefined;
      const children = range(tree.states).map((state) =>
        write(asked?.level === level ? asked.children[state] : node, level + 1),
      );
      numbers.set(key, lines.push(`${tree.order.length - level} ${children.join(" ")}`) - 1);
    }
    return numbers.get(key) as number;
  };
  write(tree.root, 0);
  const sizes = { num_states: tree.states, num_neighbors: tree.order.length - 1, num_nodes: lines.length };
  const settings = Object.entries(isGollySpace(space) ? sizes : { ...sizes, ...space });
  return ["@TREE", ...settings.map((setting) => setting.join("=")), ...lines].join("\n");
}

/** A line is a state and its red, green and blue, or two colors between which the states from 1 on are spread. */
function readColors(lines: readonly RuleLine[], states: number): (number | undefined)[] {
  const colors = new Array<number | undefined>(states).fill(undefined);
  const colorOf = (channels: readonly number[]): number =>
    channels.reduce((color, channel) => 256 * color + Math.min(Math.round(channel), 255), 0);
  for (const { text } of lines) {
    const numbers = (/^[\d\s]+/.exec(text)?.[0].match(/\d+/g) ?? []).map(Number);
    if (numbers.length >= 6) {
      for (let state = 1; state < states; state++) {
        const share = (state - 1) / Math.max(states - 2, 1);
        colors[state] = colorOf(
          numbers.slice(0, 3).map((from, channel) => from + (numbers[3 + channel] - from) * share),
        );
      }
    } else if (numbers.length >= 4 && numbers[0] < states) colors[numbers[0]] = colorOf(numbers.slice(1, 4));
  }
  return colors;
}

function readNames(lines: readonly RuleLine[], states: number): (string | undefined)[] {
  const names = new Map(lines.map(({ text }) => [Number.parseInt(text, 10), /^\d+\s+(.+)/.exec(text)?.[1]]));
  return range(states).map((state) => names.get(state));
}

/** The sections that mean something, each with its heading as its first line. Of a table and a tree, the first counts. */
function sectionsOf(text: string): Map<string, RuleLine[]> {
  const sections = new Map<string, RuleLine[]>();
  let section: RuleLine[] = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const heading = /^@[A-Z]+/.exec(line.trimStart())?.[0].replace(/^@(TABLE|TREE)$/, "@STEP");
    if (heading) section = [];
    if (heading && /^@(RULE|STEP|NAMES|COLORS)$/.test(heading) && !sections.has(heading))
      sections.set(heading, section);
    section.push({ text: line.trim(), line: index + 1 });
  });
  return sections;
}

function compile(sections: ReadonlyMap<string, readonly RuleLine[]>): RuleDefinition {
  const contentOf = (name: string): RuleLine[] =>
    (sections.get(name) ?? [])
      .slice(1)
      .map(({ text, line }) => ({ text: text.replace(name === "@NAMES" ? /^#.*/ : /#.*/, "").trim(), line }))
      .filter(({ text }) => text !== "");
  const [heading] = sections.get("@STEP") ?? [];
  if (!heading)
    throw new InputError("the rule file has neither a @TABLE nor a @TREE, so it does not say what cells do");
  const read = heading.text.startsWith("@TABLE") ? readTransitionTable : readTree;
  const compiled = locate({ line: heading.line }, () => read(contentOf("@STEP")));
  const { states } = compiled.tree;
  return {
    ...compiled,
    names: readNames(contentOf("@NAMES"), states),
    colors: readColors(contentOf("@COLORS"), states),
  };
}

const definitions = new Cache<RuleDefinition>(16);

/** Whether some text is a rule file, and not a rule's name or notation. */
export function isRuleFile(text: string): boolean {
  return /^\s*@RULE\b/.test(text);
}

/** The name on a rule file's first line. */
export function ruleNameIn(text: string): string | undefined {
  return /^\s*@RULE[ \t]+(\S+)/.exec(text)?.[1];
}

/** Whether a rule file says what cells do, and not only how they look. */
export function definesSteps(text: string): boolean {
  return /^[ \t]*@(TABLE|TREE)/m.test(text);
}

/** A rule file, with those sections of another that it lacks. */
export function completed(text: string, other: string): string {
  const own = sectionsOf(text);
  const lacking = [...sectionsOf(other)].flatMap(([heading, lines]) => (own.has(heading) ? [] : lines));
  return [text.trimEnd(), ...lacking.map((line) => line.text)].join("\n");
}

/** The rule that a file's text defines. It keeps that text, less the icons. */
export function readRuleFile(text: string): DefinedRule {
  withinLimit(text.length, MOST_CHARACTERS, "characters in a rule file");
  const sections = sectionsOf(text);
  const [first] = sections.get("@RULE") ?? [];
  const name = ruleNameIn(first?.text ?? "");
  if (!name) throw new InputError("a rule file starts with @RULE and the rule's name", { line: first?.line ?? 1 });
  if (/[:/\\]/.test(name))
    throw new InputError(`a rule's name has no colon or slash, and ${quote(name)} does`, { line: first.line });
  const kept = [sections.get("@RULE") ?? [], ...[...sections.values()].filter(([heading]) => heading !== first)];
  const definition = `${kept
    .flatMap((lines) => lines.map((line) => line.text))
    .join("\n")
    .trimEnd()}\n`;
  const { radius, neighborhood, tree } = definitions.get(definition, () => compile(sections));
  return Object.freeze({ kind: "defined", name, radius, neighborhood, states: tree.states, definition });
}

export function definitionOf({ definition }: DefinedRule): RuleDefinition {
  return definitions.get(definition, () => compile(sectionsOf(definition)));
}
