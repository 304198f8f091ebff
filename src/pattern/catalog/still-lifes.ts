import type { CatalogEntry } from "./entry.js";

export const STILL_LIFES: readonly CatalogEntry[] = [
  {
    name: "block",
    title: "Block",
    kind: "still life",
    description: "A square of four cells, and the still life that soups leave most often.",
    period: 1,
    picture: `
      OO
      OO`,
  },
  {
    name: "beehive",
    title: "Beehive",
    aliases: ["hive"],
    kind: "still life",
    description: "Six cells in a ring, often found in fours.",
    period: 1,
    picture: `
      .OO.
      O..O
      .OO.`,
  },
  {
    name: "loaf",
    title: "Loaf",
    kind: "still life",
    description: "A ring of seven cells with one rounded corner.",
    period: 1,
    picture: `
      .OO.
      O..O
      .O.O
      ..O.`,
  },
  {
    name: "boat",
    title: "Boat",
    kind: "still life",
    description: "A tub with one corner filled in.",
    period: 1,
    picture: `
      OO.
      O.O
      .O.`,
  },
  {
    name: "ship",
    title: "Ship",
    kind: "still life",
    description: "A tub with two opposite corners filled in. It does not move.",
    period: 1,
    picture: `
      OO.
      O.O
      .OO`,
  },
  {
    name: "tub",
    title: "Tub",
    kind: "still life",
    description: "Four cells around an empty one.",
    period: 1,
    picture: `
      .O.
      O.O
      .O.`,
  },
  {
    name: "pond",
    title: "Pond",
    kind: "still life",
    description: "Eight cells around an empty square.",
    period: 1,
    picture: `
      .OO.
      O..O
      O..O
      .OO.`,
  },
  {
    name: "long-boat",
    title: "Long boat",
    kind: "still life",
    description: "A boat stretched by one step along its diagonal.",
    period: 1,
    picture: `
      .O..
      O.O.
      .O.O
      ..OO`,
  },
  {
    name: "long-ship",
    title: "Long ship",
    kind: "still life",
    description: "A ship stretched by one step along its diagonal.",
    period: 1,
    picture: `
      OO..
      O.O.
      .O.O
      ..OO`,
  },
  {
    name: "barge",
    title: "Barge",
    kind: "still life",
    description: "A tub stretched by one step along a diagonal.",
    period: 1,
    picture: `
      .O..
      O.O.
      .O.O
      ..O.`,
  },
  {
    name: "long-barge",
    title: "Long barge",
    kind: "still life",
    description: "A tub stretched by two steps along a diagonal.",
    period: 1,
    picture: `
      .O...
      O.O..
      .O.O.
      ..O.O
      ...O.`,
  },
  {
    name: "ship-tie",
    title: "Ship-tie",
    kind: "still life",
    description: "Two ships that touch at their tips.",
    period: 1,
    picture: `
      OO....
      O.O...
      .OO...
      ...OO.
      ...O.O
      ....OO`,
  },
  {
    name: "boat-tie",
    title: "Boat-tie",
    kind: "still life",
    description: "Two boats that touch at their bows.",
    period: 1,
    picture: `
      .O....
      O.O...
      .OO...
      ...OO.
      ...O.O
      ....O.`,
  },
  {
    name: "half-bakery",
    title: "Half-bakery",
    aliases: ["bi-loaf"],
    kind: "still life",
    description: "Two loaves, back to back.",
    period: 1,
    picture: `
      .O.....
      O.O....
      O..O...
      .OO.O..
      ...O.O.
      ...O..O
      ....OO.`,
  },
  {
    name: "bi-pond",
    title: "Bi-pond",
    kind: "still life",
    description: "Two ponds that touch.",
    period: 1,
    picture: `
      .OO....
      O..O...
      O..O...
      .OO.OO.
      ...O..O
      ...O..O
      ....OO.`,
  },
  {
    name: "mango",
    title: "Mango",
    kind: "still life",
    description: "A slanted ring of eight cells.",
    period: 1,
    picture: `
      .OO..
      O..O.
      .O..O
      ..OO.`,
  },
  {
    name: "eater",
    title: "Eater",
    aliases: ["eater-1", "fishhook"],
    kind: "still life",
    description: "A hook that can swallow a glider and repair itself.",
    period: 1,
    picture: `
      OO..
      O...
      .OOO
      ...O`,
  },
  {
    name: "aircraft-carrier",
    title: "Aircraft carrier",
    aliases: ["carrier"],
    kind: "still life",
    description: "Two corners of three cells that keep each other from growing.",
    period: 1,
    picture: `
      OO..
      O..O
      ..OO`,
  },
  {
    name: "snake",
    title: "Snake",
    kind: "still life",
    description: "Six cells in two rows.",
    period: 1,
    picture: `
      OO.O
      O.OO`,
  },
  {
    name: "shillelagh",
    title: "Shillelagh",
    kind: "still life",
    description: "Eight cells in the shape of a knobbed stick.",
    period: 1,
    picture: `
      OO...
      O..OO
      .OO.O`,
  },
  {
    name: "canoe",
    title: "Canoe",
    kind: "still life",
    description: "A diagonal with both ends turned up.",
    period: 1,
    picture: `
      ...OO
      ....O
      ...O.
      O.O..
      OO...`,
  },
  {
    name: "integral-sign",
    title: "Integral sign",
    aliases: ["integral"],
    kind: "still life",
    description: "An upright stroke with a hook at each end.",
    period: 1,
    picture: `
      ...OO
      ..O.O
      ..O..
      O.O..
      OO...`,
  },
  {
    name: "paperclip",
    title: "Paperclip",
    kind: "still life",
    description: "Fourteen cells that look the same upside down.",
    period: 1,
    picture: `
      ..OO.
      .O..O
      .O.OO
      OO.O.
      O..O.
      .OO..`,
  },
];
