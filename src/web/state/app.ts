// All that one app knows. The world itself is in a worker. What the user does is functions of the app, beside this file.
import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Analysis } from "../../analysis/analysis.js";
import { formatRule } from "../../rule/format.js";
import type { RuleFile } from "../../rule/search.js";
import type { Setting } from "../../session/edits.js";
import type { Margins } from "../../viewer/layout.js";
import { mediaSignal } from "../../viewer/state.js";
import { createViewer, type Viewer } from "../../viewer/viewer.js";
import type { StatusSignals } from "../../viewer/world.js";
import type { GpuUse } from "../storage.js";
import type { Content } from "../worker/reading.js";
import type { StudyReport } from "../worker/study.js";
import type { RemoteSession } from "../worker/web-session.js";
import { Documents } from "./documents.js";
import { type Job, Jobs } from "./jobs.js";
import { markedBoxes, paintMarks } from "./marks.js";
import { Notices } from "./notices.js";
import { Tools } from "./tools.js";
import { Workers } from "./workers.js";

export type PanelName = "patterns" | "rule" | "world" | "study" | "learn";

/** What is open around the stage, and what panels remember while they are closed. */
class Page {
  readonly narrow = mediaSignal("(max-width: 820px), (max-height: 560px)");
  readonly modest = mediaSignal("(max-width: 1200px)");
  readonly sideways = mediaSignal("(max-height: 560px) and (min-width: 500px)");
  readonly panel = signal<PanelName | null>(this.narrow.value ? null : "patterns");
  readonly dialog = signal<"worlds" | "archive" | "save" | "share" | "keys" | "results" | null>(null);
  /** The zip archive of which a pattern is to be chosen. */
  readonly archive = signal<{ file: Content; entries: readonly string[] } | null>(null);
  /** The rule tables that the user has brought, the latest first. */
  tables: readonly RuleFile[] = [];
  readonly greeting = signal(false);
  readonly query = signal("");
  readonly freshSoup = signal(true);
  readonly gpu = signal<GpuUse>("faster");
  readonly lesson = signal(0);
  /** What Identify found, or its job while it is under way. */
  readonly finding = signal<Analysis | undefined>(undefined);
  readonly search = signal<Job | undefined>(undefined);
  /** The fields of the Study panel that were changed, the study that is under way, and how the last one ended. */
  readonly studyFields = signal<Readonly<Record<string, string>>>({});
  readonly study = signal<Job | undefined>(undefined);
  readonly studyProblem = signal("");
  readonly results = signal<StudyReport | undefined>(undefined);
  /** Why the results could not be kept for a reload. */
  readonly resultsTrouble = signal("");
  /** While a slider's value is being applied: those that have come since. */
  queuedSettings: { setting: Setting; continued: boolean }[] | undefined;
}

export interface App {
  readonly session: RemoteSession;
  readonly jobs: Jobs;
  readonly viewer: Viewer;
  readonly status: StatusSignals;
  readonly tools: Tools;
  readonly page: Page;
  readonly notices: Notices;
  readonly comments: Signal<readonly string[]>;
  readonly documents: Documents;
  readonly ruleText: ReadonlySignal<string>;
  /** Sees a request to the session through: its effect is shown, or else its problem. */
  readonly act: (work: Promise<unknown>) => void;
}

/** Room for the floating controls. */
function marginsOf({ narrow, modest, sideways, panel }: Page): Margins {
  // Beside a panel in a modest window, the bar of slices takes two rows.
  if (!narrow.value) return [110, modest.value && panel.value ? 132 : 92, 40, 68];
  if (sideways.value && !panel.value) return [126, 24, 150, 8];
  return panel.value ? [36, 24, 10, 8] : [36, 112, 10, 64];
}

/** A fitted pattern fills a phone's stage, except where the tools stand beside it. */
function fitShareOf({ narrow, sideways, panel }: Page): number {
  return !narrow.value || (sideways.value && !panel.value) ? 0.7 : 0.94;
}

export async function createApp(canvas: HTMLCanvasElement): Promise<App> {
  const [tools, page, notices] = [new Tools(), new Page(), new Notices()];
  const workers = new Workers(notices);
  const { keeper } = workers.start().services;
  const session = await workers.start().services.openSession();
  const viewer = await createViewer(session, canvas, {
    margins: () => marginsOf(page),
    fitShare: () => fitShareOf(page),
    toolInHand: () => tools.inHand.value,
    inspected: () => (tools.tool.value === "inspect" ? tools.cursor.value : null),
    paintMarks: (painter, state) => paintMarks(tools, state, painter),
    markedBoxes: (state) => markedBoxes(tools, state),
    loadSolid: async () => (await import("../../viewer/solid-display.js")).showSolid,
    onSolidFailure: () =>
      notices.notify("The 3-D view could not start (it needs WebGL), so the world is shown as slices."),
    onError: notices.report,
  });
  const { status } = viewer;
  const comments = signal<readonly string[]>([]);
  const documents = new Documents(session, keeper, status);
  const ruleText = computed(() => formatRule(status.rule.value, status.dimensions.value));
  const jobs = new Jobs(workers);
  const act = (work: Promise<unknown>): void => void jobs.waitFor(work).then(viewer.sync).catch(notices.report);
  return { session, jobs, viewer, status, tools, page, notices, comments, documents, ruleText, act };
}
