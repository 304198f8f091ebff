import { effect } from "@preact/signals-core";
import { makeViewport } from "../session/viewport.js";
import { Camera } from "./camera.js";
import { showFlat } from "./flat-display.js";
import { pullFrames } from "./frames.js";
import { type Display, stopOnAbort, type ViewerOptions, ViewerState } from "./state.js";
import type { ViewedWorld } from "./world.js";

export interface Viewer extends ViewerState {
  /** Undefined while the solid display is being fetched. */
  readonly display: () => Display | undefined;
  /** Takes in the world's status now, and a picture soon. Call it after changing the world or starting it. */
  readonly sync: () => Promise<void>;
  /** Brings the board or the pattern into view. */
  readonly fit: () => Promise<void>;
  readonly camera: Camera;
  /** Lets go of the canvas, and asks nothing more of the world, which is left as it is. */
  readonly dispose: () => void;
}

/** Follows the canvas's size, and returns what measures it at once. */
function watchSize({ canvas, screen, lifetime }: ViewerState): () => void {
  const measure = (): void => {
    const size = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)] as const;
    screen.value = { size, ratio: devicePixelRatio };
  };
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  stopOnAbort(lifetime.signal, () => observer.disconnect());
  // Moving to a denser screen changes the ratio and not the size.
  addEventListener("resize", measure, { signal: lifetime.signal });
  return measure;
}

/** Shows a world on a canvas, whose size must come from CSS, and lets the user pan and zoom. */
export async function createViewer(
  world: ViewedWorld,
  canvas: HTMLCanvasElement,
  options: ViewerOptions = {},
): Promise<Viewer> {
  const state = new ViewerState(canvas, await world.status(), options);
  const [measure, camera, refresh] = [watchSize(state), new Camera(world, state), pullFrames(world, state)];
  let display: Display | undefined;

  const sync = async (): Promise<void> => {
    state.status.latest.value = await world.status();
    refresh();
  };
  const fit = async (): Promise<void> => {
    // The observer reports only before the next frame, which a hidden tab does not have.
    measure();
    await camera.fit();
    state.orbit.value = null;
  };
  const showSolid = async (ended: AbortSignal): Promise<void> => {
    try {
      const show = await options.loadSolid?.();
      if (!ended.aborted) display = show?.(state, ended);
    } catch {
      state.prefersSolid.value = false;
      options.onSolidFailure?.();
      await fit();
    }
  };

  stopOnAbort(
    state.lifetime.signal,
    effect(() => {
      const [viewport, grid] = [state.viewport.value, state.status.grid.value];
      if (viewport.grid !== grid) state.viewport.value = { ...viewport, grid };
    }),
    // An undo or a rule's text can change the space too.
    state.status.topology.subscribe(({ axes: { length } }) => {
      if (state.viewport.value.center.length !== length) state.viewport.value = makeViewport(length);
      fit().catch(state.report);
    }),
    effect(() => {
      const shown = new AbortController();
      display = state.solid.value ? undefined : showFlat(state, camera, shown.signal);
      if (!display) showSolid(shown.signal).catch(state.report);
      return () => shown.abort();
    }),
  );
  await fit().catch((error) => {
    state.lifetime.abort();
    throw error;
  });
  return Object.assign(state, { display: () => display, sync, fit, camera, dispose: () => state.lifetime.abort() });
}
