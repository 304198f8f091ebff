import type { CatalogEntry } from "./entry.js";

export const METHUSELAHS: readonly CatalogEntry[] = [
  {
    name: "r-pentomino",
    title: "R-pentomino",
    kind: "methuselah",
    description: "Five cells that stay busy for over a thousand generations.",
    lifespan: 1103,
    finalPopulation: 116,
    picture: `
      .OO
      OO.
      .O.`,
  },
  {
    name: "b-heptomino",
    title: "B-heptomino",
    kind: "methuselah",
    description: "Seven cells that surge forwards before they break up.",
    lifespan: 148,
    finalPopulation: 28,
    picture: `
      O.OO
      OOO.
      .O..`,
  },
  {
    name: "pi-heptomino",
    title: "Pi-heptomino",
    kind: "methuselah",
    description: "An arch of seven cells that bursts symmetrically.",
    lifespan: 173,
    finalPopulation: 55,
    picture: `
      OOO
      O.O
      O.O`,
  },
  {
    name: "thunderbird",
    title: "Thunderbird",
    kind: "methuselah",
    description: "Two lines of three cells that spread like wings.",
    lifespan: 243,
    finalPopulation: 46,
    picture: `
      OOO
      ...
      .O.
      .O.
      .O.`,
  },
  {
    name: "diehard",
    title: "Diehard",
    kind: "methuselah",
    description: "Seven cells that struggle for a long time and leave nothing.",
    lifespan: 130,
    finalPopulation: 0,
    picture: `
      ......O.
      OO......
      .O...OOO`,
  },
  {
    name: "acorn",
    title: "Acorn",
    kind: "methuselah",
    description: "Seven cells that grow into hundreds.",
    discoverer: "Charles Corderman",
    lifespan: 5206,
    finalPopulation: 633,
    picture: `
      .O.....
      ...O...
      OO..OOO`,
  },
  {
    name: "rabbits",
    title: "Rabbits",
    kind: "methuselah",
    description: "Nine cells that multiply for many thousands of generations.",
    discoverer: "Andrew Trevorrow",
    year: 1986,
    lifespan: 17331,
    finalPopulation: 1744,
    picture: `
      O...OOO
      OOO..O.
      .O.....`,
  },
];
