import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// The GPU engine is tested on Chromium's software adapter. Dawn looks for its libraries as a test's process starts.
Object.assign(process.env, {
  VK_ICD_FILENAMES: "/usr/lib/chromium/vk_swiftshader_icd.json",
  LD_LIBRARY_PATH: "/usr/lib/chromium",
});

export default defineConfig({
  test: {
    // The built package is run as users run it, by Node itself.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/system/**"],
          testTimeout: 60_000,
          // By default one core is left idle, which on two is half of them.
          maxWorkers: availableParallelism(),
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
        test: {
          name: "system",
          include: ["test/system/**/*.test.ts"],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
