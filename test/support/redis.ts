import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "./program.js";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A Redis server on loopback that stores nothing and ends with the test. */
export async function startRedis(port, settings = {}) {
  const all = { bind: "127.0.0.1", port, save: "", dir: scratchFolder(), ...settings };
  const server = spawn(
    "redis-server",
    Object.entries(all).flatMap(([key, value]) => [`--${key}`, String(value)]),
  );
  const ended = once(server, "close");
  let log = "";
  server.stdout.on("data", (chunk) => (log += chunk));
  const stop = async () => {
    server.kill("SIGKILL");
    await ended;
  };
  onTestFinished(stop);
  await vi.waitUntil(() => log.includes("Ready to accept"), { timeout: 60_000 });
  return { stop };
}
