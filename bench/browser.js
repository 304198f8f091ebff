// The browser app under load, and the engines in Chromium beside Node's, on the same soup in the same run.
//
//   node bench/browser.js [app] [engine]
//
// It needs Chromium, on PATH or in CHROMIUM.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Simulation, writePattern } from "polylife";
import { launchChromium } from "../test/support/chromium.js";
import { sized } from "./compare.js";

const SOUP = { shape: sized([4096, 4096], [256, 256]), random: { seed: 1 } };
const WARM_UP = sized(1000, 10);
const GENERATIONS = sized(1500, 10);
const ROUNDS = sized(3, 1);
const WATCH_MILLISECONDS = sized(3000, 100);
const PAUSES = sized(5, 1);

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const wanted = (part) => process.argv.length === 2 || process.argv.includes(part);

/** Generations a second. Its text also runs in the browser. */
async function timeSoup(Kind, options, warmUp, generations) {
  const soup = new Kind(options);
  await soup.run(warmUp);
  const begun = performance.now();
  await soup.run(generations);
  const rate = (1000 * generations) / (performance.now() - begun);
  const result = { rate, threads: soup.engine.threads, population: String(soup.population) };
  soup.dispose();
  return result;
}

function timeInWorker(job) {
  return new Promise((resolve) => {
    const worker = new Worker("./timer.js", { type: "module" });
    worker.onmessage = ({ data }) => {
      worker.terminate();
      resolve(data);
    };
    worker.postMessage(job);
  });
}

const best = (runs) => runs.reduce((a, b) => (b.rate > a.rate ? b : a));

/** An isolated page with the library's two workers. Playwright's own routing does not reach a worker's worker. */
async function serveWorkers() {
  const contents = `import { Simulation } from "./browser.js";
    onmessage = ({ data }) => (${timeSoup.toString()})(Simulation, ...data).then(postMessage);`;
  const bundle = async (source) =>
    (await build({ ...source, bundle: true, format: "esm", write: false })).outputFiles[0].text;
  const scripts = {
    "/timer.js": await bundle({ stdin: { contents, resolveDir: inRoot("dist") } }),
    "/step-worker.js": await bundle({ entryPoints: [inRoot("dist/step-worker.js")] }),
  };
  const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  const server = createServer(({ url }, response) => {
    response.writeHead(200, { ...isolation, "Content-Type": url in scripts ? "text/javascript" : "text/html" });
    response.end(scripts[url]);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

async function compareEngines(browser) {
  const page = await browser.newPage();
  await page.goto(await serveWorkers());
  console.log(`4096x4096 soup, generations a second, best of ${ROUNDS}\nthreads  Chromium      Node  ratio`);
  for (const threads of [1, undefined]) {
    const job = [{ ...SOUP, threads }, WARM_UP, GENERATIONS];
    const [ourRuns, peerRuns] = [[], []];
    // They take turns, so that a slow spell of the machine falls on both.
    for (let round = 0; round < ROUNDS; round++) {
      ourRuns.push(await page.evaluate(timeInWorker, job));
      peerRuns.push(await timeSoup(Simulation, ...job));
    }
    const [ours, peer] = [best(ourRuns), best(peerRuns)];
    if (ours.population !== peer.population) throw new Error("Chromium and Node disagree");
    const figures = [ours.rate, peer.rate].map((rate) => rate.toFixed(0).padStart(10)).join("");
    console.log(`${String(ours.threads).padStart(7)}${figures}${(ours.rate / peer.rate).toFixed(2).padStart(7)}`);
  }
  await page.close();
}

/** In the page: runs for a while, then pauses and resumes a few times, and reports the worst waits. */
async function watch({ milliseconds, pauses }) {
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const button = document.querySelector(".run");
  const toggle = async (label) => {
    const begun = performance.now();
    button.click();
    while (button.ariaLabel !== label) await sleep(0);
    return performance.now() - begun;
  };
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  const generation = document.querySelector("[data-figure=generation]");
  let frames = 0;
  new MutationObserver(() => frames++).observe(generation, { subtree: true, characterData: true });
  await toggle("Pause");
  await sleep(milliseconds);
  const run = { reached: generation.textContent, framesASecond: (1000 * frames) / milliseconds };
  const waits = [];
  while (waits.push(await toggle("Run")) < pauses) await toggle("Pause").then(() => sleep(300));
  return { ...run, pause: Math.max(...waits), longTasks: tasks.map(({ duration }) => Math.round(duration)) };
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function openFile(page, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles(file);
  await page.getByText("Opened soup").waitFor();
}

async function choosePreset(page, dimensions, name) {
  for (const button of ["Rule", dimensions, name]) await press(page, button);
  await page.locator(".heading-title", { hasText: name }).waitFor();
}

async function startStudy(page) {
  for (const button of ["Study", "Run the study"]) await press(page, button);
}

async function measureApp(browser, label, address, prepare) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  await page.goto(address);
  await page.getByText("Gosper glider gun (").waitFor();
  await prepare?.(page);
  const { reached, framesASecond, pause, longTasks } = await page.evaluate(watch, {
    milliseconds: WATCH_MILLISECONDS,
    pauses: PAUSES,
  });
  console.log(
    `${label}: generation ${reached} after ${WATCH_MILLISECONDS / 1000} s, ${framesASecond.toFixed(0)} new frames a second`,
  );
  console.log(
    `  slowest of ${PAUSES} pauses ${pause.toFixed(0)} ms; tasks over 50 ms: ${longTasks.join(", ") || "none"}`,
  );
  await page.close();
}

const server = spawn(process.execPath, [inRoot("dist/polylife.cjs"), "serve", "--port", "0"]);
const folder = mkdtempSync(join(tmpdir(), "polylife-"));
let browser;
try {
  const url = String((await once(server.stdout, "data"))[0]).trim();
  browser = await launchChromium();
  if (wanted("app")) {
    const file = join(folder, "soup.npy");
    writeFileSync(file, writePattern(new Simulation(SOUP).snapshot(), { format: "npy" }).bytes);
    const gun = `${url}#pattern=gosper-glider-gun`;
    await measureApp(browser, "4096x4096 soup at full speed", `${gun}&speed=1e9`, (page) => openFile(page, file));
    await measureApp(browser, "Glider gun in HashLife jumps", `${gun}&speed=1e15`);
    await measureApp(browser, "Hexagons", gun, (page) => choosePreset(page, "2-D", "Hexagons"));
    await measureApp(browser, "Voxels", gun, (page) => choosePreset(page, "3-D", "Embers"));
    await measureApp(browser, "Glider gun beside a study", gun, startStudy);
  }
  if (wanted("engine")) await compareEngines(browser);
} finally {
  await browser?.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
