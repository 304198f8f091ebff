// Builds dist/. With --quick, only the code that Node runs.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { IN_LIBRARY, outside, writeLicenses } from "./libraries.js";
import { onFirstUse } from "./on-first-use.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

// Bundled because Node spends about a millisecond on every module it loads. All files land in one folder,
// so any of them finds a worker's entry point with new URL("./name.js", import.meta.url).
// The workers are built apart, or the library would be cut into many more files in order to share with them.
const LIBRARY = {
  index: "src/index.ts",
  threaded: "src/node/threaded.ts",
  node: "src/node/index.ts",
  browser: "src/browser/index.ts",
};
const WORKERS = {
  "job-worker": "src/node/jobs/job-worker.ts",
  "play-worker": "src/play/worker/main.ts",
  "step-worker": "src/browser/step-worker.ts",
};
for (const [entryPoints, chunkNames] of [
  [LIBRARY, "[name]-[hash]"],
  [WORKERS, "worker-[name]-[hash]"],
]) {
  await build({
    entryPoints,
    chunkNames,
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    // Browsers load these files too, so no library may bring its variant for Node.
    platform: "neutral",
    alias: { papaparse: "papaparse/papaparse.min.js" },
    mainFields: ["module", "main"],
    target: "node20",
    // Parsing is most of an import. Names are kept, for stack traces.
    // No lineLimit: it may break the path of a worker in two, where a bundler no longer finds it.
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [onFirstUse],
    external: ["node:*", ...outside(IN_LIBRARY)],
    logLevel: "warning",
  });
}
writeLicenses();

await import("./build-programs.js");

if (!process.argv.includes("--quick")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  await import("./build-web.js");
  await import("./build-element.js");
  writeFileSync("dist/.built", "");
}
