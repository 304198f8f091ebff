// Files, clipboard text and animations. Each is a Blob, which reaches the page without a copy.
import { InputError } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { abbreviated, counted, grouped } from "../../base/numbers.js";
import { type FormatName, type WriteOptions, writeChunks } from "../../formats/write.js";
import type { Source, World } from "../../pattern/world.js";
import { GifEncoder, type GifStyle } from "../../render/gif.js";
import { automatonOf } from "../../rule/lower.js";
import { transposed } from "../../session/clip.js";
import { keepingShape } from "../../session/placed-clip.js";
import { Simulation } from "../../simulation/simulation.js";
import { Board } from "../../space/board.js";
import type { View } from "../../space/view.js";
import type { Report } from "./progress.js";

export interface Written {
  readonly blob: Blob;
  readonly warnings: readonly string[];
}

export interface GifRequest {
  readonly view: View;
  /** As in a viewport. */
  readonly axes: readonly number[];
  readonly frames: number;
  readonly style: GifStyle;
}

/** A quadtree with more cells is copied as a macrocell, which does not list them. */
const MOST_LISTED = 1_000_000n;
const MOST_COPIED_BYTES = 2 ** 26;

const blobOf = (chunks: Uint8Array[], type = ""): Blob => new Blob(chunks as BlobPart[], { type });

export function write(source: Source, options: WriteOptions, report: Report, check?: (bytes: number) => void): Written {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const warnings = writeChunks(source, options, (chunk) => {
    chunks.push(chunk);
    bytes += chunk.length;
    check?.(bytes);
    report({ text: `${abbreviated(bytes)} bytes so far` });
  });
  return { blob: blobOf(chunks), warnings };
}

/** The cells and their rule, without their place. */
export function copy({ pattern, rule }: World, report: Report): { blob: Blob; format: FormatName } {
  if (!pattern.bounds) throw new InputError("there are no live cells to copy");
  const vast = pattern.costs.slowToList && pattern.population > MOST_LISTED;
  const format = pattern.dimensions !== 2 ? "json" : vast ? "mc" : "rle";
  const home = pattern.bounds.origin.map((value) => -value);
  const source = { pattern: vast ? pattern : pattern.translate(keepingShape(automatonOf(rule).grid, home)), rule };
  const check = (bytes: number): void =>
    withinLimit(bytes, MOST_COPIED_BYTES, "characters to copy", "select fewer cells, or save a file instead");
  return { blob: new Blob([write(source, { format }, report, check).blob], { type: "text/plain" }), format };
}

export function gif(start: World, { view, axes, frames, style }: GifRequest, report: Report): Blob {
  const [encoder, simulation] = [new GifEncoder(style), new Simulation({ start })];
  for (let frame = 0; frame < frames; frame++) {
    report({ text: `${grouped(frame)} of ${counted(frames, "frame")}`, share: frame / frames });
    const { shape, data } = transposed(simulation.read(view), axes.toReversed());
    encoder.add(new Board(shape, data));
    simulation.advance();
  }
  simulation.dispose();
  return blobOf([encoder.finish()], "image/gif");
}
