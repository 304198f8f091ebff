// Work in the app is safe: across reloads, tabs, releases, a full store and a stopped server.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPattern } from "../../src/index.js";
import { serveApp } from "../../src/node/app-server.js";
import { APP, appOn, expectSoon, hostApp, keptWorlds, linkTo, openPage } from "../support/app.js";

const GLIDER = "#N Flier\nx = 3, y = 3\nbo$2bo$3o!";
const [ROW, COLUMN] = ["... OOO ...", ".O. .O. .O."];

const site = hostApp();

const expectDrawn = (app, rows) => expectSoon(() => app.drawn(3, 3)).toBe(rows);
const expectTitle = (app, title) => expectSoon(() => app.text(".heading-title")).toBe(title);
const expectListed = (app, names) =>
  expectSoon(() => app.page.locator(".kept strong").allTextContents()).toEqual(names);
const expectKept = (app, present) =>
  expectSoon(async () => (await keptWorlds(app.page))[0]?.present).toMatchObject(present);

async function drawRow(app) {
  await expectSoon(() => app.text(".scale")).toBe("16:1");
  await app.click("Draw");
  await app.drag([0, 1], [2, 1]);
  await expectDrawn(app, ROW);
  return app;
}

async function withDrawing(url = site.host.url, options = {}) {
  const app = await drawRow(appOn(await openPage(site.browser, url + linkTo("x = 0, y = 0\n!"), options)));
  await expectKept(app, { cells: [[1, 1, 1]] });
  return app;
}

async function anotherTab(app, hash = "") {
  const page = await app.page.context().newPage();
  await page.goto(site.host.url + hash);
  return appOn(page);
}

test("a drawing outlasts a link in another tab, and a second tab on it changes a copy", async () => {
  const app = await withDrawing();
  const other = await anotherTab(app, linkTo(GLIDER));
  await expectKept(other, { comments: ["Name: Flier"] });
  await app.page.reload();
  await expectDrawn(app, ROW);

  await other.click("My worlds");
  await other.click("Delete Untitled");
  await other.click("Delete for good");
  await expectSoon(() => other.text("dialog .problem")).toContain("open in another tab");
  await other.click("Open Untitled");
  await expectTitle(other, "Untitled (copy)");
  await other.click("Erase");
  await other.drag([0, 1]);
  await expectKept(other, { cells: [[1, 1]] });
  await Promise.all([app.page.reload(), other.page.reload()]);
  await expectDrawn(app, ROW);
  await expectDrawn(other, "... .OO ...");
});

test("after a reload there is nothing to undo, and the start and later edits are still on the timeline", async () => {
  const app = await withDrawing();
  await app.press(".", ".", ".");
  await expectDrawn(app, COLUMN);
  await app.drag([9, 9], [11, 9]);
  await app.press(".", ".");
  await expectKept(app, { generation: 5 });
  await app.page.reload();
  await expectDrawn(app, COLUMN);
  await app.press("Control+z");
  expect([await app.figure("generation"), await app.figure("population")]).toEqual(["5", "6"]);
  expect(await app.page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
  await app.click("Back to the start");
  await expectDrawn(app, ROW);
  expect(await app.figure("population")).toBe("3");
  await app.enter("Go to generation", "3");
  await expectSoon(() => app.figure("population")).toBe("6");
});

test("a file or a pattern leaves the drawing in My worlds, where worlds are renamed, copied and deleted", async () => {
  const app = await withDrawing();
  await app.click("Pulsar");
  await expectSoon(() => app.text(".heading-title")).toContain("Pulsar");
  await app.drop({ "boat.rle": "x = 3, y = 3\n2o$obo$bo!" });
  await expectKept(app, {
    cells: [
      [1, 1, 0],
      [1, 0, 1],
      [0, 1, 0],
    ],
  });
  await app.page.reload();
  await expectTitle(app, "boat");
  await app.click("My worlds");
  await expectListed(app, ["boat", "Untitled"]);
  const thumbnail = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, 10, 10)
      .data.filter((_, at) => at % 4 === 3);
  await expectSoon(async () =>
    (await app.page.locator(".kept canvas").last().evaluate(thumbnail)).filter(Boolean),
  ).toHaveLength(3);
  expect(await app.text(".kept span")).toContain(String(new Date().getFullYear()));

  await app.click("Rename Untitled");
  await app.page.keyboard.type("<b>Mine\n");
  await app.click("Copy <b>Mine");
  await app.click("Delete boat");
  await app.click("Delete for good");
  await expectListed(app, ["<b>Mine (copy)", "<b>Mine"]);
  await app.click("Open <b>Mine (copy)");
  await expectDrawn(app, ROW);
  await expectSoon(async () => (await keptWorlds(app.page)).length).toBe(2);
});

