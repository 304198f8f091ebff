import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import { runStudy } from "../../dist/node.js";
import { programPath, runProgram, scratchFolder, startProgram } from "../support/program.js";

const FIXTURE = fileURLToPath(new URL("../fixtures/study/version-1", import.meta.url));
const SMALL = { threshold: "3,5", radius: "1-2", size: "12x10", steps: 60, trials: 3, seed: 1 };
const flags = (options) => Object.entries(options).flatMap(([key, value]) => [`--${key}`, value]);
const study = (options) => runProgram("polylife", ["study", ...flags(options)]);
const read = (folder, name = "trials.csv") => readFileSync(join(folder, name), "utf8");

test("any number of workers writes the tables of version 1, and the report's commands run", () => {
  const [one, three] = [scratchFolder(), scratchFolder()];
  const { status, stdout, stderr } = study({ ...SMALL, workers: 1, out: one });
  expect(status).toBe(0);
  expect(stderr).toMatch(/4 points with 3 trials each.*\n.*scaled.*\nEstimated time/);
  expect(stdout).toMatch(/threshold 5 +\d+ e/);
  expect(study({ config: join(FIXTURE, "settings.toml"), workers: 3, out: three }).status).toBe(0);
  expect(read(one)).toBe(read(FIXTURE));
  for (const name of ["trials.csv", "summary.csv", "report.html"]) expect(read(three, name)).toBe(read(one, name));

  const [, generations, command] = /Settles at generation (\d+), [^<]*<pre>polylife (.*?) --show</.exec(
    read(one, "report.html"),
  );
  const row = parse(read(one), { columns: true }).find(
    (trial) => command.includes(`${trial.seed} --rule ${trial.rule} `) && trial.generations === generations,
  );
  const replayed = JSON.parse(runProgram("polylife", [...command.split(" "), "--json"]).stdout);
  expect(replayed).toMatchObject({ generation: Number(generations), population: Number(row.population) });
});

test("a saved configuration repeats a study with its drawn seed, and never replaces a result", () => {
  const [out, again, config] = [scratchFolder(), scratchFolder(), join(scratchFolder(), "study.toml")];
  const { seed: _seed, ...unseeded } = SMALL;
  expect(study({ ...unseeded, out, "save-config": config }).status).toBe(0);
  expect(study({ config, out: again }).status).toBe(0);
  expect(read(again)).toBe(read(out));

  const [saved, progress] = [readFileSync(config, "utf8"), read(out, "progress.jsonl")];
  expect(study({ config, steps: 61, out, "save-config": config }).status).toBe(2);
  expect(study({ config, out, "save-config": join(out, "progress.jsonl") })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("both the study's progress.jsonl and the configuration"),
  });
  expect([readFileSync(config, "utf8"), read(out, "progress.jsonl")]).toEqual([saved, progress]);
});

test("a folder of version 1 is continued past repeated, damaged and unfinished lines", async () => {
  const out = scratchFolder();
  const [header, ...lines] = read(FIXTURE, "progress.jsonl").trim().split("\n");
  writeFileSync(join(out, "progress.jsonl"), [header, lines[1], lines[1], "\0\0", lines[2].slice(0, 50)].join("\n"));
  const onStart = vi.fn();
  const result = await runStudy({ ...SMALL, seed: undefined, out, workers: 1, onStart });
  expect(onStart.mock.calls[0][0].finished).toBe(3);
  expect(result).toMatchObject({ finished: 12, interrupted: false });
  expect(read(out)).toBe(read(FIXTURE));
});

test("the library needs no folder", async () => {
  const result = await runStudy(SMALL);
  const rows = parse(read(FIXTURE), { columns: true });
  expect([...result.trials()].map(({ seed, generations }) => `${seed} ${generations}`)).toEqual(
    rows.map(({ seed, generations }) => `${seed} ${generations}`),
  );
});

test("a folder that holds something else is refused, and left as it was", async () => {
  const out = scratchFolder();
  cpSync(join(FIXTURE, "trials.csv"), join(out, "trials.csv"));
  await expect(runStudy({ ...SMALL, out })).rejects.toThrow(/holds a trials.csv but no progress.jsonl/);
  appendFileSync(join(out, "progress.jsonl"), read(FIXTURE, "progress.jsonl"));
  const { status, stderr } = study({ ...SMALL, steps: 61, out });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/different study \(steps: "60" there, "61" here\)/)]);
  expect(read(out, "progress.jsonl")).toBe(read(FIXTURE, "progress.jsonl"));
  writeFileSync(join(out, "progress.jsonl"), '{"format":"polylife-study","version":2}\n');
  await expect(runStudy({ ...SMALL, out })).rejects.toThrow(/newer polylife/);
});

test("Ctrl-C ends a study in the middle of an endless trial, and keeps what is finished", async () => {
  const out = scratchFolder();
  const options = { threshold: "16,2", radius: 2, steps: "1e12", trials: 2, workers: 1, out };
  const { child, ended } = startProgram("polylife", ["study", ...flags(options)]);
  await vi.waitFor(() => expect(read(out, "progress.jsonl")).toMatch(/"first":1.*\n/), { timeout: 50_000 });
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 130, stderr: expect.stringMatching(/2 of 4 trials stored/) });
  expect(existsSync(join(out, "trials.csv"))).toBe(false);
});

test.skipIf(process.platform === "win32")("a study that runs out of room says so, and continues later", async () => {
  const out = scratchFolder();
  const options = { ...SMALL, trials: 100, out };
  const command = [process.execPath, programPath("polylife"), "study", ...flags(options).map(String)];
  const limited = spawnSync("bash", ["-c", 'ulimit -f 8; exec "$@"', "bash", ...command], { encoding: "utf8" });
  expect([limited.status, limited.stderr]).toEqual([1, expect.stringMatching(/cannot write .*progress.jsonl: .*\n$/)]);
  expect(statSync(join(out, "progress.jsonl")).size).toBe(8192);
  expect([...(await runStudy(options)).trials()]).toEqual([
    ...(await runStudy({ ...options, out: undefined })).trials(),
  ]);
});

test("folders are made with their parents, and one that cannot be made is refused", async () => {
  const folder = scratchFolder();
  await runStudy({ ...SMALL, out: join(folder, "a/b") });
  expect(study({ ...SMALL, out: join(folder, "a/b/trials.csv/c") })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot create/),
  });
});

test.runIf(process.platform === "linux")("a file system that takes no new folder is refused at once", () => {
  const args = ["study", "--out", "/proc/polylife/study"];
  expect(runProgram("polylife", args, { timeout: 30_000, killSignal: "SIGKILL" }).status).toBe(2);
});

test("a report says which rule tables its commands need", async () => {
  const out = scratchFolder();
  const rule = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
  await runStudy({ rule: [rule, "life"], size: "8x8", steps: 5, trials: 1, workers: 1, out });
  expect(read(out, "report.html")).toContain("need Fade.rule: add --rules");
});
