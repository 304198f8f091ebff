import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { serveApp } from "../../src/node/app-server.js";
import { runProgram, scratchFolder, startProgram } from "../support/program.js";

async function startServer() {
  const program = startProgram("polylife", ["serve", "--port", 0], { cwd: scratchFolder() });
  await vi.waitFor(() => expect(program.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/), 30_000);
  const { port } = new URL(program.output.stdout);
  // Unlike fetch, this sends a path as it is written.
  const ask = async (path, method = "GET") => {
    const [response] = await once(request({ host: "127.0.0.1", port, path, method }).end(), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return { ...program, port, ask };
}

test("serve gives the app, isolated, and ends on Ctrl-C", async () => {
  const { ask, child, ended } = await startServer();
  const page = await ask("/?from=anywhere");
  const script = await ask(/<script[^>]* src="\.([^"]+)"/.exec(page.body)[1]);
  expect(script.headers["content-type"]).toContain("text/javascript");
  for (const { headers } of [page, script]) {
    expect(headers).toMatchObject({
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
  }
  child.kill("SIGINT");
  expect((await ended).status).toBe(130);
});

test("serve gives nothing but the app", async () => {
  const { ask } = await startServer();
  for (const path of ["/../index.js", "/%2e%2e/index.js", "/..%2f..%2fpackage.json", "/%", "/assets/"]) {
    expect((await ask(path)).status, path).toBe(404);
  }
  expect((await ask("/", "POST")).status).toBe(405);
});

test("a port that is in use, or is no port, is explained", async () => {
  const { port } = await startServer();
  expect(runProgram("polylife", ["serve", "--port", port])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/in use.*--port/),
  });
  expect(runProgram("polylife", ["serve", "--port", 70_000])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("65535"),
  });
});

test("an app that has not been built is explained", async () => {
  await expect(serveApp(scratchFolder(), 0)).rejects.toThrow(/npm run build/);
});
