// Times random soups against bgolly and NumPy, whole process and with default settings, and checks the results.
//
//   node bench/soups.js [bounded|open]
//
// It needs Debian's golly and time packages, and Python 3 with NumPy.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Simulation, writePatternFile } from "../dist/node.js";
import { checkAgreement, compare, golly, measure, POLYLIFE, polylife, printHeading, race, sized } from "./compare.js";

const BASELINE = fileURLToPath(new URL("baseline.py", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "polylife-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function soup(format, shape, density, options) {
  const file = join(folder, `soup.${format}`);
  writePatternFile(file, new Simulation({ shape, random: { density, seed: 1 }, ...options }).snapshot());
  return file;
}

/** Left to itself, malloc hands NumPy's temporary arrays back to the system, which slows it by a third. */
const PYTHON = ["env", `MALLOC_MMAP_THRESHOLD_=${2 ** 30}`, `MALLOC_TRIM_THRESHOLD_=${2 ** 30}`, "python3"];
const numpy = (file, steps, bounds, ...result) => [...PYTHON, BASELINE, file, steps, ...bounds, ...result];

/** QuickLife is fastest on the open plane, so it is timed there, and NumPy checks the torus cell by cell. */
function life(side) {
  const [array, result] = [soup("npy", [side, side], 0.35), join(folder, "result.npy")];
  const plane = soup("rle", [side, side], 0.35, { edges: "open" });
  compare(`Life ${side}², 2000 steps, QuickLife`, polylife(array, 2000), golly(plane, 2000, "QuickLife"), () => {
    measure(polylife(array, 100, "--out", result));
    measure(numpy(array, 100, [2, 3, 3, 3], result));
  });
}

function largerThanLife(name, rule) {
  const side = sized(2048, 48);
  const [array, torus] = ["npy", "rle"].map((format) => soup(format, [side, side], 0.5, { rule }));
  compare(
    `${name} ${side}², 500 steps, Golly`,
    polylife(array, 500, "--rule", rule),
    golly(torus, 500, "Larger than Life"),
  );
}

function manyDimensions(shape, density, steps, [a, b, c, d]) {
  const array = soup("npy", shape, density);
  const ours = polylife(array, steps, "--survive", `${a}-${b}`, "--birth", `${c}-${d}`);
  compare(`${shape.join("x")}, ${steps} steps, NumPy`, ours, numpy(array, steps, [a, b, c, d]));
}

function openSoup(rule, side, steps) {
  const plane = soup("rle", [side, side], 0.35, { edges: "open", rule });
  compare(`${rule} ${side}², ${steps} steps, QuickLife`, polylife(plane, steps), golly(plane, steps, "QuickLife"));
}

/** A few cells within edges. Golly steps those a generation at a time, and is fastest if it then prints nothing. */
function fewCells(name, rle, steps) {
  const file = join(folder, "few.rle");
  writeFileSync(file, rle);
  const quietly = ["bgolly", "-q", "-q", "-m", steps, file];
  const printing = measure(golly(file, steps, "QuickLife"));
  compare(`${name}, ${steps} steps, QuickLife`, polylife(file, steps), quietly, (label, ours) =>
    checkAgreement(label, ours, printing),
  );
}

const [only] = process.argv.slice(2);
if (only !== "open") {
  printHeading("Soups on a torus");
  life(sized(4096, 32));
  largerThanLife("Radius 5", "R5,C0,M1,S34..58,B34..45,NM");
  largerThanLife("Radius 10", "R10,C0,M1,S123..212,B123..170,NM");
  manyDimensions(Array(3).fill(sized(256, 8)), 0.2, 500, [4, 7, 5, 6]);
  manyDimensions(Array(4).fill(sized(48, 4)), 0.13, 1000, [8, 14, 9, 12]);
}
if (only !== "bounded") {
  printHeading("Soups in open space");
  openSoup("B3/S23", sized(2048, 32), sized(10_000, 100));
  openSoup("B3678/S34678", sized(2048, 32), sized(10_000, 100));
  openSoup("B36/S23", sized(1500, 32), sized(10_000, 100));
  printHeading("Mostly empty boards");
  const [tube, torus] = ["x = 14, y = 4, rule = B3/S23:T0,20", "x = 3, y = 3, rule = B3/S23:T2000,2000"];
  fewCells("Two ships in a tube", `${tube}\nbo2bo4bo2bo$o12bo$o3bo4bo3bo$4o6b4o!\n`, sized(200_000, 100));
  fewCells("A glider on 2000²", `${torus}\nbo$2bo$3o!\n`, sized(200_000, 100));
  const [bare, glider] = race(
    [
      [process.execPath, "-e", "0"],
      [...POLYLIFE, "run", "glider", "--steps", 4],
    ],
    sized(20, 1),
  );
  console.log(
    `\nrun glider --steps 4 takes ${(1000 * (glider.seconds - bare.seconds)).toFixed(0)} ms more than node -e 0`,
  );
}
