// Builds the browser app into dist/web, as static files that work from any folder of any host.
import { build } from "vite";

await build({
  configFile: false,
  root: "src/web",
  base: "./",
  logLevel: "warn",
  worker: { format: "es" },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    // three.js is larger than the default, and is loaded only for the 3-D view.
    chunkSizeWarningLimit: 700,
  },
});
