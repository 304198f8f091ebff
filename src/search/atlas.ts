// A search's report: a map of its rules, and then each rule's ships in flight.

import { counted, grouped } from "../base/numbers.js";
import { type Counts, formatCounts } from "../rule/counts.js";
import { parseRule } from "../rule/parse.js";
import { countedRule } from "../rule/rule.js";
import { element, htmlPage, list, settingsSection, skippedSection } from "../study/report/html.js";
import { capitalized } from "../study/report/legend.js";
import { groupBy } from "../study/report/panels.js";
import { percent } from "../study/report/wording.js";
import { escapeMarkup } from "../text/escape.js";
import { CUBE, drawFilm, filmStyle } from "./film.js";
import { type Chapter, type Find, rarityOf, speedOf, summaryOf, titleOf } from "./finds.js";
import type { SearchPlan } from "./plan.js";
import { spellSettings } from "./settings.js";
import { MOST_GENERATIONS } from "./sieve.js";
import { FIRST_SOUPS } from "./tally.js";

/** Cells drawn in one atlas, over all phases. Each rule gets its share, and its first ship whatever that takes. */
const MOST_DRAWN = 200_000;

const STYLE = `
.maps { display: flex; flex-wrap: wrap; gap: 1rem 2.5rem; align-items: flex-start; }
.map { overflow-x: auto; }
.map table { border-spacing: 2px; font-size: 13px; }
.map caption { text-align: left; font-weight: bold; font-size: 15px; white-space: nowrap; }
.map th { padding: 0 0.4rem; text-align: center; font-weight: normal; white-space: nowrap; vertical-align: middle; }
.map td { padding: 0; text-align: center; white-space: nowrap; }
.tile { display: block; min-width: 2rem; height: 1.5rem; line-height: 1.5rem; padding: 0 0.2rem; box-sizing: border-box; color: inherit; text-decoration: none; background: #e9edf1; }
.key .tile, .named .tile { display: inline-block; margin: 2px 0; vertical-align: middle; text-align: center; }
.named .tile { padding: 0 0.6rem; font-size: 14px; }
.key > span { margin-right: 1.2rem; white-space: nowrap; font-size: 14px; }
.exploded { background: #f7dcaa; }
.restless { background: #ebcfe0; }
a.tile { background: #0b5cad; color: white; font-weight: bold; }
a.exploded, a.restless { box-shadow: inset 0 -5px #e69f00; }
h3 { margin: 2rem 0 0; }
h3 + p { margin: 0 0 0.6rem; font-size: 14px; }
.ships { display: grid; grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); gap: 1rem; }
.ships.wide { grid-template-columns: repeat(auto-fill, minmax(min(480px, 100%), 1fr)); }
figure { margin: 0; font-size: 14px; min-width: 0; content-visibility: auto; contain-intrinsic-size: auto 260px; break-inside: avoid; }
.film { display: block; width: 100%; height: 160px; border-radius: 4px; margin-bottom: 0.2rem; }
code { display: block; font-size: 12px; color: #52606d; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; user-select: all; }`;

const METHOD = [
  `Each soup is a small random box of cells, usually symmetric, run in open space for up to ${MOST_GENERATIONS} generations. ` +
    "When it has grown wide, parts that lie apart are followed alone. A wide part that cannot be cut has exploded.",
  `A rule is given up if too many of its first ${grouped(FIRST_SOUPS)} soups explode or do not settle. The ships among those still count.`,
  "Every ship was drawn from its code and flown for a period on the reference engine. Its rarity is the share of " +
    "the rule's soups that it came from, which depends on their sizes, densities and symmetries.",
  "A ship of four or more dimensions is drawn as a row of its solid slices. c is one cell a generation.",
];

/** Where a rule lies on a map. */
interface Place {
  readonly map: string;
  readonly corner: string;
  readonly row: Counts;
  readonly column: Counts;
}

function placeOf({ outcome }: Chapter): Place | undefined {
  const { rule, definition, dimensions, threshold, radius } = outcome;
  const counts = countedRule(parseRule(definition ?? rule, dimensions));
  if (!counts) return undefined;
  const { neighborhood, states, birth, survive } = counts;
  const about = [`${dimensions}-D`, neighborhood === "moore" ? [] : neighborhood, states > 2 ? `${states} states` : []]
    .flat()
    .join(", ");
  if (threshold === undefined) {
    return { map: `${about}, radius ${radius}`, corner: "Birth ↓ Survival →", row: birth, column: survive };
  }
  return {
    map: `${about}, threshold rules`,
    corner: "Radius ↓ Threshold →",
    row: [[radius, radius]],
    column: [[threshold, threshold]],
  };
}

function outcomeSentence({ outcome: { soups, exploded, restless, givenUp }, finds }: Chapter): string {
  const shares = [
    exploded > 0 && `${percent(exploded / soups)} exploded`,
    restless > 0 && `${percent(restless / soups)} did not settle`,
  ];
  const ending = shares.filter(Boolean).join(" and ");
  const found = `${finds.length === 0 ? "No ship" : `${counted(finds.length, "kind")} of ship`} in ${counted(soups, "soup")}`;
  return `${found}${ending && `, of which ${ending}`}${givenUp ? ", so the rule was given up" : ""}.`;
}

const MARKS = { exploded: "×", restless: "~" };

