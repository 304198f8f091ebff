import { effect, signal } from "@preact/signals-core";
import { HostError, InputError, messageOf } from "../base/errors.js";
import type { Status } from "../session/status.js";
import type { Outcome } from "../simulation/simulation.js";
import { checkDimensionsMatch } from "../space/topology.js";
import { writeLink } from "../viewer/link.js";
import { stopOnAbort } from "../viewer/state.js";
import { createViewer, type Viewer } from "../viewer/viewer.js";
import type { Description, Settings } from "./attributes.js";
import type { Remote } from "./calls.js";
import { connectPlayer } from "./connection.js";
import type { Surroundings } from "./surroundings.js";
import type { Player } from "./worker/player.js";

/** What a playback has of its element. */
export interface Client extends Surroundings {
  readonly canvas: HTMLCanvasElement;
  readonly playing: { readonly value: boolean };
  onStatus(status: Status): void;
  onEnd(): void;
  /** The playback has closed itself. */
  onFailure(error: unknown): void;
}

/** What cuts short the work of an element that is removed, or given another world. */
export const closing = (): Error => new DOMException("the element's world was closed", "AbortError");
export const isClosing = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

async function download(src: string, signal: AbortSignal): Promise<Blob> {
  // An empty address is the page's own.
  if (src.trim() === "") throw new InputError('"src" is empty');
  const refuse = (cause: string): never => {
    signal.throwIfAborted();
    throw new InputError(`the file cannot be fetched (${cause})`, { file: src });
  };
  const response = await fetch(src, { signal }).catch(() => refuse("no answer, or its host does not allow this page"));
  return response.ok ? response.blob().catch((error) => refuse(messageOf(error))) : refuse(`HTTP ${response.status}`);
}

/** One world of an element, from opening to closing: a player in the worker, and a viewer once it has been in sight. */
export class Playback {
  readonly description: Description;
  /** Gives the world's title. */
  readonly opened: Promise<string | undefined>;
  readonly viewer = signal<Viewer | undefined>(undefined);
  readonly #client: Client;
  readonly #lifetime = new AbortController();
  readonly #player: Remote<Player>;
  readonly #settings = signal<Settings | undefined>(undefined);
  #status: Status | undefined;
  #viewing: Promise<void> | undefined;

  constructor(description: Description, client: Client) {
    const { signal } = this.#lifetime;
    [this.description, this.#client, this.#player] = [description, client, connectPlayer(this.#lifetime)];
    stopOnAbort(signal, () => isClosing(signal.reason) || client.onFailure(signal.reason));
    this.opened = this.#open();
  }

  /** For a world that is open. The first settings set it going. */
  async configure(settings: Settings): Promise<void> {
    const [before, { region }] = [this.#settings.peek(), settings];
    if (region && this.#status) checkDimensionsMatch("the region has", region.shape.length, this.#status.topology);
    this.#settings.value = settings;
    const paced = this.#player.setPace(settings.pace);
    if (!before) this.#followClient();
    if (String([region?.origin, region?.shape]) !== String([before?.region?.origin, before?.region?.shape])) this.fit();
    await paced;
  }

  async advance(generations: number | bigint): Promise<Outcome> {
    const [outcome] = await Promise.all([this.#player.advance(generations), this.#sync()]);
    await this.#sync();
    return outcome;
  }

  interrupt(): void {
    this.#player.interrupt().catch(this.#fail);
  }

  async rewind(): Promise<void> {
    await Promise.all([this.#player.rewind(), this.#sync()]);
    if (this.viewer.peek()?.following.peek()) this.fit();
  }

  /** Fits the pattern, and keeps it in view until the user takes over. */
  fit(): void {
    const viewer = this.viewer.peek();
    if (!viewer) return;
    viewer.following.value = true;
    viewer.fit().catch(this.#fail);
  }

  /** The present world, as a link to the app. */
  async link(): Promise<string> {
    const { app, pace, color, trails } = this.#settings.peek() as Settings;
    const world = await this.#player.file();
    return new URL(`#${writeLink({ world, speed: pace.speed, color, trails })}`, app).href;
  }

  close(): void {
    this.#lifetime.abort(closing());
  }

  readonly #fail = (error: unknown): void => this.#lifetime.abort(error);

  async #open(): Promise<string | undefined> {
    const { src } = this.description;
    const file = src === undefined ? undefined : await download(src, this.#lifetime.signal);
    const title = await this.#player.open(this.description, file);
    await this.#sync();
    return title;
  }

  async #sync(): Promise<void> {
    const viewer = this.#client.visible.peek() && this.viewer.peek();
    if (viewer) await viewer.sync();
    else this.#hear(await this.#player.status());
  }

  /** A frame takes a while to make, so its status may be overtaken. */
  #hear(status: Status): void {
    if (this.#lifetime.signal.aborted || status.revision < (this.#status?.revision ?? 0)) return;
    this.#status = status;
    this.#client.onStatus(status);
  }

  #followClient(): void {
    const { visible, playing } = this.#client;
    const run = (): (() => void) | undefined => {
      if (!playing.value || !visible.value || !this.viewer.value) return undefined;
      const stopped = new AbortController();
      this.#run(stopped.signal).catch(this.#fail);
      return () => {
        stopped.abort();
        this.#player.stop().catch(this.#fail);
        this.#sync().catch(this.#fail);
      };
    };
    stopOnAbort(
      this.#lifetime.signal,
      effect(run),
      visible.subscribe((seen) => {
        if (seen) (this.#viewing ??= this.#view()).then(() => this.#sync()).catch(this.#fail);
        else this.#player.rest().catch(this.#fail);
      }),
    );
  }

  async #run(stopped: AbortSignal): Promise<void> {
    const [halt] = await Promise.all([this.#player.run(), this.#sync()]);
    if (halt?.reason === "error") throw new HostError(halt.message);
    await this.#sync();
    if (halt && !stopped.aborted) this.#client.onEnd();
  }

  async #view(): Promise<void> {
    const [{ canvas, theme }, { signal }] = [this.#client, this.#lifetime];
    const viewer = await createViewer(this.#player, canvas, {
      embedded: true,
      theme: () => theme.value,
      palette: () => this.#settings.value?.palette,
      region: () => this.#settings.value?.region,
      margins: () => [4, 4, 4, 4],
      onError: this.#fail,
    });
    if (signal.aborted) return viewer.dispose();
    this.viewer.value = viewer;
    viewer.following.value = true;
    stopOnAbort(
      signal,
      viewer.dispose,
      this.#settings.subscribe((settings) => {
        if (settings) [viewer.color.value, viewer.trails.value] = [settings.color, settings.trails];
      }),
      viewer.status.latest.subscribe((status) => this.#hear(status)),
      viewer.screen.subscribe(() => viewer.following.peek() && void viewer.camera.fit().catch(this.#fail)),
    );
  }
}
