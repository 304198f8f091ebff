// Builds the browser app into dist/web, as static files that work from any folder of any host.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { buildSync } from "esbuild";
import { build } from "vite";

// Vite's own list of licenses leaves out what only a worker imports.
const bundled = new Set();
const notePackages = () => ({
  name: "note-packages",
  moduleParsed({ id }) {
    const [folder] = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id) ?? [];
    if (folder) bundled.add(folder);
  },
});

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(join(folder, file), "utf8").trim() : `Copyright ${author?.name ?? author}`;
  return `${name} ${version} (${license})\n\n${text}\n`;
}

await build({
  configFile: false,
  root: "src/web",
  base: "./",
  logLevel: "warn",
  plugins: [notePackages()],
  resolve: { alias: { "./text-start.js": resolve("src/web/worker/text-start.ts") } },
  worker: { format: "es", plugins: () => [notePackages()] },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    rolldownOptions: {
      // The page imports the catalog, and must not get the compiler of rules with it.
      treeshake: { moduleSideEffects: (id) => !/\/src\/(rule|logic)\//.test(id) },
      // What the page needs at once is one file, however many panels share its parts.
      output: { codeSplitting: { groups: [{ name: "page", tags: ["$initial"] }] } },
    },
    // three.js is larger than the default, and is loaded only for the 3-D view.
    chunkSizeWarningLimit: 700,
  },
});

const notices = [...bundled].map(noticeOf).sort((a, b) => a.localeCompare(b, "en"));
writeFileSync("dist/web/licenses.txt", ["The app contains these packages.\n", ...notices].join("\n\n"));

// The service worker lists every other file, and its text changes whenever one of them does.
const files = readdirSync("dist/web", { recursive: true }).filter((name) => name.includes("."));
const hash = files.reduce((all, name) => all.update(readFileSync(join("dist/web", name))), createHash("sha256"));
buildSync({
  entryPoints: ["src/web/worker/offline.ts"],
  outfile: "dist/web/offline.js",
  format: "iife",
  define: {
    FILES: JSON.stringify(files.map((name) => name.replaceAll(sep, "/").replace("index.html", "./"))),
    EDITION: JSON.stringify(hash.digest("hex").slice(0, 12)),
  },
});
