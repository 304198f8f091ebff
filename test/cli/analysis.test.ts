import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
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
