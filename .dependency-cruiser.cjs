// Imports run one way: downwards in this list. Folders on one line do not import each other.
const layers = [
  ["cli", "web", "element"],
  ["play", "viewer"],
  ["node", "browser"],
  ["session"],
  ["search"],
  ["study"],
  ["options"],
  ["journal", "building"],
  ["analysis", "render"],
  ["simulation"],
  ["engines", "gpu"],
  ["kernels", "formats"],
  ["pattern"],
  ["rule"],
  ["logic"],
  ["space"],
  ["terminal"],
  ["files"],
  ["text", "work"],
  ["base"],
];
const within = (folders) => `^src/(${folders.join("|")})/`;
const onNode = `${within(["cli", "play", "node", "companions", "terminal", "files"])}`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...layers.flatMap((layer, depth) =>
      layer.map((folder) =>
        rule(
          `${folder}-imports-downwards`,
          { path: within([folder]) },
          { path: within(layers.slice(0, depth + 1).flat()), pathNot: within([folder]) },
        ),
      ),
    ),
    rule("portable-code-needs-no-node-module", { pathNot: onNode }, { dependencyTypes: ["core"] }),
    rule("portable-code-needs-no-node-code", { pathNot: onNode }, { path: onNode }),
    rule(
      "companions-import-plumbing-only",
      { path: "^src/companions/([^/]+)/" },
      { path: "^src/", pathNot: "^src/(base|text|work|files|terminal|companions/$1)/" },
    ),
    rule("nothing-imports-a-companion", { pathNot: "^src/companions/" }, { path: "^src/companions/" }),
    rule(
      "only-bundled-code-needs-development-packages",
      { pathNot: within(["web", "element", "viewer"]) },
      { dependencyTypes: ["npm-dev"], dependencyTypesNot: ["npm-peer", "type-only"], pathNot: "/delaunator/" },
    ),
    rule("no-cycles", {}, { circular: true }),
    rule("the-viewer-needs-no-preact", { path: within(["element", "viewer"]) }, { path: "/(preact|@preact/signals)/" }),
    rule("no-unresolved-imports", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
