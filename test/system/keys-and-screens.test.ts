// The app by keyboard, in three dimensions, on small screens, and for a screen reader.
import { expect, test } from "vitest";
import { range } from "../../src/base/numbers.js";
import { expectSoon, hostApp, linkTo } from "../support/app.js";
import { seriousFaults } from "../support/axe.js";

const { visit } = hostApp();

const button = (app, name) => app.page.getByRole("button", { name, exact: true });
const expectDrawn = (app, rows) => expectSoon(() => app.drawn(4, 2)).toBe(rows);

test("a selection floats over other cells, undo takes its box back, and Delete drops what is carried", async () => {
  const app = await visit(linkTo("x = 3, y = 2\nobo$2bo!"));
  await expectDrawn(app, "O.O. ..O.");
  await app.click("Select");
  await app.drag([0, 0], [0, 1]);
  await app.press("ArrowRight", "ArrowRight", "ArrowRight");
  await expectDrawn(app, "..OO ..O.");
  await app.press("Control+z", "Control+z");
  await expectDrawn(app, ".OO. ..O.");
  await app.press("Delete");
  await expectDrawn(app, "..O. ..O.");
  await app.press("Escape");
  await app.page.evaluate(() => navigator.clipboard.writeText("x = 1, y = 1, rule = B36/S23\no!"));
  await app.press("Control+v");
  await expectSoon(() => app.text(".notice")).toContain("made for B36/S23, and will follow B3/S23 here");
  await app.press("Delete", "ArrowUp", "d", "Enter");
  await expectSoon(() => app.figure("population")).toBe("3");
  expect(await app.text(".notice")).toBe("");
});

test("undo of another edit does not bring back the box of an earlier move", async () => {
  const app = await visit(linkTo("x = 4, y = 1\no2bo!"));
  await expectDrawn(app, "O..O ....");
  await app.click("Select");
  await app.drag([0, 0], [1, 0]);
  await app.press("ArrowDown");
  await expectDrawn(app, "...O O...");
  await app.press("Escape");
  await app.drag([2, 0], [3, 0]);
  await app.press("Delete");
  await expectDrawn(app, ".... O...");
  await app.press("Control+z");
  await expectDrawn(app, "...O O...");
  await app.press("Delete");
  await expectSoon(() => app.figure("population")).toBe("1");
  await expectDrawn(app, ".... O...");
});

test("a dragged selection lands as it was shown", async () => {
  const app = await visit(linkTo("x = 3, y = 1\n3o!"));
  await expectDrawn(app, "OOO. ....");
  await app.click("Select");
  await app.drag([0, 0], [2, 0]);
  await app.page.mouse.down();
  await app.hover(3, 1);
  await expectSoon(() => app.canvas.getAttribute("data-tool")).toBe("carry");
  await app.press("r");
  expect(await app.text("[aria-label=Selection] .bar-text")).toBe("3 × 1");
  await app.page.mouse.up();
  await expectDrawn(app, ".... .OOO");
});

test("pasted cells are nudged and cut without the cells under them", async () => {
  const app = await visit(linkTo("x = 2, y = 1\nbo!"));
  await expectDrawn(app, ".O.. ....");
  await app.click("Select");
  await app.page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 1\nobo!"));
  await app.press("Control+v");
  await expectSoon(() => app.text(".notice")).toContain("Click to put");
  await app.drag([1, 0]);
  await app.press("ArrowDown");
  await expectDrawn(app, ".O.. O.O.");
  await app.press("ArrowUp");
  await expectDrawn(app, "OOO. ....");
  await app.press("Control+x");
  await expectDrawn(app, ".O.. ....");
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toMatch(/\nobo!/);
});

test("undo of a paste that opened far away shows the drawing where it was", async () => {
  const app = await visit(linkTo("x = 3, y = 2\nobo$2bo!"));
  await expectDrawn(app, "O.O. ..O.");
  await app.page.evaluate(() => navigator.clipboard.writeText("#CXRLE Pos=5000,5000\nx = 4, y = 1\n4o!"));
  await app.press("Control+v");
  await expectSoon(() => app.text(".notice")).toContain("Opened the pattern");
  await app.press("Control+z");
  await expectDrawn(app, "O.O. ..O.");
});

