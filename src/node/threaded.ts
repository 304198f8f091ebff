// What `import "polylife"` gives on Node: the portable library, with a Simulation that can start threads.
export * from "../index.js";
export { census } from "./census.js";
export { Simulation } from "./simulation.js";
