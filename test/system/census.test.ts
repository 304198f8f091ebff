import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runProgram, scratchFolder, startProgram } from "../support/program.js";
import { freePort, startRedis } from "../support/redis.js";

const CENSUS = ["census", "--soups", 2000, "--seed", 1, "--json"];
const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 10 });

test("a census on a queue outlives a killed coordinator and a stopped worker, and equals a local one", async () => {
  const port = await freePort();
  await startRedis(port);
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  const out = join(scratchFolder(), "census.json");
  const first = startProgram("polylife", [...CENSUS, ...queue, "--out", out]);
  await until(() => first.output.stderr.includes("Waiting for workers"));
  expect(existsSync(out)).toBe(false);

  const worker = startProgram("polylife", ["worker", ...queue, "--workers", 1]);
  await until(() => existsSync(out));
  first.child.kill("SIGKILL");
  worker.child.kill("SIGINT");
  await Promise.all([first.ended, worker.ended]);

  startProgram("polylife", ["worker", ...queue, "--workers", 2]);
  const { stdout } = await startProgram("polylife", [...CENSUS, ...queue, "--out", out]).ended;
  const { objects } = JSON.parse(runProgram("polylife", CENSUS).stdout);
  expect(JSON.parse(stdout)).toMatchObject({ soups: 2000, objects });
});
