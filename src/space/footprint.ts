// Where a box lies on a board. One that reaches past the edge of a torus goes on at the other side.
import { floorDiv } from "../base/numbers.js";
import { type Box, intersection, type Position } from "./box.js";
import { type Topology, wrapSizes } from "./topology.js";

/** The part of a box that lies on the board. */
export function onBoard(box: Box, { axes }: Topology): Box | null {
  return intersection(box, {
    origin: axes.map((axis, index) => (axis.edges === "open" ? box.origin[index] : 0n)),
    shape: axes.map((axis, index) => (axis.edges === "open" ? box.shape[index] : BigInt(axis.size))),
  });
}

function startsAlong(wrapSize: number | null, start: bigint): bigint[] {
  if (wrapSize === null) return [start];
  const size = BigInt(wrapSize);
  const wrapped = start - floorDiv(start, size) * size;
  return [wrapped, wrapped - size];
}

/** One part of a box on the board, and the corner that the whole box has as seen from there. */
export interface BoxPart extends Box {
  readonly corner: Position;
}

/** The parts of the board that a box covers. */
export function footprintOf({ origin, shape }: Box, topology: Topology): BoxPart[] {
  const starts = wrapSizes(topology).map((size, axis) => startsAlong(size, origin[axis]));
  const corners = starts.reduce<Position[]>(
    (heads, choices) => heads.flatMap((head) => choices.map((start) => [...head, start])),
    [[]],
  );
  return corners.flatMap((corner) => {
    const part = onBoard({ origin: corner, shape }, topology);
    return part ? [{ ...part, corner }] : [];
  });
}
