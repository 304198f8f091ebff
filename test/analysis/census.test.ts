import { expect, test } from "vitest";
import { analyze } from "../../src/analysis/analyze.js";
import { runnerFor, SOUPS } from "../../src/analysis/census/batch.js";
import { census, censusOn } from "../../src/analysis/census/census.js";
import { InputError } from "../../src/base/errors.js";
import { range } from "../../src/base/numbers.js";
import { deriveSeed } from "../../src/base/random.js";
import { decodeApgcode } from "../../src/formats/apgcode.js";
import { countsOf } from "./scenes.js";

const PLAIN = { shape: [16, 16], density: 0.5, symmetry: "C1" };
const replay = (seed, rule) => analyze({ random: { seed }, shape: [16, 16], edges: "open", rule });

test("Life's ash has the shares that Catagolue publishes", async () => {
  const result = await census({ soups: 500, seed: 1 });
  const total = result.objects.reduce((sum, { count }) => sum + count, 0);
  const shares = { block: 0.309, blinker: 0.287, beehive: 0.164, glider: 0.088, loaf: 0.048, boat: 0.045 };
  expect(Math.abs(total / 500 - 21.8)).toBeLessThan(2.5);
  for (const [name, share] of Object.entries(shares)) {
    expect(Math.abs(countsOf(result)[name] / total - share), name).toBeLessThan(0.015);
  }
});

test.each(["B3/S23", "B36/S125", "B2/S34H", "R2,C2,S7-12,B9-10"])(
  "under %s a census counts what the analysis of its soups finds",
  async (rule) => {
    const expected = countsOf(...(await Promise.all(range(6).map((soup) => replay(deriveSeed(5, soup), rule)))));
    expect(expected).not.toEqual({});
    expect(countsOf(await census({ soups: 6, seed: 5, rule }))).toEqual(expected);
  },
);

test("samples are the first five soups that left an object", async () => {
  const seeds = range(40).map((soup) => deriveSeed(2, soup));
  const soups = range(40).map((first) => SOUPS.run({ rule: "B3/S23", soup: PLAIN, seed: 2, first, count: 1 }));
  for (const { code, samples } of (await census({ soups: 40, seed: 2 })).objects) {
    const having = seeds.filter((_, soup) => soups[soup].objects.some((object) => object.code === code));
    expect(samples).toEqual(having.slice(0, 5));
  }
});

test("a census in three dimensions finds Bays's glider, with the way that its code moves", async () => {
  const soup = { size: "4x4x4", density: 0.3, symmetry: "mirror" };
  const { objects, rule } = await census({ rule: "4555", ...soup, soups: 200, seed: 1 });
  const { code, period, displacement } = objects.find(({ name }) => name === "bays-glider-4555");
  const alone = await analyze({ start: decodeApgcode(code), rule });
  expect([period, displacement.map(BigInt)]).toEqual([4, alone.displacement]);
});

test("a census goes on with its own soups, and with no others", async () => {
  const options = { rule: "B3/S12", seed: 1, soups: 4, symmetry: "C2_2", density: 0.3 };
  const from = await census({ ...options, soups: 2 });
  expect(from.soup).toEqual({ shape: [32, 31], density: 0.3, symmetry: "C2_2" });
  expect(await census({ rule: "B3/S12", soups: 4, from })).toEqual(await census(options));
  await expect(census({ ...options, density: 0.4, from })).rejects.toThrow(/31x32 at density 0.3/);
});

test("the sample of a rare object leaves that object", async () => {
  const { apgcode, sample } = (await census({ soups: 40, seed: 2 })).objects.at(-1);
  expect((await replay(sample)).objects.map((object) => object.apgcode)).toContain(apgcode);
});

test("the order in which batches finish changes nothing", async () => {
  const backwards = async function* (kind, jobs) {
    for (const job of [...jobs].reverse()) yield { job, result: kind.run(job) };
  };
  const options = { soups: 230, seed: 3, rule: "B3/S12" };
  expect(await censusOn(backwards, options)).toEqual(await census(options));
});

