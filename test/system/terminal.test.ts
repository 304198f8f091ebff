import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../support/program.js";
import { ORDINARY_MODES, startInTmux } from "../support/tmux.js";

const FULL_SCREEN = { alternate: true, cursor: false, wrap: false, mouse: true };

async function startViewer(prefix = "") {
  const cwd = scratchFolder();
  buildSync({
    entryPoints: [fileURLToPath(new URL("../support/event-viewer.ts", import.meta.url))],
    outfile: join(cwd, "viewer.mjs"),
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    bundle: true,
    format: "esm",
    platform: "node",
  });
  const terminal = startInTmux(`${prefix} '${process.execPath}' viewer.mjs`, { cwd, rows: 40 });
  const [, processId] = /process (\d+)/.exec(await terminal.waitFor(/process \d+, 80x40/));
  return { ...terminal, processId: Number(processId), saved: () => existsSync(join(cwd, "saved")) };
}

test("keys, the mouse and a new size arrive in order, and a full line keeps its last character", async () => {
  const viewer = await startViewer();
  expect(viewer.modes()).toEqual(FULL_SCREEN);
  viewer.press("A", "S-Left");
  viewer.mouse(32, 5, 7);
  viewer.press("Escape");
  await viewer.waitFor("key A\nkey shift+left\nmouse 5 7 drag left\nkey escape");
  viewer.resize(50, 20);
  await viewer.waitFor(/50x20, color\n-{49}\|\n/);
});

test("the keyboard works when standard input is a pipe, and NO_COLOR is noticed", async () => {
  const viewer = await startViewer("echo | NO_COLOR=1");
  viewer.press("x");
  expect(await viewer.waitFor("key x")).toContain("plain");
  viewer.press("q");
  await viewer.waitFor("exit 0>");
});

test.for([
  ["a return", "q", /exit 0>/],
  ["a throw", "t", /Error: asked to fail[^]*exit 1>/],
  ["an uncaught error", "u", /Error: asked to fail[^]*exit 1>/],
  ["Ctrl-C", "C-c", /exit 130>/],
  ["SIGINT", "SIGINT", /exit 130>/],
  ["SIGTERM", "SIGTERM", /exit 130>/],
  ["SIGHUP", "SIGHUP", /exit 129>/],
])("the terminal is put back after %s", async ([, cause, ending]) => {
  const viewer = await startViewer();
  if (cause.startsWith("SIG")) process.kill(viewer.processId, cause);
  else viewer.press(cause);
  await viewer.waitFor(ending);
  expect(viewer.modes()).toEqual(ORDINARY_MODES);
});

test("a program can still save when its window is closed", async () => {
  const viewer = await startViewer();
  viewer.hangUp();
  await vi.waitFor(() => expect(viewer.saved()).toBe(true), { timeout: 30_000 });
});

test("Ctrl-Z gives the shell back, and fg draws the screen again at its new size", async () => {
  const viewer = await startViewer();
  viewer.press("C-z");
  await viewer.waitFor("exit 148>");
  expect(viewer.modes()).toEqual(ORDINARY_MODES);
  viewer.resize(60, 20);
  viewer.enter("fg");
  await viewer.waitFor("60x20");
  viewer.press("x");
  await viewer.waitFor("key x");
  expect(viewer.modes()).toEqual(FULL_SCREEN);
});
