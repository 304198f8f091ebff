// Follows docs/tutorial.md in a real terminal: every command, and every row of its tables.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandLine, startInTmux } from "../support/tmux.js";

const PAGE = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
const STEP =
  /^```console\n\$ polylife (?<command>.*)\n(?<output>[^`]*)```|^\| (?<keys><kbd>.*?) \|(?: `(?<sight>.*?)`)? \|/gm;
const QUIT = "<kbd>q</kbd>";

test("the tutorial works as written", async () => {
  const terminal = startInTmux("true");
  const steps = Array.from(PAGE.matchAll(STEP), ({ groups }) => groups);
  expect(steps).toHaveLength(PAGE.match(/^(\$|\| <kbd>)/gm).length);
  await terminal.waitFor("exit 0>");
  for (const { command, output, keys, sight } of steps) {
    if (command !== undefined) {
      terminal.enter(`clear; ${commandLine("polylife", command.split(" "))}`);
      await terminal.waitFor(output === "" ? "? help" : new RegExp(`^${output.replaceAll(".", "\\.")}[^]*exit 0>`));
      continue;
    }
    for (const [, key, text] of keys.matchAll(/<kbd>(.*?)<\/kbd>|`(.*?)`/g)) {
      if (key === undefined) terminal.type(text);
      else terminal.press(key);
    }
    if (sight !== undefined) await terminal.waitFor(sight);
    if (keys === QUIT) await terminal.waitFor("exit 0>");
  }
});
