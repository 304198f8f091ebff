import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readPatternFile } from "../../src/node/pattern-files.js";
import { runProgram, scratchFolder } from "../support/program.js";
import { commandLine, ORDINARY_MODES, startInTmux } from "../support/tmux.js";

const COLOR = /\[(\d+;)*[34]8;[25];/;
const play = (args = "") => commandLine("polylife", `play ${args}`.trim().split(" "));
const fileIn = ({ cwd }, name) => readPatternFile(join(cwd, name));
const cellsIn = (terminal, name) => fileIn(terminal, name).pattern.toBoard().data.join("");

async function start(args, options) {
  const terminal = startInTmux(play(args), options);
  await terminal.waitFor("? help");
  return terminal;
}

async function expectExit(terminal, status) {
  await terminal.waitFor(`exit ${status}>`);
  expect(terminal.modes()).toEqual(ORDINARY_MODES);
}

test("the mouse draws, erases, zooms and pans, and a stroke is one step to undo", async () => {
  const terminal = await start();
  terminal.mouse(0, 40, 11);
  terminal.mouse(32, 48, 11);
  terminal.mouse(0, 48, 11, "m");
  await terminal.waitFor(/pop 5[^]*████████\[\][^]*x=4 y=0/);
  terminal.mouse(0, 42, 11);
  terminal.mouse(32, 44, 11);
  terminal.mouse(0, 44, 11, "m");
  await terminal.waitFor("pop 3");
  terminal.press("u");
  await terminal.waitFor("pop 5");
  terminal.mouse(2, 40, 11);
  terminal.mouse(34, 2, 11);
  terminal.mouse(2, 2, 11, "m");
  await terminal.waitFor(/^· ████\[\]████· /m);
  terminal.mouse(65, 20, 11);
  expect(await terminal.waitFor("▀▀▀▀▀")).not.toContain("·");
});

test("quitting asks about a drawing, and saves it as it was drawn", async () => {
  const terminal = await start();
  terminal.press("d", "Right", "Right", "Right", "d", "n", "q");
  await terminal.waitFor(/gen 1[^]*Save your drawing first\?/);
  terminal.press("Escape", "?");
  await terminal.waitFor("More dimensions");
  terminal.press("Escape", "q", "y", "Enter");
  await expectExit(terminal, 0);
  expect(cellsIn(terminal, "drawing-1.rle")).toBe("1111");

  terminal.enter(`clear; ${play("drawing-1.rle")}`);
  await terminal.waitFor("pop 4");
  terminal.press("Enter", "q", "n");
  await expectExit(terminal, 0);
  expect(readdirSync(terminal.cwd)).toEqual(["drawing-1.rle"]);
});

test("Ctrl-C and a closed window keep the drawing", async () => {
  const terminal = await start();
  terminal.press("Enter", "C-c");
  await terminal.waitFor("To go on: polylife play drawing-1.rle");
  await expectExit(terminal, 130);
  terminal.enter(`clear; ${play("drawing-1.rle")}`);
  await terminal.waitFor("pop 1");
  terminal.press("Right", "Enter");
  await terminal.waitFor("pop 2");
  terminal.hangUp();
  await vi.waitFor(() => expect(cellsIn(terminal, "drawing-2.rle")).toBe("11"), { timeout: 30_000 });
});

test("a drawing that its folder cannot take is kept in the temporary folder", async () => {
  const spare = scratchFolder();
  const terminal = startInTmux(`TMPDIR=${spare} ${play()}`);
  await terminal.waitFor("? help");
  rmSync(terminal.cwd, { recursive: true });
  terminal.press("Enter", "C-c");
  await terminal.waitFor(/cannot write drawing-1.rle[^]*Your drawing is safe[^]*exit 130/);
  expect(readPatternFile(join(spare, readdirSync(spare)[0], "drawing-1.rle")).pattern.population).toBe(1n);
});

test("the field and the settings are saved and opened again, and no file is replaced unasked", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "taken.rle"), "o!");
  const terminal = await start("--random --size 30x16 --seed 3 --steps 12 --speed 1000 --run", { cwd });
  const [population] = /pop \d+/.exec(await terminal.waitFor("at limit"));
  terminal.type("sta\t\r");
  await terminal.waitFor("taken.rle exists. Replace it?");
  terminal.type("nlater.npy\rSmine\r");
  await terminal.waitFor("as mine.toml");
  terminal.type("oglider\r");
  await terminal.waitFor(/pop 5[^]*Opened glider/);
  terminal.type("omine.toml\r");
  await terminal.waitFor(/gen 0\/12[^]*seed 3/);
  terminal.type("olater.npy\r");
  await terminal.waitFor(new RegExp(`${population} [^]*Opened later.npy`));
  terminal.type("q");
  await expectExit(terminal, 0);
  runProgram("polylife", "run --config mine.toml --out again.npy".split(" "), { cwd });
  expect(cellsIn(terminal, "again.npy")).toBe(cellsIn(terminal, "later.npy"));
  expect(readFileSync(join(cwd, "taken.rle"), "utf8")).toBe("o!");
});

