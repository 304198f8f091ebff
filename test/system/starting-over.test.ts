// The app shows what is so, and leaves a way forward: new worlds, fields, names, the chart, links and dropped files.
import { expect, test } from "vitest";
import { readPattern } from "../../src/index.js";
import { readLink } from "../../src/viewer/link.js";
import { expectSoon, hostApp, linkTo } from "../support/app.js";
import { drift } from "../support/tables.js";
import { zipOf } from "../support/zip.js";

const PHONE = { viewport: { width: 360, height: 700 } };

const { visit } = hostApp();

const expectFigure = (app, name, text) => expectSoon(() => app.figure(name)).toBe(text);
const expectText = (app, selector, text) => expectSoon(() => app.text(selector)).toMatch(text);
const expectField = (app, label, text) => expectSoon(() => app.page.getByLabel(label).inputValue()).toBe(text);

/** Whether the middle of the stage looks the same one cell further on, as nothing but an empty grid does. */
const isBare = (app, cell) =>
  app.canvas.evaluate((canvas, side) => {
    const at = (corner) => String(canvas.getContext("2d").getImageData(corner, corner, 200, 200).data);
    return at(200) === at(200 + side);
  }, cell);

async function linkFrom(app) {
  await app.click("Share");
  const field = app.page.getByLabel("Link", { exact: true });
  await expectSoon(() => field.inputValue()).toContain("#");
  const { hash } = new URL(await field.inputValue());
  await app.click("Close");
  return hash;
}

test("Clear and Random fill start an untitled world at generation 0, with a clean stage and no stop", async () => {
  const app = await visit();
  await app.click("World");
  await app.enter("Stop at generation", "3");
  await app.click("Run");
  await expectFigure(app, "activity", "Reached the limit");
  await app.click("Clear");
  await expectText(app, ".heading-title", /^Untitled$/);
  await expectField(app, "Stop at generation", "");
  await expectText(app, ".scale", "19:1");
  await app.click("Back to the start");
  await expectSoon(() => isBare(app, 19)).toBe(true);
  expect([await app.figure("generation"), await app.figure("population")]).toEqual(["0", "0"]);
  await app.click("Undo");
  await expectText(app, ".heading-title", /^Kaleidoscope$/);
  await expectFigure(app, "generation", "3");

  await app.click("Random fill");
  await expectFigure(app, "generation", "0");
  await app.enter("Stop at generation", "2");
  await app.click("Run");
  await expectFigure(app, "activity", "Reached the limit");
  expect([await app.figure("generation"), await app.text(".heading-title")]).toEqual(["2", "Untitled"]);
  await app.click("Run");
  await expectSoon(async () => Number(await app.figure("generation"))).toBeGreaterThan(2);
  await app.enter("Stop at generation", "500");
  await app.click("Patterns");
  await app.click("Pulsar");
  await app.click("World");
  await expectField(app, "Stop at generation", "");
});

test("Clear leaves no trails where the view stays", async () => {
  const app = await visit(linkTo("x = 3, y = 1\n3o!", { trails: "true" }));
  await app.click("Step forward");
  await expectFigure(app, "generation", "1");
  expect(await isBare(app, 16)).toBe(false);
  await app.click("Clear");
  await expectSoon(() => isBare(app, 16)).toBe(true);
});

test("a board that is too small offers to crop or start empty, and fields show what is in force", async () => {
  const app = await visit(linkTo("x = 9, y = 1\no2b3o2bo!"));
  await app.click("World");
  await app.enter("Board size", "5x5");
  await expectText(app, ".misfit", "The pattern is 9x1, too large for 5x5");
  await expectField(app, "Board size", "");
  await app.click("Crop");
  await expectField(app, "Board size", "5x5");
  expect(await app.figure("population")).toBe("3");
  await app.click("Undo");
  await expectFigure(app, "population", "5");
  await app.enter("Board size", "5x5");
  await app.click("Start empty");
  await expectText(app, ".heading-facts", "5x5 torus");
  expect(await app.figure("population")).toBe("0");
  await app.enter("Board size", "wide");
  await expectText(app, ".field .problem", "wide");
  await app.press("Tab");
  await expectField(app, "Board size", "5x5");
});

