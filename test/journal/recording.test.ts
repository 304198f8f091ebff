import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createJournalFile, readJournalFile, resumeJournalFile } from "../../src/node/journal-files.js";
import { readPatternFile } from "../../src/node/pattern-files.js";
import { recordRun } from "../../src/node/recording.js";
import { loadPattern } from "../../src/pattern/catalog.js";
import { sameCells } from "../../src/pattern/compare.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { scratchFolder } from "../support/program.js";

const SOUP = { random: { seed: 11, density: 0.4 }, shape: [12, 20], rule: "B36/S23", edges: "dead" };

function outputs(log = "log.txt") {
  const folder = scratchFolder();
  return { log: join(folder, log), frames: join(folder, "frames"), journal: join(folder, "run.journal") };
}

async function resume(paths, steps, options) {
  const journal = readJournalFile(paths.journal);
  const simulation = new Simulation({ start: await journal.worldAt() });
  return recordRun(simulation, steps, { ...paths, ...options, resume: journal });
}

test.each([SOUP, { ...SOUP, edges: "open" }, { random: { seed: 1 }, shape: [4, 5, 6], birth: "5-8", survive: "4-13" }])(
  "frames sort in order, and each is a start from which the next follows (%#)",
  async (options) => {
    const { frames } = outputs();
    expect((await recordRun(new Simulation(options), 11, { frames })).warnings).toEqual([]);
    const starts = readdirSync(frames)
      .sort()
      .map((name) => new Simulation({ start: readPatternFile(join(frames, name)) }));
    expect(starts.map(({ generation }) => Number(generation))).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
    for (const [index, start] of starts.slice(0, -1).entries()) {
      start.advance(1);
      expect(sameCells(start.snapshot().pattern, starts[index + 1].snapshot().pattern)).toBe(true);
    }
  },
);

test.each([
  ["diehard", { stopped: "extinct", advanced: 130n }],
  ["pulsar", { stopped: "cycle", advanced: 3n, period: 3n, cycleStart: 0n }],
])("the log, the frames and the journal all end where %s stops", async (name, outcome) => {
  const paths = outputs("log.csv");
  const simulation = new Simulation({ start: loadPattern(name) });
  expect(await recordRun(simulation, 1000, { ...paths, stopOnCycle: true })).toMatchObject(outcome);
  const lines = readFileSync(paths.log, "utf8").trim().split("\n");
  const ends = [lines.length - 2, readdirSync(paths.frames).length - 1, readJournalFile(paths.journal).last];
  expect(ends.map(BigInt)).toEqual([outcome.advanced, outcome.advanced, outcome.advanced]);
});

test.each([
  ["log.txt", false],
  ["log.txt", true],
  ["log.csv", true],
])(
  "a resumed %s (field: %s) equals an unbroken one, though the killed run had logged further",
  async (name, logField) => {
    const [unbroken, broken] = [outputs(name), outputs(name)];
    await recordRun(new Simulation(SOUP), 20, { ...unbroken, logField });
    await recordRun(new Simulation(SOUP), 8, { ...broken, logField });
    writeFileSync(broken.log, readFileSync(unbroken.log).subarray(0, -50));
    appendFileSync(broken.journal, "PLR\n torn");
    await resume(broken, 12, { logField });
    expect(readFileSync(broken.log, "utf8")).toBe(readFileSync(unbroken.log, "utf8"));
    expect(readdirSync(broken.frames)).toEqual(readdirSync(unbroken.frames));
    expect(readJournalFile(broken.journal)).toMatchObject({ first: 0n, last: 20n, warnings: [], branches: 1 });
  },
);

test("a journal and frames are replaced only on request, and a refusal touches nothing", async () => {
  const paths = outputs();
  await recordRun(new Simulation(SOUP), 5, paths);
  const before = [paths.journal, paths.log].map((path) => readFileSync(path));
  const again = (options) => recordRun(new Simulation(SOUP), 2, options);
  await expect(again(paths)).rejects.toThrow("already exists; resume it");
  await expect(again({ ...paths, journal: `${paths.journal}2` })).rejects.toThrow("already holds 6 frames");
  await expect(again({ log: paths.journal })).rejects.toThrow("it is a journal");
  await expect(again({ log: paths.log, journal: paths.log, overwrite: true })).rejects.toThrow("cannot be both");
  await expect(resume(paths, 1, { log: join(paths.frames, "generation-000000000.rle") })).rejects.toThrow("not a log");
  expect([paths.journal, paths.log].map((path) => readFileSync(path))).toEqual(before);
  expect(existsSync(`${paths.journal}2`)).toBe(false);

  writeFileSync(join(paths.frames, "notes.txt"), "mine");
  await again({ ...paths, overwrite: true });
  expect([readJournalFile(paths.journal).last, readdirSync(paths.frames).length]).toEqual([2n, 4]);
});

test("of two programs that write one journal, the one that falls behind gives way", () => {
  const { journal: path } = outputs();
  const simulation = new Simulation(SOUP);
  const first = createJournalFile(path, simulation);
  const opened = readJournalFile(path);
  resumeJournalFile(path, opened, {}).close(simulation);
  expect(() => resumeJournalFile(path, opened)).toThrow("another program is writing");
  expect(() => first.close(simulation)).toThrow("another program is writing");
  expect(readJournalFile(path).warnings).toEqual([]);
});

test.each([3, 4, 7])(
  "a thinned run that stops at generation %i and is resumed records what an unbroken one does",
  async (stop) => {
    const [whole, broken] = [outputs(), outputs()];
    const start = { ...SOUP, generation: 2 };
    await recordRun(new Simulation(start), 20, { ...whole, every: 4 });
    await recordRun(new Simulation(start), stop, { ...broken, every: 4 });
    await resume(broken, 2);
    await resume(broken, 18 - stop);
    expect(readFileSync(broken.log, "utf8")).toBe(readFileSync(whole.log, "utf8"));
    expect(readdirSync(broken.frames)).toEqual(readdirSync(whole.frames));
    expect(readdirSync(whole.frames)).toHaveLength(6);
  },
);