test("a journal and a log begun by their keys take a change of radius and a random start", async () => {
  const terminal = await start("--size 20x10");
  terminal.type("J\rL\rR30%\rnn");
  await terminal.waitFor("gen 2");
  terminal.type("a2\rn");
  await terminal.waitFor("gen 3");
  terminal.type("q");
  await expectExit(terminal, 0);
  const replayed = runProgram("polylife", ["replay", "life-1.journal", "--json"], { cwd: terminal.cwd });
  const { generation, population, rule } = JSON.parse(replayed.stdout);
  expect([generation, rule]).toEqual([3, expect.stringMatching(/^R2,/)]);
  expect(readFileSync(join(terminal.cwd, "life-1.csv"), "utf8")).toMatch(new RegExp(`\n3,${population},\\d+,\\d+\n$`));
});

test("four dimensions show as a table of slices, and a drawing lands in the cursor's", async () => {
  const terminal = await start("--size 5x4x3x2");
  await terminal.waitFor(/z=0 w=0.*z=1 w=0.*z=2 w=0[^]*z=0 w=1/);
  terminal.type("]{\rsa\r");
  await terminal.waitFor("Saved");
  expect(fileIn(terminal, "a.json").pattern.bounds.origin).toEqual([0n, 2n, 2n, 2n]);
  terminal.type("x");
  expect(await terminal.waitFor("y across, z down")).toMatch(/w=0 x=0.*w=1 x=0/);
});

test("the screen follows resizes, and comes back after Ctrl-Z", async () => {
  const terminal = await start("gosper-glider-gun");
  terminal.resize(18, 4);
  await terminal.waitFor(/^ ■ {2}gen 0 {2}pop 36\n(.*\n){3}$/);
  terminal.resize(120, 40);
  await terminal.waitFor(/^(· ){59}·[^]*q quit\n$/m);
  terminal.press("C-z");
  await expectExit(terminal, 148);
  terminal.enter("fg");
  await terminal.waitFor("? help");
  terminal.type("g2^40\r");
  await terminal.waitFor("gen 1.09e12");
});

test("there is color unless NO_COLOR is set, and only ASCII in a locale without UTF-8", async () => {
  const colored = await start("glider");
  expect(await colored.waitFor("██", { styled: true })).toMatch(COLOR);
  const plain = await start("glider", { env: { NO_COLOR: "1", LC_ALL: "C" } });
  expect(await plain.waitFor("######", { styled: true })).not.toMatch(/\[(\d+;)*([349][0-8]|10\d)[;m]|[^\p{ASCII}]/u);
});

test("keys answer, and q leaves, in the middle of a generation that takes minutes", async () => {
  const terminal = await start("--random --size 400x400 --radius 150 --engine reference --run");
  terminal.press("?");
  await terminal.waitFor("More dimensions");
  terminal.press("?", "Space");
  expect(await terminal.waitFor("waiting for the simulation")).toContain("gen 0");
  terminal.press("q");
  await expectExit(terminal, 0);
});

test("a pattern can be piped in, and a bad one is refused before the screen is taken", async () => {
  const terminal = startInTmux(`echo '3o!' | ${play("-")}`);
  await terminal.waitFor("pop 3");
  terminal.press("q");
  await expectExit(terminal, 0);
  terminal.enter(play("missing.rle --journal a.journal"));
  await terminal.waitFor("cannot read missing.rle");
  await expectExit(terminal, 2);
  expect(existsSync(join(terminal.cwd, "a.journal"))).toBe(false);
});

test("a log that fails is reported at once and on leaving", async () => {
  const terminal = await start("glider --log /dev/full --run");
  await terminal.waitFor(/paused[^]*gave up the log/);
  terminal.press("q");
  await expectExit(terminal, 1);
  expect(terminal.screen()).toContain("the disk is full");
});
