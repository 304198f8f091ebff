import type { VNode } from "preact";
import type { Analysis } from "../../analysis/analysis.js";
import { describeDetails, describeFate } from "../../analysis/describe.js";
import { grouped } from "../../base/numbers.js";
import { findEntry } from "../../pattern/catalog.js";
import { useApp } from "../components/context.js";
import { Icon } from "../components/icon.js";
import { JobProgress } from "../components/jobs.js";
import { IDENTIFY } from "../state/commands.js";

const CODE = "It names the object in any position, phase and orientation.";
/** For the lines of `describeDetails` whose labels a newcomer would not know. */
const MEANINGS: Readonly<Record<string, string>> = {
  Ship: "A speed of c would be one cell a generation.",
  Speed: "A speed of c would be one cell a generation.",
  Lifespan: "From generation 0 until it dies out or starts to repeat.",
  Heat: "The cells that change in a generation, on average.",
  Volatility: "The share of its cells that ever change.",
  Rules: "It does the same under any rule in this range.",
  Apgcode: CODE,
  Code: CODE,
};

const titleOf = (name: string): string => findEntry(name)?.title ?? name;

function headline(analysis: Analysis): string {
  const { fate, period, speed, ship, generation, startName } = analysis;
  const repeating = (kind: string, motion: Pick<Analysis, "period" | "speed">): string =>
    `${kind} of period ${grouped(motion.period ?? 1)}${motion.speed ? `, ${motion.speed}` : ""}`;
  const words = ship
    ? `${repeating("spaceship", ship)}, going round the board`
    : fate === "extinct"
      ? `it dies out at generation ${grouped(generation)}`
      : ["oscillator", "spaceship", "gun", "puffer"].includes(fate)
        ? repeating(describeFate(analysis), { period, speed })
        : describeFate(analysis).replace(": ", ", as ");
  return startName ? `${titleOf(startName)}: ${words}` : words.replace(/^./, (initial) => initial.toUpperCase());
}

function Finding({ analysis }: { readonly analysis: Analysis }): VNode {
  // The headline has the name already, if the start bears it.
  const name = analysis.name === analysis.startName ? null : analysis.name;
  const details = describeDetails({ ...analysis, name }, titleOf);
  return (
    <div class="finding">
      <strong>{headline(analysis)}</strong>
      <dl>
        {Object.entries(details).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {MEANINGS[label] === CODE ? <code>{text}</code> : text}
              {label in MEANINGS && <small>{MEANINGS[label]}</small>}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Identify(): VNode {
  const app = useApp();
  const [{ search, finding }, { selection }] = [app.page, app.tools];
  return (
    <>
      <button type="button" class="button" onClick={() => IDENTIFY.run(app)}>
        <Icon name="identify" />
        {`Identify the ${selection.value ? "selection" : "pattern"}`}
      </button>
      {search.value && <JobProgress job={search.value} />}
      <div class="findings" role="status">
        {finding.value && <Finding analysis={finding.value} />}
      </div>
    </>
  );
}
