// Runs the study of docs/rule-and-radius.md, and holds the page's findings to its result.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { scratchFolder, startProgram } from "../support/program.js";

const PAGE = readFileSync(new URL("../../docs/rule-and-radius.md", import.meta.url), "utf8").replaceAll(/\s+/g, " ");

test("the page on rule and radius says what its command finds", { timeout: 600_000 }, async () => {
  const cwd = scratchFolder();
  const args = /\$ polylife (.*?) ```/.exec(PAGE)[1].split(" ");
  expect(await startProgram("polylife", args, { cwd }).ended).toMatchObject({ status: 0 });
  const rows = parse(readFileSync(join(cwd, args.at(-1), "summary.csv")), { columns: true, cast: true });
  const scaled = rows.filter((row) => row.density_kind === "scaled");
  const at = (threshold, radius) => scaled.find((row) => row.threshold === threshold && row.radius === radius);

  const [one, two, three] = [1, 2, 3].map((radius) => at(5, radius));
  const interval = (row) => `${row.median_low} to ${row.median_high}`;
  expect(PAGE).toContain(
    `${one.median_generations} generations at radius 1 (95% interval ${interval(one)}), ` +
      `${two.median_generations} at radius 2 (${interval(two)}) and ` +
      `${three.median_generations} at radius 3 (${interval(three)})`,
  );
  expect(PAGE).toContain(
    `${at(16, 2).median_generations} generations at radius 2 to ${at(16, 5).median_generations} at`,
  );

  const lasting = (radius) => scaled.filter((row) => row.radius === radius && row.censored_share > 0.5);
  const critical = [2, 3, 4, 5].map((radius) => Math.max(...lasting(radius).map((row) => row.threshold)));
  expect(PAGE).toContain(`critical threshold: ${critical.slice(0, 3).join(", ")} and ${critical[3]} at radii 2 to 5`);

  const smothered = rows.filter((row) => row.density_kind === "fixed" && row.radius >= 4);
  expect(new Set(smothered.map((row) => row.median_generations))).toEqual(new Set([1]));
});
