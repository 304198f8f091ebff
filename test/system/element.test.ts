// <poly-life> and the library's single file, as built, on a static host that sends no special headers.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { loadPattern, readPattern, Simulation, writePattern } from "../../src/index.js";
import { CATALOG } from "../../src/pattern/catalog.js";
import { parseSize } from "../../src/space/shape.js";
import { readLink } from "../../src/viewer/link.js";
import { APP, appOn, expectSoon, hostStatically, openPage } from "../support/app.js";
import { launchChromium } from "../support/chromium.js";
import { ROOT } from "../support/script.js";
import { drift } from "../support/tables.js";
import { anyWorld } from "../support/worlds.js";

const SCRIPT = '<script type="module" src="polylife-element.js"></script>';
const SPACER = '<div style="height: 5000px"></div>';
let [browser, host, folder] = [];

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "polylife-"));
  for (const name of ["polylife-element.js", "polylife-library.js"])
    cpSync(join(ROOT, "dist", name), join(folder, name));
  cpSync(APP, join(folder, "app"), { recursive: true });
  [browser, host] = await Promise.all([launchChromium(), hostStatically(folder)]);
});

afterAll(async () => {
  await browser?.close();
  host?.close();
  rmSync(folder, { recursive: true, force: true });
});

/** A page in which `life` is the first element, `lives` all of them, and `heard` their events. */
async function visit(body, options = {}) {
  const prelude = `<script>
    var heard = [];
    for (const type of ["load", "error", "play", "pause", "ended"])
      document.addEventListener(type, ({ target }) => target.matches("poly-life") && heard.push(type), true);
  </script>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${prelude}${SCRIPT}${body}`);
  const page = await openPage(browser, host.url, options);
  await page.evaluate(`var lives = [...document.querySelectorAll("poly-life")], life = lives[0];
    Promise.allSettled(lives.map(({ ready }) => ready))`);
  const run = (code) => page.evaluate(`(async () => { ${code} })()`);
  return { ...appOn(page), run, value: (expression) => run(`return ${expression}`) };
}

const POPULATIONS_AFTER = (steps) =>
  `Promise.all(lives.map(async (each) => (await each.advance(${steps}), each.population)))`;

function after(steps, options) {
  const simulation = new Simulation(options);
  simulation.advance(steps);
  return simulation;
}

test("it loads from another origin, twice, and asks for no other file", async () => {
  const other = await hostStatically(folder, { "Access-Control-Allow-Origin": "*" });
  const page = await browser.newPage();
  onTestFinished(() => (other.close(), page.close()));
  const [requests, faults, address] = [[], [], `${other.url}polylife-element.js`];
  page.on("request", (request) => requests.push(request.url())).on("pageerror", (fault) => faults.push(fault));
  writeFileSync(join(folder, "index.html"), '<poly-life pattern="gosper-gun"></poly-life>');
  await page.goto(host.url);
  const population = await page.evaluate(`(async (life) => {
    await import("${address}");
    await import("${other.url}./polylife-element.js#again");
    await life.advance(1e9);
    return life.population;
  })(document.querySelector("poly-life"))`);
  expect([population, faults]).toEqual([166666713n, []]);
  expect(new Set(requests.filter((url) => url.startsWith("http")))).toEqual(new Set([host.url, address]));
});

test("every built-in pattern, and soups under every kind of kernel, go as in the library", async () => {
  const soups = [
    ["B36/S23", "70x50"],
    ["B2/S/C5", "40x30", "dead"],
    ["B2-a/S12", "20x20", "open"],
    ["B013/S23", "24x24", "open"],
    ["B013/S23", "24x24"],
    ["B3/S23:K40*,30", "40x30"],
    ["B2/S/C4", "65x1"],
    ["R3,C3,S6-20,B7-16", "5x3", "dead"],
    ["W110", "33x20"],
    ["WireWorld", "37x9", "dead"],
    ["B2/S34H", "40x30"],
    ["R1,C2,S3-5,B4,NL", "40x30"],
    ["bosco", "90x90"],
    ["R7,C2,S30-60,B35-50,NN", "80x70"],
    ["R4,C2,S20-40,B22-30,NC", "60x60"],
    ["R2,C2,S30-50,B35-45,NG", "50x40"],
    ["B5/S45", "32x32x32"],
    ["R2,C2,S30-50,B35-45", "20x20x20"],
    ["B6/S567", "12x12x12", "open"],
    ["R1,C2,S7-12,B9", "8x8x8x8"],
    ["R1,C2,S2-5,B3-4,NN", "3x4x3x1x2x4"],
  ];
  const { value } = await visit(
    SPACER +
      CATALOG.map(({ name }) => `<poly-life pattern="${name}"></poly-life>`).join("") +
      soups
        .map(
          ([rule, size, edges]) =>
            `random seed=1 density=0.3 rule="${rule}" size=${size} ${edges ? `edges=${edges}` : ""}`,
        )
        .map((attributes) => `<poly-life ${attributes}></poly-life>`)
        .join(""),
  );
  const worlds = [
    ...CATALOG.map(({ name }) => ({ start: loadPattern(name) })),
    ...soups.map(([rule, size, edges]) => ({ rule, shape: parseSize(size), edges, random: { seed: 1, density: 0.3 } })),
  ];
  expect(await value(POPULATIONS_AFTER(13))).toEqual(worlds.map((world) => after(13, world).population));
});

