import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { decode } from "fast-png";
import { GifReader } from "omggif";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readPattern, Simulation, writePattern } from "../../src/index.js";
import { serveApp } from "../../src/node/app-server.js";
import { APP, appOn, expectSoon, hostStatically, keptWorlds, linkTo, openPage } from "../support/app.js";
import { launchChromium } from "../support/chromium.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
const [GLIDER_DRAWN, GLIDER_LATER] = [".O.. ..O. OOO. ....", ".... ..O. ...O .OOO"];
const EMPTY = "x = 0, y = 0\n!";
const fixture = (name) => readFileSync(new URL(`../fixtures/web/${name}`, import.meta.url), "utf8").trim();

let browser;
const hosts = {};

beforeAll(async () => {
  browser = await launchChromium();
  const server = await serveApp(APP, 0);
  hosts.isolated = { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
  hosts.plain = await hostStatically(APP);
});

afterAll(async () => {
  await browser.close();
  for (const host of Object.values(hosts)) host.close();
});

const visit = async (hash = "", options = {}, host = "plain") =>
  appOn(await openPage(browser, hosts[host].url + hash, options));
const expectDrawn = (app, rows) => expectSoon(() => app.drawn(rows.indexOf(" "), rows.split(" ").length)).toBe(rows);
const expectFigure = (app, name, text) => expectSoon(() => app.figure(name)).toBe(text);

async function withGlider(options?) {
  const app = await visit(linkTo(GLIDER), options);
  await expectDrawn(app, GLIDER_DRAWN);
  return app;
}

async function withNothing(options?) {
  const app = await visit(linkTo(`#N Nothing\n${EMPTY}`), options);
  await expectSoon(() => app.text(".heading-title")).toBe("Nothing");
  await expectSoon(() => app.text(".scale")).toBe("16:1");
  return app;
}

describe.each(["isolated", "plain"])("on the %s host", (host) => {
  test("the app opens running, on under 250 kB, and a large soup comes out as it does on Node", async () => {
    const app = await visit("", {}, host);
    await expectSoon(async () => Number(await app.figure("generation"))).toBeGreaterThan(3);
    expect(await app.lit()).toBeGreaterThan(1000);
    expect(await app.page.evaluate(() => crossOriginIsolated)).toBe(host === "isolated");
    const loaded = [...new Set(app.page.requests)].map((url) => url.slice(hosts[host].url.length) || "index.html");
    expect(loaded.reduce((total, name) => total + gzipSync(readFileSync(APP + name)).length, 0)).toBeLessThan(250_000);

    const soup = new Simulation({ shape: [1536, 1536], random: { seed: 5 } });
    const buffer = Buffer.from(writePattern(soup.snapshot(), { format: "npy" }).bytes);
    const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.click("Open")]);
    await chooser.setFiles({ name: "soup.npy", mimeType: "application/octet-stream", buffer });
    await expectSoon(() => app.text(".heading-facts")).toContain("1536x1536 torus");
    await app.enter("Go to generation", "2e3");
    soup.advance(2000);
    await expectFigure(app, "generation", "2,000");
    await expectFigure(app, "population", soup.population.toLocaleString("en"));
    const threaded = host === "isolated" && (await app.page.evaluate(() => navigator.hardwareConcurrency)) > 1;
    await expectSoon(() => app.page.requests.some((url) => url.includes("step-worker"))).toBe(threaded);
  });
});

test("a glider is drawn at every generation that stepping, scrubbing and a limit lead to", async () => {
  const app = await withGlider({ deviceScaleFactor: 2 });
  await app.press(".", ".", ".", ".");
  await expectDrawn(app, GLIDER_LATER);
  await app.click("Step back");
  await expectDrawn(app, ".... .O.. ..OO .OO.");
  await app.page.getByLabel("Timeline").fill("0");
  await expectDrawn(app, GLIDER_DRAWN);
  await app.click("World");
  await app.enter("Stop at generation", "4");
  await app.click("Run");
  await expectFigure(app, "activity", "Reached the limit");
  await expectDrawn(app, GLIDER_LATER);
  await app.click("Identify");
  await expectSoon(() => app.text(".finding")).toMatch(/^Glider: spaceship of period 4, c\/4 diagonal.*Apgcodexq4_153/);
});

