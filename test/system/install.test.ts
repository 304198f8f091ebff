import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writePatternFile } from "../../src/node/pattern-files.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { ROOT } from "../support/script.js";

const home = mkdtempSync(join(tmpdir(), "polylife-"));
const { scripts: _scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
/** What `npm run` puts in the environment would point npm and the programs back at the checkout. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?!local))/.test(name)));

function succeed(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: home, env, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(() => {
  // A copy without scripts is packed: some versions of npm rebuild even under --ignore-scripts, and other tests use dist/.
  const copy = join(home, "copy");
  mkdirSync(copy);
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  for (const name of manifest.files) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  const tarball = succeed("npm", "pack", "--ignore-scripts", "--silent", copy).trim();
  rmSync(copy, { recursive: true });
  writeFileSync(join(home, "package.json"), JSON.stringify({ type: "module" }));
  succeed("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);
});

afterAll(() => rmSync(home, { recursive: true, force: true }));

const installed = (name) => join(home, "node_modules", ".bin", name);

test("the installed command steps a NumPy file on two threads", () => {
  const simulation = new Simulation({ shape: [60, 70, 80], random: { seed: 1 }, survive: "4-9", birth: 5 });
  writePatternFile(join(home, "board.npy"), simulation.snapshot());
  simulation.advance(1000);
  writePatternFile(join(home, "expected.npy"), simulation.snapshot());
  const line = "run board.npy --survive 4-9 --birth 5 --steps 1000 --out result.npy --engine dense --threads 2 --json";
  const report = JSON.parse(succeed(installed("polylife"), ...line.split(" ")));
  expect(report).toMatchObject({ generation: 1000, engine: "dense", threads: 2 });
  expect(Buffer.compare(readFileSync(join(home, "result.npy")), readFileSync(join(home, "expected.npy")))).toBe(0);
});

test("every program starts, and the browser app is there", () => {
  for (const name of Object.keys(manifest.bin)) expect(succeed(installed(name), "--help")).toContain(`Usage: ${name}`);
  expect(readdirSync(join(home, "node_modules/polylife/dist/web"))).toContain("index.html");
});

test("the installed library's workers start and end without an error", () => {
  // A run is right even if no worker ever starts, so the workers themselves are watched.
  const code = `
    import { Simulation } from "polylife";
    process.on("worker", (worker) => worker.on("exit", (status) => console.log("exit " + status)).ref());
    const simulation = new Simulation({ shape: [900, 900], random: { seed: 1 }, threads: 3 });
    await simulation.run(100);
    simulation.dispose();`;
  expect(succeed(process.execPath, "--input-type=module", "--eval", code)).toBe("exit 0\nexit 0\n");
});

test("a strict TypeScript program checks against the shipped declarations", () => {
  const consumer = `
    import { type Board, GameOfLife, loadPattern, type Outcome, renderPicture, Simulation, writePattern } from "polylife";
    import { Simulation as InWorker } from "polylife/browser";
    import "polylife/element";
    import { readPatternFile, writePatternFile } from "polylife/node";

    const element = document.createElement("poly-life");
    element.addEventListener("error", ({ message }) => message + element.generation);
    (await element.advance(5n)) satisfies Outcome;
    const game = new GameOfLife([[true, false], [0, 1]], 2, 3, 3, 3);
    game.board = { shape: [1, 2], data: new Uint8Array(2) };
    game.nextIteration();
    const board: Board = game.board;
    const simulation = new Simulation({ start: loadPattern("glider"), birth: [3, [6, 7]] });
    const outcome: Outcome = await simulation.run(2n ** 100n, { signal: AbortSignal.timeout(5) });
    simulation.read(simulation.bounds ?? undefined);
    writePatternFile("end.mc", simulation.snapshot());
    ["end.mc"].map(readPatternFile)[0].pattern satisfies object;
    const { bytes } = await renderPicture(simulation, { format: "png" });
    new Blob([bytes, writePattern(simulation.snapshot(), { format: "rle" }).bytes]);
    new InWorker({ start: board }).advance(outcome.advanced);
    // @ts-expect-error Counts are exact, so they are no numbers.
    const population: number = simulation.population;
    // @ts-expect-error Engines stay private.
    simulation.selector;`;
  writeFileSync(join(home, "consumer.ts"), consumer);
  const flags = "--noEmit --strict --module nodenext --target es2022 consumer.ts";
  expect(succeed(process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...flags.split(" "))).toBe("");
});