test("seeded worlds on boards, on tubes and in open space come out cell for cell as in the library", async () => {
  const worlds = [
    { dimensions: 2, radii: [1, 2, 8], sides: [3, 40] },
    { dimensions: 2, radii: [1, 2], sides: [20], background: true },
    { dimensions: 3, radii: [1, 2], sides: [3, 12] },
    { dimensions: 4, radii: [1], sides: [5] },
  ].flatMap((family) =>
    [["wrap"], ["dead"], ["open"], ["wrap", "dead", "open"]].map((edges, seed) =>
      new TextDecoder().decode(writePattern(anyWorld(seed, { ...family, edges }), { format: "json" }).bytes),
    ),
  );
  const { run } = await visit(
    SPACER + worlds.map((text) => `<poly-life controls app="app/">${text}</poly-life>`).join(""),
  );
  const links = await run(`const links = [];
    for (const each of lives) {
      await each.advance(3);
      links.push(await new Promise((resolve) => {
        open = resolve;
        each.shadowRoot.querySelector("[aria-label='Open in the app']").click();
      }));
    }
    return links`);
  const cellsAfter = (steps, file) => {
    const { pattern } = after(steps, { start: readPattern(file) }).snapshot();
    return [pattern.bounds, Buffer.from(pattern.toBoard().data).toString("hex")];
  };
  expect(links.map((link) => cellsAfter(0, readLink(link.split("#")[1]).world))).toEqual(
    worlds.map((text) => cellsAfter(3, text)),
  );
});

test("a world comes from indented text, or from a file in any of the usual formats", async () => {
  const start = loadPattern("r-pentomino");
  const formats = ["rle", "mc", "cells", "life106", "json"];
  for (const format of formats) writeFileSync(join(folder, `r.${format}`), writePattern(start, { format }).bytes);
  writeFileSync(join(folder, "r.gz"), gzipSync(writePattern(start, { format: "rle" }).bytes));
  const table = `x = 2, y = 1, rule = Drift\n2A!\n${drift()}`;
  const { value } = await visit(`
    ${[...formats, "gz"].map((format) => `<poly-life src="r.${format}">A fallback</poly-life>`).join("")}
    <poly-life>
      .OO
      OO.
      .O.
    </poly-life>
    <poly-life>${table}</poly-life>`);
  const drifted = after(1103, { start: readPattern(table) }).population;
  expect(await value(POPULATIONS_AFTER(1103))).toEqual([...Array(7).fill(116n), drifted]);
});

test("200 play on one screen, and the worker ends when they are removed", async () => {
  const one = '<poly-life pattern="acorn" speed="5" autoplay style="width: 40px; float: left"></poly-life>';
  const { page, run, value } = await visit(one.repeat(200));
  await expectSoon(() => value("lives.every(({ generation }) => generation >= 3n)")).toBe(true);
  await run("await Promise.all(lives.map((each) => (each.pause(), each.rewind())))");
  const { population } = after(100, { start: loadPattern("acorn") });
  expect(await value(POPULATIONS_AFTER(100))).toEqual(Array(200).fill(population));
  expect(await value("heard.includes('error')")).toBe(false);
  await run("document.body.replaceChildren()");
  await expectSoon(() => page.workers().length).toBe(0);
  await run("document.body.append(life); await life.advance(100)");
  expect(await value("life.population")).toBe(population);
});