test("a changed pattern loses its name, a respelled rule is explained, and a drag of a slider is one step", async () => {
  const app = await visit("#pattern=pulsar");
  await app.page.getByLabel("Search the patterns").fill("guns");
  await expectText(app, ".exhibits", "Gosper");
  await app.page.getByLabel("Search the patterns").fill("oscillators");
  await expectText(app, ".exhibits", "Pulsar");
  await app.click("Rule");
  await app.enter("Rule, in any notation", "23/36");
  await expectText(app, ".respelled", /23\/36.*B36\/S23/);
  await expectText(app, ".heading-title", /^Pulsar.*\(edited\)$/);
  await app.click("Save");
  const saved = await app.download(() => app.page.getByRole("button", { name: ".rle" }).click());
  expect(readPattern(saved).comments[0]).toMatch(/\(edited\)$/);

  const slider = app.page.getByLabel("Survival to");
  await slider.press("ArrowRight");
  await expectText(app, ".heading-facts", "B36/S234 ");
  const { x, y, width, height } = await slider.boundingBox();
  await app.page.mouse.move(x + width / 2, y + height / 2);
  await app.page.mouse.down();
  for (const [share, rule] of [
    [0.62, "S2345 "],
    [0.74, "S23456 "],
  ]) {
    await app.page.mouse.move(x + share * width, y + height / 2);
    await expectText(app, ".heading-facts", rule);
  }
  await app.page.mouse.up();
  for (const rule of ["B36/S234 ", "B36/S23 ", "B3/S23 "]) {
    await app.click("Undo");
    await expectText(app, ".heading-facts", rule);
  }
  expect(await app.text(".heading-title")).not.toContain("edited");
});

test("the chart's peak covers all that was shown, undo brings its line back, and it reaches 1e400", async () => {
  const app = await visit("#pattern=r-pentomino");
  const line = () => app.page.locator(".chart-line").getAttribute("d");
  await app.enter("Go to generation", "1103");
  await expectFigure(app, "population", "116");
  await app.enter("Go to generation", "821");
  await expectText(app, ".timeline-peak", "319");
  await app.enter("Go to generation", "1103");
  await expectFigure(app, "generation", "1,103");
  await app.click("Clear");
  await expectSoon(() => app.text(".timeline-peak")).toBe("");
  await app.click("Undo");
  await expectSoon(line).toMatch(/^M0\.00 .*L74\.43 8\.0.*L100\.00 /);
  await app.enter("Go to generation", "1e400");
  await expectFigure(app, "generation", "1.00e400");
  await expectSoon(line).toMatch(/^M0\.00 .*L0\.00 8\.0.*L100\.00 66\.5$/);
});

test("a link from a desktop shows the whole pattern on a phone, even with a full stop after it", async () => {
  const app = await visit(linkTo("#CXRLE Pos=-17,0\nx = 34, y = 1\no32bo!"));
  await expectSoon(() => app.text(".scale")).toBe("16:1");
  const phone = await visit(`${await linkFrom(app)}).`, PHONE);
  await expectSoon(() => phone.text(".scale")).toBe("9:1");
  // One cell alone cannot light so many pixels.
  await expectSoon(phone.lit).toBeGreaterThan(9 * 9);
});

test("a link keeps the 3-D camera", async () => {
  const app = await visit();
  await app.click("Bays glider (4555)");
  await expectSoon(() => app.canvas.getAttribute("style")).toContain("touch-action");
  await app.drag([0, 0], [8, 3]);
  const hash = await linkFrom(app);
  const other = await visit(hash);
  await expectSoon(() => other.canvas.getAttribute("style")).toContain("touch-action");
  // Turning on from there shows that the camera itself is where the link says.
  for (const each of [app, other]) await each.drag([0, 0], [2, 0]);
  const [here, there] = [await linkFrom(app), await linkFrom(other)].map((link) => readLink(link.slice(1)).camera);
  expect(there).toEqual(here.map((number) => expect.closeTo(number, 1.5)));
  expect(here).not.toEqual(readLink(hash.slice(1)).camera);
});

test("rule tables and zip archives open by drop, and a refusal says what to do here", async () => {
  const app = await visit("#pattern=glider");
  const pattern = "x = 2, y = 1, rule = Drift\nBA!";
  await app.drop({ "a.rle": pattern });
  await expectText(app, ".notice", "drop Drift.rule on this page first");
  await app.drop({ "Drift.rule": drift() });
  await expectText(app, ".heading-facts", "Drift");
  expect(await app.figure("population")).toBe("5");
  await app.drop({ "a.rle": pattern });
  await expectFigure(app, "population", "2");
  await app.click("Rule");
  await app.enter("Rule, in any notation", "life");
  await expectText(app, ".notice", "Cells in states that this rule lacks were removed");
  await app.enter("Rule, in any notation", "Drift");
  await expectText(app, ".heading-facts", "Drift");
  await app.drop({ "bad.zip": "PK\x03\x04 cut", "bad.rle": "x = 1, y = 1\n?!", "good.rle": "x = 7, y = 1\n7o!" });
  await expectFigure(app, "population", "7");
  await expectText(app, ".notice", "bad.zip");

  const other = { "set/b.rle": "x = 3, y = 1, rule = Other\n3A!", "set/Other.rule": drift().replace("Drift", "Other") };
  await app.drop({ "set.zip": zipOf({ ...other, "set/c.rle": "x = 1, y = 1\no!" }) });
  await app.page.getByRole("button", { name: "b.rle" }).click();
  await expectText(app, ".heading-facts", "Other");
  await app.drop({ "marked.rle": "x = 2, y = 1, rule = LifeHistory\nAD!" });
  await expectText(app, ".notice", /read as alive, and the others as dead\.Keep/);
  await app.click("Keep all states");
  await expectText(app, ".heading-facts", "History");
});
