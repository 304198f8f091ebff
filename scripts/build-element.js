// Builds the two files that a page can load without a bundler: the element, and the library.
import { readFileSync, writeFileSync } from "node:fs";
import { build as esbuild, transformSync } from "esbuild";
import { build } from "vite";
import { IN_PAGE, IN_WORKER, slimming } from "./slimming.js";

const BANNER = "/*! polylife, MIT license. bundled-licenses.txt has the notices of the packages in this file. */\n";

/** Rolldown drops and shortens more than esbuild does, which is worth 6 kB of the element's 120. */
async function bundle(input, cuts, define = {}) {
  const { output } = await build({
    configFile: false,
    logLevel: "warn",
    define,
    plugins: [slimming(cuts)],
    build: {
      write: false,
      target: "es2023",
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input,
        treeshake: { moduleSideEffects: false, propertyReadSideEffects: false },
      },
    },
  });
  return output[0].code;
}

const worker = await bundle("src/element/worker/main.ts", IN_WORKER);
const style = transformSync(readFileSync("src/element/style.css", "utf8"), { loader: "css", minify: true }).code;
const element = await bundle("src/element/index.ts", IN_PAGE, {
  WORKER_SCRIPT: JSON.stringify(`"use strict";(()=>{${worker}})()`),
  STYLE: JSON.stringify(style),
});
writeFileSync("dist/polylife-element.js", BANNER + element);

await esbuild({
  entryPoints: ["src/index.ts"],
  outfile: "dist/polylife-library.js",
  bundle: true,
  format: "esm",
  target: "es2023",
  minify: true,
  banner: { js: BANNER },
  logLevel: "warning",
});
