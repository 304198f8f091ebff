// Builds each program for a quick start: one CommonJS file, which spares Node its ES module loader,
// with the small libraries that every run needs inside it, and its compiled code beside it.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { IN_PROGRAMS, outside } from "./libraries.js";
import { onFirstUse } from "./on-first-use.js";

/** Each program's source, and typical commands, which are run to find the code worth keeping compiled. */
const PROGRAMS = {
  polylife: [
    "src/cli/main.ts",
    "run glider --steps 4",
    "run - --steps 4",
    "run gosper-gun --steps 1e6",
    "run --random --size 9x9x9 --json",
  ],
  "polylife-route": ["src/companions/route/main.ts", "--help"],
  "polylife-sudoku": ["src/companions/sudoku/main.ts", "generate --seed 1"],
};

const common = { bundle: true, format: "cjs", platform: "node", target: "node20", logLevel: "warning" };

/** esbuild escapes other characters itself, except in regular expressions. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

await build({ ...common, entryPoints: ["src/node/step-worker.ts"], outfile: "dist/step-worker.cjs" });
await build({ ...common, entryPoints: ["src/companions/route/study/worker.ts"], outfile: "dist/route-worker.cjs" });

for (const [name, [source, ...commands]] of Object.entries(PROGRAMS)) {
  const { outputFiles } = await build({
    ...common,
    entryPoints: [source],
    write: false,
    mainFields: ["module", "main"],
    external: outside(IN_PROGRAMS),
    plugins: [onFirstUse],
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
  writeFileSync(`dist/${name}.main.cjs`, `(function (require, __filename) {${inAscii(outputFiles[0].text)}})`);
  await build({
    ...common,
    entryPoints: ["src/terminal/launcher.cts"],
    outfile: `dist/${name}.cjs`,
    bundle: false,
    banner: { js: "#!/usr/bin/env node" },
  });
  for (const command of commands) {
    const start = `process.argv.push(...${JSON.stringify(command.split(" "))}); require("./dist/${name}.cjs");`;
    execFileSync(process.execPath, ["-e", start], { stdio: "pipe", input: "x = 3, y = 1, rule = B3/S23\n3o!\n" });
  }
}
