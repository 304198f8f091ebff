import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs JavaScript in a Node of its own, with the built package as `polylife`. `flags` go to Node. */
export function runScript(code, flags = []) {
  const args = [...flags, "--input-type=module", "--eval", `import * as polylife from "polylife";\n${code}`];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: ROOT,
    encoding: "utf8",
    timeout: 50_000,
  });
  return { status, stdout, stderr };
}
