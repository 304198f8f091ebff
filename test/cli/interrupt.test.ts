import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runProgram, scratchFolder } from "../support/program.js";

/** Runs a program that sends itself Ctrl-C at its first write to a file. With `stall`, that write never returns. */
function interruptedWhileWriting(program, line, stall) {
  const [cwd, hook] = [scratchFolder(), join(scratchFolder(), "hook.cjs")];
  const out = line.split(" ").at(-1);
  writeFileSync(join(cwd, out), "old");
  writeFileSync(
    hook,
    `const fs = require("fs");
    const { writeSync } = fs;
    fs.writeSync = (...args) => {
      fs.writeSync = writeSync;
      process.kill(process.pid, "SIGINT");
      while (${stall});
      return writeSync(...args);
    };`,
  );
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(hook)}` };
  const { status, stderr } = runProgram(program, line.split(" "), { cwd, env, killSignal: "SIGKILL" });
  return { status, stderr, files: readdirSync(cwd), content: readFileSync(join(cwd, out), "utf8") };
}

describe.skipIf(process.platform === "win32")("Ctrl-C while a file is written", () => {
  test.each([
    ["polylife", "convert glider out.rle"],
    ["polylife-route", "generate --out out.json"],
  ])("breaks off %s %s, and leaves only the old file", (program, line) => {
    expect(interruptedWhileWriting(program, line, true)).toEqual({
      status: 130,
      stderr: "",
      files: [line.split(" ").at(-1)],
      content: "old",
    });
  });

  test("waits for the result of a run, and still sets the exit code", () => {
    expect(interruptedWhileWriting("polylife", "run glider --steps 4 --out out.rle", false)).toEqual({
      status: 130,
      stderr: "",
      files: ["out.rle"],
      content: expect.stringMatching(/Gen=4.*3o!/s),
    });
  });
});
