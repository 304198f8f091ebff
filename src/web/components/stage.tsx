import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mountFlat } from "../stage/flat-stage.js";
import { fit } from "../state/camera.js";
import { act } from "../state/frames.js";
import { notice, notify } from "../state/notices.js";
import { carried, greeting, panel, prefersSolid, screen, solid, tool } from "../state/store.js";
import { Icon } from "./icon.js";
import { Inspector } from "./inspector.js";
import { SliceControls, SliceLabels } from "./slices.js";
import { SelectionBar, ToolBar, ViewBar } from "./toolbars.js";

const DESCRIPTION = "The cells. Arrow keys move the view, or the cursor of a tool, and Enter uses the tool.";

/** three.js is fetched only now. Without it or without WebGL, slices do instead. */
function mountSolidLater(canvas: HTMLCanvasElement): () => void {
  let unmount: (() => void) | undefined;
  import("../stage/solid-stage.js")
    .then(({ mountSolid }) => {
      if (canvas.isConnected) unmount = mountSolid(canvas);
    })
    .catch(() => {
      prefersSolid.value = false;
      act(fit());
      notify("The 3-D view could not start (it needs WebGL), so the world is shown as slices.");
    });
  return () => unmount?.();
}

function Cells({ mount }: { readonly mount: (canvas: HTMLCanvasElement) => () => void }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => (canvas.current ? mount(canvas.current) : undefined), [mount]);
  return (
    <canvas
      ref={canvas}
      class="cells"
      data-tool={carried.value ? "carry" : tool.value}
      tabIndex={0}
      role="application"
      aria-label={DESCRIPTION}
    />
  );
}

function Greeting(): VNode | null {
  if (!greeting.value) return null;
  const learn = (): void => {
    greeting.value = false;
    panel.value = "learn";
  };
  return (
    <div class="card greeting">
      <p>
        <strong>Four small rules make all of this.</strong>{" "}
        <span>Each cell lives or dies by how many of its neighbors are alive.</span>
      </p>
      <button type="button" class="button primary" onClick={learn}>
        Show me how
      </button>
      <button type="button" class="tool" aria-label="Dismiss" onClick={() => (greeting.value = false)}>
        <Icon name="close" />
      </button>
    </div>
  );
}

function Notices(): VNode {
  const shown = notice.value;
  const dismiss = (): void => void (notice.value = null);
  const respond = (): void => {
    dismiss();
    shown?.action?.run();
  };
  return (
    <div role="status">
      {shown && (
        <div class="card notice" data-problem={shown.problem}>
          <p>{shown.text}</p>
          {shown.action && (
            <button type="button" class="button" onClick={respond}>
              {shown.action.label}
            </button>
          )}
          <button type="button" class="tool" aria-label="Dismiss the message" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}

function watchSize(element: HTMLElement): () => void {
  const measure = (): void => {
    const size = [Math.max(element.clientWidth, 1), Math.max(element.clientHeight, 1)] as const;
    screen.value = { size, ratio: devicePixelRatio };
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  // Moving to a denser screen changes the ratio and not the size.
  addEventListener("resize", measure);
  measure();
  return () => {
    observer.disconnect();
    removeEventListener("resize", measure);
  };
}

export function Stage(): VNode {
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => (stage.current ? watchSize(stage.current) : undefined), []);
  return (
    <main class="stage" ref={stage}>
      <Cells key={solid.value} mount={solid.value ? mountSolidLater : mountFlat} />
      <SliceLabels />
      <ToolBar />
      <div class="stage-top">
        <SliceControls />
        <SelectionBar />
      </div>
      <ViewBar />
      <div class="stage-bottom">
        <Notices />
        <Inspector />
        <Greeting />
      </div>
    </main>
  );
}
