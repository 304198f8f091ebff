// Starts a program from V8's compiled code, which the build saves: parsing and compiling would otherwise
// be most of a short run. V8 would accept code from another release of Node with the same V8 and then crash, so the
// file is named for the release, platform and architecture that made it. Any other compiles as usual.
const { readFileSync, writeFileSync } = require("node:fs") as typeof import("node:fs");
const path = require("node:path") as typeof import("node:path");
const { Script } = require("node:vm") as typeof import("node:vm");

const filename = __filename.replace(/\.cjs$/, ".main.cjs");
const compiled = `${filename}.${process.version}-${process.platform}-${process.arch}.compiled`;

function savedCode(): Buffer | undefined {
  try {
    return readFileSync(compiled);
  } catch {
    return undefined;
  }
}

// The build makes the program one function, in ASCII, which needs no decoding.
// The saved code keeps the name for stack traces, so that must not be a path on the machine that built it.
const script = new Script(readFileSync(filename, "latin1"), {
  filename: path.basename(filename),
  cachedData: savedCode(),
});
// The build loads this file as a module, to run a typical command and keep what that compiled.
if (require.main !== module) process.once("exit", () => writeFileSync(compiled, script.createCachedData()));
(script.runInThisContext() as (load: NodeJS.Require, filename: string) => void)(require, filename);