test("across the edge of a torus a selection is shown, dragged and cleared at both sides", async () => {
  const app = await visit(linkTo("#CXRLE Pos=-2,-2\nx = 4, y = 2, rule = B3/S23:T4,4\n2b2o$bo!"));
  await expectDrawn(app, "..OO .O..");
  await app.click("Select");
  await app.drag([5, 1], [2, 0]);
  await app.press("ArrowRight");
  await expectDrawn(app, "O..O .O..");
  const tintAt = (x, y) =>
    app.canvas.evaluate(
      (canvas, [right, down]) =>
        String(canvas.getContext("2d").getImageData(canvas.width / 2 + right, canvas.height / 2 + down, 1, 1).data),
      [16 * x + 8, 16 * y + 8],
    );
  const [left, outside, right, beyond] = await Promise.all([0, 2, 3, 4].map((x) => tintAt(x, 1)));
  expect([left, beyond]).toEqual([right, await tintAt(6, 1)]);
  expect(left).not.toBe(outside);
  await app.drag([0, 1], [0, 2]);
  await expectDrawn(app, ".... OO.O");
  await app.press("Delete");
  await expectDrawn(app, ".... .O..");
});

test("Enter works the tool and not the button with the focus, and keys work under a Russian layout", async () => {
  const app = await visit(linkTo("x = 4, y = 2\n$3bo!"));
  await expectDrawn(app, ".... ...O");
  await button(app, "Draw").press("Enter");
  await app.press("Enter");
  await button(app, "Clear").press("ArrowRight");
  await app.press("Enter");
  await expectDrawn(app, "OO.. ...O");
  await app.canvas.dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  await expectDrawn(app, "O... ...O");
});

test("in 3-D the cut can be turned off with a tool in hand, and the page keys stay on a torus", async () => {
  const app = await visit();
  await app.click("Bays glider (4555)");
  await expectSoon(() => app.canvas.getAttribute("style")).toContain("touch-action");
  await app.click("Draw");
  const cut = () => button(app, "Cut away").getAttribute("aria-pressed");
  for (const pressed of ["true", "false"]) {
    await app.click("Cut away");
    await expectSoon(cut).toBe(pressed);
  }
  const slice = async () => Number(/\d+/.exec(await app.text(".stepper .bar-text"))[0]);
  const start = await slice();
  await app.press(...Array(15).fill("PageDown"));
  await expectSoon(slice).toBe((start + 1) % 14);
  // Were both on one plane, the second would undo the first.
  await app.press("Delete");
  await expectSoon(() => app.figure("population")).toBe("0");
  await app.press("Enter", "PageDown", "Enter");
  await expectSoon(() => app.figure("population")).toBe("2");
});

test("Cut away hides the half that faces the camera, also after half an orbit", async () => {
  // A slab at the low end of z, and a cell in the middle that the cut always leaves.
  const cells = range(9).map((z) => range(9).map((y) => range(9).map((x) => +(z === 0 || `${z}${y}${x}` === "444"))));
  const world = JSON.stringify({ format: "polylife-world", version: 1, rule: "3D4,5/5", origin: [0, 0, 0], cells });
  const app = await visit(linkTo(world, { view: "4/4,4,4/0,0/2,1,0", solid: "true", v: "2" }));
  await expectSoon(app.lit).toBeGreaterThan(5000);
  await app.click("Cut away");
  await expectSoon(() => app.text(".stepper")).toContain("z = 4");
  const withSlab = await app.lit();
  await app.press(...Array(16).fill("ArrowRight"));
  await expectSoon(app.lit).toBeLessThan(withSlab / 3);
  await app.click("Cut away");
  await expectSoon(app.lit).toBeGreaterThan(5000);
});

test("Keep in view follows a ship across slices, and the gallery finds plurals", async () => {
  const app = await visit("#pattern=4d-diagonal-ship");
  await app.click("Keep in view");
  await app.enter("Go to generation", "400");
  await expectSoon(() => app.figure("generation")).toBe("400");
  await expectSoon(() => app.text(".slices")).toMatch(/[zw] = -?\d\d/);
  await expectSoon(app.lit).toBeGreaterThan(100);
  await app.page.getByLabel("Search the patterns").fill("guns");
  await expectSoon(() => app.text(".exhibit span")).toMatch(/^Gosper glider gun\nSimkin glider gun/);
});

