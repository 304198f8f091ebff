// Finds out what becomes of the acorn, films its first generations, and jumps to generation 10^12.
//   node examples/acorn.js [FILE.gif]
import { writeFileSync } from "node:fs";
import { analyze, GifEncoder, loadPattern, Simulation } from "polylife";

const start = loadPattern("acorn");

const { lifespan, population, objects } = await analyze({ start });
console.log(`The acorn settles at generation ${lifespan}, with ${population} cells:`);
for (const { count, name, apgcode } of objects.slice(0, 5)) console.log(`  ${count} x ${name ?? apgcode}`);

const world = new Simulation({ start });
const gif = new GifEncoder({ scale: 4, palette: "ember", fps: 25 });
while (world.generation < 300n) {
  gif.add(world.read({ origin: [-40, -60], shape: [90, 120] }));
  world.advance();
}
const file = process.argv[2] ?? "acorn.gif";
writeFileSync(file, gif.finish());
console.log(`Wrote ${file}.`);

world.advance(10n ** 12n - world.generation);
const [height, width] = world.bounds.shape;
console.log(`At generation ${world.generation}, its gliders span ${width} by ${height} cells.`);
