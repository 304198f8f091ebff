import { effect } from "@preact/signals";
import { HostError } from "../../base/errors.js";
import { lens, panSmoothly, zoomSmoothly } from "../state/camera.js";
import { cellUnder, layout } from "./layout.js";
import { listenForNavigation } from "./navigation.js";
import { paint } from "./paint.js";
import { listenForTools } from "./pointers.js";

const NUDGE_SHARE = 0.15;

/** Shows a plane, or a grid of slices, on a canvas. Returns what ends that. */
export function mountFlat(canvas: HTMLCanvasElement): () => void {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new HostError("this browser cannot draw on a canvas");
  listenForTools(canvas, cellUnder);
  listenForNavigation(canvas);
  lens.value = {
    zoom: zoomSmoothly,
    nudge([x, y]) {
      const pixels = NUDGE_SHARE * Math.min(...layout.value.tile);
      panSmoothly([x * pixels, y * pixels]);
    },
    reset: () => undefined,
    capture: () => canvas,
  };
  return effect(() => paint(context));
}
