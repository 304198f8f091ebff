// The lines above and below the field.
import { Cache } from "../../base/cache.js";
import { abbreviated, counted, grouped } from "../../base/numbers.js";
import { records } from "../../node/record-flags.js";
import type { Prospect } from "../../rule/automaton.js";
import { formatRule, thresholdWords } from "../../rule/format.js";
import type { Rule } from "../../rule/rule.js";
import { describeSpeed } from "../../session/speed.js";
import { axisName } from "../../space/shape.js";
import { describeTopology } from "../../space/topology.js";
import type { Ui } from "../ui.js";
import { type Line, type Span, type Tone, widthOf } from "./theme.js";

const BARS = "▁▂▃▄▅▆▇█";
const LONGEST_RULE = 28;
const LEAST_SPARKS = 6;
const GAP = "  ";

/** All digits while they are few, and then three of them. */
export function shortCount(value: bigint): string {
  if (value < 0n) return `-${shortCount(-value)}`;
  const digits = String(value);
  return digits.length <= 12 ? grouped(value) : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

export function sparkline(values: readonly number[]): string {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const height = (value: number): number => (most > least ? (value - least) / (most - least) : Math.min(value, 0.4));
  return values.map((value) => BARS[Math.round(height(value) * (BARS.length - 1))] ?? BARS.at(-1)).join("");
}

/** As many parts as fit, from the first on. */
function fitting(parts: readonly Line[], width: number): Span[] {
  const line: Span[] = [];
  for (const part of parts.filter(({ length }) => length > 0)) {
    if (line.length > 0 && widthOf([...line, GAP, ...part]) > width) break;
    line.push(line.length > 0 ? GAP : " ", ...part);
  }
  return line;
}

export function wrapped(text: string, tone: Tone, width: number): Line[] {
  const pieces = text
    .split("\n")
    .flatMap(
      (part) =>
        part.match(new RegExp(`\\S.{0,${Math.max(width - 3, 0)}}(?=\\s|$)|\\S{1,${Math.max(width - 2, 1)}}`, "gu")) ??
        [],
    );
  return pieces.map((piece) => [" ", [piece, tone]]);
}

/** Keys and what they do, from a text such as "space run, q quit". */
export function hintLine(hints: string, width: number): Line {
  const parts = hints.split(", ").map((hint): Line => {
    const [key, ...words] = hint.split(" ");
    return [
      [key, "key"],
      [` ${words.join(" ")}`, "faint"],
    ];
  });
  return fitting(parts, width);
}

/** Spelling a rule of a large radius takes too long to do for every frame. */
const spellings = new Cache<string>(1);

function ruleText(rule: Rule, dimensions: number): string {
  const text = spellings.get([rule, dimensions], () => formatRule(rule, dimensions));
  return text.length > LONGEST_RULE ? `${text.slice(0, LONGEST_RULE - 1)}…` : text;
}

function motion({ client }: Ui): readonly [string, Tone] {
  const { seeking, halt, running } = client.status;
  if (client.running) return ["▶ running", "good"];
  if (running) return ["■ pausing", "key"];
  if (seeking !== null) return [`▶ to ${shortCount(seeking)}`, "good"];
  if (halt) return [{ limit: "■ at limit", extinct: "■ extinct", error: "■ failed" }[halt.reason], "bad"];
  return client.busy ? ["■ working", "key"] : ["■ paused ", "key"];
}

/** The speed asked for, or the one reached where that is well below it. */
function speedText({ client, speed }: Ui): string {
  const { rate, running } = client.status;
  const behind = running && rate > 0 && rate < speed * 0.7 && Number.isFinite(speed);
  return behind ? `${abbreviated(rate)} of ${describeSpeed(speed)}` : describeSpeed(speed);
}

export function statusLine(ui: Ui, width: number): Line {
  const { status, populations, recording } = ui.client.report;
  const { generation, population, limit, rule, topology } = status;
  const parts: Line[] = [
    [
      ["gen ", "faint"],
      [shortCount(generation), "strong"],
      [limit === null ? "" : `/${shortCount(limit)}`, "faint"],
    ],
    [
      ["pop ", "faint"],
      [shortCount(population), "strong"],
    ],
    [(ui.asThreshold && thresholdWords(rule)) || ruleText(rule, topology.axes.length)],
    [speedText(ui)],
    records(recording) ? [["● rec", "bad"]] : [],
  ];
  const [state, tone] = motion(ui);
  const roomy = widthOf([state, GAP, ...parts[0], GAP, ...parts[1]]) < width;
  const line = fitting([[[roomy ? state : state[0], tone]], ...parts], width);
  const room = width - widthOf(line) - GAP.length - 1;
  if (room < LEAST_SPARKS || populations.length < 2) return line;
  const sparks = sparkline(populations.slice(-room));
  return [...line, GAP, " ".repeat(room - sparks.length), [sparks, "good"]];
}

const PROSPECTS: Readonly<Record<Prospect, string>> = {
  born: "will be born",
  "stays dead": "stays dead",
  survives: "survives",
  lonely: "dies of loneliness",
  overcrowded: "dies of crowding",
  dies: "dies",
  ages: "fades",
  changes: "changes",
  stays: "stays as it is",
};

function prospectLine({ client }: Ui): Line {
  const { inspection } = client.report;
  if (!inspection || client.running) return [];
  const { state, count, prospect, named } = inspection;
  const tone = prospect.startsWith("stays") ? "faint" : prospect === "born" || prospect === "survives" ? "good" : "bad";
  if (named) return [`${named.state}: `, [named.outcome, prospect === "changes" ? "good" : tone]];
  return [
    `${["dead", "alive"].at(state) ?? `state ${state}`}, ${counted(count, "neighbor")}: `,
    [PROSPECTS[prospect], tone],
  ];
}

/** Where the cursor is, what will become of its cell, and what the field is. */
export function placeLine(ui: Ui, width: number): Line {
  const { cursor, axes } = ui.camera;
  const { states } = ui.client.status;
  const power = ui.layout.view.shrink[axes[0]];
  const place = cursor.map((value, axis) => `${axisName(axis, cursor.length)}=${shortCount(value)}`).reverse();
  const turned = axes.some((axis, index) => axis !== axes.length - 1 - index);
  const [across, down] = axes.map((axis) => axisName(axis, axes.length));
  const notes = [
    ui.following ? "following" : "",
    power === 0 ? "" : `1:${power < 20 ? grouped(2 ** power) : `2^${power}`}`,
    turned ? `${across} across, ${down} down` : "",
    describeTopology(ui.client.status.topology),
  ];
  return fitting(
    [
      [place.join(" ")],
      ui.penDown ? [["pen down", "key"]] : [],
      prospectLine(ui),
      states.length > 2 ? [["draws ", "faint"], states[ui.ink]?.name ?? ""] : [],
      ...notes.map((note): Line => (note === "" ? [] : [[note, "faint"]])),
    ],
    width,
  );
}
