import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../base/numbers.js";
import type { FormatName } from "../../formats/write.js";
import type { App } from "../state/app.js";
import { writeClipboard } from "../state/clipboard.js";
import { COMMAND_GROUPS } from "../state/commands.js";
import { Job } from "../state/jobs.js";
import { sentenceOf } from "../state/notices.js";
import { openPattern } from "../state/opening.js";
import { saveGif, savePattern, savePng } from "../state/saving.js";
import { makeLink } from "../state/sharing.js";
import { useApp } from "./context.js";
import { Section, Slider } from "./controls.js";
import { Icon } from "./icon.js";
import { JobProgress } from "./jobs.js";
import { lazy } from "./lazy.js";

/**
 * The formats on offer: the extension, what it is good for, and the only number of dimensions that it holds. Asking the
 * table of formats would load every writer into the page.
 */
const FORMATS: readonly (readonly [FormatName, string, string, number?])[] = [
  ["rle", ".rle", "The usual format, for Golly and forums", 2],
  ["mc", ".mc", "Macrocell, for vast patterns", 2],
  ["cells", ".cells", "Plain text, to read by eye", 2],
  ["life106", ".lif", "A list of coordinates", 2],
  ["csv", ".csv", "For spreadsheets", 2],
  ["rle3", ".rle3", "For Golly's 3D.lua", 3],
  ["vox", ".vox", "A model for MagicaVoxel, up to 256 cells a side", 3],
  ["npy", ".npy", "An array for NumPy"],
  ["json", ".json", "Keeps everything"],
];

const MORE_KEYS: Readonly<Record<string, readonly (readonly [label: string, keys: string])[]>> = {
  Tools: [
    ["Move the cursor or selection", "Arrows"],
    ["Extend the selection", "Shift+Arrows"],
    ["Use the tool", "Enter"],
  ],
  View: [
    ["Pan or orbit", "Arrows"],
    ["Next slice", "PageDown"],
    ["Next row of slices", "Shift+PageDown"],
  ],
};

const MOST_ENTRIES = 100;

const closeDialog = ({ page }: App): void => void (page.dialog.value = null);

function Offer({ name, text, work }: { name: string; text: string; work: (app: App) => Promise<void> }): VNode {
  const app = useApp();
  const choose = (): void => {
    closeDialog(app);
    app.act(work(app));
  };
  return (
    <button type="button" class="offer" onClick={choose}>
      <strong>{name}</strong> <span>{text}</span>
    </button>
  );
}

function Save(): VNode {
  const { dimensions } = useApp().status;
  const frames = useSignal(100);
  return (
    <>
      <Section title="The pattern">
        <div class="offers">
          {FORMATS.filter(([, , , only]) => (only ?? dimensions.value) === dimensions.value).map(
            ([format, extension, text]) => (
              <Offer key={format} name={extension} text={text} work={(app) => savePattern(app, format, extension)} />
            ),
          )}
        </div>
      </Section>
      <Section title="What you see">
        <div class="offers">
          <Offer name=".png" text="A picture of the stage" work={savePng} />
          <Offer name=".gif" text="An animation from here on" work={(app) => saveGif(app, frames.value)} />
        </div>
        <Slider
          label="Length of the animation"
          least={2}
          most={500}
          value={frames.value}
          describe={(count) => counted(count, "generation")}
          onChange={(count) => void (frames.value = count)}
        />
      </Section>
    </>
  );
}

function Archive(): VNode | null {
  const [archive, query] = [useApp().page.archive.value, useSignal("")];
  if (!archive) return null;
  const found = archive.entries.filter((entry) => entry.toLowerCase().includes(query.value.toLowerCase()));
  return (
    <>
      <input
        type="search"
        aria-label="Search the archive"
        placeholder={`Search the ${counted(archive.entries.length, "pattern")} in this archive`}
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
      />
      <div class="offers entries">
        {found.slice(0, MOST_ENTRIES).map((entry) => (
          <Offer
            key={entry}
            name={entry.replace(/.*\//, "")}
            text={entry.replace(/[^/]*$/, "")}
            work={(app) => openPattern(app, archive.file, { entry })}
          />
        ))}
      </div>
      {found.length > MOST_ENTRIES && <p class="hint">Search to see the others.</p>}
    </>
  );
}

function Share(): VNode {
  const app = useApp();
  const made = useSignal<{ link?: string; problem?: string }>({});
  const job = useMemo(() => new Job("Making the link", "share"), []);
  useEffect(() => {
    makeLink(app, job).then(
      (link) => (made.value = { link }),
      (error) => (made.value = { problem: sentenceOf(error) }),
    );
    return job.cancel;
  }, [job]);
  const { link, problem } = made.value;
  const copy = (): void => {
    const copied = writeClipboard(new Blob([link ?? ""], { type: "text/plain" }));
    app.act(copied.then(() => app.notices.notify("Copied the link.")).finally(() => closeDialog(app)));
  };
  if (problem) return <p class="problem">{problem}</p>;
  return (
    <div class="section">
      <p class="hint">The link itself holds the pattern, the rule and the view. Nothing is uploaded.</p>
      <div class="row">
        <input
          type="text"
          aria-label="Link"
          readOnly
          placeholder="Making the link…"
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <button type="button" class="button primary" disabled={!link} onClick={copy}>
          Copy link
        </button>
      </div>
      {app.jobs.slow.value.includes(job) && <JobProgress job={job} onCancel={() => closeDialog(app)} />}
    </div>
  );
}

function Keys(): VNode {
  return (
    <div class="keys">
      {Object.entries(COMMAND_GROUPS).map(([group, commands]) => (
        <Section key={group} title={group}>
          <dl>
            {[...commands.map(({ label, keys }) => [label, keys[0]]), ...(MORE_KEYS[group] ?? [])].map(
              ([label, key]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    <kbd>{key}</kbd>
                  </dd>
                </div>
              ),
            )}
          </dl>
        </Section>
      ))}
    </div>
  );
}

const DIALOGS = {
  worlds: { title: "My worlds", Content: lazy(async () => (await import("../panels/my-worlds.js")).MyWorlds) },
  archive: { title: "Choose a pattern", Content: Archive },
  save: { title: "Save", Content: Save },
  share: { title: "Share", Content: Share },
  keys: { title: "Keys", Content: Keys },
  results: {
    title: "Results of the study",
    Content: lazy(async () => (await import("../panels/results.js")).Results),
  },
};

export function Dialogs(): VNode {
  const app = useApp();
  const { dialog } = app.page;
  const close = (): void => closeDialog(app);
  const element = useRef<HTMLDialogElement>(null);
  const open = dialog.value && DIALOGS[dialog.value];
  useLayoutEffect(() => {
    if (!open) return element.current?.close();
    element.current?.showModal();
    element.current?.scrollTo(0, 0);
  }, [open]);
  return (
    <dialog ref={element} class="card" data-name={dialog.value} aria-label={open?.title} closedby="any" onClose={close}>
      <header>
        <h2>{open?.title}</h2>
        <button type="button" class="tool" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      {open && <open.Content />}
    </dialog>
  );
}
