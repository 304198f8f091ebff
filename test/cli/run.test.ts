import { closeSync, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { ENGINES } from "../../src/engines/engine.js";
import { readPatternFile } from "../../src/node/pattern-files.js";
import { sameCells } from "../../src/pattern/compare.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { runProgram, scratchFolder, startProgram } from "../support/program.js";

const run = (line, options) => runProgram("polylife", ["run", ...line.split(" ")], options);
const onLinux = process.platform === "linux";

/** Starts an endless run, and sends it Ctrl-C once it listens for that. */
async function interrupt(line, cwd, env = {}) {
  const announce = `process.on("newListener", (name) => name === "SIGTERM" && require("fs").writeFileSync("ready", ""));`;
  writeFileSync(join(cwd, "announce.cjs"), announce);
  const options = { cwd, env: { ...process.env, ...env, NODE_OPTIONS: "--require ./announce.cjs" } };
  const { child, ended } = startProgram("polylife", ["run", "--steps", "2^4000", ...line.split(" ")], options);
  await vi.waitFor(() => expect(readdirSync(cwd)).toContain("ready"), { timeout: 30_000, interval: 10 });
  child.kill("SIGINT");
  return ended;
}

describe("the result", () => {
  test("is summed up in words", () => {
    const { status, stdout, stderr } = run("r-pentomino --steps 1103");
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/^Rule +B3\/S23\nSpace +open plane\nGeneration +1,103\nPopulation +116, within 501x525\n/);
    expect(stdout).toMatch(/Stopped +reached the generation asked for\nEngine +\w+ on 1 thread/);
  });

  test("is one JSON object, with shapes in NumPy order and the picture out of its way", () => {
    const { stdout, stderr } = run("block --size 8x6x4 --birth 9 --steps 7 --json --show");
    expect(JSON.parse(stdout)).toEqual({
      rule: "3D2,3/9",
      background: 0,
      shape: [4, 6, 8],
      generation: 7,
      population: 4,
      bounds: { origin: [2, 2, 3], shape: [1, 2, 2] },
      stopped: "limit",
      engine: "dense",
      reason: expect.stringMatching(/bounded/),
      threads: 1,
      seconds: expect.any(Number),
    });
    expect(stderr).not.toBe("");
  });

  test("has every digit of a large number", () => {
    expect(run("glider --steps 2^100 --json").stdout).toContain(`${2n ** 100n}`);
  });

  test.each([
    ["diehard --steps 1e9", { stopped: "extinct", generation: 130, bounds: null, shape: null }],
    ["glider --size 8x8 --stop-on-cycle", { stopped: "cycle", generation: 32, period: 32, cycleStart: 0 }],
  ])("of %s says why it stopped", (line, fields) => {
    expect(JSON.parse(run(`${line} --json`).stdout)).toMatchObject(fields);
  });

  test("is shown as text, from standard input", () => {
    expect(run("- --steps 1 --size 5x3 --edges dead --show", { input: "3o!" }).stdout).toMatch(
      /^\.\.O\.\.\n\.\.O\.\.\n\.\.O\.\.\n\nRule/,
    );
  });

  test("of a random start comes again from the seed that it reports", () => {
    const { seed, population, bounds } = JSON.parse(run("--random --size 90x70 --json").stdout);
    const again = new Simulation({ shape: [70, 90], random: { seed } });
    again.advance(100);
    expect([population, bounds.shape]).toEqual([Number(again.population), again.bounds.shape.map(Number)]);
  });

  test("comes with a warning if a count can never be met", () => {
    const { status, stderr } = run("glider --birth 36");
    expect([status, stderr]).toEqual([0, expect.stringMatching(/--birth 36 can never be met.*8 neighbors.*commas/)]);
  });
});

describe("--out", () => {
  test("may replace the source, and the next run goes on from it", () => {
    const cwd = scratchFolder();
    run("acorn --steps 5000 --out acorn.rle", { cwd });
    const report = JSON.parse(run("acorn.rle --steps 206 --out acorn.rle --json", { cwd }).stdout);
    expect([report.generation, report.population, readdirSync(cwd)]).toEqual([5206, 633, ["acorn.rle"]]);
  });

  test("leaves the old file, and no other, when the result cannot be written", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "gun.npy"), "old");
    const { status, stderr } = run("gosper-glider-gun --steps 2^40 --out gun.npy", { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/too large/)]);
    expect([readdirSync(cwd), readFileSync(join(cwd, "gun.npy"), "utf8")]).toEqual([["gun.npy"], "old"]);
  });

  test.each(["", " --log run.csv", " --stop-on-cycle"])(
    "holds the last generation that fitted in --memory%s",
    (more) => {
      const cwd = scratchFolder();
      const line = `--random --size 40x40 --seed 1 --rule seeds --edges open --steps 1e6 --memory 300K --out end.rle${more}`;
      const { status, stderr } = run(line, { cwd });
      const saved = readPatternFile(join(cwd, "end.rle"));
      const generation = saved.generation.toLocaleString("en");
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(`${generation}, which is saved in end.rle\n.*memory`),
      ]);
      const unbounded = new Simulation({ random: { seed: 1 }, shape: [40, 40], rule: "seeds", edges: "open" });
      unbounded.advance(saved.generation);
      expect(sameCells(saved.pattern, unbounded.snapshot().pattern)).toBe(true);
    },
  );

  test.runIf(onLinux)("on a full disk fails with the cause, and keeps a long run's result elsewhere", async () => {
    const [cwd, TMPDIR] = [scratchFolder(), scratchFolder()];
    symlinkSync("/dev/full", join(cwd, "full.rle"));
    const { status, stderr } = await interrupt("glider --size 8x8 --out full.rle", cwd, { TMPDIR });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot write full.rle: the disk is full\n$/)]);
    const [, generation, path] = /generation ([\d,]+) is kept in (.+) instead/.exec(stderr);
    const kept = readPatternFile(path);
    expect([kept.generation, kept.pattern.population]).toEqual([BigInt(generation.replaceAll(",", "")), 5n]);
  });
});

