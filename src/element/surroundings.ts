import { computed, type ReadonlySignal, signal } from "@preact/signals-core";
import type { Theme } from "../viewer/colors.js";
import { mediaSignal, stopOnAbort } from "../viewer/state.js";

/** What an element must know of the page around it. */
export interface Surroundings {
  /** On the screen or nearly, in a tab that is shown. */
  readonly visible: ReadonlySignal<boolean>;
  readonly theme: ReadonlySignal<Theme>;
}

function watchVisibility(element: Element, ended: AbortSignal): ReadonlySignal<boolean> {
  const [near, hidden] = [signal(false), signal(document.hidden)];
  const observer = new IntersectionObserver((entries) => (near.value = entries[entries.length - 1].isIntersecting), {
    rootMargin: "50px",
  });
  observer.observe(element);
  stopOnAbort(ended, () => observer.disconnect());
  document.addEventListener("visibilitychange", () => (hidden.value = document.hidden), { signal: ended });
  return computed(() => near.value && !hidden.value);
}

/** The color scheme that the page gives an element, or null if it states none. */
function statedTheme(probe: Element): Theme | null {
  const { color, colorScheme } = getComputedStyle(probe);
  if (color === "rgb(255, 255, 255)") return "dark";
  return colorScheme !== "normal" || document.querySelector("meta[name=color-scheme]") ? "light" : null;
}

/** No event tells of a change of style, but one does of the transition that `probe` has for it. */
function watchTheme(probe: Element, visible: ReadonlySignal<boolean>, ended: AbortSignal): ReadonlySignal<Theme> {
  const [stated, systemDark] = [signal<Theme | null>(null), mediaSignal("(prefers-color-scheme: dark)", ended)];
  const look = (): void => void (stated.value = statedTheme(probe));
  probe.addEventListener("transitionend", look, { signal: ended });
  stopOnAbort(
    ended,
    visible.subscribe((seen) => seen && look()),
  );
  return computed(() => stated.value ?? (systemDark.value ? "dark" : "light"));
}

export function watchSurroundings(element: Element, probe: Element, ended: AbortSignal): Surroundings {
  const visible = watchVisibility(element, ended);
  return { visible, theme: watchTheme(probe, visible, ended) };
}
