// The small libraries that are built into our own files, because Node spends a millisecond or more on each file it loads.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** delaunator, with what it uses, is here for another reason: `require` cannot give an ES module's default export. */
export const IN_PROGRAMS = ["commander", "delaunator", "fastest-levenshtein", "pure-rand", "robust-predicates"];
export const IN_LIBRARY = ["fastest-levenshtein", "pure-rand", "smol-toml"];

const IN_BOTH = ["@exodus/bytes", "crc-32", "flatqueue", "jsonc-parser", "pako", "papaparse", "valibot"];

/** What else is in the files for pages without a bundler. */
const IN_SINGLE_FILES = ["@preact/signals-core", "fast-png", "fflate", "iobuffer", "omggif"];

/** The dependencies that are loaded at run time by a bundle with some others inside it. */
export function outside(inside) {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  return Object.keys({ ...dependencies, ...peerDependencies }).filter(
    (library) => ![...inside, ...IN_BOTH].includes(library),
  );
}

export function writeLicenses() {
  const notices = [...new Set([...IN_PROGRAMS, ...IN_LIBRARY, ...IN_BOTH, ...IN_SINGLE_FILES])].map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    // omggif has its notice at the top of its code.
    const text = readFileSync(`node_modules/${name}/${file ?? `${name}.js`}`, "utf8");
    return `${name}\n\n${file ? text : text.match(/^(\/\/.*\n)+/)[0]}`;
  });
  writeFileSync("dist/bundled-licenses.txt", notices.join("\n\n"));
}