test.each([
  [844, 390],
  [667, 331],
  [320, 568],
])("at %ix%i the tools and figures are in reach, and a panel leaves the stage room", async (width, height) => {
  const app = await visit("#pattern=pulsar&limit=1", { viewport: { width, height } });
  const covered = (selector) =>
    app.page.locator(selector).evaluateAll((parts) =>
      parts
        .filter((part) => {
          const { left, right, top, bottom } = part.getBoundingClientRect();
          return ![left + 6, right - 6].every((x) => part.contains(document.elementFromPoint(x, (top + bottom) / 2)));
        })
        .map((part) => part.outerHTML),
    );
  expect(await covered(".tools button, .tabs button, .transport button, .figure")).toEqual([]);
  await app.click("World");
  await app.click("Run");
  await expectSoon(() => app.figure("activity")).toBe("Reached the limit");
  expect(await covered("[data-figure=activity], .figure")).toEqual([]);
  expect((await app.canvas.boundingBox()).height).toBeGreaterThan(120);
  await app.click("Patterns");
  await app.click("Gosper glider gun");
  await app.enter("Go to generation", "1e12");
  await expectSoon(() => app.figure("population")).toBe("166,666,666,713");
  expect(await covered(".transport button, .figure")).toEqual([]);
  await app.click("World");
  expect(await covered(".transport button, .figure")).toEqual([]);
});

test("on a small screen a panel does not crop the pattern, and the zoom comes back when it closes", async () => {
  const app = await visit("#pattern=gosper-glider-gun&color=state", { viewport: { width: 844, height: 390 } });
  const zoom = async () => Number.parseInt(await app.text(".scale"), 10);
  await expectSoon(app.lit).toBeGreaterThan(0);
  const [first, tools] = [await zoom(), await app.page.locator(".tools").boundingBox()];
  expect(((await app.canvas.boundingBox()).width - 36 * first) / 2).toBeGreaterThan(tools.x + tools.width);
  await app.click("World");
  await expectSoon(zoom).toBeLessThan(first);
  expect(36 * (await zoom())).toBeLessThan((await app.canvas.boundingBox()).width);
  await app.click("World");
  await expectSoon(zoom).toBe(first);
});

test("on a small phone the bar of slices leaves the slices free, and its last control can be reached", async () => {
  const app = await visit("#pattern=4d-diagonal-ship", { viewport: { width: 320, height: 568 } });
  const [bar, labels] = await Promise.all(
    [".slices", ".slice-label >> text=w 0"].map((part) => app.page.locator(part).boundingBox()),
  );
  expect(bar.y + bar.height).toBeLessThan(labels.y);
  await app.click("Higher w");
  await expectSoon(() => app.text(".stepper")).toContain("w = 3");
});

test("a lesson's verdict and the way on are in sight in a low window", async () => {
  const app = await visit();
  await app.click("Learn");
  await expectSoon(() => app.text(".greeting")).toBe("");
  const [verdict, steps] = await Promise.all(
    [".verdict", ".guide-steps"].map((part) => app.page.locator(part).boundingBox()),
  );
  expect(verdict.y + verdict.height).toBeLessThan(steps.y);
  expect(steps.y + steps.height).toBeLessThanOrEqual(app.page.viewportSize().height);
});

test.each(["dark", "light"])("axe finds nothing serious in the %s theme", async (colorScheme) => {
  const app = await visit("#pattern=glider", { colorScheme });
  const faults = [];
  const places = {
    Rule: ".panel input",
    World: ".panel input",
    Study: ".study",
    Learn: ".guide",
    Patterns: ".exhibits",
    "My worlds": "dialog button",
  };
  for (const [name, content] of Object.entries(places)) {
    await app.click(name);
    await app.page.locator(content).first().waitFor();
    faults.push(...(await seriousFaults(app.page)).map((fault) => [name, ...fault]));
  }
  expect(faults).toEqual([]);
});
