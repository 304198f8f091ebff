import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { VERSION } from "../src/base/version.js";
import { runProgram } from "./support/program.js";
import { ROOT } from "./support/script.js";

const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

// Whatever is listed here must keep working for good. Add to it with care, and never take from it.
const EVERYWHERE = [
  "AsyncSimulation",
  "Board",
  "GameOfLife",
  "HostError",
  "InputError",
  "Journal",
  "JournalWriter",
  "LimitError",
  "Pattern",
  "Simulation",
  "advancePattern",
  "analyze",
  "census",
  "defineRule",
  "formatConfig",
  "formatRule",
  "listArchive",
  "loadPattern",
  "parseConfig",
  "parseRule",
  "randomBoard",
  "readPattern",
  "renderPicture",
  "splitPattern",
  "toJson",
  "writePattern",
];
const ON_NODE = [
  "createJournalFile",
  "loadRule",
  "parseStudyConfig",
  "readConfigFile",
  "readJournalFile",
  "readPatternFile",
  "recordRun",
  "resumeJournalFile",
  "runSearch",
  "runStudy",
  "runWorker",
  "writeConfigFile",
  "writePatternFile",
];
const IN_BROWSERS = ["AsyncSimulation", "Simulation"];
const TYPES = `
  AdvanceOptions Analysis AnalyzeOptions AsyncSimulationOptions Axis BoardLike Box BoxLike Census CensusObject
  CensusOptions Change Config CountingRule Counts CountsLike DefineRuleOptions DefinedRule Edges EngineName EngineOptions Fate
  FormatName FoundObject FoundShip Interval JournalBytes JournalFileOptions JournalOptions JournalSettings JournalSink
  Lifetime MarkedRule Neighborhood NestedCells NestedStates ObjectCount Outcome Picture PictureFormat PictureOptions
  Place PointSummary Position PositionLike ReadOptions RecordOptions Recorded ReplayOptions Rule RuleFolders
  RuleOptions RuleParts RuleSummary RunOptions RunSearchOptions RunStudyOptions RunWorkerOptions Seam SearchOptions
  SearchPlan SearchProgress SearchResult SearchRule SearchSettings Shape Ship Sighting SimulationOptions SkippedPoint
  Soup SoupKind SoupSymmetry Source StampOptions Start Stop StudyOptions StudyPlan StudyPoint StudyProgress
  StudyResult StudySettings StudyTrial Sweep TableRule Tally Topology TrialFate TrialResult ViewLike WeightedRule
  WorkOptions World WorldOptions WriteOptions`;

test("the package has these entry points", () => {
  expect(Object.keys(manifest.exports)).toEqual([".", "./node", "./browser", "./element", "./package.json"]);
});

test.each([
  [".", "default", EVERYWHERE],
  [".", "node", EVERYWHERE],
  ["./node", "default", [...EVERYWHERE, ...ON_NODE]],
  ["./browser", "default", IN_BROWSERS],
  ["./element", "default", []],
])("the entry point %s (%s) exports exactly its list", async (entry, condition, names) => {
  const exported = await import(join(ROOT, manifest.exports[entry][condition]));
  expect(new Set(Object.keys(exported))).toEqual(new Set(names));
});

test("the library's single file exports the same, and the element's is within 120 kB gzipped", async () => {
  expect(new Set(Object.keys(await import(join(ROOT, "dist/polylife-library.js"))))).toEqual(new Set(EVERYWHERE));
  expect(gzipSync(readFileSync(join(ROOT, "dist/polylife-element.js"))).length).toBeLessThan(120_000);
});

test("the exported types are exactly their list", () => {
  const read = (path) => readFileSync(join(ROOT, path), "utf8");
  const exported = ["src/index.ts", "src/node/index.ts", "src/browser/index.ts"]
    .flatMap((path) => read(path).match(/(?<=export (type )?\{)[^}]*/g) ?? [])
    .flatMap((list) => list.match(/\w+/g))
    .filter((name) => !["type", ...EVERYWHERE, ...ON_NODE].includes(name));
  expect(new Set(exported)).toEqual(new Set(TYPES.trim().split(/\s+/)));
});

test("the version in the code and on the command line is the package's", () => {
  expect([VERSION, runProgram("polylife", ["--version"]).stdout]).toEqual([manifest.version, `${manifest.version}\n`]);
});
