// A Vite plugin that cuts from the element what it can do without, to keep it within 120 kB. No cut changes a cell.
// A cut is the start of a path in src/, what to find there, and what that becomes. Whatever only it used goes too.
import { relative, sep } from "node:path";

const replacing = (name, code) => [new RegExp(`^(export )?(function|class) ${name}\\b[^]*?^}$`, "m"), code];
const giving = (name, value) => replacing(name, `export const ${name} = (first) => ${value};`);
const withoutMethods = (names) => [new RegExp(`^  (${names.replaceAll(" ", "|")})\\([^]*?^  }$`, "gm"), ""];
const refusing = (name, what) =>
  giving(name, `{ throw new InputError("this is ${what}; polylife convert makes RLE of it"); }`);
const STRICT_JSON = `{
  try { return JSON.parse(first); } catch ({ message }) { throw new InputError("not valid JSON: " + message); }
}`;
const FACTS = /^ {4}(kind|description|discoverer|year|period|displacement|lifespan|finalPopulation):\s+.*,$/gm;

export const IN_WORKER = [
  // Formats that are rare on the web, or have a large library behind them. The element reads all text itself.
  ["formats/table.ts", refusing("readTable", "a table")],
  ["formats/mcell.ts", refusing("readMcell", "an MCell file")],
  ["simulation/text-start.ts", giving("textSource", "undefined")],
  ["text/json.ts", giving("parseJson", STRICT_JSON)],
  // Faster ways, which pay only on long runs and large files. The general ones remain.
  ["logic/shrink.ts", giving("shrink", "first")],
  ["formats/crowded-runs.ts", giving("decodeCrowded", "undefined")],
  ["kernels/step/kernel.ts", [/^ +if \(isLargeDiamond[^]*?^ {2}}$/m, ""]],
  ["kernels/step/kernel.ts", [/^ +if .* brickKernel\(.*$/m, ""]],
  // Once gzipped for a link, rows are no longer than nested arrays.
  ["formats/json.ts", [/if \(volume <= SMALL_BOX[^]*?} else /, ""]],
  // The element has one thread, no caller's options, no warnings or reasons to show, and no symmetric soups.
  ["engines/threads.ts", replacing("ThreadPool", "export class ThreadPool {}")],
  ["base/options.ts", [/[^]+/, "export function checkOptions() {}"]],
  ["formats/golly-limits.ts", giving("lineWarnings", "[]")],
  ["engines/", [/reason: "[^"]*"/g, 'reason: ""']],
  ["space/soup.ts", [/if \(symmetry === "C1"\) return board;[^]*?^}$/m, "return board; }"]],
  // It does not seek cycles, count births or operate on patterns.
  ["engines/", withoutMethods("fingerprint lazySnapshot births")],
  ["engines/hashlife/", withoutMethods("write")],
  ["engines/reference.ts", withoutMethods("write")],
  ["engines/selector.ts", withoutMethods("write load step")],
  ["pattern/compare.ts", giving("overlap", "undefined")],
  [
    "pattern/pattern.ts",
    withoutMethods("flip permute rotate union intersection difference xor equals crop find replace"),
  ],
  ["pattern/pattern.ts", withoutMethods("#axis #distinctAxes #oriented #checkAlike #offsetsOf #combined")],
  // Of a built-in pattern it needs the names, the rule and the cells.
  ["pattern/catalog/", [FACTS, ""]],
  ["pattern/catalog/", [/^ +/gm, ""]],
];

/** The page's own messages list every choice anyway. */
export const IN_PAGE = [["base/suggest.ts", giving("didYouMean", '""')]];

/** A cut that finds nothing only leaves the element larger, and test/package.test.ts holds it to its size. */
export function slimming(cuts) {
  const unused = new Set(cuts);
  return {
    name: "slimming",
    enforce: "pre",
    transform(source, id) {
      const file = relative("src", id).replaceAll(sep, "/");
      let code = source;
      for (const cut of cuts) {
        const [start, [target, replacement]] = cut;
        if (!file.startsWith(start) || code.search(target) < 0) continue;
        code = code.replace(target, replacement);
        unused.delete(cut);
      }
      return code === source ? undefined : code;
    },
    generateBundle() {
      for (const [start, [target]] of unused) this.warn(`nothing in src/${start} matches ${target} any more`);
    },
  };
}
