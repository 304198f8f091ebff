// What `import "polylife"` gives on Node: the portable library, with classes that can start threads.
export * from "../index.js";
export { census } from "./census.js";
export { GameOfLife } from "./game-of-life.js";
export { Simulation } from "./simulation.js";
