export { Simulation } from "./simulation.js";
