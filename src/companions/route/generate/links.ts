// Where roads could go. The Delaunay triangulation joins only near neighbors and has no crossings. Its shortest
// spanning tree is the least network that joins every town, and its other edges are the shortcuts.
import Delaunator from "delaunator";
import { range } from "../../../base/numbers.js";
import { coordinatesOf, type Point, straightLine } from "../map.js";
import { Networks } from "../networks.js";

export interface Link {
  readonly from: number;
  readonly to: number;
}

interface Edge extends Link {
  readonly span: number;
  /** The least length of a way round by a third town, over the span. Near 1, a direct road saves nothing. */
  readonly detour: number;
}

function triangulate(points: readonly Point[]): Edge[] {
  const { triangles, halfedges, hull } = new Delaunator(coordinatesOf(points));
  const span = (a: number, b: number): number => straightLine(points[a], points[b]);
  // Towns in a line make no triangle, and the hull lists them in order.
  if (triangles.length === 0) {
    return Array.from(hull.subarray(1), (to, at) => ({ from: hull[at], to, span: span(hull[at], to), detour: 1 }));
  }
  const corner = (half: number, turn: number): number => triangles[half - (half % 3) + ((half + turn) % 3)];
  const wayRound = (half: number): number =>
    half < 0
      ? Number.POSITIVE_INFINITY
      : span(corner(half, 0), corner(half, 2)) + span(corner(half, 2), corner(half, 1));
  const edges: Edge[] = [];
  halfedges.forEach((twin, half) => {
    if (twin > half) return;
    const [from, to] = [corner(half, 0), corner(half, 1)];
    edges.push({ from, to, span: span(from, to), detour: Math.min(wayRound(half), wayRound(twin)) / span(from, to) });
  });
  return edges;
}

/** The keys are copied side by side first, since comparing through millions of objects is bound by cache misses. */
function sortedBy(edges: readonly Edge[], key: (edge: Edge) => number): Edge[] {
  const keys = new Float64Array(edges.map(key));
  return range(edges.length)
    .sort((a, b) => keys[a] - keys[b])
    .map((index) => edges[index]);
}

/** A tree that joins all the points, and the `density` share (0 to 1) of the shortcuts that save most. */
export function plausibleLinks(points: readonly Point[], density: number): Link[] {
  const networks = new Networks(points.length);
  const tree: Edge[] = [];
  const shortcuts: Edge[] = [];
  for (const edge of sortedBy(triangulate(points), (edge) => edge.span)) {
    (networks.join(edge.from, edge.to) ? tree : shortcuts).push(edge);
  }
  const built = sortedBy(shortcuts, (edge) => -edge.detour).slice(0, Math.round(density * shortcuts.length));
  return sortedBy(tree.concat(built), ({ from, to }) => from * points.length + to);
}
