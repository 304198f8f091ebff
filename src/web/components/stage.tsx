import { useComputed, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentenceOf } from "../state/notices.js";
import { useApp } from "./context.js";
import { Icon } from "./icon.js";
import { Inspector } from "./inspector.js";
import { SlowJobs } from "./jobs.js";
import { SliceControls, SliceLabels } from "./slices.js";
import { StatePicker } from "./states.js";
import { SelectionBar, ToolBar, ViewBar } from "./toolbars.js";

const DESCRIPTION = "The cells. Arrow keys move the view, or the cursor of a tool, and Enter uses the tool.";

/** The viewer's canvas, which is older than any component. */
function Cells(): VNode {
  const { viewer, tools } = useApp();
  const { canvas } = viewer;
  const holder = useRef<HTMLDivElement>(null);
  canvas.dataset.tool = tools.carried.value ? "carry" : tools.tool.value;
  useLayoutEffect(() => {
    Object.assign(canvas, { className: "cells", tabIndex: 0, role: "application", ariaLabel: DESCRIPTION });
    holder.current?.append(canvas);
  }, [canvas]);
  return <div ref={holder} />;
}

function Greeting(): VNode | null {
  const { greeting, panel } = useApp().page;
  if (!greeting.value || panel.value === "learn") return null;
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
  const notice = useApp().notices.shown;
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

/** What is amiss with the world, for as long as it is, or until it is dismissed. */
function Warnings(): VNode | null {
  const { status, documents } = useApp();
  const text = useComputed(() => {
    const { warnings, engine, engineReason } = status.latest.value;
    // The app never asks for the reference engine, so the browser has left it no other.
    return [documents.trouble.value, ...warnings, engine === "reference" && engineReason]
      .filter(Boolean)
      .map(sentenceOf)
      .join(" ");
  }).value;
  const dismissed = useSignal("");
  if (text === "" || text === dismissed.value) return null;
  return (
    <div class="card notice" role="alert">
      <p>{text}</p>
      <button type="button" class="tool" aria-label="Dismiss the warning" onClick={() => (dismissed.value = text)}>
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Stage(): VNode {
  return (
    <main class="stage">
      <Cells />
      <SliceLabels />
      <ToolBar />
      <div class="stage-top">
        <SliceControls />
        <SelectionBar />
        <StatePicker />
      </div>
      <ViewBar />
      <div class="stage-bottom">
        <Warnings />
        <SlowJobs />
        <Notices />
        <Inspector />
        <Greeting />
      </div>
    </main>
  );
}