test.each(ENGINES.filter((name) => name !== "gpu"))(
  "Ctrl-C on the %s engine writes the generation reached",
  async (engine) => {
    const cwd = scratchFolder();
    // Seeds never settles, so not even HashLife reaches the end.
    const edges = engine === "dense" ? "wrap" : "open";
    const line = `--random --size 40x40 --seed 1 --rule seeds --edges ${edges} --engine ${engine} --out end.mc --json`;
    const { status, stdout } = await interrupt(line, cwd);
    const saved = readPatternFile(join(cwd, "end.mc"));
    expect([status, JSON.parse(stdout)]).toMatchObject([
      130,
      { stopped: "interrupted", engine, generation: Number(saved.generation) },
    ]);
    const unbroken = new Simulation({ random: { seed: 1 }, shape: [40, 40], rule: "seeds", edges });
    unbroken.advance(saved.generation);
    expect(sameCells(saved.pattern, unbroken.snapshot().pattern)).toBe(true);
  },
);

test.each([
  ["--steps 5", /nothing to start from/],
  ["glidr", /did you mean "glider"/],
  ["missing.rle", /cannot read missing.rle: no such file/],
  ["glider --stpes 5", /unknown option '--stpes'/],
  ["glider --steps 1.5", /--steps must be a whole number/],
  ["glider --seed 3", /add --random/],
  ["glider --survive 3-2", /backwards/],
  ["glider --size 2x2", /^polylife: glider: the pattern is 3x3 and does not fit/],
  ["glider --size 8x8 --engine hashlife", /^polylife: the hashlife engine cannot run this world/],
  ["--random --size 100000x100000", /too large/],
  ["glider --size 8x8 --steps 2^100 --out no/such.rle", /cannot write no\/such.rle/],
  ["glider --size 8x8x8 --steps 2^100 --out cube.rle", /RLE holds 2 dimensions/],
  ["glider --size 100000x100000 --steps 2^100 --out wide.npy", /10,000,000,000 cells to write/],
  ["https://example.com/glider.rle", /downloads nothing/],
  ["yl144_1_16_afb5", /without drawing it/],
  ["bo$2bo$3o!", /standard input/],
  ["glider --out end.png", /polylife render/],
  ["glider --rule nope", /^polylife: unknown rule/],
  ["glider --birth 0 --states 3", /^polylife: birth on 0/],
  ["glider --threshold 3 --birth 2", /^polylife: a threshold/],
])("run %s is refused before any work, with exit 2 and no stack trace", (line, message) => {
  const cwd = scratchFolder();
  const { status, stdout, stderr } = run(line, { cwd, timeout: 20_000 });
  expect([status, stdout, readdirSync(cwd)]).toEqual([2, "", []]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

describe("standard output", () => {
  test("may be closed by its reader", async () => {
    const { child, ended } = startProgram("polylife", "run --random --size 1000x1000 --steps 1 --show".split(" "));
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
  });

  test.runIf(onLinux)("on a full disk is a failure that says so", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = run("glider", { stdio: ["ignore", full, "pipe"] });
    closeSync(full);
    expect([status, stderr]).toEqual([1, "polylife: cannot write to standard output: the disk is full\n"]);
  });
});

test.each([
  ["study --threshold 3 --radius 1 --size 8x8 --trials 2 --out .", 0, "report.html"],
  ["run glider --out glider.npy", 0, "glider.npy"],
  ["run no-such-pattern", 2, undefined],
])("%s ends as usual when nobody reads standard error", async (line, status, file) => {
  const cwd = scratchFolder();
  const { child, ended } = startProgram("polylife", line.split(" "), { cwd });
  child.stderr.destroy();
  expect(await ended).toMatchObject({ status });
  expect(readdirSync(cwd).find((name) => name === file)).toBe(file);
});
