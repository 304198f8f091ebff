import { computed } from "@preact/signals";
import { type Pair, panned, pointOf } from "../../session/viewport.js";
import { moved, type Position } from "../../space/box.js";
import type { App } from "./app.js";
import { paste, receive } from "./clipboard.js";
import { COMMAND_GROUPS, EDITS } from "./commands.js";
import { moveSelection, press, selectBetween } from "./editing.js";

const ARROWS: Readonly<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PAGES: Readonly<Record<string, number>> = { PageUp: -1, PageDown: 1 };
const PUNCTUATION: Readonly<Record<string, string>> = { Period: ".", Comma: ",", BracketLeft: "[", BracketRight: "]" };

/** A letter of another alphabet stands for what its key has on a US keyboard. */
function latinKeyOf({ key, code }: KeyboardEvent): string {
  return /^\P{ASCII}/u.test(key) ? (PUNCTUATION[code] ?? /^Key(.)$/.exec(code)?.[1] ?? key) : key;
}

function nameOf(event: KeyboardEvent): string {
  const [key, { ctrlKey, metaKey, shiftKey }] = [latinKeyOf(event), event];
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

function within(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

const isTyping = ({ target }: Event): boolean =>
  within(target, "input:not([type=range], [type=checkbox], [type=radio]), select");

/** Keys that a control with the focus, or the browser, has its own use for. */
function belongsElsewhere(app: App, event: KeyboardEvent, name: string): boolean {
  if (isTyping(event) || app.page.dialog.value !== null || event.altKey) return true;
  if (name === "Ctrl+C") return getSelection()?.isCollapsed === false;
  if (name === "Space" || name === "Enter") return within(event.target, "button, summary, input:not([type=range])");
  // The paste event brings the clipboard's content without a question.
  if (name === EDITS.paste.keys[0]) return true;
  return (name in ARROWS || name in PAGES || name === "Home") && within(event.target, "input, aside");
}

/** Puts the cursor on a cell, or as near as can be shown, and keeps it in sight. */
function pointAt({ viewer: { camera, layout, viewport, solid }, tools }: App, wanted: Position): Position {
  const cell = (tools.cursor.value = camera.nearestShown(wanted));
  const [point, { panes, paneSize }] = [pointOf(viewport.value, cell), layout.value];
  // Controls cover the rim of the stage, but not that of a slice.
  const reach = panes.length > 1 ? 0.51 : 0.45;
  if (!solid.value && point.some((distance, side) => Math.abs(distance) > reach * paneSize[side])) {
    viewport.value = panned(viewport.value, point);
  }
  return cell;
}

const cursorOf = ({ tools, viewer }: App): Position => tools.cursor.value ?? viewer.viewport.value.center;

function pressArrow(app: App, direction: Pair, extending: boolean): void {
  const [{ tool, inHand, carried, selection }, display] = [app.tools, app.viewer.display()];
  if (!display || !inHand.value) return display?.nudge(direction);
  const offset = display.stepToward(direction);
  if (selection.value && !carried.value && !extending) return app.act(moveSelection(app, offset));
  const from = cursorOf(app);
  const to = pointAt(app, moved(from, offset));
  app.tools.anchor = extending && tool.value === "select" ? ((selection.value && app.tools.anchor) ?? from) : null;
  if (app.tools.anchor) selectBetween(app, app.tools.anchor, to);
}

/** Works the stage by an arrow, a page key or Enter, and says whether the key was one of those. */
function pressOnStage(app: App, name: string, shift: boolean): boolean {
  const axis = app.viewer.viewport.value.axes.at(shift ? 3 : 2);
  if (name in ARROWS) pressArrow(app, ARROWS[name], shift);
  else if (name in PAGES && axis !== undefined) app.viewer.camera.changeSlice(axis, PAGES[name]);
  else if (name === "Enter" && app.tools.inHand.value) press(app, pointAt(app, cursorOf(app))).release?.();
  else return false;
  // From here on Enter belongs to the stage too, and not to whichever button had the focus.
  app.viewer.canvas.focus();
  return true;
}

function onKey(app: App, event: KeyboardEvent): void {
  const name = nameOf(event);
  if (belongsElsewhere(app, event, name)) return;
  const command = Object.values(COMMAND_GROUPS)
    .flat()
    .find(({ keys }) => keys.includes(name));
  command?.run(app);
  if (command || pressOnStage(app, name, event.shiftKey)) event.preventDefault();
}

/** However another slice comes to be the present one, the cursor goes there. */
function keepCursorInSlice({ viewer: { viewport }, tools: { cursor } }: App): void {
  const slice = computed(() => String(viewport.value.axes.slice(2).map((axis) => [axis, viewport.value.center[axis]])));
  slice.subscribe(() => {
    const { axes, center } = viewport.value;
    cursor.value &&= center.map((at, axis) => (axes.indexOf(axis) < 2 ? (cursor.value?.[axis] ?? at) : at));
  });
}

/** Keys, pasting and dropping, anywhere on the page. */
export function listenForKeys(app: App): void {
  keepCursorInSlice(app);
  addEventListener("keydown", (event) => onKey(app, event));
  // After a click, Space should run the world, not press the same button again.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  addEventListener("paste", (event) => {
    if (!isTyping(event)) app.act(paste(app, event.clipboardData));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    app.act(receive(app, event.dataTransfer));
  });
}
