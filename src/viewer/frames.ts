// A viewer pulls one frame at a time, and asks for the next only when it has drawn the last.
// So the world never gets ahead of the screen, and a slow screen never slows the simulation.
import { batch, computed, type ReadonlySignal } from "@preact/signals-core";
import { framingOf } from "../session/viewport.js";
import { stopOnAbort, type ViewerState } from "./state.js";
import type { FrameRequest, RenderedFrame, ViewedWorld } from "./world.js";

function requestOf(state: ViewerState): ReadonlySignal<FrameRequest> {
  // Close up, and in small slices, bright trails could be taken for live cells.
  const faint = computed(() => state.viewport.value.zoom > 3.2 || state.status.dimensions.value > 2);
  const inspected = computed(() => state.options.inspected?.() ?? null);
  return computed(() => {
    const trails = !state.trails.value ? 0 : faint.value ? 0.4 : 0.85;
    const look = { theme: state.theme.value, palette: state.palette.value, color: state.color.value, trails };
    const common = { look, inspected: inspected.value };
    if (state.solid.value) return { ...common, cut: state.cut.value };
    const [viewport, { ratio }, { paneSize, slices }] = [
      state.middlePane.value,
      state.screen.value,
      state.layout.value,
    ];
    const sharp = { ...viewport, zoom: viewport.zoom + Math.log2(ratio) };
    const { view } = framingOf(sharp, [paneSize[0] * ratio, paneSize[1] * ratio], slices);
    return { ...common, axes: viewport.axes, view };
  });
}

function show(state: ViewerState, asked: FrameRequest, frame: RenderedFrame): void {
  const { status, inspection, voxels, bitmap, image } = frame;
  const old = state.picture.peek();
  batch(() => {
    state.status.latest.value = status;
    if (inspection !== undefined) state.inspection.value = inspection;
    if (voxels) state.voxels.value = voxels;
    if (bitmap && "view" in asked) state.picture.value = { bitmap, image, view: asked.view, axes: asked.axes };
  });
  if (bitmap) old?.bitmap.close();
}

/** Pulls frames while the world moves, and whenever the view changes. Returns what asks for one more. */
export function pullFrames(world: ViewedWorld, state: ViewerState): () => void {
  const [request, ended] = [requestOf(state), state.lifetime.signal];
  let answered: FrameRequest | undefined;
  let [wanted, pulling, restUntil] = [false, false, 0];

  const pull = async (): Promise<void> => {
    const asked = request.peek();
    // While only time moves, at most a third of the world's time goes to pictures.
    if (ended.aborted || (!wanted && performance.now() < restUntil)) return;
    wanted = false;
    const frame = await world.render(asked, asked === answered);
    if (ended.aborted) return frame.bitmap?.close();
    answered = asked;
    restUntil = performance.now() + 2 * frame.milliseconds;
    show(state, asked, frame);
  };
  const keepPulling = async (): Promise<void> => {
    pulling = true;
    try {
      while (!ended.aborted && (wanted || state.status.moving.peek())) {
        await new Promise(requestAnimationFrame);
        await pull();
      }
    } finally {
      pulling = false;
    }
  };
  const refresh = (): void => {
    wanted = true;
    if (!pulling) keepPulling().catch(state.report);
  };
  stopOnAbort(ended, request.subscribe(refresh), () => state.picture.peek()?.bitmap.close());
  return refresh;
}
