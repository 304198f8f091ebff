import type { Random } from "../../../base/random.js";

const ROOTS =
  `Alder Amber Ash Barley Beck Birch Black Bram Brook Castle Cedar Chalk Clay Cold Crane Deer Dun Elm Fair Fen
  Fern Flint Fox Glen Gold Green Hart Haw Hazel Heron High Holly Iron King Lang Lark Lin Maple Marl Mill Moss Nether Oak
  Otter Pine Raven Red Rose Rye Salt Sand Silver Stone Swan Thorn Wheat White Willow Wolf Yew`.split(/\s+/);
const LINKS = "a an ar el en er es i in ing is le o on or ring sal ten ver wen".split(" ");
const ENDINGS = `borough bourne bridge bury by cliff combe cote croft dale don field ford gate ham haven holm hurst ley
  mere minster moor mouth port ridge stead stow thorpe ton vale well wick wood worth`.split(/\s+/);
const QUALIFIERS = "North South East West Upper Lower Great Little Old New".split(" ");

/** Different names. Each clash makes the next try longer, so small maps get short names and none runs out. */
export function townNames(count: number, random: Random): string[] {
  const pick = (words: readonly string[]): string => words[random.below(words.length)];
  const names = new Set<string>();
  for (let clashes = 0; names.size < count; ) {
    let name = clashes % 2 === 1 ? `${pick(QUALIFIERS)} ${pick(ROOTS)}` : pick(ROOTS);
    for (let link = 1; link < clashes; link += 2) name += pick(LINKS);
    name += pick(ENDINGS);
    clashes = names.has(name) ? clashes + 1 : 0;
    names.add(name);
  }
  return [...names];
}
