import type { RoadMap } from "../map.js";
import { adjacency } from "../search/network.js";

/**
 * Arcs that can all be made one-way, or any of them, while every town still reaches every other (Robbins's
 * theorem). A depth-first walk points each road that it descends downwards and every other road upwards. Left out
 * are the bridges: roads that are the only link between two parts of the map. The map must be one network.
 */
export function safeOneWayArcs(map: RoadMap): number[] {
  const { first, neighbor, arc } = adjacency(map, () => 0, "leaving");
  const nextSlot = first.slice();
  const depth = new Int32Array(map.towns.length).fill(-1);
  // The least depth that a road from each town's subtree climbs to.
  const highest = new Int32Array(map.towns.length);
  const safe: number[] = [];
  const path = [{ town: 0, arrival: -1 }];
  depth[0] = 0;
  while (path.length > 0) {
    const { town, arrival } = path[path.length - 1];
    if (nextSlot[town] === first[town + 1]) {
      path.pop();
      const parent = path.at(-1)?.town ?? town;
      if (highest[town] < depth[town]) safe.push(arrival);
      highest[parent] = Math.min(highest[parent], highest[town]);
      continue;
    }
    const slot = nextSlot[town]++;
    const other = neighbor[slot];
    if (depth[other] < 0) {
      depth[other] = highest[other] = path.length;
      path.push({ town: other, arrival: arc[slot] });
    } else if (depth[other] < depth[town] && arc[slot] !== (arrival ^ 1)) {
      safe.push(arc[slot]);
      highest[town] = Math.min(highest[town], depth[other]);
    }
  }
  return safe;
}
