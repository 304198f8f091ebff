// Alan Hensel's letters name the 51 arrangements of eight neighbors that differ under rotation and reflection.
// An arrangement is written here as its count and letter ("2a"), and the two that have no letter as "0" and "8".
import { InputError } from "../../base/errors.js";
import { CENTER, tabulate } from "../table.js";

/** One member of each class of up to four neighbors. The bits, from the lowest, are NW N NE W E SW S SE. */
const EXAMPLES: readonly Readonly<Record<string, number>>[] = [
  { "": 0 },
  { c: 1, e: 2 },
  { a: 3, c: 5, e: 10, i: 24, k: 12, n: 36 },
  { a: 11, c: 37, e: 26, i: 7, j: 14, k: 50, n: 13, q: 38, r: 25, y: 49 },
  { a: 15, c: 165, e: 90, i: 29, j: 58, k: 51, n: 39, q: 54, r: 27, t: 57, w: 46, y: 53, z: 60 },
];
/** Where each bit goes in a quarter turn, and in a mirror. */
const TURN = [2, 4, 7, 1, 6, 0, 3, 5];
const MIRROR = [2, 1, 0, 4, 3, 7, 6, 5];

const examplesOf = (count: number): Readonly<Record<string, number>> => EXAMPLES[Math.min(count, 8 - count)];
const lettersOf = (count: number): string[] => Object.keys(examplesOf(count));
const moved = (mask: number, targets: readonly number[]): number =>
  targets.reduce((image, target, bit) => image | (((mask >> bit) & 1) << target), 0);

function classify(): string[] {
  const names = new Array<string>(256);
  for (let count = 0; count <= 8; count++) {
    for (const [letter, example] of Object.entries(examplesOf(count))) {
      let mask = count > 4 ? 255 - example : example;
      for (let turns = 0; turns < 4; turns++, mask = moved(mask, TURN)) {
        names[mask] = names[moved(mask, MIRROR)] = `${count}${letter}`;
      }
    }
  }
  return names;
}

let classes: readonly string[] | undefined;

/** A table's index lists the neighbors in the opposite order, which is a half turn and so the same class. */
function arrangementAt(index: number): string {
  classes ??= classify();
  return classes[((index >> 5) << 4) | (index & 15)];
}

function readArrangements(list: string): Set<string> {
  const arrangements = new Set<string>();
  for (const [, digit, minus, given] of list.matchAll(/(\d)(-?)(\D*)/g)) {
    if (digit === "9") throw new InputError("a count of 9 is impossible: this rule gives a cell 8 neighbors");
    const letters = lettersOf(Number(digit));
    const stray = given.split("").find((letter) => !letters.includes(letter));
    if (stray !== undefined) {
      const takes = letters.length > 1 ? `the letters ${letters.join("")}` : "no letters";
      throw new InputError(`there is no arrangement ${digit}${stray}: ${digit} takes ${takes}`);
    }
    for (const letter of letters) {
      if (given === "" || given.includes(letter) !== (minus === "-")) arrangements.add(digit + letter);
    }
  }
  return arrangements;
}

/** The table for two lists of digits and letters, such as "2-a" and "12". */
export function henselTable(birth: string, survive: string): string {
  const [born, kept] = [readArrangements(birth), readArrangements(survive)];
  return tabulate((index) => (index & CENTER ? kept : born).has(arrangementAt(index)));
}

function writeCount(count: number, arrangements: ReadonlySet<string>): string {
  const present = lettersOf(count).filter((letter) => arrangements.has(`${count}${letter}`));
  const absent = lettersOf(count).filter((letter) => !present.includes(letter));
  if (present.length === 0) return "";
  if (absent.length === 0) return `${count}`;
  return absent.length + 1 < present.length ? `${count}-${absent.join("")}` : `${count}${present.join("")}`;
}

function writeList(table: string, center: number): string {
  const arrangements = new Set<string>();
  for (let index = 0; index < 512; index++) {
    if ((index & CENTER) === center && table[index] === "1") arrangements.add(arrangementAt(index));
  }
  return Array.from({ length: 9 }, (_, count) => writeCount(count, arrangements)).join("");
}

/** The shortest lists for birth and survival, if the table is the same in every orientation. */
export function henselLists(table: string): [birth: string, survive: string] | undefined {
  const [birth, survive] = [writeList(table, 0), writeList(table, CENTER)];
  return henselTable(birth, survive) === table ? [birth, survive] : undefined;
}
