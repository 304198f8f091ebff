// Finds out what becomes of the acorn, jumps to generation 10^12, and saves that for Golly.
//   node examples/acorn.js [FILE.mc]
import { writeFileSync } from "node:fs";
import { analyze, loadPattern, Simulation, writePattern } from "polylife";

const start = loadPattern("acorn");

const { lifespan, population, objects } = await analyze({ start });
console.log(`The acorn settles at generation ${lifespan}, with ${population} cells. The commonest objects:`);
for (const { count, name, apgcode } of objects.slice(0, 5)) console.log(`  ${count} x ${name ?? apgcode}`);

const world = new Simulation({ start });
world.advance(10n ** 12n);
const [height, width] = world.bounds.shape; // y first, as in NumPy
console.log(`At generation ${world.generation}, its gliders span ${width} by ${height} cells.`);

const file = process.argv[2] ?? "acorn.mc";
writeFileSync(file, writePattern(world.snapshot(), { format: "mc" }).bytes);
console.log(`Wrote ${file}.`);
