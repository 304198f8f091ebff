import { effect } from "@preact/signals";
import { LinearSRGBColorSpace, MOUSE, PerspectiveCamera, Raycaster, TOUCH, Vector2, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { type Box, boxOf, offsetFrom } from "../../space/box.js";
import { lens } from "../state/camera.js";
import { cut, voxels } from "../state/frames.js";
import * as store from "../state/store.js";
import { listenForTools, toolIsInHand } from "./pointers.js";
import { SolidScene } from "./solid-scene.js";

const FIELD_OF_VIEW = 32;
const FIRST_PLACE = [1.55, 1.15, 2.75] as const;
const NUDGE_RADIANS = Math.PI / 16;

/** What the cursor covers: carried cells, the inspected neighborhood, or one cell. */
function cursorBox(): Box | null {
  const [cursor, carried] = [toolIsInHand() && store.cursor.value, store.carried.value];
  if (!cursor) return null;
  if (carried) return boxOf(carried.clip.shape, offsetFrom(carried.grip, cursor));
  const reach = BigInt(store.tool.value === "inspect" ? store.rule.value.radius : 0);
  return { origin: cursor.map((value) => value - reach), shape: cursor.map(() => 2n * reach + 1n) };
}

/** Shows a 3-D world as voxels that can be orbited. Returns what ends that. It throws where WebGL is missing. */
export function mountSolid(canvas: HTMLCanvasElement): () => void {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  const solid = new SolidScene();
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.02, 50);
  solid.scene.add(camera.add(solid.lamp));
  camera.position.set(...FIRST_PLACE);
  const controls = Object.assign(new OrbitControls(camera, canvas), { minDistance: 0.3, maxDistance: 12 });

  let scheduled = 0;
  const render = (): void => {
    scheduled = 0;
    renderer.render(solid.scene, camera);
  };
  const redraw = (): void => void (scheduled ||= requestAnimationFrame(render));
  controls.addEventListener("change", redraw);

  listenForTools(canvas, ([x, y]) => {
    const [width, height] = store.screen.value.size;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
    return cut.value && solid.cellOn(cut.value, caster.ray);
  });
  lens.value = {
    zoom: (steps) => controls.dollyIn(2 ** (-steps / 3)),
    nudge([x, y]) {
      controls.rotateLeft(x * NUDGE_RADIANS);
      controls.rotateUp(y * NUDGE_RADIANS);
    },
    reset: () => controls.reset(),
    capture() {
      render();
      return canvas;
    },
  };

  const endings = [
    effect(() => {
      const { size, ratio } = store.screen.value;
      renderer.setDrawingBufferSize(...size, ratio);
      Object.assign(camera, {
        aspect: size[0] / size[1],
        zoom: Math.min(1, size[0] / size[1]),
      }).updateProjectionMatrix();
      redraw();
    }),
    effect(() => {
      if (voxels.value) solid.showVoxels(voxels.value);
      solid.showMarks(store.theme.value, cut.value, [store.selection.value, cursorBox()]);
      redraw();
    }),
    effect(() => {
      const busy = toolIsInHand();
      controls.mouseButtons = {
        LEFT: busy ? null : MOUSE.ROTATE,
        MIDDLE: MOUSE.PAN,
        RIGHT: busy ? MOUSE.ROTATE : MOUSE.PAN,
      };
      controls.touches = { ONE: busy ? null : TOUCH.ROTATE, TWO: busy ? TOUCH.DOLLY_ROTATE : TOUCH.DOLLY_PAN };
    }),
  ];
  return () => {
    for (const end of endings) end();
    cancelAnimationFrame(scheduled);
    controls.dispose();
    renderer.dispose();
    renderer.forceContextLoss();
  };
}
