import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readPattern, Simulation } from "../../src/index.js";
import { serveApp } from "../../src/node/app-server.js";
import { APP, expectSoon, keptWorlds } from "../support/app.js";
import { launchFirefox } from "../support/firefox.js";
import { scratchFolder } from "../support/program.js";

test("in Firefox a file is opened, drawn on, run and saved, and is there after a reload", async () => {
  const [folder, server] = [scratchFolder(), await serveApp(APP, 0)];
  onTestFinished(() => server.close().closeAllConnections());
  const page = await (await launchFirefox(folder)).newPage();
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault));
  const text = (selector) => page.evaluate((query) => document.querySelector(query)?.textContent, selector);
  const expectFigure = (name, value) => expectSoon(() => text(`[data-figure=${name}]`)).toBe(value);
  const click = (label) => page.locator(`button[aria-label="${label}"]`).click();
  await page.setViewport({ width: 1000, height: 700 });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await expectSoon(() => text("[data-figure=activity]")).toBe("Running");

  writeFileSync(join(folder, "row.rle"), "x = 9, y = 1\n4ob4o!");
  const [chooser] = await Promise.all([page.waitForFileChooser(), click("Open")]);
  await chooser.accept([join(folder, "row.rle")]);
  await expectSoon(() => text(".notice")).toContain("Opened row.rle");
  await click("Draw");
  await page.click("canvas");
  await expectFigure("population", "9");

  await click("Run");
  await expectSoon(async () => Number(await text("[data-figure=generation]"))).toBeGreaterThan(5);
  await click("Pause");
  await expectFigure("activity", "Paused");
  await click("Save");
  await page.locator("dialog .offer").click();
  const file = join(folder, "row-edited.rle");
  await expectSoon(() => existsSync(file) && readFileSync(file, "utf8")).toMatch(/!\n$/);
  const { pattern, generation } = readPattern(readFileSync(file));
  const expected = new Simulation({ start: readPattern("x = 9, y = 1\n9o!") });
  expected.advance(generation);
  expect(pattern.toBoard()).toEqual(expected.snapshot().pattern.toBoard());

  await expectSoon(() => keptWorlds(page)).toMatchObject([{ present: { generation: Number(generation) } }]);
  await page.reload();
  await expectFigure("generation", String(generation));
  await expectFigure("population", String(pattern.population));
  const litPixels = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.filter((value, at) => at % 4 === 1 && value > 120).length;
  await click("Back to the start");
  await expectFigure("population", "9");
  await expectSoon(() => page.$eval("canvas", litPixels)).toBeGreaterThan(9 * 100);
  expect(faults).toEqual([]);
});
