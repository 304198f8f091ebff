import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planStudy } from "../../src/study/plan.js";
import { flattenedLines, skippedLines } from "../../src/study/report/wording.js";
import { formatSetting, STUDY, studySettings } from "../../src/study/settings.js";
import { formatStudyFile, parseStudyConfig } from "../../src/study/study-file.js";

const plan = (options) => planStudy(studySettings(options));
const rulesOf = (options) => plan(options).points.map(({ rule }) => rule);
const BUSY = {
  threshold: [5, "2-3"],
  birth: "3,3+6",
  survive: "none,2-3",
  rule: "life,R2,C2,S3-5,9,B4;day-and-night",
  radius: "1,3",
  neighborhood: "moore,circular",
  states: 3,
  size: "8x9,4x5x6",
  edges: "dead",
  density: "scaled,10%-30%",
  steps: "1e3",
  seed: 7,
};

test("with no options it is the study of threshold and radius", () => {
  const { points, skipped } = plan({});
  expect(new Set(points.map(({ radius }) => radius))).toEqual(new Set([1, 2, 3, 4, 5]));
  expect(points.length + skipped.length).toBe(80);
  expect(skippedLines(plan({}))).toEqual(["thresholds 9-16 at radius 1, 128x128: a cell has only 8 neighbors"]);
});

test("a 3-D rule on a flat board is pointed out", () => {
  const lines = flattenedLines(plan({ rule: "4555,life", birth: 3, size: "8x8,8x8x8", density: "0.1,0.2" }));
  expect(lines).toEqual(["4555 is a rule for 3 dimensions, and 8x8 has 2"]);
});

test("thresholds, intervals and named rules each add rules", () => {
  expect(rulesOf({ threshold: 3, birth: "3-4,3+6", rule: "seeds" })).toEqual(["B3/S234", "B34/S23", "B36/S23", "B2/S"]);
});

test("a list of rules is split where no notation needs the comma", () => {
  const rule = "life,R5,C2,S33-57,B34-45,B36/S23,5,34,45,34,58,bosco";
  expect(studySettings({ rule }).rule).toEqual(["life", "R5,C2,S33-57,B34-45", "B36/S23", "5,34,45,34,58", "bosco"]);
  expect(plan({ rule }).points.map(({ radius }) => radius)).toEqual([1, 5, 1, 5, 5]);
});

test("a scaled density follows the rule, the radius and the dimension", () => {
  const densities = (options) => plan(options).points.map(({ density }) => density);
  expect(densities({ threshold: 3, radius: "1,2", size: "9x9,9x9x9" })).toEqual([0.333, 0.111, 0.12, 0.024]);
  expect(densities({ rule: "bosco,just-friends,B/S23" })).toEqual([0.326, 0.222, 0.5]);
});

test("a rule that cannot run at a point is skipped there only, and points with a background come last", () => {
  const { points, skipped } = plan({ rule: "tlife,B0/S8", radius: "1-2", edges: "wrap,open" });
  expect(points.map(({ label, radius, edges }) => `${label} ${radius} ${edges}`)).toEqual([
    "tlife 1 wrap",
    "tlife 1 open",
    "B0/S8 1 wrap",
    "B0/S8 2 wrap",
    "B0/S8 1 open",
    "B0/S8 2 open",
  ]);
  expect(skipped).toHaveLength(2);
});

test("a History rule keeps its states from the options to the jobs, if they are asked for", () => {
  const points = [false, true].flatMap((history) => plan({ rule: "LifeHistory", history }).points);
  expect(points.map(({ rule, states }) => `${rule} ${states}`)).toEqual(["B3/S23 2", "LifeHistory7 7"]);
});

test.each([
  [{ threshold: "7-3" }, /threshold has the backwards range/],
  [{ threshold: 9 }, /no point.*only 8 neighbors/],
  [{ rule: "life,hihglife" }, /did you mean "highlife"/],
  [{ density: "scald" }, /did you mean "scaled"/],
  [{ density: 1.5 }, /from 0 to 1/],
  [{ trials: 0 }, /trials must be a whole number from 1/],
  [{ trials: 1e6 }, /72,000,000 trials/],
  [{ threshold: "0-9999", radius: "1-500" }, /5,000,000 points/],
  [{ size: "100000x100000" }, /cells on the board/],
  [{ steps: "2^100" }, /too large/],
  [{ radius: { low: 1 } }, /radius must be a number or text/],
])("%j is refused", (options, message) => {
  expect(() => plan(options)).toThrow(message);
});

test("settings survive their TOML file and their flags", () => {
  const settings = studySettings(BUSY);
  expect(studySettings(parseStudyConfig(formatStudyFile(settings)))).toEqual(settings);
  const flags = Object.keys(STUDY).map((key) => [key, formatSetting(settings, key)]);
  expect(studySettings(Object.fromEntries(flags))).toEqual(settings);
});

test("a study file of version 1 still reads, as Windows saves it too", () => {
  const text = readFileSync(new URL("../fixtures/study/version-1/settings.toml", import.meta.url), "utf8");
  for (const content of [text, Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")]) {
    expect(studySettings(parseStudyConfig(content))).toMatchObject({ threshold: [3, 5], size: ["12x10"], seed: 1 });
  }
});

test.each([
  ["trials = 5\ntreshold = 3", /s.toml:2: unknown key "treshold"; did you mean "threshold"/],
  ["\n\nradius = [1, 900]", /s.toml:3: radius must be a whole number from 1 to 500/],
  ["size = 80x40", /s.toml:1:\d+: this is not TOML/],
  ["version = 2", /newer polylife/],
])("the study file %j is refused with its line", (text, message) => {
  expect(() => parseStudyConfig(text, { name: "s.toml" })).toThrow(message);
});
