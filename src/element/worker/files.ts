// What the worker reads and writes. The browser's own gzip and text decoder stand in for the library's, which are large.
import { InputError, locate } from "../../base/errors.js";
import { LIMITS, withinLimit } from "../../base/limits.js";
import { parseInteger, parseShare } from "../../base/parse.js";
import { writeJson } from "../../formats/json.js";
import { Output } from "../../formats/output.js";
import { readPatternText } from "../../formats/read.js";
import { loadPattern } from "../../pattern/catalog.js";
import type { World } from "../../pattern/world.js";
import type { WorldOptions } from "../../simulation/make-world.js";
import { parseSize } from "../../space/shape.js";
import type { Edges } from "../../space/topology.js";
import type { Description } from "../attributes.js";

/** Passes bytes on, and fails as soon as there are more than `most`. */
function atMost(most: number, what: string): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, stream) {
      withinLimit((size += chunk.length), most, what);
      stream.enqueue(chunk);
    },
  });
}

/** A Response would do, but it hides why a stream failed. */
async function gather(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const [reader, chunks] = [stream.getReader(), [] as BlobPart[]];
  for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value as BlobPart);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

async function textOf(file: Blob, name?: string): Promise<string> {
  const gzipped = (await file.slice(0, 1).text()) === "\x1f";
  const stream = gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const bytes = await gather(stream.pipeThrough(atMost(LIMITS.textBytes, "bytes or more of text"))).catch((error) =>
    locate({ file: name }, () => {
      throw error instanceof InputError ? error : new InputError("the gzip data is damaged or cut short");
    }),
  );
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("\0")) return text;
  throw new InputError("this is not UTF-8 text; polylife convert makes RLE or JSON of it", { file: name });
}

/** `file` is what `src` names. */
export async function readOptions(description: Description, file?: Blob): Promise<WorldOptions> {
  const { src, pattern, size, edges, density, seed, rule } = description;
  const [history, random] = [description.history !== undefined, description.random !== undefined];
  if (!random && (density ?? seed) !== undefined) {
    throw new InputError("density and seed are for a random start; add random");
  }
  const text = file ? await textOf(file, src) : description.text;
  const named = pattern === undefined ? undefined : loadPattern(pattern);
  const soup = {
    density: density === undefined ? undefined : parseShare(density, '"density"'),
    seed: seed === undefined ? undefined : parseInteger(seed, '"seed"', 0),
  };
  return {
    start: text === undefined ? named : readPatternText(text, { name: src, history }),
    source: src,
    random: random ? soup : undefined,
    shape: size === undefined ? undefined : parseSize(size),
    edges: edges as Edges | undefined,
    rule,
    history,
  };
}

/** As gzipped JSON. */
export function writeWorld(world: World): Promise<Uint8Array> {
  const chunks: BlobPart[] = [];
  const output = new Output((chunk) => chunks.push(chunk as BlobPart));
  writeJson(world, output);
  output.flush();
  return gather(new Blob(chunks).stream().pipeThrough(new CompressionStream("gzip")));
}