test("a gun at generation 2^62 fits on the screen", async () => {
  const app = await visit("#pattern=gosper-glider-gun");
  await expectFigure(app, "population", "36");
  await app.enter("Go to generation", "2^62");
  await expectFigure(app, "generation", "4.61e18");
  await app.click("Fit");
  await expectSoon(() => app.text(".scale")).toMatch(/^1:2\^5[12]$/);
  await expectSoon(app.lit).toSatisfy((pixels) => pixels > 150 && pixels < 2000);
});

test("cells are drawn, erased, turned, flipped, moved, copied and pasted, and each step can be undone", async () => {
  const app = await withNothing();
  await app.click("Draw");
  await app.drag([0, 0], [3, 0]);
  await app.drag([0, 1]);
  await app.click("Erase");
  await app.drag([3, 0]);
  await expectDrawn(app, "OOO.. O.... .....");
  await app.click("Select");
  await app.drag([0, 0], [2, 1]);
  await app.click("Rotate");
  await expectDrawn(app, "OO... .O... .O...");
  await app.click("Flip top and bottom");
  await expectDrawn(app, ".O... .O... OO...");
  await app.drag([1, 1], [4, 1]);
  await expectDrawn(app, "....O ....O ...OO");
  await app.press("Control+c");
  await expectSoon(() => app.page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /x = 2, y = 3.*\nbo\$bo\$2o!/,
  );
  await app.press("Control+v");
  await expectSoon(() => app.text(".notice")).toContain("put the pattern down");
  await app.drag([1, 1]);
  await expectDrawn(app, ".O..O .O..O OO.OO");
  await app.press("Control+z", "Control+z", "Control+z", "Control+y");
  await expectDrawn(app, ".O... .O... OO...");
});

test("the keyboard alone draws, selects, moves, runs and pans", async () => {
  const app = await withNothing();
  await app.press("d", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter");
  await expectDrawn(app, "OOO. .... ....");
  await app.press("s", "Shift+ArrowLeft", "Shift+ArrowLeft", "ArrowDown", "ArrowRight", "ArrowLeft", "Escape", ".");
  await expectDrawn(app, ".O.. .O.. .O..");
  await app.press("h", "ArrowLeft");
  await expectDrawn(app, ".... .... ....");
  await app.press("Space");
  await expectFigure(app, "activity", "Running");
});

test("dragging pans, and the wheel zooms", async () => {
  const app = await withGlider();
  await app.drag([0, 0], [1, 1]);
  await expectDrawn(app, GLIDER_LATER);
  await app.page.mouse.wheel(0, -120);
  await expectSoon(() => app.text(".scale")).toBe("23:1");
});

test("the inspector gives each cell's count and fate, under a rule that changes live", async () => {
  const app = await visit(linkTo("x = 6, y = 3\nbo$3o2bo$bo!"));
  await expectDrawn(app, ".O.... OOO..O .O....");
  await app.click("Inspect");
  const fates = [
    [1, 1, /overcrowding.*4 live/],
    [5, 1, /loneliness.*0 live/],
    [0, 0, /Is born.*3 live/],
    [1, 0, /Survives.*3 live/],
  ];
  for (const [x, y, words] of fates) {
    await app.hover(x, y);
    await expectSoon(() => app.text(".inspector")).toMatch(words);
  }
  await app.click("Rule");
  await app.page.getByLabel("Survival to").fill("2");
  await expectSoon(() => app.text(".heading-facts")).toContain("B3/S2 ");
  await expectSoon(() => app.text(".inspector")).toMatch(/overcrowding.*3 live/);
  await app.enter("Rule, in any notation", "B9/S");
  await expectSoon(() => app.text(".field .problem")).toContain("9");
  await app.enter("Rule, in any notation", "bosco");
  await expectSoon(() => app.text(".panel")).toContain("Neighborhood: 120 cells");
});

test("the introduction's boards follow the rules", async () => {
  const app = await withGlider();
  await app.click("Learn");
  await app.click("Continue");
  await expectSoon(() => app.text(".verdict")).toMatch(/1 live neighbor\. Dies of loneliness/);
  await app.click("Row 2, column 3");
  await expectSoon(() => app.text(".verdict")).toMatch(/2 live neighbors\. Survives/);
  await app.click("Next generation");
  await expectSoon(() => app.page.locator(".live-board [aria-pressed=true]").count()).toBe(4);
});

test("a bad file or link gives a message and keeps the work, and comments stay text", async () => {
  const app = await withGlider();
  const drop = (content) => app.drop({ "mine.rle": content });
  await drop("x = 3, y = 3\nbo?!");
  await expectSoon(() => app.text(".notice")).toContain("mine.rle:2:3: ");
  await app.page.goto(hosts.plain.url + fixture("link-1.txt").slice(0, -30));
  await expectSoon(() => app.text(".notice")).toContain("This link cannot be opened");
  await expectDrawn(app, GLIDER_DRAWN);
  await drop("#C <b>bold</b>\nx = 2, y = 2\n2o$2o!");
  await app.click("World");
  await expectSoon(() => app.text(".comments")).toBe("<b>bold</b>");
});

test("a pasted forum post opens with its rule, and a pattern of the gallery can be put beside it", async () => {
  const app = await withNothing();
  const post = "Look:\n[code]x = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code]";
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), post);
  await app.press("Control+v");
  await expectSoon(() => app.text(".heading-facts")).toContain("B36/S23");
  await app.click("Add Pulsar to this world");
  await app.drag([-12, 0]);
  await expectFigure(app, "population", "53");
});

