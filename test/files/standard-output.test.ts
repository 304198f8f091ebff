import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { runProgram, scratchFolder } from "../support/program.js";

function run(line) {
  const cwd = scratchFolder();
  return { ...runProgram("polylife", line.split(" "), { cwd }), files: readdirSync(cwd) };
}

test.each([
  ["run glider --steps 4 --out -", /^#.*3o!\n$/s, /Population/],
  ["run --random --size 4x4x4 --seed 1 --json --out -", /^\{.*\}\n$/s, /"population"/],
  ["run glider --steps 30000 --log -", /births.*30,?000[^\n]*\n$/is, /Population/],
  ["render glider --out -", /<svg.*<\/svg>\n?$/s, /pixels/],
  ["census --soups 5 --seed 1 --out -", /^\{\n "version": 1,.*\n\}\n$/s, /soups/],
])("%s has standard output to itself", (line, stdout, stderr) => {
  const [printed, said] = [expect.stringMatching(stdout), expect.stringMatching(stderr)];
  expect(run(line)).toEqual({ status: 0, stdout: printed, stderr: said, files: [] });
});

test.each(["run glider --journal -", "run glider --frames -", "run glider --log - --out -", "study --out -"])(
  "%s is refused",
  (line) => expect(run(line)).toMatchObject({ status: 2, stdout: "", files: [] }),
);
