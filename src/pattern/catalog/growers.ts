import type { CatalogEntry } from "./entry.js";

export const GROWERS: readonly CatalogEntry[] = [
  {
    name: "gosper-glider-gun",
    title: "Gosper glider gun",
    aliases: ["gosper-gun", "glider-gun", "gosper"],
    kind: "gun",
    description: "Two queen bees whose meetings make gliders, which showed that a pattern can grow forever.",
    discoverer: "Bill Gosper",
    year: 1970,
    period: 30,
    picture: `
      ........................O...........
      ......................O.O...........
      ............OO......OO............OO
      ...........O...O....OO............OO
      OO........O.....O...OO..............
      OO........O...O.OO....O.O...........
      ..........O.....O.......O...........
      ...........O...O....................
      ............OO......................`,
  },
  {
    name: "simkin-glider-gun",
    title: "Simkin glider gun",
    aliases: ["simkin-gun", "simkin"],
    kind: "gun",
    description: "A burst that is passed back and forth between blocks, shedding gliders.",
    discoverer: "Michael Simkin",
    year: 2015,
    period: 120,
    picture: `
      OO.....OO........................
      OO.....OO........................
      .................................
      ....OO...........................
      ....OO...........................
      .................................
      .................................
      .................................
      .................................
      ......................OO.OO......
      .....................O.....O.....
      .....................O......O..OO
      .....................OOO...O...OO
      ..........................O......
      .................................
      .................................
      .................................
      ....................OO...........
      ....................O............
      .....................OOO.........
      .......................O.........`,
  },
  {
    name: "puffer-train",
    title: "Puffer train",
    aliases: ["puffer"],
    kind: "puffer",
    description: "An engine between two lightweight spaceships that leaves a wide trail of smoke.",
    discoverer: "Bill Gosper",
    period: 20,
    displacement: [-10, 0],
    picture: `
      .OOO...........OOO
      O..O..........O..O
      ...O....OOO......O
      ...O....O..O.....O
      ..O....O........O.`,
  },
  {
    name: "replicator",
    title: "HighLife replicator",
    aliases: ["highlife-replicator"],
    kind: "replicator",
    description: "Becomes two copies of itself along a diagonal, again and again.",
    rule: "highlife",
    period: 12,
    displacement: [2, 2],
    picture: `
      ..OOO
      .O..O
      O...O
      O..O.
      OOO..`,
  },
];