test("a stroke made just before another world opens is kept, and undo leads back to its document", async () => {
  const app = await withDrawing();
  await app.press("Enter", "Delete");
  await expectSoon(() => keptWorlds(app.page)).toMatchObject([{ listed: false }, { present: { cells: [[1, 1]] } }]);
  await app.press("Control+z", "Control+z");
  await expectDrawn(app, ROW);
  await expectSoon(() => keptWorlds(app.page)).toMatchObject([{ listed: true, present: { cells: [[1, 1, 1]] } }]);
});

/** A page of the app's origin, with storage as 1.0.0 left it. `damaged` adds work that it had set aside. */
async function withOldWork(fixture, damaged) {
  const page = await openPage(site.browser, `${site.host.url}licenses.txt`);
  const work = JSON.parse(readFileSync(new URL(`../fixtures/web/${fixture}`, import.meta.url), "utf8"));
  await page.evaluate(
    async ({ world, settings, aside }) => {
      const opening = indexedDB.open("polylife");
      opening.onupgradeneeded = () => {
        const shelf = opening.result.createObjectStore("work");
        shelf.put(new TextEncoder().encode(world), "world");
        shelf.put(settings, "settings");
        if (aside) shelf.put({ settings, world: new TextEncoder().encode(aside) }, "unreadable");
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    { ...work, aside: damaged },
  );
  return page;
}

test("a first visit by a link leaves what 1.0.0 kept in My worlds", async () => {
  const page = await withOldWork("work-1.json");
  await page.goto(site.host.url + linkTo(GLIDER));
  const app = appOn(page);
  await expectTitle(app, "Flier");
  await app.click("My worlds");
  await app.click("Open Untitled");
  await expectDrawn(app, "OO. OO. ...");
});

test("what 1.0.0 kept becomes the first of My worlds, with its settings", async () => {
  const page = await withOldWork("work-1-drawn.json", "{ damaged");
  await page.goto(site.host.url);
  const app = appOn(page);
  await expectTitle(app, "Flier");
  await expectSoon(() => app.text(".dock .slider-value")).toBe("60/s");
  expect([await app.figure("generation"), await app.figure("population")]).toEqual(["4", "8"]);
  expect(await app.text(".heading-facts")).toBe("B36/S23 · open plane");
  expect(await page.locator("html").getAttribute("data-theme")).toBe("light");
  await page.reload();
  await app.click("My worlds");
  await expectListed(app, ["Flier", "Earlier work"]);
  await app.click("Open Earlier work");
  await expectSoon(() => app.text(".notice")).toContain("“Earlier work” cannot be opened");
  expect(await app.figure("population")).toBe("8");
});

test("a full store is said on screen, until the world is written", async () => {
  const page = await openPage(site.browser, `${site.host.url}licenses.txt`);
  const [devtools, { origin }] = [await page.context().newCDPSession(page), new URL(site.host.url)];
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(site.host.url + linkTo(GLIDER));
  const app = appOn(page);
  await expectSoon(() => app.text("[role=alert]")).toMatch(/“Flier” will not survive a reload.*storage is full/);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await app.press(".");
  await expectKept(app, { generation: 1 });
  await expectSoon(() => app.text("[role=alert]")).toBe("");
});

test("a store that cannot be opened is said on screen, and the app works, and asks before it is left", async () => {
  const page = await openPage(site.browser, `${site.host.url}licenses.txt`);
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open("polylife", 99).onsuccess = () => resolve(0))));
  await page.goto(site.host.url + linkTo("x = 0, y = 0\n!"));
  const app = await drawRow(appOn(page));
  await expectSoon(() => app.text("[role=alert]")).toMatch(/will not survive a reload.*newer polylife/);
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.accept();
});

test("with the server stopped, the app saves, shares, studies and reloads; and it can be installed", async () => {
  const server = await serveApp(APP, 0);
  const app = await withDrawing(`http://127.0.0.1:${server.address().port}/`, { serviceWorkers: "allow" });
  await expectSoon(() => app.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  const { installabilityErrors } = await (await app.page.context().newCDPSession(app.page)).send(
    "Page.getInstallabilityErrors",
  );
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  server.close().closeAllConnections();

  await app.click("Save");
  const saved = await app.download(() => app.page.getByRole("button", { name: ".gif" }).click());
  expect(saved.subarray(0, 4).toString()).toBe("GIF8");
  await app.page.reload();
  await expectDrawn(app, ROW);
  expect(await app.page.evaluate(() => crossOriginIsolated)).toBe(true);
  await app.click("Save");
  const file = await app.download(() => app.page.getByRole("button", { name: ".rle" }).click());
  expect(readPattern(file).pattern.population).toBe(3n);
  await app.click("Share");
  await expectSoon(() => app.page.getByLabel("Link", { exact: true }).inputValue()).toContain("world=");
  for (const name of ["Close", "Study", "This world"]) await app.click(name);
  await app.enter("Thresholds", "8");
  await expectSoon(() => app.text(".study-findings")).toContain("100% died out");
});
