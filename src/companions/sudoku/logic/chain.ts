import { bitCount } from "../bits.js";
import { BOX, CELL, COLUMN, ROW } from "../layout.js";
import { MET, Position } from "../position.js";
import type { Cells } from "../puzzle.js";
import type { Deduction } from "./deduction.js";

/** Nobody follows a longer chain in their head. */
const LONGEST_CHAIN = 12;

/** A candidate that was placed, and the constraint that it was the last of, unless it was supposed. */
interface Link {
  readonly candidate: number;
  readonly reason?: number;
}

/** The links that emptying `broken` depends on, in order. */
function neededLinks(position: Position, links: readonly Link[], broken: number): number[] {
  const { layout } = position;
  const rivals = (a: number, b: number): boolean =>
    [CELL, ROW, COLUMN, BOX].some((kind) => layout.home(a, kind) === layout.home(b, kind));
  const needed = new Set<Link>();
  function account(constraint: number, survivor?: number): void {
    for (const lost of position.candidates(constraint)) {
      const cause = lost === survivor ? undefined : links.find(({ candidate }) => rivals(candidate, lost));
      if (cause === undefined || needed.has(cause)) continue;
      needed.add(cause);
      if (cause.reason !== undefined) account(cause.reason, cause.candidate);
    }
  }
  account(broken);
  return links.filter((link) => needed.has(link)).map((link) => link.candidate);
}

/** Supposes a candidate on `scratch`, and follows the singles in the hope of a contradiction. */
function refute(
  position: Position,
  supposed: number,
  scratch: Position,
): Required<Omit<Deduction, "placed">> | undefined {
  const links: Link[] = [{ candidate: supposed }];
  scratch.copy(position);
  scratch.place(supposed);
  scratch.placeSingles((candidate, reason) => links.push({ candidate, reason }));
  const { broken } = scratch;
  if (broken === undefined) return undefined;
  return { eliminated: [supposed], bases: [broken], covers: [], chain: neededLinks(position, links, broken) };
}

/** The shortest forcing chain against one of a constraint's last two candidates, so that the other can be placed. */
export function forcingChain(position: Position): Deduction | undefined {
  const twoWay = Array.from(position.open).flatMap((open, constraint) =>
    open !== MET && bitCount(open) === 2 ? position.candidates(constraint) : [],
  );
  const scratch = new Position(position.layout);
  return [...new Set(twoWay)]
    .flatMap((candidate) => refute(position, candidate, scratch) ?? [])
    .filter(({ chain }) => chain.length <= LONGEST_CHAIN)
    .sort((a, b) => a.chain.length - b.chain.length)
    .at(0);
}

/** The last resort: what a search has shown to be true of the cell with the fewest candidates. */
export function trial(position: Position, solution: Cells): Deduction | undefined {
  const { size } = position.layout;
  const cell = [...position.cells.keys()]
    .filter((blank) => position.cells[blank] === 0)
    .sort((a, b) => bitCount(position.open[a]) - bitCount(position.open[b]))
    .at(0);
  if (cell === undefined) return undefined;
  const placed = cell * size + solution[cell] - 1;
  const eliminated = position.candidates(cell).filter((candidate) => candidate !== placed);
  return { placed, eliminated, bases: [cell], covers: [] };
}
