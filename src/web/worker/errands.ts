import type { Analysis } from "../../analysis/analysis.js";
import { writePattern } from "../../formats/write.js";
import type { WriteOptions } from "../../formats/write-any.js";
import { transposed } from "../../laboratory/clip.js";
import type { GifStyle } from "../../render/gif.js";
import { Simulation } from "../../simulation/simulation.js";
import { Board } from "../../space/board.js";
import type { View } from "../../space/view.js";
import { type KeptSettings, writeWork } from "../storage.js";
import { type Parcel, unpack } from "./parcel.js";

export interface Film {
  readonly view: View;
  /** As in a viewport. */
  readonly axes: readonly number[];
  readonly frames: number;
  readonly style: GifStyle;
}

/** Long jobs on a copy of the world. They get a worker of their own, so the laboratory keeps answering. */
export const errands = {
  write(parcel: Parcel, options: WriteOptions): { bytes: Uint8Array; warnings: string[] } {
    return writePattern(unpack(parcel), options);
  },

  /** Without a parcel, the world that was kept last stays. */
  keep(parcel: Parcel | null, settings: KeptSettings): Promise<void> {
    return writeWork(
      parcel ? { settings, world: writePattern(unpack(parcel), { format: "json" }).bytes } : { settings },
    );
  },

  async identify(parcel: Parcel): Promise<Analysis> {
    const { analyze } = await import("../../analysis/analyze.js");
    return analyze({ start: unpack(parcel) });
  },

  async film(parcel: Parcel, { view, axes, frames, style }: Film): Promise<Uint8Array> {
    const { GifEncoder } = await import("../../render/gif.js");
    const encoder = new GifEncoder({ ...style, states: parcel.rule.states });
    const simulation = new Simulation({ start: unpack(parcel) });
    for (let frame = 0; frame < frames; frame++) {
      const { shape, data } = transposed(simulation.read(view), axes.toReversed());
      encoder.add(new Board(shape, data));
      simulation.advance();
    }
    return encoder.finish();
  },
};
