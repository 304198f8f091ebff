import type { CatalogEntry } from "./entry.js";

export const OSCILLATORS: readonly CatalogEntry[] = [
  {
    name: "blinker",
    title: "Blinker",
    kind: "oscillator",
    description: "Three cells in a line that turn a quarter each generation.",
    discoverer: "John Conway",
    year: 1970,
    period: 2,
    picture: `
      OOO`,
  },
  {
    name: "toad",
    title: "Toad",
    kind: "oscillator",
    description: "Two short rows that part and meet again.",
    discoverer: "Simon Norton",
    year: 1970,
    period: 2,
    picture: `
      .OOO
      OOO.`,
  },
  {
    name: "beacon",
    title: "Beacon",
    kind: "oscillator",
    description: "Two blocks whose touching corners go off and on.",
    discoverer: "John Conway",
    year: 1970,
    period: 2,
    picture: `
      OO..
      O...
      ...O
      ..OO`,
  },
  {
    name: "clock",
    title: "Clock",
    kind: "oscillator",
    description: "Six cells that seem to tick around their middle.",
    discoverer: "Simon Norton",
    year: 1970,
    period: 2,
    picture: `
      ..O.
      O.O.
      .O.O
      .O..`,
  },
  {
    name: "pulsar",
    title: "Pulsar",
    kind: "oscillator",
    description: "Large and symmetric, and yet a regular product of soups.",
    discoverer: "John Conway",
    period: 3,
    picture: `
      ..OOO...OOO..
      .............
      O....O.O....O
      O....O.O....O
      O....O.O....O
      ..OOO...OOO..
      .............
      ..OOO...OOO..
      O....O.O....O
      O....O.O....O
      O....O.O....O
      .............
      ..OOO...OOO..`,
  },
  {
    name: "octagon-2",
    title: "Octagon II",
    kind: "oscillator",
    description: "A ring that folds inwards and opens again.",
    discoverer: "Sol Goodman and Arthur Taber",
    year: 1971,
    period: 5,
    picture: `
      ...OO...
      ..O..O..
      .O....O.
      O......O
      O......O
      .O....O.
      ..O..O..
      ...OO...`,
  },
  {
    name: "figure-eight",
    title: "Figure eight",
    aliases: ["figure-8"],
    kind: "oscillator",
    description: "Two lobes on a diagonal that swell and shrink.",
    discoverer: "Simon Norton",
    year: 1970,
    period: 8,
    picture: `
      OOO...
      OOO...
      OOO...
      ...OOO
      ...OOO
      ...OOO`,
  },
  {
    name: "koks-galaxy",
    title: "Kok's galaxy",
    aliases: ["galaxy"],
    kind: "oscillator",
    description: "Four arms that wind around an empty middle.",
    discoverer: "Jan Kok",
    year: 1971,
    period: 8,
    picture: `
      OOOOOO.OO
      OOOOOO.OO
      .......OO
      OO.....OO
      OO.....OO
      OO.....OO
      OO.......
      OO.OOOOOO
      OO.OOOOOO`,
  },
  {
    name: "tumbler",
    title: "Tumbler",
    kind: "oscillator",
    description: "Two mirrored halves that turn upside down together.",
    discoverer: "George Collins",
    year: 1970,
    period: 14,
    picture: `
      .O.....O.
      O.O...O.O
      O..O.O..O
      ..O...O..
      ..OO.OO..`,
  },
  {
    name: "pentadecathlon",
    title: "Pentadecathlon",
    kind: "oscillator",
    description: "What a row of ten cells becomes.",
    discoverer: "John Conway",
    year: 1970,
    period: 15,
    picture: `
      ..O....O..
      OO.OOOO.OO
      ..O....O..`,
  },
  {
    name: "queen-bee-shuttle",
    title: "Queen bee shuttle",
    kind: "oscillator",
    description: "Goes to and fro, and lays a beehive at each turn for the ends to clear away.",
    discoverer: "Bill Gosper",
    year: 1970,
    period: 30,
    picture: `
      .........O............
      .......O.O............
      ......O.O.............
      OO...O..O...........OO
      OO....O.O...........OO
      .......O.O............
      .........O............`,
  },
  {
    name: "bosco",
    title: "Bosco",
    kind: "oscillator",
    description: "A hollow blob in a rule of radius 5, which travels, turns around and comes back.",
    discoverer: "Kellie Evans",
    rule: "bosco",
    period: 166,
    picture: `
      ......O.....
      ....OOOOO...
      ..OOOOO.OO..
      .OOOOO...OO.
      .OOOO.....O.
      OOOO.....OOO
      .OOOO...OOO.
      .OOOOO.OOOO.
      ..OOOOOOOO..
      ...OOOOOOO..
      ....OOOOO...`,
  },
];
