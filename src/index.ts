export type { Analysis, Fate, FoundObject, ObjectCount, Ship } from "./analysis/analysis.js";
export { type AnalyzeOptions, analyze } from "./analysis/analyze.js";
export { type Census, type CensusOptions, census } from "./analysis/census/census.js";
export type { CensusObject, Sighting, Tally } from "./analysis/census/tally.js";
export { HostError, InputError, LimitError, type Place } from "./base/errors.js";
export { advancePattern } from "./building/advance.js";
export { splitPattern } from "./building/split.js";
export type { EngineName } from "./engines/engine.js";
export { listArchive } from "./formats/archive.js";
export { type ReadOptions, readPattern } from "./formats/read.js";
export type { FormatName, WriteOptions } from "./formats/write.js";
export { writePattern } from "./formats/write.js";
export { type Change, Journal, type JournalOptions, type ReplayOptions } from "./journal/journal.js";
export type { JournalBytes, JournalSettings } from "./journal/records.js";
export { type JournalSink, JournalWriter, type Recorded } from "./journal/writer.js";
export { type Config, formatConfig, parseConfig } from "./options/config.js";
export { loadPattern } from "./pattern/catalog.js";
export { type BoxLike, Pattern, type PositionLike, type ViewLike } from "./pattern/pattern.js";
export type { Source, World } from "./pattern/world.js";
export { type Picture, type PictureOptions, renderPicture } from "./render/picture.js";
export type { PictureFormat } from "./render/settings.js";
export type { Counts, CountsLike, Interval } from "./rule/counts.js";
export { type DefineRuleOptions, defineRule } from "./rule/define.js";
export { formatRule } from "./rule/format.js";
export type { Neighborhood } from "./rule/neighborhood.js";
export { parseRule } from "./rule/parse.js";
export type { CountingRule, DefinedRule, MarkedRule, Rule, RuleParts, TableRule, WeightedRule } from "./rule/rule.js";
export { AsyncSimulation, type AsyncSimulationOptions } from "./simulation/async-simulation.js";
export { GameOfLife } from "./simulation/game-of-life.js";
export type { RuleOptions, Start, WorldOptions } from "./simulation/make-world.js";
export type {
  AdvanceOptions,
  EngineOptions,
  Outcome,
  RunOptions,
  SimulationOptions,
  Stop,
} from "./simulation/simulation.js";
export { Simulation } from "./simulation/simulation.js";
export type { StampOptions } from "./simulation/stamp.js";
export { Board, type BoardLike, type NestedCells, type NestedStates } from "./space/board.js";
export type { Box, Position } from "./space/box.js";
export type { Shape } from "./space/shape.js";
export { randomBoard, type Soup } from "./space/soup.js";
export type { SoupKind } from "./space/soup-maker.js";
export type { SoupSymmetry } from "./space/soup-symmetry.js";
export type { Axis, Edges, Seam, Topology } from "./space/topology.js";
export { toJson } from "./text/json.js";
