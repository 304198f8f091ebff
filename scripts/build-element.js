// Builds the two files that a page can load without a bundler: the element, and the library.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build as esbuild, transformSync } from "esbuild";
import { build } from "vite";

const BANNER = "/*! polylife, MIT license. bundled-licenses.txt has the notices of the packages in this file. */\n";

/** The files of src/ that the element's worker does without. */
const LEFT_OUT = [
  "base/options",
  "engines/create",
  "engines/thread-pool",
  "formats/crowded-runs",
  "formats/mcell",
  "formats/table",
  "kernels/step/box",
  "kernels/step/brick",
  "kernels/step/diamond",
  "logic/shrink",
  "pattern/compare",
  "pattern/operations/combine",
  "pattern/operations/copies",
  "pattern/operations/crop",
  "pattern/operations/orient",
  "space/soup-symmetry",
  "text/json",
].map((name) => resolve(`src/${name}.js`));

const STAND_INS = resolve("src/element/stand-ins.ts");
const standIns = {
  name: "stand-ins",
  enforce: "pre",
  resolveId: (path, importer = ".") => (LEFT_OUT.includes(resolve(importer, "..", path)) ? STAND_INS : undefined),
};

/** Rolldown drops and shortens more than esbuild does, which is worth 6 kB of the element's 120. */
async function bundle(input, options) {
  const { output } = await build({
    configFile: false,
    logLevel: "warn",
    ...options,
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

const worker = await bundle("src/element/worker/main.ts", { plugins: [standIns] });
const style = transformSync(readFileSync("src/element/style.css", "utf8"), { loader: "css", minify: true }).code;
const element = await bundle("src/element/index.ts", {
  resolve: { alias: { "fastest-levenshtein": STAND_INS } },
  define: { WORKER_SCRIPT: JSON.stringify(`"use strict";(()=>{${worker}})()`), STYLE: JSON.stringify(style) },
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
