import { bigMax, bigMin } from "../base/numbers.js";
import { fitted, makeViewport, type Pair, panned, pointOf, zoomed } from "../session/viewport.js";
import { type Box, boxOf, holds, moved, type Position } from "../space/box.js";
import { shapeOf } from "../space/topology.js";
import { stopOnAbort, type ViewerState } from "./state.js";
import { regionOfView } from "./voxels.js";
import type { ViewedWorld } from "./world.js";

/** A small pattern is not blown up beyond this, so that there is room around it. */
const FIT_ZOOM = 4.25;
/** The share of what remains of a glide that is done each millisecond. */
const EASE = 0.018;
/** A pattern that leaves the screen again within so many frames is too fast for the zoom. */
const LEAST_FRAMES_IN_VIEW = 8;

interface Glide {
  readonly zoom: number;
  readonly about: Pair;
  readonly by: Pair;
}

/** Moves a viewer's viewport: smoothly or at once, to fit the pattern, and to keep up with it. */
export class Camera {
  readonly #world: ViewedWorld;
  readonly #state: ViewerState;
  #glide: Glide | null = null;
  #framesInView = Infinity;

  constructor(world: ViewedWorld, state: ViewerState) {
    [this.#world, this.#state] = [world, state];
    const { viewport, layout, following, status } = state;
    const follow = (): void => void (following.value && this.#follow().catch(state.report));
    let before = layout.value;
    stopOnAbort(
      state.lifetime.signal,
      () => (this.#glide = null),
      status.revision.subscribe(follow),
      following.subscribe(follow),
      // A solid's region moves with its pattern, and takes along the layer that it would leave behind.
      state.voxels.subscribe((voxels) => {
        const region = voxels && state.solid.value && regionOfView(voxels.view);
        if (!region || holds(region, viewport.value.center)) return;
        viewport.value = {
          ...viewport.value,
          center: moved(
            region.origin,
            region.shape.map((side) => side / 2n),
          ),
        };
      }),
      // Slices grow and shrink with the canvas, and their cells with them.
      layout.subscribe((now) => {
        const steps = Math.log2(now.paneSize[0] / before.paneSize[0]);
        const sameGrid = now.panes.length > 1 && now.panes.length === before.panes.length;
        before = now;
        if (sameGrid && steps !== 0) queueMicrotask(() => (viewport.value = zoomed(viewport.value, steps)));
      }),
    );
  }

  /** Eases to another zoom, and ends on a crisp one. */
  zoomSmoothly(steps: number, about: Pair = [0, 0]): void {
    const viewport = this.#state.viewport.value;
    const from = this.#glide?.zoom ?? viewport.zoom;
    const { zoom } = zoomed({ ...viewport, zoom: from }, steps);
    const stuck = steps !== 0 && Math.abs(this.#crisp(zoom) - from) < 1e-6;
    this.#glideTo({ zoom: this.#crisp(zoom, !stuck ? Math.round : steps > 0 ? Math.ceil : Math.floor), about });
  }

  panSmoothly([x, y]: Pair): void {
    this.#state.following.value = false;
    this.#glideTo({ by: [x + (this.#glide?.by[0] ?? 0), y + (this.#glide?.by[1] ?? 0)] });
  }

  /** Follows a finger or a pointer at once. */
  move(by: Pair, steps = 0, about: Pair = [0, 0]): void {
    const { viewport, following } = this.#state;
    this.#glide = null;
    following.value = false;
    viewport.value = zoomed(panned(viewport.value, by), steps, about);
  }

  /** Goes to the next slice or the one before. Past the end of the board, that is the other end or none. */
  changeSlice(axis: number, by: number): void {
    const { viewport, following, status } = this.#state;
    const [along, { center }] = [status.topology.value.axes[axis], viewport.value];
    const next = center[axis] + BigInt(by);
    const at = along.edges === "wrap" ? (next + BigInt(along.size)) % BigInt(along.size) : next;
    following.value = false;
    viewport.value = { ...viewport.value, center: center.with(axis, this.nearestShown(center.with(axis, at))[axis]) };
  }

  /** The nearest cell that can be shown: on the board, and within a solid's region. */
  nearestShown(cell: Position): Position {
    const { solid, voxels, status } = this.#state;
    const region = solid.value && voxels.value && regionOfView(voxels.value.view);
    return status.topology.value.axes.map((along, axis) => {
      const within = (start: bigint, size: bigint): bigint => bigMax(start, bigMin(cell[axis], start + size - 1n));
      if (along.edges !== "open") return within(0n, BigInt(along.size));
      return region ? within(region.origin[axis], region.shape[axis]) : cell[axis];
    });
  }

  /** Shows the whole board, or the whole pattern where it is a speck on its board or space is open. */
  async fit(): Promise<void> {
    const found = await this.#world.bounds();
    const { viewport, layout, status, options } = this.#state;
    const [dimensions, shape] = [status.dimensions.value, shapeOf(status.topology.value)];
    const bounds = found?.origin.length === dimensions ? found : null;
    if (viewport.value.center.length !== dimensions) viewport.value = makeViewport(dimensions, FIT_ZOOM);
    const speck = shape && bounds?.shape.every((side, axis) => shape[axis] > 500 && Number(side) * 8 < shape[axis]);
    const region = options.region?.();
    if (region) return this.#frame(region, 1);
    if (shape && !speck) this.#frame(boxOf(shape), layout.value.panes.length > 1 || options.embedded ? 1 : 0.96);
    else if (bounds) this.#frame(bounds, options.fitShare?.() ?? 0.7);
    else viewport.value = makeViewport(dimensions, this.#crisp(FIT_ZOOM));
    if (bounds) this.#showSlicesOf(bounds);
  }

  /** Fits the pattern again once it has left the screen, and goes with it from slice to slice. */
  async #follow(): Promise<void> {
    const bounds = await this.#flatBounds();
    const { layout, following, options, status, viewport } = this.#state;
    if (!following.value || !bounds || options.region?.()) return;
    // On a board that is fitted, the edge of the pattern may lie on that of the pane.
    const outside = (distance: number, side: number): boolean =>
      Math.abs(distance) > layout.value.paneSize[side] / 2 + 1;
    const hurried = this.#framesInView++ < LEAST_FRAMES_IN_VIEW;
    if (this.#cornersOf(bounds).some((corner) => corner.some(outside))) {
      // A running pattern has moved on by the time that it is drawn, so a fast one needs room ahead.
      this.#frame(bounds, 0.6, status.running.value ? viewport.value.zoom - Number(hurried) : FIT_ZOOM);
      this.#framesInView = 0;
    }
    this.#showSlicesOf(bounds);
  }

  /** A solid has none, since it always shows all of its pattern. */
  async #flatBounds(): Promise<Box | null> {
    const bounds = await this.#world.bounds();
    const { solid, viewport } = this.#state;
    return !solid.value && bounds?.origin.length === viewport.value.center.length ? bounds : null;
  }

  /** The top right and bottom left corners, from the middle of a pane. Where rows are slanted, they reach furthest. */
  #cornersOf({ origin, shape }: Box): Pair[] {
    const [end, viewport] = [moved(origin, shape), this.#state.viewport.value];
    const [across] = viewport.axes;
    return [origin.with(across, end[across]), end.with(across, origin[across])].map((cell) => pointOf(viewport, cell));
  }

  /** Along each axis where some of a box is out of sight, goes to its middle slice. */
  #showSlicesOf({ origin, shape }: Box): void {
    const { viewport, middlePane, layout, status } = this.#state;
    const center = viewport.value.center.map((at, axis) => {
      const [along, place] = [status.topology.value.axes[axis], viewport.value.axes.indexOf(axis) - 2];
      const count = BigInt(layout.value.slices[place] ?? 1);
      const first = middlePane.value.center[axis] - count / 2n;
      if (place < 0 || (origin[axis] >= first && origin[axis] + shape[axis] <= first + count)) return at;
      // A pattern that lies across the seam of a torus has cells at both ends, and maybe none between them.
      const wraps = along.edges === "wrap" && shape[axis] === BigInt(along.size) && !this.#state.solid.value;
      return !wraps ? origin[axis] + shape[axis] / 2n : 2n * at < shape[axis] ? 0n : shape[axis] - 1n;
    });
    if (String(center) !== String(viewport.value.center)) viewport.value = { ...viewport.value, center };
  }

  #frame(box: Box, share: number, mostZoom = share < 1 ? FIT_ZOOM : undefined): void {
    const { viewport, layout } = this.#state;
    const [width, height] = layout.value.paneSize;
    const next = fitted(viewport.value, box, [width * share, height * share], mostZoom);
    this.#glide = null;
    // Slices are small, and rounding down could halve them.
    viewport.value = layout.value.panes.length > 1 ? next : { ...next, zoom: this.#crisp(next.zoom, Math.floor) };
  }

  /** The nearest zoom at which every cell covers the same whole number of device pixels. */
  #crisp(zoom: number, round = Math.round): number {
    const { ratio } = this.#state.screen.peek();
    const pixels = 2 ** zoom * ratio;
    return pixels < 1 ? zoom : Math.log2(round(pixels + 1e-9) / ratio);
  }

  #glideTo(goal: Partial<Glide>): void {
    const idle = !this.#glide;
    this.#glide = { zoom: this.#state.viewport.value.zoom, about: [0, 0], by: [0, 0], ...this.#glide, ...goal };
    if (idle) void this.#animate();
  }

  async #animate(): Promise<void> {
    const { viewport, reducedMotion } = this.#state;
    for (let before = performance.now(); this.#glide; ) {
      await new Promise(requestAnimationFrame);
      if (!this.#glide) return;
      const { zoom, about, by }: Glide = this.#glide;
      const steps = zoom - viewport.value.zoom;
      const arrived = reducedMotion.value || (Math.abs(steps) < 0.004 && Math.hypot(...by) < 1);
      const share = arrived ? 1 : 1 - (1 - EASE) ** (performance.now() - before);
      before = performance.now();
      viewport.value = panned(zoomed(viewport.value, steps * share, about), [by[0] * share, by[1] * share]);
      this.#glide = arrived ? null : { zoom, about, by: [by[0] * (1 - share), by[1] * (1 - share)] };
    }
  }
}
