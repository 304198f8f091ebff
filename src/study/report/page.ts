import { grouped } from "../../base/numbers.js";
import { escapeMarkup } from "../../text/escape.js";
import type { StudyPlan } from "../plan.js";
import { formatSetting, KEYS } from "../settings.js";
import { START_FILE } from "../start.js";
import type { PointSummary } from "../summary.js";
import { type ChartFile, chartFiles, chartsOf, type PanelCharts } from "./charts.js";
import type { Example } from "./examples.js";
import { findings, MOST_PANELS } from "./findings.js";
import { element, htmlPage, list, settingsSection, skippedSection } from "./html.js";
import { capitalized } from "./legend.js";
import { spread, toPanels } from "./panels.js";
import { replayCommand, sizeSentence, startSentence } from "./wording.js";

const STYLE = `
svg { max-width: 100%; height: auto; margin-bottom: 1rem; break-inside: avoid; }
.maps { display: flex; flex-wrap: wrap; align-items: flex-start; }
.examples { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 1.2rem; }
figure { margin: 0; font-size: 14px; break-inside: avoid; }
figure img { width: 100%; aspect-ratio: 1; object-fit: contain; image-rendering: pixelated; }
figure pre { font-size: 11px; margin: 0.3rem 0; }`;

const METHOD = [
  "A trial fills a board at random and runs it. It is extinct if the board becomes empty for good, and periodic if " +
    "a generation equals an earlier one, which is confirmed cell by cell. A still life has period 1.",
  "A trial's lifetime is its first empty generation or the first generation of its cycle. A periodic population " +
    "lives on, so its lifetime is the time that it took to settle.",
  "A trial that is neither by the limit is undecided. It is censored: it counts as lasting beyond the limit, not " +
    "as ending there. Medians are Kaplan-Meier estimates, and none is given where more than half are censored.",
  "The 95% confidence intervals come from the ranks of the lifetimes and assume no distribution. They need six " +
    "trials or more. A difference is called clear where two intervals do not overlap.",
  "Threshold N means birth on exactly N live neighbors and survival on N-1 to N+1. At radius r a Moore " +
    "neighborhood in two dimensions has (2r+1)² - 1 neighbors. Threshold 3 at radius 1 is B3/S234, not Conway's Life.",
];

const OWN_START_METHOD =
  "This study runs one given start in place of random boards. Each point has one trial, so its median is that " +
  `trial's exact lifetime. The commands above read the start from ${START_FILE}, in the study's folder.`;

function panelSection({ panel, maps, lines, sampled }: PanelCharts): string[] {
  return [
    element("h2", `By rule and ${panel.across}${panel.title && `, with ${panel.title}`}`),
    sampled ? element("p", "Some charts show an even sample of the points. All of them are in summary.csv.") : "",
    `<div class="maps">${Object.values(maps).join("")}</div>`,
    ...Object.values(lines),
  ];
}

export function captionOf({ point, fate, generations, period = 1, shown }: Example): { name: string; ending: string } {
  const ending = {
    extinct: `Dies out at generation ${grouped(generations)}; shown at ${grouped(shown)}.`,
    periodic: `Settles at generation ${grouped(generations)}, with period ${grouped(period)}.`,
    undecided: `Has not repeated by generation ${grouped(generations)}.`,
  }[fate];
  const name = `${point.threshold === undefined ? point.label : capitalized(point.label)}, radius ${point.radius}.`;
  return { name, ending };
}

function figure(example: Example): string {
  const [{ point, seed, shown, png }, { name, ending }] = [example, captionOf(example)];
  const data = btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""));
  return (
    `<figure><img alt="${escapeMarkup(`${name} ${ending}`)}" src="data:image/png;base64,${data}">` +
    `<figcaption>${element("b", name)} ${escapeMarkup(ending)}` +
    `${element("pre", replayCommand(point, seed, shown))}</figcaption></figure>`
  );
}

function examplesSection(examples: readonly Example[]): string[] {
  const caption =
    "Each is a trial with the median lifetime of its point and fate, and its command replays it. " +
    "A large board is cropped, and a board of more than two dimensions shows its middle slice.";
  return [
    element("h2", "Typical outcomes"),
    element("p", examples.length > 0 ? caption : "These trials take too long to replay for a picture."),
    `<div class="examples">${examples.map(figure).join("\n")}</div>`,
  ];
}

/** The commands name a rule table, and do not hold it. */
function tableNotes({ points }: StudyPlan): string[] {
  const files = new Set(points.flatMap(({ rule, definition }) => (definition === undefined ? [] : [`${rule}.rule`])));
  const note = `The commands on this page need ${[...files].join(", ")}: add --rules and the folder that holds the tables.`;
  return files.size > 0 ? [element("p", note)] : [];
}

/** A study's report, which is one HTML file that needs no network and runs no script, and its charts as SVG files. */
export function reportOf(
  plan: StudyPlan,
  summary: readonly PointSummary[],
  examples: readonly Example[],
): { page: string; charts: ChartFile[] } {
  const { settings } = plan;
  const ownStart = settings.start !== undefined;
  const panels = toPanels(settings, summary);
  const charts = spread(panels, MOST_PANELS).map((panel) => chartsOf(panel, settings.steps));
  const flags = KEYS.filter((key) => key !== "start" && !(ownStart && (key === "trials" || key === "seed")));
  const title = `How long a population lasts, by rule and ${panels[0].across}`;
  const sample = `This report shows ${MOST_PANELS} of the ${grouped(panels.length)} combinations of the other settings.`;
  const page = htmlPage(title, STYLE, [
    element("p", `${sizeSentence(plan)} ${startSentence(settings)}`),
    panels.length > MOST_PANELS ? element("p", `${sample} All of them are in summary.csv.`) : "",
    element("h2", "Findings"),
    list(findings(plan, summary)),
    ...charts.flatMap(panelSection),
    ...examplesSection(examples),
    ...settingsSection(
      ownStart ? `study ${START_FILE}` : "study",
      flags.map((key) => [key, formatSetting(settings, key)]),
    ),
    ...tableNotes(plan),
    ...skippedSection(plan, "Skipped, and left blank in the heat maps", "point"),
    element("h2", "Method"),
    list(ownStart ? [OWN_START_METHOD, ...METHOD] : METHOD),
  ]);
  return { page, charts: chartFiles(charts) };
}
