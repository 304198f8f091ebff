export { readPatternFile, writePatternFile } from "./pattern-files.js";
export * from "./threaded.js";
