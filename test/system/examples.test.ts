// The examples and the browser entry point, used as a web developer would: installed in another project, through Vite.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readPattern, Simulation } from "../../src/index.js";
import { appOn, expectSoon, hostStatically, ISOLATION, openPage } from "../support/app.js";
import { launchChromium } from "../support/chromium.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SOUP = { shape: [512, 512], random: { seed: 9 }, threads: 2 };
const THREADED = {
  "index.html": `<script type="module">
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (document.title = data);
  </script>`,
  "worker.js": `import { Simulation } from "polylife/browser";
    const soup = new Simulation(${JSON.stringify(SOUP)});
    soup.run(3000).then(() => postMessage(soup.population + " cells, threads: " + soup.engine.threads));`,
};

let browser;
let project;

/** What `npm install` makes of the package, with its dependencies linked, so that no registry is needed. */
function install(folder) {
  const { files, dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of ["package.json", ...files]) {
    cpSync(join(ROOT, name), join(folder, "node_modules/polylife", name), { recursive: true });
  }
  for (const name of [...Object.keys(dependencies), "p5"]) {
    mkdirSync(dirname(join(folder, "node_modules", name)), { recursive: true });
    symlinkSync(realpathSync(join(ROOT, "node_modules", name)), join(folder, "node_modules", name));
  }
}

beforeAll(async () => {
  project = realpathSync(mkdtempSync(join(tmpdir(), "polylife-")));
  cpSync(join(ROOT, "examples"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  mkdirSync(join(project, "threaded"));
  for (const [name, content] of Object.entries(THREADED)) writeFileSync(join(project, "threaded", name), content);
  install(project);
  const input = ["canvas", "element", "p5", "threaded"].map((name) => join(project, name, "index.html"));
  await build({ root: project, base: "./", logLevel: "error", build: { minify: false, rolldownOptions: { input } } });
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(project, { recursive: true, force: true });
});

async function visit(name, headers?) {
  const host = await hostStatically(join(project, "dist"), headers);
  onTestFinished(host.close);
  return openPage(browser, `${host.url}${name}/`);
}

async function expectSoup(page, threads) {
  const soup = new Simulation(SOUP);
  soup.advance(3000);
  await expectSoon(() => page.title()).toBe(`${soup.population} cells, threads: ${threads}`);
  await expectSoon(() => page.requests.some((url) => url.includes("step-worker"))).toBe(threads > 1);
}

test.each(["canvas", "p5"])("the %s example draws cells that move", async (name) => {
  const app = appOn(await visit(name));
  await expectSoon(app.lit).toBeGreaterThan(500);
  const before = await app.lit();
  await app.canvas.click();
  await expectSoon(app.lit).not.toBe(before);
});

test("the element works through a bundler", async () => {
  const page = await visit("element");
  await page.getByRole("button", { name: "Jump" }).click();
  await expectSoon(() => page.locator("output").textContent()).toBe("633 cells");
});

test("the Node example reports the acorn's fate and writes a file that loads", () => {
  const output = execFileSync(process.execPath, ["acorn.js"], { cwd: project, encoding: "utf8" });
  expect(output).toContain("generation 5206, with 633 cells");
  expect(readPattern(readFileSync(join(project, "acorn.mc"))).generation).toBe(10n ** 12n);
});

test("polylife/browser uses threads on an isolated page, and gives the same cells without them", async () => {
  await expectSoup(await visit("threaded", ISOLATION), 2);
  await expectSoup(await visit("threaded"), 1);
});

test("polylife/browser works under Vite's development server too", async () => {
  const options = { host: "127.0.0.1", port: 0, headers: ISOLATION, watch: null, fs: { strict: false } };
  const server = await createServer({
    root: project,
    logLevel: "error",
    server: options,
    optimizeDeps: { entries: ["threaded/worker.js"] },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const page = await openPage(browser, `${server.resolvedUrls.local[0]}threaded/`);
  await expectSoup(page, 2);
});