test("an interrupted census is that of fewer soups, and goes on to the same end", async () => {
  const controller = new AbortController();
  const options = { soups: 150, seed: 4, rule: "B3/S12" };
  const from = await census({ ...options, signal: controller.signal, onProgress: () => controller.abort() });
  expect(from).toEqual(await census({ ...options, soups: 100 }));
  expect(await census({ ...options, seed: undefined, from })).toEqual(await census(options));
  await expect(census({ ...options, seed: 5, from })).rejects.toThrow(/earlier census has .* seed 4/);
  await expect(census({ ...options, soups: 99, from })).rejects.toThrow(/already has 100 soups/);
});

test("large soups are counted one by one, so that an interrupt keeps them", async () => {
  const counts = [];
  await census({ soups: 2, seed: 1, size: "160x160", density: 0.01, onProgress: (soups) => counts.push(soups) });
  expect(counts).toEqual([1, 2]);
});

test.each([
  ["B2-a/S12", 377677996029548, "xp14_10d"],
  ["B2-a/S12", 193315306526344, "xp14_10d"],
  ["B36/S125", 508053961301517, "xp14_23s44"],
  ["tlife", 9927501035530, "xp160_3v"],
])("under %s the soup %i leaves the oscillator %s, as its analysis says", async (rule, seed, code) => {
  const { objects } = await replay(seed, rule);
  const codes = objects.flatMap((object) => range(object.count).map(() => object.code)).sort();
  expect(codes).toContain(code);
  expect(
    runnerFor(rule, PLAIN)
      .run(seed)
      .map((object) => object.code)
      .sort(),
  ).toEqual(codes);
});

test("soups that explode are counted as such", async () => {
  const exploded = { count: 2, sample: deriveSeed(1, 0) };
  expect(await census({ soups: 2, seed: 1, rule: "B2/S" })).toMatchObject({ objects: [], exploded });
});

test("a HighLife soup that makes a replicator is counted as restless", () => {
  const restless = { count: 1, sample: deriveSeed(1, 48) };
  expect(SOUPS.run({ rule: "B36/S23", soup: PLAIN, seed: 1, first: 48, count: 1 })).toMatchObject({
    objects: [],
    restless,
  });
});

test.each([
  [{ rule: "LifeSuper" }, /without marks/],
  [{ rule: "B3/S23:T20,20" }, /open space/],
  [{ rule: "3D4,5/5", size: "4x4" }, /3 dimensions/],
  [{ size: "300x300" }, /cells in a soup/],
  [{ density: 2 }, /density.*from 0 to 1/],
  [{ symmetry: "D9" }, /symmetry/],
  [{ size: "6x4", symmetry: "D8_4" }, /must be equal/],
  [{ size: [4, 4] }, /size.*16x16/],
  [{ soups: 0 }, /number of soups/],
  [{ soup: 100 }, /did you mean soups/],
  [{ seed: -1 }, /seed/],
])("a census of %j is refused", async (options, message) => {
  await expect(census(options)).rejects.toThrow(message);
});

test("malformed jobs and results are refused", () => {
  const job = { rule: "B3/S23", soup: PLAIN, seed: 1, first: 0, count: 2 };
  const result = SOUPS.run(SOUPS.checkJob(job));
  expect(SOUPS.checkResult(JSON.parse(JSON.stringify(result)), job)).toEqual(result);
  for (const bad of [
    null,
    { ...job, count: 1e9 },
    { ...job, rule: "nonsense" },
    { ...job, seed: "1" },
    { ...job, soup: {} },
  ]) {
    expect(() => SOUPS.checkJob(bad)).toThrow(InputError);
  }
  const objects = [{ ...result.objects[0], apgcode: "\u001b[2J" }];
  for (const bad of [null, { ...result, soups: 3 }, { ...result, objects }, { ...result, exploded: { count: 3 } }]) {
    expect(() => SOUPS.checkResult(bad, job)).toThrow(InputError);
  }
});

test("a census goes on under another spelling of its rule", async () => {
  const options = { rule: "R2,C2,S,B12", seed: 1, soups: 2, workers: 1 };
  const from = { ...(await census({ ...options, soups: 1 })), rule: "R2,C0,M1,S0..0,B12..12,NM" };
  expect((await census({ ...options, from })).soups).toBe(2);
});
