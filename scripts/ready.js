// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  run("npm ci --include=dev --ignore-scripts");
}
const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const inputs = ["package.json", ...within("scripts"), ...within("src")];
if (inputs.some((path) => changed(path) > changed("dist/.built"))) run("npm run --silent build");