test("without WebGL, a 3-D world is shown as slices", async () => {
  const app = await withGlider({ reducedMotion: "reduce" });
  await app.page.evaluate(() => {
    const original = Reflect.get(HTMLCanvasElement.prototype, "getContext");
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? original.call(this, kind, options) : null;
    };
  });
  await app.click("Bays glider (5766)");
  await expectSoon(() => app.text(".notice")).toContain("needs WebGL");
  await expectSoon(app.lit).toBeGreaterThan(10 * 9);
});

test("work survives a reload, and a link carries it to another browser", async () => {
  const app = await withGlider();
  await app.press(".", ".", ".", ".", "]");
  await expectSoon(() => keptWorlds(app.page)).toMatchObject([
    { present: { generation: 4 }, link: expect.stringContaining("speed=60") },
  ]);
  await app.page.reload();
  await expectDrawn(app, GLIDER_LATER);
  await app.click("Share");
  const field = app.page.getByLabel("Link", { exact: true });
  await expectSoon(() => field.inputValue()).toContain("&v=2");
  const other = await visit(new URL(await field.inputValue()).hash);
  await expectDrawn(other, GLIDER_LATER);
  expect([await other.figure("generation"), await other.text(".dock .slider-value")]).toEqual(["4", "60/s"]);
});

test("a link of version 1 still opens", async () => {
  const app = await visit(fixture("link-1.txt"));
  await expectDrawn(app, GLIDER_LATER);
  expect(await app.text(".heading-facts")).toBe("B36/S23 · open plane");
});

test("the pattern, a picture and an animation are saved", async () => {
  const app = await withGlider();
  const save = async (name) => {
    await app.click("Save");
    return app.download(() => app.page.getByRole("button", { name }).click());
  };
  expect(readPattern(await save(".rle")).pattern.toBoard()).toEqual(readPattern(GLIDER).pattern.toBoard());
  const { width, height, data, channels } = decode(await save(".png"));
  const greenAt = (x, y) =>
    data[channels * ((Math.round(height / 2) + 16 * y + 8) * width + Math.round(width / 2) + 16 * x + 8) + 1];
  expect([greenAt(0, 0) > 240, greenAt(1, 0) > 240]).toEqual([false, true]);
  const gif = new GifReader(await save(".gif"));
  const pixels = new Uint8Array(4 * gif.width * gif.height);
  gif.decodeAndBlitFrameRGBA(0, pixels);
  expect([gif.numFrames(), pixels.filter((value, at) => at % 4 === 1 && value > 240).length]).toEqual([
    100,
    5 * 15 ** 2,
  ]);
});

