// What the parts of one viewer share.
import { computed, type ReadonlySignal, signal } from "@preact/signals-core";
import { HostError } from "../base/errors.js";
import type { Inspection } from "../session/inspect.js";
import type { Status } from "../session/status.js";
import { makeViewport, type Pair } from "../session/viewport.js";
import type { Box, Position } from "../space/box.js";
import type { View } from "../space/view.js";
import { type Look, schemeOf, type Theme } from "./colors.js";
import { layoutOf, type Margins, slicesOnBoard } from "./layout.js";
import type { PanePainter } from "./pane-painter.js";
import type { Cut, Layer, Voxels } from "./voxels.js";
import { StatusSignals } from "./world.js";

/** A way to show the world on the canvas, flat or solid, and what keys and buttons can do with it. */
export interface Display {
  zoom(steps: number): void;
  /** Each part is -1, 0 or 1. */
  nudge(direction: Pair): void;
  cellUnder(point: Pair): Position | null;
  /** The step from a cell to the next one in a direction on the screen. */
  stepToward(direction: Pair): Position;
}

/** Where the solid display's camera is, and then what it looks at: x, y and z of each, with the region 1 wide. */
export type Orbit = readonly number[];

/** What a viewer's client adds to it. The viewer follows any signal that these functions read. */
export interface ViewerOptions {
  /** In a page that scrolls, which keeps the plain wheel and one finger. Slices then have no labels, and fill the room. */
  readonly embedded?: boolean;
  /** The cells to fit in place of the board or the pattern, which is then not followed. */
  region?(): Box | undefined;
  /** In place of the system's theme, and of the theme's colors. */
  theme?(): Theme;
  palette?(): Look["palette"];
  /** Room around a grid of slices, and the share of a pane that a fitted pattern fills. */
  margins?(): Margins;
  fitShare?(): number;
  /** Whether the main button and one finger are the client's. If not, they move the camera. */
  toolInHand?(): boolean;
  /** The cell to get an inspection of. */
  inspected?(): Position | null;
  /** Draws over the cells of each pane. A solid has outlined boxes instead: the cursor, then the selection's pieces. */
  paintMarks?(painter: PanePainter, viewer: ViewerState): void;
  markedBoxes?(viewer: ViewerState): readonly (Box | null)[];
  /** Fetches solid-display.ts, which is large. Without it, or once it has failed, a 3-D world is shown as slices. */
  loadSolid?(): Promise<(viewer: ViewerState, ended: AbortSignal) => Display>;
  onSolidFailure?(): void;
  onError?(error: unknown): void;
}

export function mediaSignal(query: string, ended?: AbortSignal): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches), { signal: ended });
  return matches;
}

export function stopOnAbort(ended: AbortSignal, ...stops: (() => void)[]): void {
  for (const stop of stops) ended.addEventListener("abort", stop);
}

export class ViewerState {
  readonly canvas: HTMLCanvasElement;
  readonly options: ViewerOptions;
  readonly status: StatusSignals;
  /** Aborted when the viewer is disposed of. */
  readonly lifetime = new AbortController();

  readonly viewport = signal(makeViewport(2, 3));
  /** The canvas's size in CSS pixels, and how many device pixels make one. */
  readonly screen = signal<{ size: Pair; ratio: number }>({ size: [1, 1], ratio: 1 });
  /** Text, so that panning does not lay the panes out again. */
  readonly #axes = computed(() => this.viewport.value.axes.join());
  readonly layout = computed(() => {
    const [axes, margins] = [this.#axes.value.split(",").map(Number), this.options.margins?.()];
    const [{ size }, region] = [this.screen.value, this.options.region?.()];
    const sides = this.status.topology.value.axes.map((along, axis) =>
      Math.min(along.edges === "open" ? Infinity : along.size, Number(region?.shape[axis] ?? Infinity)),
    );
    return layoutOf(sides, axes, size, margins ?? [0, 0, 0, 0], this.options.embedded);
  });
  /** The viewport of the middle pane. */
  readonly middlePane = computed(() =>
    slicesOnBoard(this.viewport.value, this.status.topology.value, this.layout.value.slices),
  );
  readonly following = signal(false);
  readonly reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)", this.lifetime.signal);

  readonly #systemLight = mediaSignal("(prefers-color-scheme: light)", this.lifetime.signal);
  readonly chosenTheme = signal<Theme | null>(null);
  readonly theme = computed(
    () => this.chosenTheme.value ?? this.options.theme?.() ?? (this.#systemLight.value ? "light" : "dark"),
  );
  readonly palette = computed(() => this.options.palette?.());
  readonly scheme = computed(() => schemeOf(this.theme.value, this.palette.value));
  readonly color = signal<Look["color"]>("age");
  readonly trails = signal(true);

  readonly prefersSolid = signal(true);
  readonly solid = computed(
    () => this.status.dimensions.value === 3 && this.prefersSolid.value && this.options.loadSolid !== undefined,
  );
  /** Null until the camera is moved. */
  readonly orbit = signal<Orbit | null>(null);
  readonly cutting = signal(false);
  /** Shown in a solid while it is cut, and while a tool needs something to point at. */
  readonly layer = computed((): Layer | null => {
    const { axes, center } = this.viewport.value;
    const wanted = this.cutting.value || this.options.toolInHand?.();
    return wanted && axes.length === 3 ? { axis: axes[2], at: center[axes[2]] } : null;
  });
  readonly cameraSide = signal<Cut["from"]>("high");
  readonly cut = computed((): Cut | null =>
    this.cutting.value && this.layer.value ? { ...this.layer.value, from: this.cameraSide.value } : null,
  );

  /** The last picture, and what it shows. Until the next one comes it is moved and scaled with the viewport. */
  readonly picture = signal<{ bitmap: ImageBitmap; image?: ImageData; view: View; axes: readonly number[] } | null>(
    null,
  );
  readonly voxels = signal<Voxels | null>(null);
  readonly inspection = signal<Inspection | null>(null);

  constructor(canvas: HTMLCanvasElement, status: Status, options: ViewerOptions) {
    [this.canvas, this.status, this.options] = [canvas, new StatusSignals(status), options];
  }

  readonly report = (error: unknown): void => {
    if (!this.lifetime.signal.aborted) (this.options.onError ?? reportError)(error);
  };

  /** The canvas's context, with a pixel for each of the device's. */
  context(): CanvasRenderingContext2D {
    const { canvas } = this;
    const { size, ratio } = this.screen.value;
    const [width, height] = size.map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new HostError("this browser cannot draw on a canvas");
    return context;
  }
}
