import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runProgram, scratchFolder, startProgram } from "../support/program.js";

const TRIANGLE = "from,to,km,speed,toll\nAsh,Elm,30,120,4\nAsh,Oak,10,40,0\nOak,Elm,10,40,0\nFar,Off,1,10,0\n";

/** A folder with `files` in it, in which commands are run. */
function desk(files = {}) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const run = (line, input) => runProgram("polylife-route", line.split(" "), { cwd, input });
  const find = (line) => JSON.parse(run(`find ${line} --json`).stdout);
  return { cwd, run, find, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test("find lists the legs in travel order, with every total", () => {
  const { run, find } = desk({ "map.csv": Buffer.from(`\ufeff${TRIANGLE.replaceAll("\n", "\r\n")}`, "utf16le") });
  expect(run("find map.csv --from elm --to Ash").stdout.split("\n")).toEqual([
    "Elm to Ash: 20 km, 30 min, toll 0, 2 legs",
    "from  to   km  speed  minutes",
    "Elm   Oak  10     40       15",
    "Oak   Ash  10     40       15",
    "",
  ]);
  expect(find("map.csv --from Ash --to Elm --by time=1,toll=2 -k 5")).toMatchObject({
    cost: 23,
    legs: [{ from: "Ash", to: "Elm", distance: 30, time: 15, toll: 4 }],
    alternatives: [{ cost: 30, hops: 2 }],
  });
  expect(find("map.csv --from Ash --to Far")).toMatchObject({ cost: null, legs: [], reason: "separate-networks" });
});

test("names in a code page are read right, or refused with the flag that reads them", () => {
  const table = (row) => Buffer.from(`from;to;km\r\n${row};5\r\n`, "latin1");
  const { run, read } = desk({
    "west.csv": table("\x8aibenik;K\xf6ln"),
    "russian.csv": table("\xd3\xf4\xe0;\xce\xec\xf1\xea"),
    "chinese.csv": table("\xb1\xb1\xbe\xa9;\xc9\xcf\xba\xa3"),
    "spoiled.csv": table("K\xc3\xb6ln;Gen\xe8ve"),
    "replaced.csv": "from;to;km\nK\ufffdln;Bonn;5\n",
  });
  const towns = (line) => run(`info --towns ${line}`);
  expect(towns("west.csv")).toMatchObject({ stdout: "Šibenik\nKöln\n", stderr: expect.stringContaining("--encoding") });
  for (const file of ["russian.csv", "chinese.csv", "spoiled.csv"]) {
    expect(towns(file)).toMatchObject({ status: 2, stderr: expect.stringMatching(/cannot be decoded.*--encoding/) });
  }
  expect(towns("chinese.csv --encoding gbk")).toMatchObject({ stdout: "北京\n上海\n", stderr: "" });
  expect(towns("spoiled.csv --encoding utf-8").stdout).toBe("Köln\nGen\ufffdve\n");
  expect(towns("replaced.csv")).toMatchObject({ status: 0, stderr: "" });
  expect(towns("west.csv --encoding klingon").status).toBe(2);
  run("edit add-town russian.csv Тверь --encoding cp1251");
  expect(read("russian.csv")).toContain("Уфа,Омск,5");
});

test("a generated map can be piped on, fenced as in a forum, and drawn", () => {
  const { run } = desk();
  const { stdout, stderr } = run("generate --towns 12 --density 0 --one-way 0.5 --seed 1");
  expect(stderr).toMatch(/only 0 roads of the 6 asked for/);
  const [from, to] = JSON.parse(stdout).towns.map((town) => town.name);
  expect(run(`draw - --from ${from} --to ${to}`, `\`\`\`json\n${stdout}\`\`\`\n`).stdout).toContain(
    'aria-label="best route"',
  );
});

test("gzipped DIMACS keeps its positions beside it, and never those of an earlier map", () => {
  const { run, find } = desk({ "map.csv": TRIANGLE });
  expect(run("generate --towns 30 --seed 1 --out map.gr.gz").stderr).toMatch(/without the towns' names/);
  expect(find("map.gr.gz --from 1 --to 30").method).toBe("bidirectional-astar");
  run("convert map.csv map.gr.gz");
  expect(find("map.gr.gz --from 1 --to 2 --speed 60")).toMatchObject({ cost: 20, time: 20, method: "bidirectional" });
});

test("a map is built and taken apart by hand", () => {
  const { run, read } = desk();
  run("edit add-town map.json Gone");
  run("edit add-town map.json Ash --at 0,0");
  expect(run("edit add-town map.json Elm --at -3,4").stderr).toMatch(/warning: there is no route/);
  run("edit add-road map.json Gone Elm --length 2");
  run("edit add-road map.json Ash Elm --length 9");
  run("edit add-road map.json Elm Ash --speed 50 --one-way");
  run("edit remove-town map.json Gone");
  expect(run("edit remove-road map.json Ash Elm").stderr).toMatch(/--number.*\n {2}1: length 9\n {2}2: length 5/);
  run("edit remove-road map.json Ash Elm --number 1");
  run("edit rename-town map.json Elm Oak");
  expect(JSON.parse(read("map.json")).roads).toEqual([{ from: "Oak", to: "Ash", length: 5, speed: 50, oneWay: true }]);
});

test.each([
  ["find map.csv --from Assh --to Elm", /did you mean "Ash"/],
  ["find bad.csv --from A --to B", /bad.csv:2: the length -1 is negative/],
  ["find book.xlsx --from A --to B", /save it as CSV/],
  ["edit add-road map.csv Ash Elm --length -2", /negative/],
  ["edit add-town map.csv Ash", /has "Ash" already/],
  ["edit add-town extra.csv C", /would lose the column "Surface"/],
  ["edit remove-town map.gr 1", /would lose the towns' names/],
  ["generate --towns 1e9", /from 2 to 1000000/],
  ["generate --towns 1e6 --out nowhere/map.json", /no such file or folder/],
  ["draw map.csv --out map.csv", /must end in .svg/],
  ["study --towns 2-50000", /too large/],
])("%s is refused, and no file changes", (line, cause) => {
  const files = {
    "bad.csv": "A,B,1\nB,C,-1",
    "book.xlsx": "PK\x03\x04",
    "extra.csv": "from,to,length,Surface\nA,B,1,mud",
    "map.csv": TRIANGLE,
    "map.gr": "p sp 2 0",
  };
  const { cwd, run, read } = desk(files);
  expect(run(line)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
  expect(Object.fromEntries(readdirSync(cwd).map((name) => [name, read(name)]))).toEqual(files);
});

test("a study gives a table, CSV and a chart, and its counts repeat", () => {
  const { run, read } = desk();
  const study = (out) =>
    run(`study --towns 50,200 --density 0.3 --method dijkstra,astar --queries 9 --seed 1 --out ${out}`);
  expect(study("one").stdout).toMatch(/^towns +density +roads +method +median ms.*(\n.*(dijkstra|astar).*){4}\n$/);
  study("two");
  const withoutTimes = (name) => read(name).replace(/(,[^,\n]*){2}$/gm, "");
  expect(withoutTimes("one/study.csv")).toMatch(/^towns,.*,median_settled\n50,0.3,\d+,dijkstra,1,9,\d+\n/);
  expect(withoutTimes("two/study.csv")).toBe(withoutTimes("one/study.csv"));
  expect(read("one/study.svg").match(/<circle/g)).toHaveLength(4);
});

test("Ctrl-C ends a study with exit code 130", async () => {
  const cwd = scratchFolder();
  const { child, output, ended } = startProgram("polylife-route", ["study", "--queries", "1e6", "--out", "."], { cwd });
  await vi.waitFor(() => expect(output.stderr).toMatch(/seed \d+/), { timeout: 50_000, interval: 1 });
  child.kill("SIGINT");
  expect((await ended).status).toBe(130);
});

test("a reader may close the pipe early", async () => {
  const { child, ended } = startProgram("polylife-route", ["generate", "--towns", "5000"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: expect.not.stringMatching(/EPIPE/) });
});
