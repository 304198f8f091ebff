import { densityMap, fateMap, lifetimeMap } from "./heat-maps.js";
import { lifetimeChart, MOST_CURVES, populationChart } from "./line-charts.js";
import { type Panel, thinned } from "./panels.js";

const [MOST_ROWS, MOST_COLUMNS, MOST_SMALL_CHARTS] = [64, 18, 24];

/** A panel's charts, each an SVG document, by the names that their files get. */
export interface PanelCharts {
  readonly panel: Panel;
  readonly maps: Readonly<Record<string, string>>;
  readonly lines: Readonly<Record<string, string>>;
  /** Whether some points had to be left out of some charts. */
  readonly sampled: boolean;
}

export function chartsOf(panel: Panel, limit: number): PanelCharts {
  const large = thinned(panel, MOST_ROWS, MOST_COLUMNS);
  const small = thinned(panel, MOST_SMALL_CHARTS, MOST_COLUMNS);
  const curves = thinned(panel, MOST_SMALL_CHARTS, MOST_CURVES);
  return {
    panel,
    maps: { "lifetime-map": lifetimeMap(large, limit), "fate-map": fateMap(large), "density-map": densityMap(large) },
    lines: { lifetimes: lifetimeChart(small, limit), populations: populationChart(curves, limit) },
    sampled: curves.cells.length < panel.cells.length,
  };
}

const TITLES: Readonly<Record<string, string>> = {
  "lifetime-map": "Median lifetime",
  "fate-map": "Fates",
  "density-map": "Final density",
  lifetimes: "Lifetimes and their confidence intervals",
  populations: "Populations over time",
};

export type ChartFile = readonly [name: string, svg: string, title: string];

/** A file for each chart. Those of several panels are numbered in the report's order. */
export function chartFiles(panels: readonly PanelCharts[]): ChartFile[] {
  return panels.flatMap(({ panel, maps, lines }, index) =>
    Object.entries({ ...maps, ...lines }).map(
      ([name, svg]): ChartFile => [
        `study-${name}${panels.length > 1 ? `-${index + 1}` : ""}.svg`,
        svg,
        [TITLES[name], `by rule and ${panel.across}`, panel.title && `with ${panel.title}`].filter(Boolean).join(", "),
      ],
    ),
  );
}
