export * from "../index.js";
export { readPatternFile, writePatternFile } from "./pattern-files.js";
