import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { loadRule, readConfigFile, readPatternFile, runStudy } from "../../dist/node.js";
import { gollyFolders } from "../../src/node/rule-files.js";
import { runProgram, scratchFolder } from "../support/program.js";
import { drift } from "../support/tables.js";
import { zipOf } from "../support/zip.js";

const dot = (rule = "Drift") => `x = 1, y = 1, rule = ${rule}\nA!\n`;
const HEXAGONS = "@RULE Lonely\n@TABLE\nn_states:2\nneighborhood:hexagonal\nsymmetries:permute\n1,0,0,0,0,0,0,0\n";

/** A folder with some files, in which commands run as a user's who has no other rules. */
function folderWith(files) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const env = {
    ...process.env,
    HOME: join(folder, "home"),
    XDG_DATA_DIRS: join(folder, "share"),
    POLYLIFE_RULES: "env",
  };
  const run = (line) => runProgram("polylife", line.split(" "), { cwd: folder, env });
  const json = (line) => {
    const { status, stdout, stderr } = run(`${line} --json`);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const at = (path) => join(folder, path);
  return { at, run, json, remove: (path) => rmSync(at(path)), read: (path) => readFileSync(at(path), "utf8") };
}

test("a name is sought in the file, beside it, in --rules, in POLYLIFE_RULES, built in, and in Golly", () => {
  const places = ["p", "first", "second", "env", "home/.golly/Rules", "share/golly/Rules"];
  const marked = (name, place) => `${drift(name)}@NAMES\n0 from ${place}\n`;
  const { json, run, remove, read } = folderWith({
    ...Object.fromEntries(places.map((place) => [`${place}/Drift.rule`, marked("Drift", place)])),
    "p/own.rle": dot() + marked("Drift", "itself"),
    "p/dot.rle": dot(),
    "share/golly/Rules/WireWorld.rule": drift("WireWorld"),
  });
  const origin = (source) => /from (.*)/.exec(run(`convert ${source} - --rules first --rules second`).stdout)?.[1];
  expect(origin("p/own.rle")).toBe("itself");
  json("run p/own.rle --rule drift:T9,9 --out out.rle");
  expect(read("out.rle")).toMatch(/rule = Drift:T9,9\n.*from itself/s);
  for (const place of places) {
    expect(origin("p/dot.rle")).toBe(place);
    remove(`${place}/Drift.rule`);
  }
  expect(run("run p/dot.rle").stderr).toContain("no Drift.rule is in the file, in p, in env or in an installed Golly");
  expect(json("run wireworld-clock --rule WireWorld").rule).toBe("WireWorld");
});

test("a table may take a nickname's place, but not Life's or a notation's", () => {
  const names = ["Maze", "WireWorld", "Life", "LifeHistory", "B3S23"];
  const { at } = folderWith(Object.fromEntries(names.map((name) => [`${name}.rule`, drift(name)])));
  const isOwn = (name) => loadRule(name, { rules: at(".") }).definition === drift(name);
  expect(names.filter(isOwn)).toEqual(["Maze", "WireWorld"]);
});

test("what a pattern file calls its rule is never a path", () => {
  const { at } = folderWith({ "Drift.rule": drift(), "p/Near.rule": drift("Near") });
  for (const name of ["../Drift", "..\\Drift", "../Drift.rule", at("Drift"), at("Drift.rule"), "Near.rule"]) {
    writeFileSync(at("p/dot.rle"), dot(name));
    expect(readPatternFile(at("p/dot.rle")).foreignRule.text).toBe(name);
  }
});

test("looks come from a file of colors alone, or from the family's shared file", () => {
  const { at } = folderWith({
    "WireWorld.rule": "@RULE WireWorld\n@COLORS\n1 1 2 3\n",
    "Worm-1.rule": `${drift("Worm-1")}@NAMES\n1 own\n`,
    "Worm-shared.rule": `${drift("Worm-shared", 0)}@NAMES\n1 shared\n@COLORS\n1 4 5 6\n`,
  });
  expect(loadRule("WireWorld", { rules: at(".") }).definition).toMatch(/@COLORS\n1 1 2 3\n@TREE.*electron head/s);
  expect(loadRule(at("Worm-1.rule")).definition).toBe(`${drift("Worm-1")}@NAMES\n1 own\n@COLORS\n1 4 5 6\n`);
});

test("Golly is found where it is unpacked on Windows and macOS", () => {
  const { at } = folderWith({ "Programs/golly-5.0-win/Golly.exe": "", "Applications/golly-4.3-mac/x": "" });
  expect(gollyFolders("win32", { APPDATA: at("Roaming"), ProgramFiles: at("Programs") }, at("."))).toEqual(
    ["Roaming/Golly/Rules", "Programs/golly-5.0-win/Rules"].map(at),
  );
  expect(gollyFolders("darwin", {}, at("."))).toContain(at("Applications/golly-4.3-mac/Rules"));
});

