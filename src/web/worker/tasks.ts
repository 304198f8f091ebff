// Whatever may take long is done in a worker of its own, on a copy of the world, so that the session keeps answering
// and the user can end it at any moment. Code that the session lacks is fetched when it is first needed.
import { transfer } from "comlink";
import type { Analysis } from "../../analysis/analysis.js";
import { grouped } from "../../base/numbers.js";
import type { FormatName, WriteOptions } from "../../formats/write.js";
import type { Source } from "../../pattern/world.js";
import type { Rule } from "../../rule/rule.js";
import type { RuleFile } from "../../rule/search.js";
import type { Reorientation } from "../../session/clip.js";
import { type PlacedClip, reorientedInPlace } from "../../session/placed-clip.js";
import type { Grid } from "../../space/grid.js";
import type { Batch, BatchResult } from "../../study/batch.js";
import type { StudyOptions } from "../../study/settings.js";
import { buffersOf, type Packed, type PackedWorld, pack, unpack } from "./packed-world.js";
import { type Report, sparingly } from "./progress.js";
import type { Content, examine, OpenOptions, Stamp } from "./reading.js";
import type { StudyReport } from "./study.js";
import type { GifRequest, Written } from "./writing.js";

/** `tables` are the rule tables that the user has brought. */
export const tasks = {
  async examine(content: Content): ReturnType<typeof examine> {
    return (await import("./reading.js")).examine(content);
  },

  async definitionOf(table: RuleFile, tables: readonly RuleFile[]): Promise<string> {
    return (await import("./reading.js")).definitionOf(table, tables);
  },

  async read(content: Content, options: OpenOptions, tables: readonly RuleFile[]): Promise<Packed<Source>> {
    const packed = pack(await (await import("./reading.js")).read(content, options, tables));
    return transfer(packed, buffersOf(packed));
  },

  async readStamp(content: Content, rule: Rule, dimensions: number, tables: readonly RuleFile[]): Promise<Stamp> {
    const { read, stampOf } = await import("./reading.js");
    const stamp = stampOf(await read(content, { history: true }, tables), rule, dimensions);
    return transfer(stamp, [stamp.clip.data.buffer]);
  },

  reorient(grid: Grid, cells: PlacedClip, how: Reorientation): PlacedClip {
    const turned = reorientedInPlace(grid, cells, how);
    return transfer(turned, [turned.clip.data.buffer]);
  },

  async write(packed: PackedWorld, options: WriteOptions, report: Report): Promise<Written> {
    return (await import("./writing.js")).write(unpack(packed), options, sparingly(report));
  },

  async copy(packed: PackedWorld, report: Report): Promise<{ blob: Blob; format: FormatName }> {
    return (await import("./writing.js")).copy(unpack(packed), sparingly(report));
  },

  async gif(packed: PackedWorld, request: GifRequest, report: Report): Promise<Blob> {
    return (await import("./writing.js")).gif(unpack(packed), request, sparingly(report));
  },

  async identify(packed: PackedWorld, report: Report): Promise<Analysis> {
    const [{ analyze, DEFAULT_STEPS }, tell] = [await import("../../analysis/analyze.js"), sparingly(report)];
    const onProgress = (advanced: bigint): void =>
      void tell({
        text: `${grouped(advanced)} of at most ${grouped(DEFAULT_STEPS)} generations`,
        share: Number(advanced) / Number(DEFAULT_STEPS),
      });
    const found = await analyze({ start: unpack(packed), onProgress });
    // What repeats already may have done so for long, so its lifespan is not known.
    return found.lifespan === packed.generation ? { ...found, lifespan: null } : found;
  },

  async study(
    options: StudyOptions,
    start: PackedWorld | undefined,
    tables: readonly RuleFile[],
    report: Report,
  ): Promise<StudyReport> {
    return (await import("./study.js")).study({ ...options, start: start && unpack(start) }, tables, sparingly(report));
  },

  async trials(batch: Batch): Promise<BatchResult> {
    return (await import("../../study/batch.js")).TRIALS.run(batch);
  },
};
