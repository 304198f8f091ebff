import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parseConfig } from "../../src/options/config.js";
import { runProgram, scratchFolder, startProgram } from "../support/program.js";

const polylife = (...args) => runProgram("polylife", args);
const json = (...args) => JSON.parse(polylife(...args, "--json").stdout);

test("analyze takes an apgcode, and answers in words", () => {
  expect(polylife("analyze", "xq4_153").stdout).toMatch(/spaceship\n[^]*c\/4 diagonal[^]*glider\nApgcode +xq4_153/);
});

test("analyze --json gives numbers, and null where nothing applies", () => {
  expect(json("analyze", "b-heptomino")).toMatchObject({
    fate: "stabilizes",
    lifespan: 148,
    period: 1,
    displacement: null,
    apgcode: null,
  });
});

test("analyze --objects saves what a gun sends out, as a file that opens", () => {
  const folder = join(scratchFolder(), "found");
  expect(polylife("analyze", "gosper-glider-gun", "--objects", folder).stdout).toMatch(/gun\nPeriod +30\n/);
  expect(readdirSync(folder)).toEqual(["glider.rle"]);
  expect(json("analyze", join(folder, "glider.rle"))).toMatchObject({ code: "xq4_153" });
});

test("an undecided analysis says how to go further", () => {
  expect(polylife("analyze", "acorn", "--steps", 50)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/undecided.*--steps/),
  });
});

test("a census is the same on any number of workers, and its commands replay its samples", () => {
  const [one, three] = [1, 3].map((workers) => json("census", "--soups", 110, "--seed", 8, "--workers", workers));
  expect(three.objects).toEqual(one.objects);
  const { apgcode, replay } = one.objects.at(-1);
  expect(json(...replay.split(" ").slice(1)).objects).toContainEqual(expect.objectContaining({ apgcode }));
});

test.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("a census ended by %s goes on from its file", async (signal, status) => {
  const out = join(scratchFolder(), "census.json");
  const { child, ended } = startProgram("polylife", ["census", "--rule", "B3/S12", "--soups", "1e9", "--out", out]);
  await vi.waitUntil(() => existsSync(out), { timeout: 60_000 });
  child.kill(signal);
  expect(await ended).toMatchObject({ status });
  const { soups, seed } = JSON.parse(readFileSync(out, "utf8"));
  const more = ["census", "--rule", "B3/S12", "--soups", soups + 50];
  expect(json(...more, "--out", out).objects).toEqual(json(...more, "--seed", seed).objects);
});

test("a file that is not a census is left alone", () => {
  const out = join(scratchFolder(), "notes.json");
  writeFileSync(out, "my notes");
  expect(polylife("census", "--out", out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a census"),
  });
  expect(readFileSync(out, "utf8")).toBe("my notes");
});

test("a census saves its drawn seed as a configuration that repeats it, and flags override that", () => {
  const [config, merged] = ["a.toml", "b.toml"].map((name) => join(scratchFolder(), name));
  const { rule, seed, objects } = json("census", "--rule", "B3/S12", "--soups", 30, "--save-config", config);
  expect(readFileSync(config, "utf8")).toContain("polylife census --config");
  expect(json("census", "--config", config)).toMatchObject({ rule, seed, soups: 30, objects });
  json("census", "--config", config, "--soups", 5, "--save-config", merged);
  expect(json("census", "--config", merged)).toMatchObject({ rule, seed, soups: 5 });
  expect(json("run", "block", "--config", config)).toMatchObject({ rule });
  expect(parseConfig(readFileSync(config))).toEqual({ rule });
});

test("a census takes its rule and seed from the configuration of a run", () => {
  const config = join(scratchFolder(), "run.toml");
  polylife("run", "--random", "--size", "9x9", "--seed", 4, "--rule", "B3/S12", "--save-config", config);
  expect(json("census", "--config", config, "--soups", 3)).toMatchObject({
    rule: "B3/S12",
    seed: 4,
    soups: 3,
    soup: { shape: [16, 16] },
  });
});

test.each([
  ["--size 4x6 --symmetry D8_4", "must be equal"],
  ["--workers 0", "--workers"],
  ["--out a.toml", "both the census and the configuration"],
])("a census that is refused for %s saves no configuration", (flags, words) => {
  const cwd = scratchFolder();
  const { status, stderr } = runProgram("polylife", `census --save-config a.toml ${flags}`.split(" "), { cwd });
  expect([status, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining(words), []]);
});

test("a census file of version 1 is continued as if it had never stopped", () => {
  const out = join(scratchFolder(), "census.json");
  cpSync(new URL("../fixtures/census-1.json", import.meta.url), out);
  // Version 1 kept one sample of each object, so the soups between that and its end are not among the samples.
  const objectsOf = (...flags) =>
    json("census", "--soups", 6, ...flags).objects.map((object) => ({ ...object, samples: [] }));
  expect(objectsOf("--out", out)).toEqual(objectsOf("--seed", 1));
});

test("a census is of version 1 unless 1.0.0 would go on with other soups", () => {
  const versionWith = (...flags) => {
    const out = join(scratchFolder(), "census.json");
    json("census", "--soups", 1, "--workers", 1, "--out", out, ...flags);
    return JSON.parse(readFileSync(out, "utf8")).version;
  };
  expect([versionWith(), versionWith("--density", 0.3)]).toEqual([1, 2]);
});

test("a symmetric census is repeated by its configuration, and its samples by their commands", () => {
  const config = join(scratchFolder(), "census.toml");
  const flags = ["--size", "12x12", "--density", 0.4, "--symmetry", "D4_+1", "--save-config", config];
  const { objects } = json("census", "--soups", 20, "--seed", 2, ...flags);
  expect(json("census", "--config", config).objects).toEqual(objects);
  const { apgcode, replay } = objects.at(-1);
  expect(json(...replay.split(" ").slice(1)).objects).toContainEqual(expect.objectContaining({ apgcode }));
});
