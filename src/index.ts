export { HostError, InputError, LimitError } from "./base/errors.js";
export { type ReadOptions, readPattern } from "./formats/read.js";
export { type FormatName, type WriteOptions, writePattern } from "./formats/write.js";
export { Pattern } from "./pattern/pattern.js";
export { formatRule } from "./rule/format.js";
export { parseRule } from "./rule/parse.js";
export { Board } from "./space/board.js";
export { randomBoard } from "./space/soup.js";