test("a move or a new look keeps the world, and a new description replaces it", async () => {
  const { run, value } = await visit('<poly-life pattern="acorn"></poly-life><p></p>');
  await run(`await life.advance(7); document.querySelector("p").append(life); await life.advance();
    life.setAttribute("palette", "ember"); life.setAttribute("speed", "2"); await life.ready`);
  expect(await value("[life.generation, heard]")).toEqual([8n, ["load"]]);
  await run('life.setAttribute("pattern", "block"); life.setAttribute("pattern", "glider"); await life.ready');
  expect(await value("[life.generation, life.population, heard]")).toEqual([0n, 5n, ["load", "load"]]);
  await run('life.removeAttribute("pattern"); life.textContent = "3o!"; await life.ready');
  expect(await value("life.population")).toBe(3n);
  await run('life.textContent = "4o!"; await life.ready');
  expect(await value("life.population")).toBe(4n);
});

test("advances add up, and a long one ends on a pause or a removal", async () => {
  const { value, run } = await visit('<poly-life pattern="glider" size="30x30"></poly-life>');
  await run("await Promise.all([life.advance(2), life.advance(3n), life.advance()])");
  expect(await value("life.generation")).toBe(6n);
  await expect(run("await life.advance(-1)")).rejects.toThrow("must be from 0");
  expect(await run("const long = life.advance(1e15); life.pause(); return (await long).stopped")).toBe("interrupted");
  expect(await run("const long = life.advance(1e15); life.remove(); return long.catch(({ name }) => name)")).toBe(
    "AbortError",
  );
  await expect(run("await life.advance()")).rejects.toThrow("must be in a page");
});

test("bad input shows its message in place, as text, until it is put right", async () => {
  writeFileSync(join(folder, "cut.gz"), gzipSync("3o!").subarray(0, 12));
  const cases = [
    ['pattern="<img src=x>"', 'no built-in pattern is called "<img src=x>"'],
    ['pattern="glidr"', 'did you mean "glider"'],
    ['src="none.rle"', "none.rle: the file cannot be fetched (HTTP 404)"],
    ['src=""', '"src" is empty'],
    ['src="cut.gz"', "cut.gz: the gzip data is damaged"],
    ['pattern="glider" rule="B9/S"', "9"],
    ['pattern="glider" speed="fast"', '"speed" must be a number above 0'],
    ['pattern="glider" region="2x2x2"', "the region has 3 dimensions"],
    ['pattern="glider" app="javascript:void 0"', "http or https"],
    ['pattern="glider" random', "only one of"],
    ["random", "needs a size"],
    ["", "give a pattern"],
    ["", "this is a table", "0,1,0\n1,1,0"],
    ["", "not valid JSON", '{"format": '],
    ["", 'line 2, column 3: unexpected "?"', "x = 3, y = 1\n2o?!"],
  ];
  const { page, run, value } = await visit(
    cases.map(([given, , text = ""]) => `<poly-life ${given}>${text}</poly-life>`).join(""),
  );
  const messages = await page.getByRole("alert").allTextContents();
  expect(messages).toEqual(cases.map(([, message]) => expect.stringContaining(message)));
  expect(await value("Promise.all(lives.map(({ ready }) => ready.catch(({ message }) => message)))")).toEqual(messages);
  expect([await page.locator("img").count(), await value("heard")]).toEqual([0, cases.map(() => "error")]);
  await run('life.setAttribute("pattern", "glider"); await life.ready');
  expect(await page.getByRole("alert").count()).toBe(cases.length - 1);
});

test("rows that tags break are rows", async () => {
  const texts = [
    ".O.<br>..O<br>OOO",
    "\n  .O.<br>\n  ..O<br>\n  OOO<br>\n",
    "\n  .O.<br>..O<br>OOO\n",
    "\n  <p>.O.</p>\n  <p>..O</p>\n  <p>OOO</p>\n",
    "<div>.O.<br></div><div>..O</div><!-- last --><div>OOO</div>",
    "#N Glider<br>x = 3, y = 3<br>bo$2bo$3o!",
    "<span>.O.<br></span><span>..O<br></span><span>OOO</span>",
    "<p>.O.</p><p>..O</p>OOO",
    "<ul><li>.O.</li><li>..O</li><li>OOO</li></ul>",
    "\n<div>\n O \n  O\nOOO\n</div><br>\n",
    "OO<br><br>OO",
    "<div>OO</div><div><br></div><div>OO</div>",
  ];
  const { value } = await visit(texts.map((text) => `<poly-life>${text}</poly-life>`).join(""));
  expect(await value(POPULATIONS_AFTER(8))).toEqual([...Array(10).fill(5n), 0n, 0n]);
});

