import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const root = new URL("../../", import.meta.url);
const { bin } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** The path of a built program, such as "polylife". */
export const programPath = (name) => fileURLToPath(new URL(bin[name], root));

/** Runs a built program to its end. Options go to spawnSync. */
export function runProgram(name, args, options = {}) {
  const settings = { encoding: "utf8", timeout: 120_000, maxBuffer: 2 ** 28, ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, [programPath(name), ...args.map(String)], settings);
  return { status, stdout, stderr };
}

/** Starts a built program, which is killed when the test ends. `ended` gives what runProgram does. */
export function startProgram(name, args, options = {}) {
  const child = spawn(process.execPath, [programPath(name), ...args.map(String)], options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream]?.on("data", (chunk) => (output[stream] += chunk));
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, ended };
}

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "polylife-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
