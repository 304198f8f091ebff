// A run as one array, read by NumPy itself.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { programPath, runProgram, scratchFolder } from "../support/program.js";
import { ROOT } from "../support/script.js";

const PRELUDE = `
import io, itertools, subprocess, numpy as np
from game_of_life import GameOfLife
def step(board, a, b, c, d):
    axes = tuple(range(board.ndim))
    count = sum(np.roll(board.astype(int), way, axes) for way in itertools.product((-1, 0, 1), repeat=board.ndim)) - board
    return np.where(board, (a <= count) & (count <= b), (c <= count) & (count <= d))
def run(line):
    return subprocess.run(["polylife", "run", *line.split()], check=True, capture_output=True).stdout
`;

function python(code) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "polylife"), `#!/bin/sh\nexec node "${programPath("polylife")}" "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH, PYTHONPATH: join(ROOT, "examples") };
  const { stdout, stderr } = spawnSync("/usr/bin/python3", ["-Bc", PRELUDE + code], { cwd, env, encoding: "utf8" });
  return stdout + stderr;
}

test("the Python example follows the definition, past the death of a world too", () => {
  const code = `
for shape, density, rule in [((9, 13), 0.4, (2, 3, 3, 3)), ((5, 6, 7), 0.2, (4, 9, 5, 5)), ((4, 4), 0.2, (8, 8, 8, 8)), ((6, 6), 0.4, (-1, 8, 3, 2))]:
    board = np.random.default_rng(1).random(shape) < density
    with GameOfLife(board, *rule) as game:
        same = [np.array_equal(game.next_iteration(), board := step(board, *rule)) for _ in range(30)]
    print(all(same), board.any())`;
  expect(python(code)).toBe("True True\nTrue True\nTrue False\nTrue True\n");
});

test("the Python example closes while a forked process holds its pipe", () => {
  const code = `
import multiprocessing, signal
game = GameOfLife(np.eye(50))
with multiprocessing.get_context("fork").Pool(1):
    signal.alarm(20)
    game.close()
print("closed")`;
  expect(python(code)).toBe("closed\n");
});

test("an array and a log go to pipes and files that are named by a descriptor", () => {
  const code = `
def shell(line):
    subprocess.run(["bash", "-c", "polylife run glider --size 8x6 -n 3 " + line], check=True, capture_output=True)
shell("--array /dev/fd/3 3>&1 >/dev/null | cat >piped.npy")
shell("--array /dev/stdout >redirected.npy")
shell("--log /dev/fd/3 3>&1 >/dev/null | cat >log.csv")
print([np.load(name).sum(axis=(1, 2)).tolist() for name in ["piped.npy", "redirected.npy"]], len(open("log.csv").readlines()))`;
  expect(python(code)).toBe("[[5, 5, 5, 5], [5, 5, 5, 5]] 6\n");
});

test("a census goes once to a pipe that has a name", () => {
  const line = "polylife census --soups 5 --seed 1 --out /dev/fd/3 3>&1 >/dev/null";
  const code = `import json; print(json.loads(subprocess.check_output("${line}", shell=True, timeout=60))["soups"])`;
  expect(python(code)).toBe("5\n");
});

test("the Python example refuses a change to its board, which it would lose", () => {
  const code = `
with GameOfLife(np.ones((3, 3))) as game:
    for change in ["game.board[0, 0] = 0", "game.board = None"]:
        try: exec(change)
        except (ValueError, AttributeError): print("refused")`;
  expect(python(code)).toBe("refused\nrefused\n");
});

test("an array holds every Nth generation of a fixed region, in a file and in a pipe", () => {
  const code = `
flags = "glider --steps 9 --every 4 --region 6x7@-1,-2 --array"
run(flags + " flight.npy")
flight = np.load("flight.npy")
print(flight.shape, np.argwhere(flight[0]).min(0), np.array_equal(flight[2], np.roll(flight[0], (2, 2), (0, 1))))
print(np.array_equal(flight, np.load(io.BytesIO(run(flags + " -")))))
run("diehard --size 64x64 --steps 200 --array end.npy")
print(len(np.load("end.npy")), len(np.load(io.BytesIO(run("diehard --size 64x64 --steps 200 --array -")))))`;
  expect(python(code)).toBe("(3, 7, 6) [2 1] True\nTrue\n131 201\n");
});

const run = (line, cwd) => runProgram("polylife", ["run", ...line.split(" ")], { cwd });

test("a thinned log adds up births and deaths, and thinned frames may lie far apart", () => {
  const cwd = scratchFolder();
  run("r-pentomino --steps 7 --every 3 --log r.csv", cwd);
  expect(readFileSync(join(cwd, "r.csv"), "utf8")).toMatch(/^.*\n0,5,0,0\n3,9,7,3\n6,12,\d+,\d+\n$/);
  run("gosper-gun --steps 2e9 --every 1e9 --frames far --frame-format mc", cwd);
  expect(readdirSync(join(cwd, "far"))).toHaveLength(3);
});

test("a configuration's every and region are for pictures, and leave a log whole", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "run.toml"), 'source = "glider"\nsteps = 4\nevery = 2\nregion = "8x8"\n');
  expect(run("--config run.toml --log -", cwd).stdout.trim().split("\n")).toHaveLength(2 + 5);
});

test("a saved configuration says what it lacks, and gains no keys for pictures", () => {
  const cwd = scratchFolder();
  const { stderr } = run("glider --every 2 --region 8x8 --array a.npy --save-config run.toml", cwd);
  expect(stderr).toBe("warning: a configuration does not keep --array, --region, --every\n");
  expect(readFileSync(join(cwd, "run.toml"), "utf8")).not.toMatch(/every|region/);
});

test("a region that the pattern never reaches is warned of", () => {
  const cwd = scratchFolder();
  expect(run("glider --array a.npy --region 4x4@-9,-9", cwd).stderr).toContain("the start lies in 3x3@0,0");
  expect(run("glider --array a.npy --region 4x4@9,9", cwd).stderr).toBe("");
});

test("the library takes a region in plain numbers", async () => {
  const { recordRun, Simulation } = await import("../../dist/node.js");
  const array = join(scratchFolder(), "a.npy");
  await recordRun(new Simulation({ start: "glider", shape: [9, 9] }), 2, { array, region: { shape: [4, 5] } });
  expect(readFileSync(array, "latin1")).toContain("(3, 4, 5)");
});

test.each([
  ["glider --size 8x8 --array a.npy.gz", "a plain .npy file"],
  ["glider --size 8x8 --array a.npz", "a plain .npy file"],
  ["glider --size 8x8x8 --array a.npy --region 4x4", "the region has 2 dimensions"],
  ["glider --array a.npy", "needs a region"],
  ["glider --size 8x8 --array a.npy --region 9x9", "do not fit"],
  ["glider --size 8x8 --array - --stop-on-cycle", "must know its length"],
  ["glider --size 8x8 --array a.npy --out a.npy", "both the array and the result"],
  ["glider --every 2", "add --log"],
  ["glider --every 0 --log a.log", "from 1 up"],
])("%s is refused, and nothing is written", (line, message) => {
  const cwd = scratchFolder();
  expect(run(line, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual([]);
});
