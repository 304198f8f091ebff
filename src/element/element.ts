import { effect, signal } from "@preact/signals-core";
import { InputError, messageOf } from "../base/errors.js";
import type { Outcome } from "../simulation/simulation.js";
import { stopOnAbort } from "../viewer/state.js";
import { ATTRIBUTES, describesWorld, describeWorld, readSettings, startsOf } from "./attributes.js";
import { Face } from "./face.js";
import type { PolyLifeElement } from "./interface.js";
import { type Client, closing, isClosing, Playback } from "./playback.js";
import { watchSurroundings } from "./surroundings.js";

/** A promise that others settle. It is no fault if nobody waits for it, since the element shows its own errors. */
class Readiness {
  /** Undefined once it is settled. */
  #settle: ((outcome?: Promise<never>) => void) | undefined;
  readonly promise = new Promise<void>((resolve) => (this.#settle = resolve));

  get settled(): boolean {
    return !this.#settle;
  }

  settle(error?: unknown): void {
    this.promise.catch(() => undefined);
    this.#settle?.(error ? Promise.reject(error) : undefined);
    this.#settle = undefined;
  }
}

/** While the page is being parsed, an element's text may be still to come. */
async function parsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
}

/** Node has no HTMLElement to extend. */
const Base = globalThis.HTMLElement ?? Object;

/** interface.ts says what its members do. */
export class PolyLife extends Base implements Omit<PolyLifeElement, "addEventListener"> {
  static readonly observedAttributes = ATTRIBUTES;

