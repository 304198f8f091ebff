import type { VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { useApp } from "../components/context.js";
import { Choice, Section } from "../components/controls.js";
import { JobProgress } from "../components/jobs.js";
import type { App } from "../state/app.js";
import { Job } from "../state/jobs.js";
import { Canceled, sentenceOf } from "../state/notices.js";
import { fetchPacked } from "../state/workers.js";
import type { KeptStudy } from "../storage.js";

interface StudyField {
  readonly label: string;
  readonly first?: string;
  /** What an empty field means. */
  readonly placeholder: string;
}

/** By the names of a study's options, whose defaults they show. */
const FIELDS = {
  threshold: { label: "Thresholds", first: "1-16", placeholder: "None" },
  radius: { label: "Radii", first: "1-5", placeholder: "The rule's own" },
  rule: { label: "Other rules", placeholder: "Such as life,B36/S23" },
  size: { label: "Board size", placeholder: "128x128" },
  steps: { label: "Generations at most", placeholder: "2000" },
  density: { label: "Start density", placeholder: "scaled" },
  trials: { label: "Trials of each", placeholder: "40" },
  seed: { label: "Seed", placeholder: "Random" },
} satisfies Record<string, StudyField>;
type FieldName = keyof typeof FIELDS;
const ONLY_FOR_RANDOM: readonly FieldName[] = ["density", "trials", "seed"];

const STARTS = [
  ["random", "Random boards"],
  ["world", "This world"],
] as const;

const startsOnWorld = ({ page }: App): boolean => page.studyFields.value.start === "world";
const textOf = ({ page }: App, name: FieldName): string =>
  page.studyFields.value[name] ?? (FIELDS[name] as StudyField).first ?? "";

function enter({ page: { studyFields } }: App, name: string, text: string): void {
  studyFields.value = { ...studyFields.value, [name]: text };
}

async function keepStudy({ documents, page }: App, study: KeptStudy): Promise<void> {
  page.resultsTrouble.value = await documents.keeper.prefer("study", study).then(() => "", messageOf);
}

/** Brings back the study of an earlier visit. Nothing that was typed or found since gives way to it. */
async function restoreStudy({ documents, page: { results, studyFields } }: App): Promise<void> {
  const { study } = await documents.keeper.preferences("study");
  if (!study || results.value) return;
  results.value = study.results;
  if (Object.keys(studyFields.value).length === 0) studyFields.value = study.fields;
}

async function runStudy(app: App): Promise<void> {
  const [{ page, jobs, session, notices }, onWorld, fields] = [app, startsOnWorld(app), app.page.studyFields.value];
  const given = (Object.keys(FIELDS) as FieldName[])
    .filter((name) => textOf(app, name).trim() && !(onWorld && ONLY_FOR_RANDOM.includes(name)))
    .map((name) => [name, textOf(app, name).trim()] as const);
  const job = (page.study.value = new Job("Running the study", "study"));
  const show = (): void => void (page.dialog.value = "results");
  page.studyProblem.value = "";
  try {
    const results = await jobs.run(job, async (tasks, report) => {
      const start = onWorld ? await fetchPacked(session) : undefined;
      return tasks.study(Object.fromEntries(given), start, page.tables, report);
    });
    await keepStudy(app, { fields, results });
    page.results.value = results;
    if (page.panel.value === "study" && !page.dialog.value) show();
    else notices.notify("The study is done.", { action: { label: "See the results", run: show } });
  } catch (error) {
    if (page.panel.value !== "study") notices.report(error);
    if (!(error instanceof Canceled)) page.studyProblem.value = sentenceOf(error);
  } finally {
    page.study.value = undefined;
  }
}

function Input({ name }: { readonly name: FieldName }): VNode {
  const [app, id] = [useApp(), useId()];
  const { label, placeholder } = FIELDS[name];
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        placeholder={name === "size" && startsOnWorld(app) ? "To fit" : placeholder}
        value={textOf(app, name)}
        onInput={({ currentTarget }) => enter(app, name, currentTarget.value)}
      />
    </div>
  );
}

export function Study(): VNode {
  const app = useApp();
  const [{ study, studyProblem, results, dialog }, onWorld] = [app.page, startsOnWorld(app)];
  // Where there is no storage, the stage has said so.
  useEffect(() => void restoreStudy(app).catch(() => undefined), [app]);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!study.value) void runStudy(app);
  };
  return (
    <form class="study" onSubmit={submit}>
      <Section title="How long does a population last?">
        <p class="hint">
          A study tries every rule at every radius. Under threshold N, a cell is born with N live neighbors and survives
          with N-1 to N+1. The radius is how far its neighbors reach.
        </p>
        <div class="row">
          <Input name="threshold" />
          <Input name="radius" />
        </div>
        {study.value ? (
          <JobProgress job={study.value} />
        ) : (
          <div class="row">
            <button type="submit" class="button primary">
              Run the study
            </button>
            {results.value && (
              <button type="button" class="button" onClick={() => (dialog.value = "results")}>
                See the results
              </button>
            )}
          </div>
        )}
        {studyProblem.value && (
          <p class="problem" role="alert">
            {studyProblem}
          </p>
        )}
      </Section>
      <Section title="More settings">
        <Input name="rule" />
        <div class="row">
          <Input name="size" />
          <Input name="steps" />
        </div>
        <Choice
          label="Start from"
          value={onWorld ? "world" : "random"}
          options={STARTS}
          onChange={(start) => enter(app, "start", start)}
        />
        {!onWorld && (
          <>
            <div class="row">
              {ONLY_FOR_RANDOM.map((name) => (
                <Input key={name} name={name} />
              ))}
            </div>
            <p class="hint">
              A density is a share such as 0.5, or “scaled”: the one at which a rule gives the most births. The same
              seed gives the same results.
            </p>
          </>
        )}
      </Section>
    </form>
  );
}
