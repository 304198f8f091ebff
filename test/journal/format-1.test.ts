// Every later version must open these files, so they are never written again.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { readConfigFile } from "../../src/node/config-files.js";
import { readJournalFile } from "../../src/node/journal-files.js";
import { Simulation } from "../../src/simulation/simulation.js";
import { picture } from "../support/picture.js";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const branch = (number) => readJournalFile(fixture("session.journal"), { branch: number });

test("a configuration of format 1 gives the board that it always gave", async () => {
  const config = await readConfigFile(fixture("run.toml"));
  const simulation = new Simulation(config);
  simulation.advance(config.steps);
  expect(simulation.read()).toEqual(picture`
    ..2.OO......
    .O..22O.2...
    O...OO.2..2.
    O.2.O....O..
    2O.O2...22..`);
});

test("a journal of format 1 gives its settings, its abandoned branch, its edit and its rule change", async () => {
  expect([branch(1).branches, branch(1).settings]).toEqual([4, { seed: 4, until: 100n }]);
  expect((await branch(1).worldAt(5)).pattern.toBoard()).toEqual(picture`
    O.O..O...
    OOO...OOO
    ....OO..O
    .........
    ........O
    O..OO..OO`);
  const fifth = picture`
    .3...22.3
    O3.3..3.3
    O22222O22
    3...3....
    O2O..2O22
    O32.O.3.3`;
  const edited = new Simulation({ start: await branch(2).worldAt(4) });
  edited.advance(1);
  expect([edited.read(), (await branch(2).worldAt(5)).pattern.toBoard()]).toEqual([fifth, fifth]);
});

test("a journal of format 1 gives its runs and its quadtree", async () => {
  const { pattern } = await branch(3).worldAt(5000);
  expect(pattern.bounds).toEqual({ origin: [-5n, 0n, -(10n ** 21n)], shape: [900_001n, 8n, 70_001n] });
  expect([pattern.population, branch(3).settings.seed]).toEqual([9n, undefined]);
  expect((await branch(4).worldAt()).pattern.population).toBe(3_074_457_345_618_258_649n);
});