  readonly #face = new Face(this.attachShadow({ mode: "open" }), {
    toggle: () => (this.paused ? this.play() : this.pause()),
    step: () => this.#showFailure(this.advance()),
    rewind: () => this.#showFailure(this.rewind()),
    fit: () => this.fit(),
    openApp: () => this.#showFailure(this.#openApp()),
    viewer: () => this.#playback?.viewer.value,
  });
  readonly #textObserver = new MutationObserver(() => this.#textChanged());
  readonly #playing = signal(false);
  readonly #palette = signal<string | undefined>(undefined);
  /** From when the element enters a page until it has left. */
  #stay: { readonly lifetime: AbortController; readonly client: Client } | undefined;
  #playback: Playback | undefined;
  #readiness = new Readiness();
  /** Counts the changes, so that work for an earlier one gives way. */
  #changes = 0;
  /** Whether the world that is opening is yet to be announced, and whether `autoplay` still has a say. */
  #fresh = false;
  #mayAutoplay = true;
  /** The calls so far. Those that follow an advance take effect after it, even if it has to wait for its world. */
  readonly #calls = { play: 0, pause: 0 };
  #figures = { generation: 0n, population: 0n };

  get ready(): Promise<void> {
    this.#catchUp();
    return this.#readiness.promise;
  }

  get generation(): bigint {
    return this.#figures.generation;
  }

  get population(): bigint {
    return this.#figures.population;
  }

  get paused(): boolean {
    return !this.#playing.peek();
  }

  play(): void {
    this.#calls.play++;
    this.#setPlaying(true);
  }

  pause(): void {
    this.#catchUp();
    this.#calls.pause++;
    this.#mayAutoplay = false;
    this.#setPlaying(false);
    this.#playback?.interrupt();
  }

  advance(generations: number | bigint = 1): Promise<Outcome> {
    const { play, pause } = this.#calls;
    return this.#whenReady((playback) => {
      const playsOn = play !== this.#calls.play && !this.paused;
      this.#setPlaying(playsOn);
      this.#playing.value = false;
      const outcome = playback.advance(generations);
      if (pause !== this.#calls.pause) playback.interrupt();
      this.#playing.value = playsOn;
      return outcome;
    });
  }

  rewind(): Promise<void> {
    return this.#whenReady((playback) => playback.rewind());
  }

  fit(): void {
    this.#playback?.fit();
  }

  connectedCallback(): void {
    if (this.#stay) return;
    const lifetime = new AbortController();
    const surroundings = watchSurroundings(this, this.#face.probe, lifetime.signal);
    const client: Client = {
      ...surroundings,
      canvas: this.#face.canvas,
      playing: this.#playing,
      onStatus: ({ generation, population }) => this.#setFigures(generation, population),
      onEnd: () => {
        this.#setPlaying(false);
        this.#announce("ended");
      },
      onFailure: (error) => this.#fail(error),
    };
    this.#stay = { lifetime, client };
    this.#textObserver.observe(this, { childList: true, characterData: true, subtree: true });
    stopOnAbort(
      lifetime.signal,
      () => this.#textObserver.disconnect(),
      effect(() => this.#face.showColors(surroundings.theme.value, this.#palette.value)),
    );
    this.#invalidate();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected || !this.#stay) return;
      this.#stay.lifetime.abort();
      this.#stay = undefined;
      this.#close();
      this.#readiness.settle(closing());
      this.#invalidate();
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (now === before) return;
    if (name === "autoplay" || describesWorld(name)) this.#mayAutoplay = true;
    this.#invalidate();
  }

  /** The observer reports only later. */
  #catchUp(): void {
    if (this.#textObserver.takeRecords().length > 0) this.#textChanged();
  }

  #textChanged(): void {
    if (startsOf(this).length > 0) return;
    this.#mayAutoplay = true;
    this.#invalidate();
  }

  #invalidate(): void {
    if (this.#readiness.settled) this.#readiness = new Readiness();
    const change = ++this.#changes;
    const isLatest = (): boolean => change === this.#changes;
    this.#update(isLatest).catch((error) => isLatest() && this.#fail(error));
  }

  /** Makes the element what its attributes and text say. The world goes on unless it is described differently. */
  async #update(isLatest: () => boolean): Promise<void> {
    await parsed();
    if (!isLatest() || !this.#stay) return;
    const description = describeWorld(this);
    if (!this.#playback || JSON.stringify(description) !== JSON.stringify(this.#playback.description)) {
      this.#playback?.close();
      this.#playback = new Playback(description, this.#stay.client);
      this.#fresh = true;
    }
    const playback = this.#playback;
    const title = await playback.opened;
    if (!isLatest()) return;
    try {
      const settings = readSettings(this);
      this.#palette.value = settings.palette;
      this.#face.showWorld(title, this.hasAttribute("controls"), settings.app !== undefined);
      await playback.configure(settings);
    } catch (error) {
      if (this.#fresh || !isLatest()) throw error;
      // A bad setting, such as a speed that is half typed, does not cost a world that is under way.
      return this.#report(error);
    }
    if (!isLatest()) return;
    const [fresh, autoplay] = [this.#fresh, this.#mayAutoplay && this.hasAttribute("autoplay")];
    [this.#fresh, this.#mayAutoplay] = [false, false];
    if (fresh) this.#announce("load");
    this.#readiness.settle();
    if (autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#setPlaying(true);
  }

  /** At once if it can be, so that calls take effect in the order in which they were made. */
  async #whenReady<T>(work: (playback: Playback) => Promise<T>): Promise<T> {
    if (!this.isConnected) throw new InputError("the element must be in a page first");
    for (;;) {
      const { ready } = this;
      if (this.#readiness.settled && this.#playback) return work(this.#playback);
      await ready;
    }
  }

  async #openApp(): Promise<void> {
    open(await this.#whenReady((playback) => playback.link()), "_blank", "noopener");
  }

  #showFailure(work: Promise<unknown>): void {
    work.catch((error) => isClosing(error) || this.#face.showMessage(messageOf(error)));
  }

  #fail(error: unknown): void {
    this.#changes++;
    this.#close();
    this.#report(error);
  }

  #report(error: unknown): void {
    const message = messageOf(error);
    if (this.#readiness.settled) this.#readiness = new Readiness();
    this.#readiness.settle(error);
    this.#face.showMessage(message);
    this.dispatchEvent(new ErrorEvent("error", { error, message }));
  }

  #close(): void {
    this.#playback?.close();
    this.#playback = undefined;
    this.#face.hideWorld();
    this.#figures = { generation: 0n, population: 0n };
    this.#mayAutoplay = true;
    this.#setPlaying(false);
  }

  #setPlaying(playing: boolean): void {
    if (playing !== this.paused) return;
    this.#playing.value = playing;
    this.#face.showPlaying(playing);
    this.#announce(playing ? "play" : "pause");
  }

  #setFigures(generation: bigint, population: bigint): void {
    const moved = generation !== this.generation;
    if (moved || population !== this.population || this.#fresh) this.#face.showFigures(generation, population);
    this.#figures = { generation, population };
    if (moved) this.#announce("generation");
  }

  /** Listeners may change the element, so they hear of a change only once it is complete. */
  #announce(type: string): void {
    queueMicrotask(() => this.dispatchEvent(new Event(type)));
  }
}
