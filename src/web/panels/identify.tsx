import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Analysis } from "../../analysis/analysis.js";
import { counted, grouped } from "../../base/numbers.js";
import { findEntry } from "../../pattern/catalog.js";
import { Icon } from "../components/icon.js";
import { report } from "../state/notices.js";
import { changes, selection } from "../state/store.js";
import { fetchParcel, runErrand } from "../state/workers.js";

const MOST_KINDS_LISTED = 8;

const titleOf = (name: string): string => findEntry(name)?.title ?? name;

function headline({ fate, period, speed }: Analysis): string {
  return {
    extinct: "It dies out",
    still: "Still life",
    oscillator: `Oscillator of period ${period}`,
    spaceship: `Spaceship of period ${period}${speed ? `, ${speed}` : ""}`,
    stabilizes: "It settles, and ships escape",
    undecided: "Undecided",
  }[fate];
}

function story({ fate, generation, population, stopped }: Analysis): string {
  const [when, cells] = [`generation ${grouped(generation)}`, counted(population, "cell")];
  if (fate === "extinct") return `Nothing is left at ${when}.`;
  if (fate !== "undecided") return `From ${when} on, with ${cells} then.`;
  return `At ${when} it has ${cells}, and ${stopped === "too large" ? "is too large to follow" : "has not settled"}.`;
}

function Finding({ analysis }: { readonly analysis: Analysis }): VNode {
  const { name, startName, apgcode, objects } = analysis;
  const kinds = (objects ?? []).map(
    (kind) => `${grouped(kind.count)} × ${kind.name ? titleOf(kind.name) : kind.apgcode}`,
  );
  const known = startName ?? name;
  return (
    <div class="finding">
      <strong>{known ? `${titleOf(known)}: ${headline(analysis).toLowerCase()}` : headline(analysis)}</strong>
      <p>{story(analysis)}</p>
      {!name && kinds.length > 0 && (
        <p>
          {kinds.slice(0, MOST_KINDS_LISTED).join(", ")}
          {kinds.length > MOST_KINDS_LISTED && `, and ${counted(kinds.length - MOST_KINDS_LISTED, "other kind")}`}
        </p>
      )}
      {apgcode && <code>{apgcode}</code>}
    </div>
  );
}

/** Runs `analyze` on the selection, or else on the whole world. A change to the world ends it. */
export function Identify(): VNode {
  const finding = useSignal<Analysis | undefined>(undefined);
  const search = useSignal<AbortController | undefined>(undefined);
  const reset = (): void => {
    search.peek()?.abort();
    finding.value = undefined;
  };
  useEffect(() => {
    reset();
    return reset;
  }, [changes.value]);
  const identify = async (): Promise<void> => {
    reset();
    search.value = new AbortController();
    const { signal } = search.value;
    try {
      finding.value = await runErrand(async (errands) => errands.identify(await fetchParcel(selection.value)), signal);
    } finally {
      search.value = undefined;
    }
  };
  return (
    <>
      <button type="button" class="button" onClick={search.value ? reset : () => void identify().catch(report)}>
        <Icon name={search.value ? "close" : "identify"} />
        {search.value ? "Stop identifying" : selection.value ? "Identify the selection" : "Identify"}
      </button>
      <div class="findings" role="status">
        {finding.value && <Finding analysis={finding.value} />}
      </div>
    </>
  );
}