test("gliders in three and four dimensions are a click away, and can be drawn beside", async () => {
  const app = await visit(linkTo(GLIDER), { reducedMotion: "reduce" });
  await expectDrawn(app, GLIDER_DRAWN);
  await app.page.getByLabel("Search the patterns").fill("4d");
  await app.click("4-D glider");
  await expectFigure(app, "population", "20");
  await expectSoon(() => app.page.locator(".slice-label").count()).toBe(10);
  await expectSoon(app.lit).toBeGreaterThan(20 * 9);
  expect(app.page.requests.join()).not.toContain("solid-display");

  await app.page.getByLabel("Search the patterns").fill("bays");
  await app.click("Bays glider (4555)");
  await expectFigure(app, "population", "10");
  await expectSoon(() => app.page.requests.join()).toContain("solid-display");
  // The orbit controls take the canvas over once the solid is shown.
  await expectSoon(() => app.canvas.getAttribute("style")).toContain("touch-action");
  const middle = async () => {
    const [x, y] = await app.pointAt(-4, -4);
    const { data, channels } = decode(await app.page.screenshot({ clip: { x, y, width: 112, height: 112 } }));
    return data.filter((value, at) => at % channels === 1 && value > 120).length;
  };
  await expectSoon(middle).toBeGreaterThan(1000);
  await app.click("Draw");
  await app.drag([5, 5]);
  await expectFigure(app, "population", "11");
  await app.click("Clear");
  await expectSoon(middle).toBeLessThan(200);
  expect(await app.figure("activity")).toBe("Paused");
});

test("on a phone nothing overflows, every control has a name, and fingers draw and pinch", async () => {
  const app = await withNothing({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await app.click("Draw");
  const [x, y] = await app.pointAt(1, 1);
  await app.page.touchscreen.tap(x, y);
  await expectDrawn(app, ".. .O");
  const session = await app.page.context().newCDPSession(app.page);
  const fingers = (reach) => [-reach, reach].map((offset, id) => ({ x: x + offset, y, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expectSoon(() => app.text(".scale")).toBe("32:1");
  expect(await app.figure("population")).toBe("1");
  for (const panel of ["Patterns", "Rule", "World", "Learn"]) {
    await app.click(panel);
    const faulty = await app.page
      .locator("button:visible, input:visible, select:visible")
      .evaluateAll((controls) =>
        controls
          .filter(
            (control) =>
              control.getBoundingClientRect().right > 360 ||
              !(control.ariaLabel || control.labels.length || control.textContent),
          )
          .map((control) => control.outerHTML),
      );
    expect(faulty).toEqual([]);
  }
});

describe("rules with more states and other cells", () => {
  const copied = async (app) => {
    await app.press("Control+c");
    await expectSoon(() => app.text(".notice")).toContain("Copied");
    return readPattern(await app.page.evaluate(() => navigator.clipboard.readText())).pattern.toBoard();
  };

  test("a state is picked by its name, drawn, inspected and copied", async () => {
    const app = await visit(linkTo("x = 1, y = 1, rule = WireWorld\nA!"));
    await expectSoon(() => app.text(".heading-facts")).toContain("WireWorld");
    await app.click("Draw");
    await app.click("wire");
    await app.drag([1, 0], [3, 0]);
    await app.click("Inspect");
    await app.hover(1, 0);
    await expectSoon(() => app.text(".inspector strong")).toBe("Becomes electron head");
    expect(await app.text(".inspector p")).toContain("1 × electron head; 1 × wire");
    expect([...(await copied(app)).data]).toEqual([1, 3, 3, 3]);
  });

  test("the pencil draws the hexagon under the pointer", async () => {
    const app = await visit(linkTo("x = 0, y = 0, rule = B2/S34H\n!"));
    await expectSoon(() => app.text(".scale")).toBe("16:1");
    await app.click("Draw");
    await app.drag([0, 6]);
    await app.click("Inspect");
    await expectSoon(() => app.text(".inspector small")).toBe("x 4, y 7");
    await expectSoon(() => app.drawn(1, 7)).toBe(". . . . . . O");
  });

  test("a policy that forbids WebAssembly is named", async () => {
    const host = await hostStatically(APP, { "Content-Security-Policy": "script-src 'self'" });
    onTestFinished(host.close);
    const app = appOn(await openPage(browser, host.url));
    await expectSoon(() => app.text(".notice")).toContain("so this will be slow");
  });
});