test("calls that are made before the world is ready keep their order", async () => {
  const { run, value } = await visit('<poly-life random size="256x256" rule="B2/S" seed="1"></poly-life>');
  const reseed = (seed) => `life.setAttribute("seed", ${seed});`;
  const paused = await run(`${reseed(2)} const outcome = life.advance(1e9); life.pause(); return outcome`);
  expect(paused.stopped).toBe("interrupted");
  const autoplayed = await run(`${reseed(4)} const outcome = life.advance(20000);
    life.setAttribute("autoplay", ""); return [await outcome, life.paused]`);
  expect(autoplayed).toEqual([{ advanced: 20000n, stopped: "limit" }, true]);
  for (const change of [reseed(3), 'life.setAttribute("speed", 60);']) {
    const from = await run(
      `${change} const outcome = life.advance(4); life.play(); await outcome; return life.generation`,
    );
    await expectSoon(() => value("life.generation")).toBeGreaterThan(from + 4n);
  }
});

test("a bad setting or a new fallback text leaves the world as it is", async () => {
  const { page, run, value } = await visit('<poly-life pattern="glider" autoplay>A glider</poly-life>');
  await run('life.pause(); await life.rewind(); await life.advance(40); life.setAttribute("speed", "")');
  await expect(run("await life.ready")).rejects.toThrow('"speed" must be');
  await run('life.setAttribute("speed", "5"); life.textContent = "A ship"; await life.ready');
  expect([await value("[life.generation, life.paused]"), await page.getByRole("alert").count()]).toEqual([
    [40n, true],
    0,
  ]);
});

test("a region also says which slices are shown", async () => {
  const solid = (size, region) =>
    `<poly-life size="${size}" region="${region}" random density="1" color="state"></poly-life>`;
  const { page } = await visit(solid("12x12x40", "12x12x1@0,0,35") + solid("12x12x1", "12x12x1"), {
    viewport: { width: 400, height: 700 },
  });
  const pictures = () => page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  await expectSoon(async () => (await appOn(page).drawn(1, 1)) === "O" && new Set(await pictures()).size).toBe(1);
});

test("under a content security policy it runs without WebAssembly, and says so if it has no worker", async () => {
  const under = (policy) =>
    visit(
      `<meta http-equiv="Content-Security-Policy" content="${policy}"><poly-life pattern="r-pentomino"></poly-life>`,
    );
  const strict = await under("default-src 'self'; worker-src blob:");
  expect(await strict.value(POPULATIONS_AFTER(20))).toEqual([
    after(20, { start: loadPattern("r-pentomino") }).population,
  ]);
  expect(await (await under("default-src 'self'")).text("[role=alert]")).toContain("worker-src");
});

test("it plays to its last step or loops, and rests while off the screen", async () => {
  const { page, run, value } = await visit(`<poly-life pattern="glider" steps="5" autoplay></poly-life>${SPACER}`);
  await expectSoon(() => value("[life.generation, heard]")).toEqual([5n, ["load", "play", "pause", "ended"]]);
  await run(`window.seen = []; life.addEventListener("generation", () => seen.push(life.generation));
    life.setAttribute("loop", ""); life.play()`);
  await expectSoon(() => value("seen.filter((now, at) => now < seen[at - 1]).length")).toBeGreaterThan(1);
  expect(await value("seen.every((generation) => generation <= 5n)")).toBe(true);
  await run('life.removeAttribute("steps"); life.setAttribute("speed", "1000"); scrollTo(0, 3000)');
  await page.waitForTimeout(1000);
  const before = await value("life.generation");
  await page.waitForTimeout(300);
  expect(await run("const { paused } = life; await life.advance(0); return [paused, life.generation]")).toEqual([
    false,
    before,
  ]);
  await run("life.play(); scrollTo(0, 0)");
  await expectSoon(() => value("life.generation")).toBeGreaterThan(before);
});

