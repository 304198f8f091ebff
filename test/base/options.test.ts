import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { census } from "../../src/index.js";
import * as polylife from "../../src/node/index.js";
import { scratchFolder } from "../support/program.js";

const { analyze, formatConfig, InputError, loadPattern, parseConfig, Simulation } = polylife;
const start = loadPattern("glider");
const glider = () => new Simulation({ start });
const sink = { append() {} };

function journal() {
  const chunks = [];
  const simulation = glider();
  polylife.JournalWriter.begin({ append: (bytes) => chunks.push(bytes) }, simulation).close(simulation);
  return Buffer.concat(chunks);
}

test.for([
  ["treshold", "threshold", (options) => new Simulation(options)],
  ["densty", "density", (random) => new Simulation({ shape: [4, 4], random })],
  ["raduis", "radius", (options) => glider().setRule(options)],
  ["stopOnCycles", "stopOnCycle", (options) => glider().advance(1, options)],
  ["onprogress", "onProgress", (options) => glider().run(1, options)],
  ["step", "steps", (options) => analyze({ start, ...options })],
  ["pallete", "palette", (options) => polylife.renderPicture(glider(), { format: "png", ...options })],
  ["nam", "name", (options) => polylife.readPattern("3o!", options)],
  ["zip", "gzip", (options) => polylife.writePattern(start, { format: "rle", ...options })],
  ["gzipp", "gzip", (options, path) => polylife.writePatternFile(path, start, { format: "rle", ...options })],
  ["nme", "name", (options) => parseConfig("", options)],
  ["nme", "name", (options) => polylife.parseStudyConfig("", options)],
  ["edge", "edges", (options) => formatConfig(options)],
  ["edge", "edges", (options, path) => polylife.writeConfigFile(path, options)],
  ["savage", "salvage", (options) => new polylife.Journal(journal(), options)],
  ["thread", "threads", (options) => new polylife.Journal(journal()).worldAt(0, options)],
  ["untill", "until", (options) => polylife.JournalWriter.begin(sink, glider(), options)],
  ["overwite", "overwrite", (options, path) => polylife.createJournalFile(path, glider(), options)],
  ["frame", "frames", (options, log) => polylife.recordRun(glider(), 1, { log, ...options })],
  ["soup", "soups", (options, out) => polylife.runSearch({ out, ...options })],
  ["trial", "trials", (options, out) => polylife.runStudy({ out, ...options })],
  ["worker", "workers", (options) => polylife.runWorker(options)],
])("%s is refused for %s, and nothing is written (%#)", async ([wrong, right, call]) => {
  const folder = scratchFolder();
  const attempt = (async () => call({ [wrong]: 1 }, join(folder, "file")))();
  await expect(attempt).rejects.toThrow(InputError);
  await expect(attempt).rejects.toThrow(`there is no option "${String(wrong)}"; did you mean ${String(right)}?`);
  expect(readdirSync(folder)).toEqual([]);
});

test("a key that is like no option gets the list of them", () => {
  expect(() => glider().advance(1, { quickly: true })).toThrow('"quickly"; the options are shouldStop, stopOnCycle');
});

test("a configuration, a snapshot, a rule or a census may be spread into options", async () => {
  const config = parseConfig('rule = "highlife"\nsteps = 4\nstop-on-cycle = true\nsource = "glider"');
  const simulation = new Simulation({ ...config, start, anything: undefined });
  expect(simulation.advance(config.steps, config).advanced).toBe(4n);
  const world = simulation.snapshot();
  expect(new Simulation({ ...world, start: world }).generation).toBe(4n);
  expect(polylife.writePattern(world, { ...world, format: "rle" }).warnings).toEqual([]);
  expect(new Simulation({ ...world.rule, start }).rule).toEqual(world.rule);
  const first = await census({ soups: 1, seed: 1 });
  expect((await census({ ...first, from: first, soups: 2 })).soups).toBe(2);
});

test("a file's entry may give its name, whatever else it holds", () => {
  const [entry] = readdirSync(import.meta.dirname, { withFileTypes: true });
  expect(() => polylife.readPattern("x = 1, y = 1\n?!", entry)).toThrow(entry.name);
});

test("a bare value in place of the options is refused", () => {
  expect(() => polylife.splitPattern("glider", "highlife")).toThrow('such as { rule: ... }, not "highlife"');
  expect(() => polylife.advancePattern("glider", 1, "highlife")).toThrow('such as { rule: ... }, not "highlife"');
});
