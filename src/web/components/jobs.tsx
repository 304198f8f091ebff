import type { VNode } from "preact";
import type { Job } from "../state/jobs.js";
import { useApp } from "./context.js";

export function JobProgress({
  job,
  onCancel = job.cancel,
}: {
  readonly job: Job;
  readonly onCancel?: () => void;
}): VNode {
  const { text, share } = job.progress.value ?? {};
  return (
    <div class="job">
      <p>
        <span role="status">{job.text}…</span> <span class="hint">{text}</span>
      </p>
      {/* A bar that once had a value would keep it. */}
      <progress key={share === undefined} aria-label={job.text} value={share} />
      <button type="button" class="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

/** All that is taking long, unless an open panel or dialog shows it. */
export function SlowJobs(): VNode {
  const { jobs, page } = useApp();
  const open = new Set<string | null | undefined>([page.panel.value, page.dialog.value]);
  const cards = jobs.slow.value
    .filter(({ home }) => !open.has(home))
    .map((job) => (
      <div class="card" key={job}>
        <JobProgress job={job} />
      </div>
    ));
  return (
    <>
      {cards}
      {jobs.waits.value > 0 && jobs.slow.value.length === 0 && (
        <div class="card job">
          <p role="status">Working…</p>
          <progress aria-label="Working" />
        </div>
      )}
    </>
  );
}
