// A canvas keeps its first kind of context for good, so WebGL draws on one of its own, which is copied to the viewer's.
import { effect } from "@preact/signals-core";
import { LinearSRGBColorSpace, MOUSE, PerspectiveCamera, Raycaster, TOUCH, Vector2, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Turns } from "../work/turns.js";
import { SolidScene } from "./solid-scene.js";
import { type Display, type Orbit, stopOnAbort, type ViewerState } from "./state.js";

const FIELD_OF_VIEW = 32;
const FIRST_ORBIT: Orbit = [1.55, 1.15, 2.75, 0, 0, 0];
const POLL_MILLISECONDS = 2;
const NUDGE_RADIANS = Math.PI / 16;

/** Resolves when all that was asked of the GPU is done. To copy its picture any sooner would hold up the page. */
async function drawn(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  gl.deleteSync(fence);
}

/** Shows a 3-D world as voxels that can be orbited. It throws where WebGL is missing. */
export function showSolid(state: ViewerState, ended: AbortSignal): Display {
  const { canvas, screen, voxels, layer, orbit, options } = state;
  const renderer = new WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  const solid = new SolidScene();
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.02, 50);
  solid.scene.add(camera.add(solid.lamp));
  const controls = Object.assign(new OrbitControls(camera, canvas), { minDistance: 0.3, maxDistance: 12 });

  const gl = renderer.getContext() as WebGL2RenderingContext;
  const render = async (): Promise<void> => {
    const { size, ratio } = screen.value;
    if (String([...renderer.getSize(new Vector2()), renderer.getPixelRatio()]) !== String([size, ratio])) {
      renderer.setDrawingBufferSize(...size, ratio);
    }
    if (layer.value) state.cameraSide.value = solid.sideOf(layer.value, camera.position);
    renderer.render(solid.scene, camera);
    await drawn(gl);
    if (!ended.aborted) state.context().drawImage(renderer.domElement, 0, 0, canvas.width, canvas.height);
  };
  const turns = new Turns();
  const inTurn = (work: () => Promise<unknown> | void): void => void turns.take(work).catch(state.report);
  inTurn(() => renderer.compileAsync(solid.scene, camera).then(() => drawn(gl)));
  let scheduled = false;
  /** One picture is under way at a time, and the next shows all that has changed since. */
  const redraw = (): void => {
    if (scheduled) return;
    scheduled = true;
    inTurn(async () => {
      await new Promise(requestAnimationFrame);
      scheduled = false;
      if (!ended.aborted) await render();
    });
  };
  let placing = false;
  controls.addEventListener("change", () => {
    if (!placing) orbit.value = [...camera.position, ...controls.target];
  });

  stopOnAbort(
    ended,
    orbit.subscribe((place) => {
      camera.position.fromArray(place ?? FIRST_ORBIT);
      controls.target.fromArray(place ?? FIRST_ORBIT, 3);
      placing = true;
      controls.update();
      placing = false;
      redraw();
    }),
    effect(() => {
      const [width, height] = screen.value.size;
      const aspect = width / height;
      Object.assign(camera, { aspect, zoom: Math.min(1, aspect) }).updateProjectionMatrix();
      redraw();
    }),
    effect(() => {
      if (voxels.value) solid.showVoxels(voxels.value);
      solid.showMarks(state.theme.value, layer.value, options.markedBoxes?.(state) ?? []);
      redraw();
    }),
    effect(() => {
      const busy = options.toolInHand?.();
      const [LEFT, RIGHT] = busy ? [null, MOUSE.ROTATE] : [MOUSE.ROTATE, MOUSE.PAN];
      controls.mouseButtons = { LEFT, MIDDLE: MOUSE.PAN, RIGHT };
      controls.touches = { ONE: busy ? null : TOUCH.ROTATE, TWO: busy ? TOUCH.DOLLY_ROTATE : TOUCH.DOLLY_PAN };
    }),
    () => {
      controls.dispose();
      inTurn(() => {
        renderer.dispose();
        renderer.forceContextLoss();
      });
    },
  );
  return {
    zoom: (steps) => controls.dollyIn(2 ** (-steps / 3)),
    nudge([x, y]) {
      controls.rotateLeft(x * NUDGE_RADIANS);
      controls.rotateUp(y * NUDGE_RADIANS);
    },
    cellUnder([x, y]) {
      const [[width, height], caster] = [screen.value.size, new Raycaster()];
      caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
      return layer.value && solid.cellOn(layer.value, caster.ray);
    },
    stepToward([x, y]) {
      const [across, down] = state.viewport.value.axes
        .slice(0, 2)
        .map((axis) => ({ axis, seen: solid.directionOf(axis).transformDirection(camera.matrixWorldInverse) }))
        .sort((a, b) => Math.abs(b.seen.x) - Math.abs(a.seen.x));
      return [0n, 0n, 0n]
        .with(across.axis, BigInt(across.seen.x < 0 ? -x : x))
        .with(down.axis, BigInt(down.seen.y > 0 ? -y : y));
    },
  };
}
