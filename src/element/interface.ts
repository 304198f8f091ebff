// The types of polylife/element. They import little, so that the viewer's declarations need not be shipped.
import type { Outcome } from "../simulation/simulation.js";

/** The events of `<poly-life>`. None bubbles. */
export interface PolyLifeEventMap extends HTMLElementEventMap {
  /** A world has been opened. */
  load: Event;
  /** The element shows a message in place of a world. */
  error: ErrorEvent;
  play: Event;
  pause: Event;
  /** Playing has reached `steps`, or nothing lives. With `loop` it starts over instead. */
  ended: Event;
  /** `generation` has changed. At high speeds, not every one is seen. */
  generation: Event;
}

/** `<poly-life>`: a live pattern in a page. */
export interface PolyLifeElement extends HTMLElement {
  /** Resolves when the element is in a page and has the world that it now describes. Rejects on bad input. */
  readonly ready: Promise<void>;
  /** The number of the current generation. */
  readonly generation: bigint;
  /** How many cells are not 0. */
  readonly population: bigint;
  /** False from `play` on, even while the element rests off the screen. */
  readonly paused: boolean;
  /** Runs at `speed` while on the screen, from the start if the end was reached. */
  play(): void;
  /** Also interrupts `advance`. */
  pause(): void;
  /** Pauses, and advances by some generations, or until nothing lives. By default by one. */
  advance(generations?: number | bigint): Promise<Outcome>;
  /** Goes back to the start. */
  rewind(): Promise<void>;
  /** Undoes panning and zooming. */
  fit(): void;

  addEventListener<Type extends keyof PolyLifeEventMap>(
    type: Type,
    listener: (this: PolyLifeElement, event: PolyLifeEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "poly-life": PolyLifeElement;
  }
}
