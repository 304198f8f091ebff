import { type Census, describeSoup } from "../analysis/census/census.js";
import { SOUP_LIMITS } from "../analysis/census/limits.js";
import { type CensusObject, isEmitter, type Sighting } from "../analysis/census/tally.js";
import { describeSpeed } from "../analysis/describe.js";
import { moves } from "../analysis/orbit.js";
import { counted, duration, grouped } from "../base/numbers.js";
import { formatSize } from "../space/shape.js";
import { shellWord } from "../text/escape.js";
import { type Column, labeledLines, textTable } from "../text/table.js";

/** How one sitting of a census went. */
export interface Sitting {
  /** The flags that give its rule. */
  readonly ruleFlags: readonly string[];
  readonly seconds: number;
  readonly soupsRun: number;
  readonly wanted: number;
}

/** An object is rare if it takes at least so many soups to find one, or if only one was found. */
const SOUPS_FOR_RARE = 1000;

/** A stretcher is drawn with all its wick, so the table gives its `apgcode` where that is long. JSON has both. */
const LONGEST_CODE = 300;

const isRare = ({ count }: Sighting, { soups }: Census): boolean => count <= Math.max(1, soups / SOUPS_FOR_RARE);

function replayCommand({ soup }: Census, { ruleFlags }: Sitting, seed: number | string): string {
  const { shape, density, symmetry } = soup;
  const flags = (density === 0.5 ? "" : ` --density ${density}`) + (symmetry === "C1" ? "" : ` --symmetry ${symmetry}`);
  const start = `--random --size ${formatSize(shape)}${flags} --edges open`;
  return `polylife analyze ${start} ${ruleFlags.map(shellWord).join(" ")} --seed ${seed}`;
}

export function censusJson(census: Census, sitting: Sitting): string {
  const { seconds, soupsRun, wanted } = sitting;
  const withReplay = (seen: Sighting): object => ({
    ...seen,
    replay: seen.sample === null ? null : replayCommand(census, sitting, seen.sample),
  });
  return JSON.stringify({
    ...census,
    objects: census.objects.map((object) => ({ ...withReplay(object), rare: isRare(object, census) })),
    restless: withReplay(census.restless),
    exploded: withReplay(census.exploded),
    interrupted: census.soups < wanted,
    seconds,
    soupsPerSecond: soupsRun / seconds,
  });
}

function unsettled({ count, samples }: Sighting, what: string): string | null {
  const which = samples.length === 1 ? "sample" : "samples";
  return count === 0 ? null : `${counted(count, "soup")} ${what}; ${which} ${samples.join(" ")}`;
}

function behavior(object: CensusObject): string {
  const { period, displacement } = object;
  if (isEmitter(object))
    return moves(object) ? `${describeSpeed(displacement, period)} puffer` : `period ${period} gun`;
  if (moves({ displacement })) return describeSpeed(displacement, period);
  return period === 1 ? "still" : `period ${period}`;
}

/** The common objects, and the rare ones apart, each with the soups that left it. */
function objectTables(census: Census, total: number): string[] {
  const count: Column<CensusObject> = { title: "Count", align: "right", cell: (object) => grouped(object.count) };
  const identity: Column<CensusObject>[] = [
    { title: "Behavior", cell: behavior },
    { title: "Name", cell: ({ name }) => name ?? "" },
    { title: "Code", cell: ({ code, apgcode }) => (code.length > LONGEST_CODE ? apgcode : code) },
  ];
  const common = census.objects.filter((object) => !isRare(object, census));
  const rare = census.objects.filter((object) => isRare(object, census));
  const commonTable = textTable<CensusObject>(
    [
      count,
      { title: "Share", align: "right", cell: (object) => `${((100 * object.count) / total).toFixed(3)}%` },
      { title: "Sample", align: "right", cell: ({ sample }) => String(sample) },
      ...identity,
    ],
    common,
  );
  const [titles, ...rows] = textTable([count, ...identity], rare).split("\n");
  const indent = " ".repeat(titles.indexOf("Behavior"));
  const finds = rows.map((row, index) => `${row}\n${indent}in ${rare[index].samples.join(" ")}`);
  return [
    ...(common.length > 0 ? [commonTable] : []),
    ...(rare.length > 0 ? [["Rare finds, with sample soups:", titles, ...finds].join("\n")] : []),
  ];
}

export function censusText(census: Census, sitting: Sitting): string {
  const { seconds, soupsRun, wanted } = sitting;
  const { rule, seed, soups, objects, restless, exploded } = census;
  const total = objects.reduce((sum, { count }) => sum + count, 0);
  const settled = soups - restless.count - exploded.count;
  const each = settled > 0 ? `, ${(total / settled).toFixed(1)} a settled soup` : "";
  const summary = labeledLines({
    Rule: rule,
    Soup: describeSoup(census.soup),
    Seed: seed,
    Soups: grouped(soups) + (soups < wanted ? ` of ${grouped(wanted)} (interrupted)` : ""),
    Objects: `${grouped(total)} of ${counted(objects.length, "kind")}${each}`,
    Restless: unsettled(restless, `had not settled by generation ${grouped(SOUP_LIMITS.generations)}`),
    Exploded: unsettled(exploded, `grew past ${grouped(SOUP_LIMITS.population)} cells`),
    Rate: soupsRun > 0 ? `${counted(Math.round(soupsRun / seconds), "soup")} a second, for ${duration(seconds)}` : null,
    Replay: replayCommand(census, sitting, "SAMPLE"),
  });
  return [...objectTables(census, total), summary].join("\n\n");
}
