// How the dense engine's speed depends on size, dimension, radius, neighborhood and threads, and its memory a cell.
// Speeds are of stepping alone, in 10^9 cell updates a second, with their ratio to Life on 2048² in the same run.
// A slow spell of the machine lasts seconds, so all speeds are measured in several rounds, and the best counts.
//
//   node bench/scaling.js
import { availableParallelism } from "node:os";
import { Simulation } from "../dist/node.js";
import { measure, sized } from "./compare.js";

const ROUNDS = sized(4, 1);
const SAMPLES = sized(4, 1);
const RADII = [1, 2, 3, 5, 10, 25, 100, 500];

/** Birth on 0 keeps a board from dying out. The dense engine's speed does not depend on the cells. */
function busyRule(dimensions, radius, neighborhood) {
  const neighbors = (2 * radius + 1) ** dimensions / (neighborhood === "moore" ? 1 : dimensions);
  const [low, high] = [Math.floor(neighbors / 4), Math.floor(neighbors / 2.5)];
  return { birth: [0, [low + 1, high + 1]], survive: [[low, high]] };
}

function speed(shape, { radius = 1, neighborhood = "moore", threads = 1, ...rule } = {}) {
  const counts = rule.rule ? {} : { radius, neighborhood, ...busyRule(shape.length, radius, neighborhood) };
  const simulation = new Simulation({ shape, random: { seed: 1 }, engine: "dense", threads, ...counts, ...rule });
  const sample = (milliseconds) => {
    const begun = performance.now();
    const { advanced } = simulation.advance(2 ** 40, { shouldStop: () => performance.now() - begun > milliseconds });
    return (Number(advanced) * shape.reduce((a, b) => a * b)) / (performance.now() - begun) / 1e6;
  };
  sample(sized(200, 0));
  const best = Math.max(...Array.from({ length: SAMPLES }, () => sample(sized(25, 1))));
  simulation.dispose();
  return best;
}

const LIFE = { rule: "B3/S23" };
const tables = [];

function table(title, values, speedOf) {
  tables.push({ title, rows: values.slice(0, sized(Infinity, 1)).map((value) => ({ value, speedOf, best: 0 })) });
}

const cube = (side, dimensions) => new Array(dimensions).fill(side);
const squares = sized([128, 512, 2048, 8192, 32_768], [2048]).map((side) => cube(side, 2));
table("Life, by size", [...squares, [2047, 2053], [1_000_000, 3]], (shape) => speed(shape, LIFE));
table("Radius 1, by dimension", [cube(256, 3), [161, 157, 163], cube(48, 4), cube(24, 5), cube(14, 6)], (shape) =>
  speed(shape),
);
table("Moore on 2048², by radius", RADII.slice(1), (radius) => speed([2048, 2048], { radius }));
table("Moore on 160³, by radius", [2, 5, 10], (radius) => speed(cube(160, 3), { radius }));
for (const neighborhood of ["von-neumann", "circular"]) {
  table(`${neighborhood} on 2048², by radius`, RADII, (radius) => speed([2048, 2048], { radius, neighborhood }));
}
table("2048², by states", [3, 8, 256], (states) => speed([2048, 2048], { states }));
const counts = [1, 2, 4, 8, 16, 32].filter((threads) => threads <= 4 * availableParallelism());
table(`Life on 4096², by threads (${availableParallelism()} cores)`, counts, (threads) =>
  speed([4096, 4096], { ...LIFE, threads }),
);

const rows = tables.flatMap((each) => each.rows);
for (let round = 0; round < ROUNDS; round++) {
  for (const row of rows) row.best = Math.max(row.best, row.speedOf(row.value));
}
const life = rows.find(({ value }) => String(value) === "2048,2048").best;
for (const { title, rows: results } of tables) {
  console.log(`\n${title}`);
  for (const { value, best } of results) {
    console.log(`  ${[value].flat().join("x").padEnd(22)}${best.toFixed(1).padStart(6)}  ${(best / life).toFixed(3)}`);
  }
}

/** The growth of a process that steps a board which it never holds as bytes. */
function bitsACell(states) {
  const peak = (side) => {
    const program = `
      import { Simulation } from ${JSON.stringify(new URL("../dist/node.js", import.meta.url).href)};
      new Simulation({ shape: [${side}, ${side}], birth: 0, states: ${states}, threads: 1 }).advance(3);`;
    return measure([process.execPath, "--input-type=module", "-e", program]).megabytes * 2 ** 23;
  };
  const side = sized(16_384, 256);
  return (peak(side) - peak(64)) / side ** 2;
}
console.log("\nMemory in bits a cell, by states");
for (const states of [2, 3, 256])
  console.log(`  ${String(states).padEnd(22)}${bitsACell(states).toFixed(1).padStart(6)}`);
