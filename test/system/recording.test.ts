import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readJournalFile } from "../../src/node/journal-files.js";
import { programPath, runProgram, scratchFolder, startProgram } from "../support/program.js";

const SOUP = "--random --size 96x64 --density 0.4 --seed 11 --threshold 3 --radius 2";
const PATIENTLY = { timeout: 60_000, interval: 50 };

function laboratory() {
  const cwd = scratchFolder();
  const path = (name) => join(cwd, name);
  const polylife = (line) => runProgram("polylife", line.split(" "), { cwd });
  const board = (line) => {
    expect(polylife(`${line} --out board.npy`).status).toBe(0);
    return readFileSync(path("board.npy"));
  };
  return {
    cwd,
    path,
    polylife,
    start: (line) => startProgram("polylife", line.split(" "), { cwd }),
    last: () => readJournalFile(path("a.journal")).last,
    /** Resuming a.journal gives what an unbroken run does. */
    expectToResume() {
      const reached = this.last();
      expect(board("resume a.journal --steps 25").equals(board(`run ${SOUP} --steps ${reached + 25n}`))).toBe(true);
    },
  };
}

test("a run that was killed resumes from its last checkpoint", async () => {
  const lab = laboratory();
  const { child, ended } = lab.start(`run ${SOUP} --steps 1e12 --journal a.journal`);
  await vi.waitFor(() => expect(lab.last()).toBeGreaterThan(0n), PATIENTLY);
  child.kill("SIGKILL");
  await ended;
  lab.expectToResume();
  expect(lab.last()).toBeGreaterThan(25n);
});

test("Ctrl-C leaves the log and the journal at the generation reached", async () => {
  const lab = laboratory();
  const { child, ended } = lab.start(`run ${SOUP} --steps 1e12 --journal a.journal --log a.csv --json`);
  await vi.waitFor(() => expect(readFileSync(lab.path("a.csv"), "utf8")).toContain("\n9,"), PATIENTLY);
  child.kill("SIGINT");
  const { status, stdout } = await ended;
  const { generation, stopped } = JSON.parse(stdout);
  const logged = readFileSync(lab.path("a.csv"), "utf8").trim().split("\n").at(-1).split(",")[0];
  expect([status, stopped, lab.last(), Number(logged)]).toEqual([130, "interrupted", BigInt(generation), generation]);
});

test("after the disk has filled, resume finishes the run that was asked for", () => {
  const lab = laboratory();
  // The limit leaves room for the start, and not for the checkpoint after it.
  const command = `ulimit -f 2; exec "$0" "$1" run ${SOUP} --steps 300 --journal a.journal`;
  const options = { cwd: lab.cwd, encoding: "utf8" };
  const { status, stderr } = spawnSync("bash", ["-c", command, process.execPath, programPath("polylife")], options);
  expect([status, stderr]).toEqual([
    1,
    "polylife: cannot write a.journal: the file would be larger than the system allows\n",
  ]);
  const resumed = lab.polylife("resume a.journal --json");
  expect(resumed.stderr).toContain("the last record is torn");
  expect(JSON.parse(resumed.stdout).generation).toBe(300);
  lab.expectToResume();
});

test.runIf(existsSync("/dev/full"))("a log on a full disk ends the run, and the journal keeps what was reached", () => {
  const lab = laboratory();
  const { status, stderr } = lab.polylife(`run ${SOUP} --steps 1e12 --journal a.journal --log /dev/full`);
  expect([status, stderr]).toEqual([1, "polylife: cannot write /dev/full: the disk is full\n"]);
  expect(lab.last()).toBeGreaterThan(0n);
});

// Permissions do not bind root.
test.skipIf(process.getuid?.() === 0)("a read-only folder is refused before the run", () => {
  const lab = laboratory();
  mkdirSync(lab.path("locked"));
  chmodSync(lab.path("locked"), 0o555);
  for (const flag of ["--log", "--journal", "--frames", "--save-config"]) {
    const { status, stderr } = lab.polylife(`run ${SOUP} --steps 1e12 ${flag} locked/a`);
    expect([status, stderr]).toEqual([2, "polylife: cannot write locked/a: permission denied\n"]);
  }
  expect(readdirSync(lab.path("locked"))).toEqual([]);
});

test("damage is reported, and the damaged journal is left as it is", () => {
  const lab = laboratory();
  lab.polylife(`run ${SOUP} --steps 30 --journal a.journal`);
  const bytes = readFileSync(lab.path("a.journal"));
  bytes[bytes.length - 200] ^= 1;
  writeFileSync(lab.path("a.journal"), bytes);
  for (const command of ["replay", "resume"]) {
    expect(lab.polylife(`${command} a.journal`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("damaged"),
    });
  }
  expect(lab.polylife("replay a.journal --salvage").stdout).toContain("generations 0 to 0");
  expect(readFileSync(lab.path("a.journal")).equals(bytes)).toBe(true);
});
