import { HostError, messageOf } from "../../base/errors.js";
import { withinLimit } from "../../base/limits.js";
import { v128 } from "./code.js";
import { MOST_PAGES, ModuleBuilder, PAGE_BYTES } from "./module.js";

/** One page short of 4 GiB, so that the end of any range is itself an address. */
export const MOST_BYTES = (MOST_PAGES - 1) * PAGE_BYTES;

let available: boolean | undefined;

/** Whether kernels can run here. A flag, an old browser or a page's security policy can rule them out. */
export function simdAvailable(): boolean {
  if (available !== undefined) return available;
  try {
    const probe = new ModuleBuilder();
    probe.func(0, { result: "v128" }).body = v128.filled(0);
    probe.compile();
    available = true;
  } catch {
    available = false;
  }
  return available;
}

function obtain<T>(bytes: number, request: (pages: number) => T): T {
  withinLimit(bytes, MOST_BYTES, "bytes of memory needed");
  try {
    return request(Math.max(1, Math.ceil(bytes / PAGE_BYTES)));
  } catch (error) {
    throw new HostError(
      `the system refused ${Math.ceil(bytes / 2 ** 20)} MB of WebAssembly memory (${messageOf(error)}). ` +
        "It needs free address space, so lift any `ulimit -v`, dispose of simulations, or use the reference engine",
    );
  }
}

export function createMemory(bytes: number, shared = false): WebAssembly.Memory {
  return obtain(bytes, (initial) => new WebAssembly.Memory({ initial, maximum: MOST_PAGES, shared }));
}

/** Makes a memory at least `bytes` long. Every view of it must be made again afterwards. */
export function growMemory(memory: WebAssembly.Memory, bytes: number): void {
  obtain(bytes, (pages) => memory.grow(Math.max(0, pages - memory.buffer.byteLength / PAGE_BYTES)));
}

/** The functions of a module, working on `memory`. */
export function instantiate<Exports>(module: WebAssembly.Module, memory: WebAssembly.Memory): Exports {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}
