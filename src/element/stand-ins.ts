// To stay within 120 kB, the element is built with this file in the place of some others, which
// scripts/build-element.js lists. No stand-in changes a cell.
import { InputError, messageOf } from "../base/errors.js";
import type { Engine, EngineName, EngineSetup } from "../engines/engine.js";
import { HashLifeEngine } from "../engines/hashlife/hashlife-engine.js";
import { ReferenceEngine } from "../engines/reference.js";
import { SparseEngine } from "../engines/sparse/sparse-engine.js";
import type { KernelBuilder } from "../kernels/step/builder.js";
import { shortestOutline, slidingKernel } from "../kernels/step/sliding.js";
import type { Func } from "../kernels/wasm/module.js";

/** Tiles do the dense engine's work, since a board that fits on a screen takes them no time either. */
export function createEngine(name: EngineName, setup: EngineSetup): Engine {
  if (name === "hashlife") return new HashLifeEngine(setup);
  const beyondTiles = name === "dense" && (setup.automaton.fillsEmptySpace || setup.topology.seam !== undefined);
  return name === "reference" || beyondTiles ? new ReferenceEngine(setup) : new SparseEngine(setup);
}

/** The kernel for any neighborhood does the work of those for one. */
function anyKernel(builder: KernelBuilder): Func {
  const { order } = builder.block;
  return slidingKernel(builder, shortestOutline(builder.automaton, order.length, order[0]));
}

export { anyKernel as boxKernel, anyKernel as brickKernel, anyKernel as diamondKernel };

/** Only the dense engine searches for fewer gates. */
export const MOST_CASES = 0;

const refusing = (what: string) => (): never => {
  throw new InputError(`this is ${what}; polylife convert makes RLE of it`);
};

/** The general reader of runs takes over. */
export const decodeCrowded = (): undefined => undefined;
export const readTable = refusing("a table");
export const readMcell = refusing("an MCell file");

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON: ${messageOf(error)}`);
  }
}

export const lineInJson = (): undefined => undefined;

/** For the page's side, whose messages list every choice anyway: no word is near another. */
export const distance = (): number => Infinity;

/** All options come from the element's own code. */
export function checkOptions(): void {}

/** The element has no use for threads, symmetric soups, cycles, counts of births, or operations on patterns. */
function unused(): never {
  throw new TypeError("the element was built without this");
}

export {
  unused as combine,
  unused as copiesAt,
  unused as crop,
  unused as fittedShape,
  unused as follow,
  unused as leadersOf,
  unused as offsetsOfCopies,
  unused as orient,
  unused as shrink,
  unused as ThreadPool,
  unused as overlap,
  unused as sameCells,
  unused as fingerprintOf,
};
