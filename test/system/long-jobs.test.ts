// What the app does in workers of its own: studies, Identify, and large copies and files.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPattern } from "../../src/index.js";
import { expectSoon, hostApp, linkTo } from "../support/app.js";
import { seriousFaults } from "../support/axe.js";
import { runProgram, scratchFolder } from "../support/program.js";

const { visit } = hostApp();

async function startStudy(app, fields) {
  await app.click("Study");
  for (const [label, text] of Object.entries(fields)) await app.page.getByLabel(label).fill(text);
  await app.click("Run the study");
}

const saved = async (app, name) =>
  String(await app.download(() => app.page.getByRole("button", { name }).click({ timeout: 60_000 })));

test("a study gives the command line's tables, charts and report, and a trial of it can be watched", async () => {
  const app = await visit();
  const fields = { Thresholds: "3,7,9", Radii: "1-2", "Other rules": "life", "Board size": "24x24", Seed: "5" };
  await startStudy(app, { ...fields, "Generations at most": "100", "Trials of each": "6" });
  const out = scratchFolder();
  const flags = "--threshold 3,7,9 --radius 1-2 --rule life --size 24x24 --seed 5 --steps 100 --trials 6";
  runProgram("polylife", ["study", ...flags.split(" "), "--out", out]);
  const names = readdirSync(out).filter((name) => /\.(csv|svg|html)$/.test(name));
  expect(names).toHaveLength(8);
  for (const name of names) expect(await saved(app, name), name).toBe(readFileSync(join(out, name), "utf8"));
  const pictures = app.page.locator("dialog img");
  expect(await pictures.evaluateAll((all) => all.filter((picture) => picture.naturalWidth === 0))).toEqual([]);
  expect(await seriousFaults(app.page)).toEqual([]);

  await app.page.reload();
  await app.click("Study");
  await app.click("See the results");
  expect(await saved(app, "trials.csv")).toBe(readFileSync(join(out, "trials.csv"), "utf8"));
  expect(await app.page.getByLabel("Thresholds").inputValue()).toBe("3,7,9");

  const watch = app.page.getByRole("button", { name: /^Watch.*Dies out/ }).first();
  const [, end] = /generation (\d+)/.exec(await watch.getAttribute("aria-label"));
  await watch.click();
  await expectSoon(() => app.text(".heading-facts")).toContain("24x24 torus");
  await app.enter("Go to generation", "100");
  await expectSoon(() => app.figure("activity")).toBe("Died out");
  expect(await app.figure("generation")).toBe(end);
});

test("a study shows its progress wherever the user is, is canceled, is refused, and starts from a drawing", async () => {
  const app = await visit(linkTo("x = 2, y = 1\n2o!"));
  await startStudy(app, { "Trials of each": "10000" });
  await expectSoon(() => app.text(".panel .job")).toMatch(/\d of 720,000 trials/);
  await app.click("Rule");
  await expectSoon(() => app.text(".stage .job")).toContain("Running the study");
  await app.click("Cancel");
  // The session and the keeper are left.
  await expectSoon(() => app.page.workers().length).toBe(2);
  expect(await app.text(".job, .notice")).toBe("");

  await startStudy(app, { Thresholds: "8", Radii: "one" });
  await expectSoon(() => app.text(".panel .problem")).toMatch(/^Radius .*"one"/);
  await app.page.getByLabel("Radii").fill("1");
  await app.enter("Board size", "5000x5000");
  await expectSoon(() => app.text(".panel .problem")).toContain("25,000,000 cells on the board");
  await app.click("This world");
  await app.enter("Board size", "");
  expect(await saved(app, "trials.csv")).toMatch(/\nthreshold 8,.*,extinct,1,,0\n$/);
});

test("Identify tells what a gun emits, and that a ship on a 3-D torus is a ship", async () => {
  const app = await visit("#pattern=gosper-glider-gun");
  await app.click("Identify");
  await expectSoon(() => app.text(".finding")).toMatch(/gun of period 30.*Growth5 cells a period.*Emits1 Glider/);
  await app.click("Patterns");
  await app.click("Bays glider (4555)");
  await expectSoon(() => app.figure("population")).toBe("10");
  await app.click("Identify");
  await expectSoon(() => app.text(".finding strong")).toMatch(/paceship of period 4, c\/4 diagonal, going round/);
});

test("Identify measures a selection, its answer goes with that, and a long search is canceled", async () => {
  const app = await visit(linkTo("x = 9, y = 2\n3o4b2o$7b2o!"));
  await expectSoon(() => app.drawn(4, 1)).toBe("OOO.");
  await app.click("Select");
  await app.drag([0, 0], [3, 1]);
  await app.click("Identify");
  await expectSoon(() => app.text(".finding")).toMatch(
    /^Blinker: oscillator of period 2.*Box3x3Heat4.*Volatility0\.8.*RulesB3\/S2 to .*xp2_7/,
  );
  expect(await seriousFaults(app.page)).toEqual([]);
  await app.click("Deselect");
  await expectSoon(() => app.text(".finding")).toBe("");

  await app.page.goto(app.page.url() + linkTo("x = 3, y = 3, rule = B2/S:T4000,4000\nb2o$2o$3o!"));
  await expectSoon(() => app.text(".heading-facts")).toContain("4000x4000");
  await app.click("Identify");
  await expectSoon(() => app.text(".job")).toMatch(/\d of at most 100,000 generations/);
  await app.click("Cancel");
  await expectSoon(() => app.page.workers().length).toBe(2);
  expect(await app.text(".job, .finding")).toBe("");
});

test("the gun at generation 1e9 is copied whole, and a file of it that would take minutes is canceled", async () => {
  const app = await visit("#pattern=gosper-glider-gun");
  await app.enter("Go to generation", "1e9");
  await expectSoon(() => app.figure("generation")).toBe("1,000,000,000");
  await app.press("Control+c");
  await expectSoon(() => app.text(".notice")).toContain("Copied the pattern as a macrocell");
  const { pattern } = readPattern(await app.page.evaluate(() => navigator.clipboard.readText()));
  expect(pattern.population.toLocaleString("en")).toBe(await app.figure("population"));
  await app.click("Save");
  await app.page.getByRole("button", { name: ".rle" }).click();
  await expectSoon(() => app.text(".job")).toMatch(/Writing the file… .* bytes so far/);
  await app.press(".");
  await expectSoon(() => app.figure("generation")).toBe("1,000,000,001");
  await app.click("Cancel");
  await expectSoon(() => app.text(".job")).toBe("");
});

test.each([
  ["it is too large", "x = 20000, y = 20000\no19999$19999bo!"],
  ["it has 3 dimensions", "3D version=1 size=4\nx=1 y=1 z=2 rule=3D4,5/5\no/o!"],
])("a paste that cannot be put down, because %s, can be opened alone", async (cause, text) => {
  const app = await visit("#pattern=glider");
  await app.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await app.press("d", "Control+v");
  await expectSoon(() => app.text(".notice")).toContain(cause);
  await app.click("Open it alone");
  await expectSoon(() => app.figure("population")).toBe("2");
});
