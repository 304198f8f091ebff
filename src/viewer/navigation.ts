// Pan and zoom of the flat display, by mouse, trackpad and touch.
import type { Pair } from "../session/viewport.js";
import type { Camera } from "./camera.js";
import { locate } from "./layout.js";
import { stopOnAbort, type ViewerState } from "./state.js";

/** A wheel turns in notches of at least this many pixels. A trackpad starts with less, or goes sideways too. */
const LEAST_NOTCH = 40;
const GESTURE_MILLISECONDS = 160;
const STEPS_A_NOTCH = 0.5;
const PINCH_PIXELS_A_STEP = 70;

export function pointIn(element: Element, { clientX, clientY }: MouseEvent): Pair {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

const inPane = ({ layout }: ViewerState, point: Pair): Pair => locate(layout.value, point)?.point ?? [0, 0];

/** The middle of one or two pointers, and how far apart they are. */
function spanOf(points: Map<number, Pair>): { middle: Pair; distance: number } {
  const [a, b = a] = points.values();
  return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], distance: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

function listenForDrags(state: ViewerState, camera: Camera, signal: AbortSignal): void {
  const { canvas, options } = state;
  const points = new Map<number, Pair>();
  let dragging = false;
  const press = (event: PointerEvent): void => {
    canvas.setPointerCapture(event.pointerId);
    points.set(event.pointerId, pointIn(canvas, event));
    const taken = options.toolInHand?.() || (options.embedded && event.pointerType === "touch");
    dragging = points.size > 1 || event.button !== 0 || !taken;
  };
  const drag = (event: PointerEvent): void => {
    if (!points.has(event.pointerId)) return;
    const before = spanOf(points);
    const { middle, distance } = spanOf(points.set(event.pointerId, pointIn(canvas, event)));
    const steps = distance > 0 && before.distance > 0 ? Math.log2(distance / before.distance) : 0;
    const by: Pair = [before.middle[0] - middle[0], before.middle[1] - middle[1]];
    if (dragging) camera.move(by, steps, inPane(state, middle));
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    if (points.size === 2) camera.zoomSmoothly(0, inPane(state, spanOf(points).middle));
    points.delete(pointerId);
  };
  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", drag, { signal });
  canvas.addEventListener("pointerup", lift, { signal });
  canvas.addEventListener("pointercancel", lift, { signal });
}

function listenForWheels(state: ViewerState, camera: Camera, signal: AbortSignal): void {
  let gliding: ReturnType<typeof setTimeout> | undefined;
  const onWheel = (event: WheelEvent): void => {
    if (state.options.embedded) {
      if (!event.ctrlKey && !event.metaKey) return;
      state.following.value = false;
    }
    event.preventDefault();
    const { deltaMode, deltaX, deltaY, ctrlKey } = event;
    const point = inPane(state, pointIn(state.canvas, event));
    const notch = deltaMode !== WheelEvent.DOM_DELTA_PIXEL || (deltaX === 0 && Math.abs(deltaY) >= LEAST_NOTCH);
    if (notch && gliding === undefined) return camera.zoomSmoothly(-Math.sign(deltaY) * STEPS_A_NOTCH, point);
    // Browsers report a pinch on a trackpad as a wheel with Ctrl held.
    if (ctrlKey) camera.move([0, 0], -deltaY / PINCH_PIXELS_A_STEP, point);
    else camera.move([deltaX, deltaY]);
    clearTimeout(gliding);
    gliding = setTimeout(() => {
      gliding = undefined;
      camera.zoomSmoothly(0, point);
    }, GESTURE_MILLISECONDS);
  };
  state.canvas.addEventListener("wheel", onWheel, { passive: false, signal });
  stopOnAbort(signal, () => clearTimeout(gliding));
}

export function listenForNavigation(state: ViewerState, camera: Camera, ended: AbortSignal): void {
  listenForDrags(state, camera, ended);
  listenForWheels(state, camera, ended);
}