function tile(chapter: Chapter, index: number, name = ""): string {
  const { outcome, finds } = chapter;
  const { givenUp } = outcome;
  const mark = finds.length > 0 ? grouped(finds.length) : givenUp ? MARKS[givenUp] : "";
  const about = `class="tile ${givenUp ?? ""}" title="${escapeMarkup(`${titleOf(outcome)}: ${outcomeSentence(chapter)}`)}"`;
  const text = escapeMarkup([name, mark].filter(Boolean).join(": "));
  return finds.length > 0 ? `<a ${about} href="#rule-${index + 1}">${text}</a>` : `<span ${about}>${text}</span>`;
}

/** Each once, in the order of their numbers. */
function headings(all: readonly Counts[]): string[] {
  const texts = [...new Set(all.map(formatCounts))];
  const numbers = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(13, "0"));
  return texts.sort((a, b) => (numbers(a) < numbers(b) ? -1 : 1));
}

function table(title: string, tiles: readonly (Place & { readonly html: string })[]): string {
  const [rows, columns] = [headings(tiles.map(({ row }) => row)), headings(tiles.map(({ column }) => column))];
  const byPlace = new Map(tiles.map(({ row, column, html }) => [`${formatCounts(row)}/${formatCounts(column)}`, html]));
  const heading = (text: string): string => element("th", text || "none");
  const line = (row: string): string =>
    heading(row) + columns.map((column) => `<td>${byPlace.get(`${row}/${column}`) ?? ""}</td>`).join("");
  const lines = [[tiles[0].corner, ...columns].map(heading).join(""), ...rows.map(line)];
  return `<div class="map"><table>${element("caption", title)}${lines.map((cells) => `<tr>${cells}</tr>`).join("\n")}</table></div>`;
}

const KEY =
  '<p class="key"><span><a class="tile">3</a> kinds of ship</span> <span><span class="tile"></span> none found</span> ' +
  '<span><span class="tile exploded">×</span> explodes</span> <span><span class="tile restless">~</span> does not settle</span> ' +
  '<span><a class="tile exploded">3</a> ships, but given up</span></p>';

function mapSection(chapters: readonly Chapter[]): string[] {
  const placed = chapters.map((chapter, index) => ({ chapter, index, place: placeOf(chapter) }));
  const tiles = placed.flatMap(({ chapter, index, place }) => (place ? { ...place, html: tile(chapter, index) } : []));
  const named = placed.flatMap(({ chapter, index, place }) =>
    place ? [] : tile(chapter, index, titleOf(chapter.outcome)),
  );
  const tables = Array.from(
    groupBy(tiles, ({ map }) => map),
    ([title, some]) => table(title, some),
  );
  return [
    element("h2", "Map of the rules"),
    KEY,
    `<div class="maps">${tables.join("\n")}</div>`,
    `<p class="named">${named.join(" ")}</p>`,
  ];
}

/** The address at which the app opens a pattern file. The form is that of viewer/link.ts, which is stored interface. */
function linkTo(app: string, bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${app}#v=1&running=true&speed=8&world=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function card(
  { ship, flight, automaton, path, bytes }: Find,
  { outcome }: Chapter,
  app: string,
  drawn: boolean,
): string {
  const { name, period, population, thickAxes, code } = ship;
  const speed = `${speedOf(ship)}, period ${period}`;
  const thick = thickAxes > 0 && outcome.dimensions > 2 && `a ${outcome.dimensions - thickAxes}-D shape made thick`;
  const facts = [name, counted(population, "cell"), `${rarityOf(ship, outcome)} soups`, thick]
    .filter(Boolean)
    .join(", ");
  return (
    `<figure>${drawn ? drawFilm(flight, automaton, `A ship in flight: ${speed}`) : ""}` +
    `<figcaption>${element("b", speed)}<br>${escapeMarkup(facts)}${element("code", code)}` +
    `<a href="${escapeMarkup(linkTo(app, bytes))}">Open in the app</a> · <a href="${escapeMarkup(path)}">File</a></figcaption></figure>`
  );
}

function chapterSection(chapter: Chapter, index: number, app: string, share: number): string[] {
  const { outcome, finds } = chapter;
  if (finds.length === 0) return [];
  let cells = 0;
  const cards = finds.map((find) => {
    const drawn = cells < share;
    for (const { population } of find.flight.phases) cells += population;
    return card(find, chapter, app, drawn);
  });
  const title = titleOf(outcome);
  return [
    `<h3 id="rule-${index + 1}">${escapeMarkup(outcome.threshold === undefined ? title : `${capitalized(title)}: ${outcome.rule}`)}</h3>`,
    `<p>${escapeMarkup(outcomeSentence(chapter))} <a href="#">Back to the map</a></p>`,
    `<div class="ships${outcome.dimensions > 3 ? " wide" : ""}">${cards.join("\n")}</div>`,
  ];
}

/** `app` is the address of the browser app. */
export function atlasPage(plan: SearchPlan, chapters: readonly Chapter[], app: string): string {
  const ships = chapters.flatMap(({ finds }) => finds.map(({ ship }) => ship));
  const share = MOST_DRAWN / chapters.filter(({ finds }) => finds.length > 0).length;
  const advice = "The commonest come first. To open one in the app, start that first with: polylife serve";
  return htmlPage("An atlas of ships", STYLE + filmStyle(ships.map(({ period }) => period)), [
    CUBE,
    ...summaryOf(
      chapters.map(({ outcome }) => outcome),
      ships,
    ).map((sentence) => element("p", sentence)),
    ...mapSection(chapters),
    ...(ships.length > 0 ? [element("h2", "Ships"), element("p", advice)] : []),
    ...chapters.flatMap((chapter, index) => chapterSection(chapter, index, app, share)),
    ...settingsSection("search", spellSettings(plan.settings)),
    ...skippedSection(plan, "Not searched", "rule"),
    element("h2", "Method"),
    list(METHOD),
  ]);
}
