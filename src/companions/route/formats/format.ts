import type { RoadMap } from "../map.js";

export interface Reading {
  readonly map: RoadMap;
  /** What the file holds and the map does not, such as `the column "Surface"`. */
  readonly ignored: readonly string[];
  /** What was read as it stands but looks like a slip. */
  readonly doubts: readonly string[];
}

/** Takes a file's text piece by piece. */
export type Emit = (text: string) => void;