test("buttons and keys work it, reduced motion keeps it still, and the page keeps its scrolling", async () => {
  const { page, canvas, value, click, lit } = await visit(
    `<poly-life pattern="pond" color="state" trails="false" autoplay controls></poly-life>${SPACER}`,
    { reducedMotion: "reduce", hasTouch: true },
  );
  const press = async (...keys) => appOn(page).press(...keys);
  const expectGeneration = (generation) => expectSoon(() => value("life.generation")).toBe(generation);
  await expectSoon(lit).toBeGreaterThan(100);
  expect(await value("life.paused")).toBe(true);
  await press("Tab", ".", ".");
  await click("Step");
  await expectGeneration(3n);
  await canvas.focus();
  await press("Space");
  await expectSoon(() => value("life.generation")).toBeGreaterThan(5n);
  await click("Pause");
  await press("Home");
  await expectGeneration(0n);
  const fitted = await lit();
  await press("-");
  await expectSoon(lit).toBeLessThan(fitted / 2);
  await click("Fit");
  await expectSoon(lit).toBe(fitted);

  await page.mouse.move(990, 200);
  await page.mouse.down();
  await page.mouse.move(20, 200);
  await page.mouse.up();
  await expectSoon(lit).toBe(0);
  await press("f");
  await expectSoon(lit).toBe(fitted);

  await canvas.hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expectSoon(lit).toBeGreaterThan(fitted);
  expect(await value("scrollY")).toBe(0);
  await page.mouse.wheel(0, 100);
  await expectSoon(() => value("scrollY")).toBe(100);
  const browserSide = await page.context().newCDPSession(page);
  const touch = async (...moments) => {
    for (const [at, heights] of [...moments, []].entries()) {
      const type = at === 0 ? "touchStart" : heights.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = heights.map((y, id) => ({ id, x: 400 + 200 * id, y }));
      await browserSide.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await touch([390, 390], [300, 300], [150, 150], [5, 5]);
  await expectSoon(lit).toBe(0);
  expect(await value("scrollY")).toBe(100);
  await touch([300], [250], [150]);
  await expectSoon(() => value("scrollY")).toBeGreaterThan(150);
});

test("the view keeps up with a ship that crosses the first picture in less than a frame", async () => {
  const { value, lit } = await visit(
    '<poly-life pattern="glider" speed="20000" color="state" trails="false" autoplay style="width: 320px"></poly-life>',
  );
  await expectSoon(() => value("life.generation")).toBeGreaterThan(5000n);
  await expectSoon(lit).toBeGreaterThan(0);
  expect(await value("life.paused")).toBe(false);
});

test("it follows its size, and the color scheme of the page or else of the system", async () => {
  const { page, canvas, run } = await visit('<poly-life pattern="block" style="width: 320px"></poly-life>');
  const corner = () =>
    canvas.evaluate((it) => [
      it.width,
      it.height,
      it.getContext("2d").getImageData(2, 2, 1, 1).data[0] > 128 ? "light" : "dark",
    ]);
  await expectSoon(corner).toEqual([320, 180, "dark"]);
  await run('document.documentElement.style.colorScheme = "light"; life.style.height = "90px"');
  await expectSoon(corner).toEqual([320, 90, "light"]);
  await run('document.documentElement.style.colorScheme = "light dark"');
  await expectSoon(corner).toEqual([320, 90, "dark"]);
  await page.emulateMedia({ colorScheme: "light" });
  await expectSoon(corner).toEqual([320, 90, "light"]);
  await run('life.setAttribute("palette", "000,fff")');
  await expectSoon(corner).toEqual([320, 90, "dark"]);
});

test("a 3-D world is drawn, and opens in the app as it is now", async () => {
  const { page, run, click, lit } = await visit(
    '<poly-life random seed="4" size="9x8x7" density="0.2" rule="B5/S45" color="state" controls app="app/"></poly-life>',
  );
  await run("await life.advance(2); const real = open; open = (url, ...rest) => real((window.link = url), ...rest)");
  await expectSoon(lit).toBeGreaterThan(1000);
  const [opened] = await Promise.all([page.context().waitForEvent("page"), click("Open in the app")]);
  const expected = after(2, { rule: "B5/S45", shape: [7, 8, 9], random: { seed: 4, density: 0.2 } });
  const linked = new Simulation({ start: readPattern(readLink((await run("return link")).split("#")[1]).world) });
  expect([linked.rule, linked.read().data]).toEqual([expected.rule, expected.read().data]);
  await expectSoon(() => appOn(opened).figure("population")).toBe(String(expected.population));
});

test("the library's single file runs in a page", async () => {
  const { run } = await visit("");
  const found = await run(`const { analyze, loadPattern } = await import("./polylife-library.js");
    return (await analyze({ start: loadPattern("glider") })).fate`);
  expect(found).toBe("spaceship");
});
