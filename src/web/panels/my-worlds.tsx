import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { channels } from "../../render/palette.js";
import { useApp } from "../components/context.js";
import { Icon, type IconName } from "../components/icon.js";
import { MOST_NAME_LENGTH } from "../names.js";
import type { App } from "../state/app.js";
import { sentenceOf } from "../state/notices.js";
import { chooseFiles } from "../state/opening.js";
import { keepWorld } from "../state/settings.js";
import { openKept, startOver } from "../state/worlds.js";
import type { Summary, Thumbnail } from "../storage.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** A small pattern is not blown up to fill its picture. */
const LEAST_SIDE = 10;
/** So many are drawn at a time, which keeps the page quick however long the list is. */
const PAGE = 30;

function Picture({ thumbnail }: { readonly thumbnail?: Thumbnail }): VNode {
  const [canvas, { accent }] = [useRef<HTMLCanvasElement>(null), useApp().viewer.scheme.value];
  const { width, data } = thumbnail ?? { width: 1, data: new Uint8Array(1) };
  const height = data.length / width;
  const side = Math.max(width, height, LEAST_SIDE);
  useEffect(() => {
    const [image, color] = [new ImageData(width, height), [...channels(accent), 255]];
    data.forEach((state, at) => state && image.data.set(color, 4 * at));
    const context = canvas.current?.getContext("2d");
    context?.reset();
    context?.putImageData(image, (side - width) >> 1, (side - height) >> 1);
  }, [thumbnail, accent]);
  return <canvas ref={canvas} width={side} height={side} data-coarse={side <= 48} />;
}

function NameInput({ name, onDone }: { readonly name: string; readonly onDone: (name: string) => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (event.key === "Escape") event.currentTarget.value = name;
    else if (event.key !== "Enter") return;
    event.preventDefault();
    event.currentTarget.closest("li")?.querySelector("button")?.focus();
  };
  return (
    <input
      ref={input}
      type="text"
      aria-label="Name"
      maxLength={MOST_NAME_LENGTH}
      defaultValue={name}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => onDone(currentTarget.value.trim() || name)}
    />
  );
}

/** The world on the stage would be written again, so an empty one takes its place first. */
async function deleteWorld(app: App, id: string): Promise<void> {
  if (id === app.documents.current.value?.id) await startOver(app);
  await app.documents.delete(id);
  await keepWorld(app);
}

function Row({ world, change }: { readonly world: Summary; readonly change: (work: Promise<void>) => void }): VNode {
  const app = useApp();
  const [{ documents }, { id, name }] = [app, world];
  const asking = useSignal<"name" | "delete" | null>(null);
  const shown = id === documents.current.value?.id;
  const open = (): void => {
    app.page.dialog.value = null;
    if (!shown) app.act(openKept(app, world));
  };
  const rename = (typed: string): void => {
    asking.value = null;
    if (typed !== name) change(documents.rename(id, typed));
  };
  const tool = (label: string, icon: IconName, onClick: () => void): VNode => (
    <button type="button" class="tool" aria-label={`${label} ${name}`} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  return (
    <li class="kept" aria-current={shown}>
      <button type="button" class="kept-open" aria-label={`Open ${name}`} onClick={open}>
        <Picture thumbnail={world.thumbnail} />
        <strong hidden={asking.value === "name"}>{name}</strong>
        <span hidden={asking.value === "name"}>{shown ? "Open now" : DATE.format(world.date)}</span>
      </button>
      {asking.value === "name" && <NameInput name={name} onDone={rename} />}
      {asking.value === "delete" && (
        <button type="button" class="button danger" onClick={() => change(deleteWorld(app, id))}>
          Delete for good
        </button>
      )}
      {asking.value === null && tool("Rename", "pencil", () => (asking.value = "name"))}
      {asking.value === null && tool("Copy", "copy", () => change(documents.copy(id)))}
      {asking.value === "delete"
        ? tool("Keep", "close", () => (asking.value = null))
        : tool("Delete", "trash", () => (asking.value = "delete"))}
    </li>
  );
}

export function MyWorlds(): VNode {
  const app = useApp();
  const { documents } = app;
  const [worlds, problem, most] = [useSignal<readonly Summary[] | null>(null), useSignal(""), useSignal(PAGE)];
  const change = (work: Promise<void>): void => {
    problem.value = "";
    const report = (error: unknown): void => void (problem.value = sentenceOf(error));
    work
      .catch(report)
      .then(async () => (worlds.value = await documents.list()))
      .catch(report);
  };
  useEffect(() => change(keepWorld(app)), [app]);
  const leave = (next: () => void) => (): void => {
    app.page.dialog.value = null;
    next();
  };
  const current = documents.current.value;
  return (
    <>
      <div class="kept-actions">
        <button type="button" class="button" onClick={leave(() => app.act(startOver(app)))}>
          New world
        </button>
        <button type="button" class="button" onClick={leave(() => chooseFiles(app))}>
          Open a file
        </button>
        {current && !current.listed && (
          <button type="button" class="button" onClick={() => change(documents.rename(current.id, current.name))}>
            Add this one
          </button>
        )}
      </div>
      {problem.value && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {!worlds.value && !problem.value && <p>Your worlds are listed once the open one has been written…</p>}
      {worlds.value?.length === 0 && <p>None yet. A world comes here as soon as you draw in it or change it.</p>}
      <ul class="kept-list">
        {worlds.value?.slice(0, most.value).map((world) => (
          <Row key={world.id} world={world} change={change} />
        ))}
      </ul>
      {(worlds.value?.length ?? 0) > most.value && (
        <button type="button" class="button" onClick={() => (most.value += PAGE)}>
          Show older ones
        </button>
      )}
      <p class="hint">They are kept in this browser only, as they change. Save gives you a file.</p>
    </>
  );
}
