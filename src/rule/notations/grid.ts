// Golly's bounded grids, written after a rule: a letter, the width and the height, as in :T30,20. A side of 0 is
// infinite; `*` marks the edges of a Klein bottle that are mirrored, and a signed number shifts them.
import { InputError, quote } from "../../base/errors.js";
import { type Axis, isOpen, makeTopology, type Seam, type Topology } from "../../space/topology.js";

interface Side {
  readonly size: number;
  readonly mirrored: boolean;
  readonly shift: number;
}

const SIDE = String.raw`(\d+)(\*?)([-+]\d{1,10})?`;
const GRID = new RegExp(`^([TPKCS])${SIDE}(?:,(?:${SIDE})?)?$`);

function readSide([size, star, shift = "0"]: readonly string[]): Side {
  return { size: Number(size), mirrored: star === "*", shift: Number(shift) };
}

function kleinSeam(sides: readonly Side[]): Seam {
  const axis = sides[1].mirrored ? 1 : 0;
  const [{ size, shift }, other] = [sides[axis], sides[1 - axis]];
  if (other.mirrored || other.shift !== 0) {
    throw new InputError("a Klein bottle has * on one side only, and a shift only on that side, as in :K30*+1,20");
  }
  // Golly takes every shift for a shift of 1, and ignores it on an odd side.
  return { kind: "klein", axis, shift: size % 2 === 0 && shift % size !== 0 ? 1 : 0 };
}

function torusSeam(sides: readonly Side[]): Seam | undefined {
  const shifts = sides.map(({ size, shift }) => (size === 0 ? shift : shift % size));
  if (shifts[0] !== 0 && shifts[1] !== 0) throw new InputError("a torus can be shifted on one side, not on both");
  const axis = shifts[0] === 0 ? 1 : 0;
  return shifts[axis] === 0 ? undefined : { kind: "shifted", axis, shift: shifts[axis] };
}

function seamOf(letter: string, sides: readonly Side[]): Seam | undefined {
  if (letter === "K") return kleinSeam(sides);
  if (sides.some((side) => side.mirrored)) throw new InputError("only a Klein bottle (:K) takes a *");
  if (letter === "T") return torusSeam(sides);
  if (sides.some((side) => side.shift !== 0)) throw new InputError("only :T and :K grids can be shifted");
  return letter === "P" ? undefined : { kind: letter === "C" ? "cross" : "sphere" };
}

/** Reads what follows the colon. */
export function readGrid(text: string): Topology {
  const match = GRID.exec(text.toUpperCase());
  if (!match) {
    throw new InputError(
      `cannot read the grid ${quote(`:${text}`)}; write T, P, K, C or S, a width and a height, as in :T30,20`,
    );
  }
  const width = readSide(match.slice(2, 5));
  const sides = [readSide(match[5] === undefined ? [match[2]] : match.slice(5)), width];
  const edges = match[1] === "P" ? "dead" : "wrap";
  const axes = sides.map(({ size }): Axis => (size === 0 ? { edges: "open" } : { edges, size }));
  return makeTopology(axes, seamOf(match[1], sides));
}

function writeSeamed(sizes: readonly number[], seam: Seam): string {
  if (seam.kind === "sphere") return `:S${sizes[0]}`;
  const sides = sizes.map(String);
  if ("axis" in seam) {
    if (seam.kind === "klein") sides[seam.axis] += "*";
    if (seam.shift !== 0) sides[seam.axis] += seam.shift > 0 ? `+${seam.shift}` : seam.shift;
  }
  return `:${{ shifted: "T", klein: "K", cross: "C" }[seam.kind]}${sides[1]},${sides[0]}`;
}

/** Golly's suffix for a space (":T30,20"): "" for the open plane, and undefined where Golly has none. */
export function formatGrid(topology: Topology): string | undefined {
  const { axes, seam } = topology;
  if (axes.length !== 2) return undefined;
  if (isOpen(topology)) return "";
  const sizes = axes.map((axis) => (axis.edges === "open" ? 0 : axis.size));
  if (seam) return writeSeamed(sizes, seam);
  const [wraps, ends] = ["wrap", "dead"].map((edges) => axes.some((axis) => axis.edges === edges));
  return wraps && ends ? undefined : `:${wraps ? "T" : "P"}${sizes[1]},${sizes[0]}`;
}