test.each([
  ["run bad.rle", "bad.rle:10: "],
  ["run glider --rule Bad.rule", "Bad.rule:8: "],
  ["study --rule life,Bad --rules .", "Bad.rule:8: "],
  ["run glider --rules nowhere", "cannot read the rules in nowhere"],
  ["run Bad.rule", "this is a rule table, not a pattern"],
  ["run two.zip", "two.zip/a.rle"],
])("%s is refused with %j", (line, message) => {
  const bad = drift().replace("0,1,a,1", "0,1,c,1");
  const two = zipOf({ "a.rle": "o!", "b.rle": "o!" });
  const { status, stderr } = folderWith({ "bad.rle": dot() + bad, "Bad.rule": bad, "two.zip": two }).run(line);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("a configuration names rules from its own folder", async () => {
  const { json, at } = folderWith({
    "c/r/Drift.rule": drift(),
    "c/z.zip": zipOf({ "a.rle": "o!", "b.rle": "3o!" }),
    "c/name.toml": 'source = "z.zip/a.rle"\nrule = "Drift"\nrules = "r"\nsteps = 4',
    "c/path.toml": 'source = "z.zip/a.rle"\nrule = "r/Drift.rule"\nsteps = 4',
    "c/study.toml": 'rule = "life,Drift"\nrules = ["r"]\nsteps = 4\ntrials = 1\nsize = "8x8"',
  });
  for (const name of ["name", "path"]) expect(json(`run --config c/${name}.toml`).population).toBe(5);
  expect((await readConfigFile(at("c/name.toml"))).rule).toBe(drift());
  expect(json("study --config c/study.toml").summary.map(({ point }) => point.rule)).toEqual(["B3/S23", "Drift"]);
});

test("what a run stores opens where the .rule file is not", () => {
  const { json, run, remove } = folderWith({ "Drift.rule": drift(), "dot.rle": dot("Drift:T40,3") });
  json("run dot.rle --steps 4 --out a.json --journal a.journal --frames frames --save-config a.toml --rules .");
  run("play dot.rle --steps 4 --save-config b.toml");
  json("run dot.rle --steps 4 --out a.rle");
  remove("Drift.rule");
  for (const line of ["run a.json -n 5", "run a.rle -n 5", "run --config a.toml -n 9", "run --config b.toml -n 9"]) {
    expect(json(line), line).toMatchObject({ rule: "Drift", population: 10, shape: [3, 40] });
  }
  expect(json("resume a.journal --steps 9")).toMatchObject({ rule: "Drift", population: 14 });
  expect(json("replay a.journal --generation 7").population).toBe(8);
});

test("a study and a census keep their definition, and refuse to go on under another", async () => {
  const { json, run, remove, read, at } = folderWith({
    "Lonely.rule": HEXAGONS,
    "Other.rule": `${HEXAGONS}1,1,0,0,0,0,0,0`,
  });
  const study = "study --size 8x8 --trials 3 --steps 9 --seed 1 --workers 2";
  json(`${study} --rule Lonely.rule --out a`);
  const { objects } = json("census --rule Lonely --rules . --soups 3 --out c.json --save-config c.toml");
  expect(run(`${study} --rule Other.rule --out a`).stderr).toContain('another definition of "Lonely"');
  expect(run("census --rule Other.rule --out c.json").stderr).toContain("another definition of the rule Lonely");
  await runStudy({ rule: loadRule(at("Lonely.rule")), size: "8x8", trials: 3, steps: 9, seed: 1, out: at("library") });
  remove("Lonely.rule");
  json("study --config a/settings.toml --out b");
  expect(read("a/trials.csv")).toContain("Lonely,Lonely,");
  expect([read("b/trials.csv"), read("library/trials.csv")]).toEqual([read("a/trials.csv"), read("a/trials.csv")]);
  expect(JSON.parse(read("c.json"))).toMatchObject({ rule: "Lonely", definition: HEXAGONS });
  const throughConfig = objects.map((object) => ({ ...object, replay: expect.stringContaining("--config c.toml") }));
  expect(json("census --config c.toml").objects).toEqual(throughConfig);
});

test.each(["--rule mine/Lonely.rule", "--rule Lonely --rules mine", "--config kept.toml"])(
  "the soups of a census with %s can be replayed",
  (flags) => {
    const { json } = folderWith({ "mine/Lonely.rule": HEXAGONS });
    json("census --rule mine/Lonely.rule --soups 1 --seed 1 --size 4x4 --save-config kept.toml");
    const [{ code, replay }] = json(`census ${flags} --soups 1 --seed 1 --size 4x4`).objects;
    expect(json(replay.replace("polylife ", "")).objects).toContainEqual(expect.objectContaining({ code }));
  },
);
