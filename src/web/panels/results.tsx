// What a study found. Its files are the command line's, and its charts are shown as the pictures that they are.
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useApp } from "../components/context.js";
import { Section } from "../components/controls.js";
import { saveAs } from "../state/saving.js";
import { play } from "../state/worlds.js";
import type { Outcome } from "../worker/study.js";

const PURPOSES: Readonly<Record<string, string>> = {
  "report.html": "All of this and the method, to hand in",
  "summary.csv": "A row for each rule and radius",
  "trials.csv": "A row for each trial",
};
const MOST_SKIPPED = 10;
const WATCH_SPEED = 15;

function Picture({ blob, alt }: { readonly blob: Blob; readonly alt: string }): VNode {
  const address = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img src={address} alt={alt} />;
}

function TypicalTrial({ name, ending, picture, scene }: Outcome): VNode {
  const app = useApp();
  const watch = (): void => {
    app.page.dialog.value = null;
    if (app.page.narrow.value) app.page.panel.value = null;
    if (scene) app.act(play(app, scene, WATCH_SPEED));
  };
  return (
    <figure>
      <Picture blob={picture} alt="" />
      <figcaption>
        <strong>{name}</strong> {ending}
      </figcaption>
      {scene && (
        <button type="button" class="button" aria-label={`Watch: ${name} ${ending}`} onClick={watch}>
          Watch
        </button>
      )}
    </figure>
  );
}

export function Results(): VNode {
  const { page } = useApp();
  const [results, trouble] = [page.results.value, page.resultsTrouble.value];
  if (!results) return <p>No study has been run yet.</p>;
  const { method, findings, skipped, files, charts, outcomes } = results;
  return (
    <>
      <p class="hint">{method}</p>
      {trouble && (
        <p class="problem" role="alert">
          These results will not survive a reload, because {trouble}.
        </p>
      )}
      <Section title="Save before your next study">
        <div class="offers study-files">
          {files.toReversed().map((file) => (
            <button type="button" class="offer" key={file.name} onClick={() => saveAs(file, file.name)}>
              <strong>{file.name}</strong> <span>{PURPOSES[file.name] ?? "The world that the trials began with"}</span>
            </button>
          ))}
        </div>
      </Section>
      <div class="study-charts">
        {charts.map(({ title, file }) => (
          <figure key={file.name}>
            <Picture blob={file} alt={title} />
            <button type="button" class="tool" onClick={() => saveAs(file, file.name)}>
              Save {file.name}
            </button>
          </figure>
        ))}
      </div>
      <Section title="Findings">
        <ul class="study-findings">
          {findings.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
          {skipped.slice(0, MOST_SKIPPED).map((line) => (
            <li key={line}>Skipped {line}.</li>
          ))}
        </ul>
      </Section>
      {outcomes.length > 0 && (
        <Section title="Typical outcomes">
          <div class="study-outcomes">
            {outcomes.map((outcome, index) => (
              <TypicalTrial key={index} {...outcome} />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}
