import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPattern, readPatternFile, runSearch, Simulation } from "../../dist/node.js";
import { SHIPS } from "../../src/search/batch.js";
import { readLink } from "../../src/viewer/link.js";
import { runProgram, scratchFolder } from "../support/program.js";

const read = (folder, name = "report.html") => readFileSync(join(folder, name), "utf8");
const search = (flags, out = scratchFolder()) => runProgram("polylife", ["search", ...flags.split(" "), "--out", out]);
const MIXED = "--rule 4555 --rule 3D4,5,6,7/5 --rule life --rule B03/S23 --soups 2000 --seed 1";

test("a search finds known gliders, gives up a rule that explodes, and writes files and links that fly", async () => {
  const out = scratchFolder();
  const { status, stdout, stderr } = search(`${MIXED} --json`, out);
  expect([status, stderr]).toEqual([0, expect.stringContaining("Skipped B03/S23 at radius 1, 2 dimensions: it fills")]);
  const { ships, rules } = JSON.parse(stdout);
  expect(rules.map(({ rule, soups, givenUp }) => [rule, soups, givenUp])).toEqual([
    ["3D4,5/5", 2000, null],
    ["3D4..7/5", 1024, "exploded"],
    ["B3/S23", 2000, null],
  ]);
  expect(ships.map(({ name }) => name)).toEqual(expect.arrayContaining(["bays-glider-4555", "glider"]));
  const page = read(out);
  expect(page).toContain("because their soups explode: 3D4..7/5.");
  const links = Array.from(page.matchAll(/href="http:[^#]*#([^"]*)"/g), ([, link]) => link.replaceAll("&#38;", "&"));
  expect([links.length, page.match(/class="film"/g).length]).toEqual([ships.length, ships.length]);
  for (const [index, { file, period, displacement, population }] of ships.entries()) {
    for (const start of [readPatternFile(file), readPattern(readLink(links[index]).world)]) {
      const world = new Simulation({ start });
      const before = world.bounds.origin;
      world.advance(period);
      const moved = world.bounds.origin.map((value, axis) => Number(value - before[axis]));
      expect([moved, Number(world.population)]).toEqual([displacement, population]);
      world.dispose();
    }
  }
});

test("an interrupted search with a torn line continues, on other threads, to the same atlas", async () => {
  const [whole, broken] = [scratchFolder(), scratchFolder()];
  const options = { rule: "4555;3D4/4;highlife", soups: 3000, seed: 2 };
  const expected = await runSearch({ ...options, workers: 1, out: whole });
  const controller = new AbortController();
  const onProgress = ({ soups }) => soups > 0 && controller.abort();
  const first = await runSearch({ ...options, workers: 1, out: broken, signal: controller.signal, onProgress });
  expect([first.interrupted, first.soupsLeft > 0, existsSync(join(broken, "report.html"))]).toEqual([
    true,
    true,
    false,
  ]);
  const progress = join(broken, "progress.jsonl");
  appendFileSync(progress, `${read(broken, "progress.jsonl").split("\n")[1]}\n{"index":2,"first":0,"cou`);
  const starts = [];
  const again = await runSearch({
    ...options,
    seed: undefined,
    workers: 3,
    out: broken,
    onProgress: ({ soups }) => starts.push(soups),
  });
  expect([starts[0], again.rules]).toEqual([first.soups, expected.rules]);
  expect(read(broken)).toBe(read(whole));
  await expect(runSearch({ ...options, soups: 10, out: broken })).rejects.toThrow(
    'a different search (soups: "3000" there',
  );
});

test("a stored search opens, and a false ship in it is left out", async () => {
  const out = scratchFolder();
  cpSync(new URL("../fixtures/search/version-1", import.meta.url), out, { recursive: true });
  const options = { rule: "life;4555", soups: 3000, seed: 1 };
  const [fresh, stored] = [await runSearch(options), await runSearch({ ...options, out })];
  expect(stored.ships.map((ship) => ({ ...ship, file: null }))).toEqual(fresh.ships);
  writeFileSync(join(out, "progress.jsonl"), read(out, "progress.jsonl").replaceAll("xq4_153", "xq4_7"));
  const notices = [];
  const { ships } = await runSearch({ ...options, out, onNotice: (text) => notices.push(text) });
  expect([ships.length, notices]).toEqual([fresh.ships.length - 1, [expect.stringContaining('Left out "xq4_7"')]]);
});

test.for([
  ["--soups 0", "--soups must be"],
  ["--dimensions 1", "--dimensions must be"],
  ["--give-up 2", "--give-up must be"],
  ["--symmetry miror", "did you mean"],
  ["--rule 4555 --size 5x5", "no size has 3 dimensions"],
  ["--rule life --size 4x6 --symmetry diagonal", "sides must be equal"],
  ["--rule life --dimensions 9", "too large"],
])("%s is refused before a folder is made", ([flags, message]) => {
  const out = join(scratchFolder(), "found");
  const { status, stderr } = search(flags, out);
  expect([status, stderr, existsSync(out)]).toEqual([2, expect.stringContaining(message), false]);
});

test("a worker refuses a batch that is malformed or too large", () => {
  const kinds = [{ shape: [4, 4], density: 0.5, symmetry: "C1" }];
  const batch = { index: 0, rule: "life", dimensions: 2, kinds, seed: 1, first: 0, count: 32 };
  const run = (change) => () => SHIPS.run(SHIPS.checkJob({ ...batch, ...change }));
  expect(run({})).not.toThrow();
  expect(run({ first: 5 })).toThrow('"first"');
  expect(run({ dimensions: 3 })).toThrow("dimensions");
  expect(run({ kinds: [{ ...kinds[0], shape: [1e5, 1e5] }] })).toThrow("too large");
});
