// What is in an element's shadow root, and what its buttons and keys do.
import { grouped } from "../base/numbers.js";
import { cssColor } from "../render/palette.js";
import type { Pair } from "../session/viewport.js";
import { schemeOf, type Theme } from "../viewer/colors.js";
import type { Viewer } from "../viewer/viewer.js";

/** style.css, put in by the build. */
declare const STYLE: string;

export interface Actions {
  toggle(): void;
  step(): void;
  rewind(): void;
  fit(): void;
  openApp(): void;
  viewer(): Viewer | undefined;
}

/** The keys are the app's, and an icon is strokes on a grid of 24. */
type Command = readonly [label: string, keys: string, icon: string, run: (actions: Actions) => void];

const ARROWS: Readonly<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PAGES: Readonly<Record<string, number>> = { PageUp: -1, PageDown: 1 };

function zoom(viewer: Viewer | undefined, steps: number): void {
  if (!viewer) return;
  viewer.following.value = false;
  viewer.display()?.zoom(steps);
}

const PLAY: Command = ["Play", "Space", "M8 5.5v13l10.5-6.5z", (actions) => actions.toggle()];
const PAUSE: Command = ["Pause", "Space", "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z", PLAY[3]];
const OF_TIME: readonly Command[] = [
  PLAY,
  ["Step", ".", "M6 6v12l9-6zM18 6v12", (actions) => actions.step()],
  ["Rewind", "Home", "M4 5v5h5M4.6 10a8 8 0 1 1 .4 5.5", (actions) => actions.rewind()],
];
const OF_THE_VIEW: readonly Command[] = [
  ["Zoom out", "- _", "M5 12h14", (actions) => zoom(actions.viewer(), -1)],
  ["Zoom in", "+ =", "M12 5v14M5 12h14", (actions) => zoom(actions.viewer(), 1)],
  ["Fit", "F f", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", (actions) => actions.fit()],
];
const OPEN: Command = ["Open in the app", "", "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6", (actions) => actions.openApp()];

let sheet: CSSStyleSheet | undefined;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function label(button: HTMLButtonElement, [name, keys, icon]: Command): void {
  button.ariaLabel = name;
  button.title = keys ? `${name} (${keys.split(" ")[0]})` : name;
  button.querySelector("path")?.setAttribute("d", icon);
}

function buttonFor(command: Command, actions: Actions, className = ""): HTMLButtonElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.append(path);
  const button = make("button", { className, onclick: () => command[3](actions) }, svg);
  label(button, command);
  return button;
}

/** Says whether the key has a use here. If not, it is the page's. */
function press({ key, shiftKey, target }: KeyboardEvent, actions: Actions): boolean {
  const [name, viewer, onCanvas] = [key === " " ? "Space" : key, actions.viewer(), target instanceof HTMLCanvasElement];
  const command = [...OF_TIME, ...OF_THE_VIEW].find(([, keys]) => keys.split(" ").includes(name));
  const axis = viewer?.viewport.value.axes.at(shiftKey ? 3 : 2);
  if (command && (onCanvas || name !== "Space")) command[3](actions);
  else if (onCanvas && name in ARROWS) viewer?.display()?.nudge(ARROWS[name]);
  else if (onCanvas && name in PAGES && axis !== undefined) viewer?.camera.changeSlice(axis, PAGES[name]);
  else return false;
  return true;
}

function figure(count: bigint): string {
  const digits = String(count);
  return count < 1e10 ? grouped(count) : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

export class Face {
  readonly canvas = make("canvas", { role: "img", hidden: true });
  /** Its style tells the page's color scheme. */
  readonly probe = make("i", { className: "probe" });
  readonly #message = make("div", { className: "message", role: "alert", hidden: true });
  readonly #figures = make("span", { className: "figures" });
  readonly #frame: HTMLElement;
  readonly #controls: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #open: HTMLButtonElement;

  constructor(root: ShadowRoot, actions: Actions) {
    const ofTime = OF_TIME.map((command) => buttonFor(command, actions));
    const ofTheView = OF_THE_VIEW.map((command) => buttonFor(command, actions, "minor"));
    [this.#play, this.#open] = [ofTime[0], buttonFor(OPEN, actions)];
    const parts = [...ofTime, this.#figures, ...ofTheView, this.#open];
    this.#controls = make("div", { className: "controls", hidden: true }, ...parts);
    this.#frame = make("div", { className: "frame" }, this.canvas, this.#controls, this.#message, this.probe);
    this.#frame.onkeydown = (event) => {
      const plain = !(event.ctrlKey || event.metaKey || event.altKey);
      if (plain && !this.#controls.hidden && press(event, actions)) event.preventDefault();
    };
    this.#frame.onpointerdown = () => (this.#message.hidden ||= !this.canvas.hidden);
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
  }

  showWorld(title: string | undefined, controls: boolean, app: boolean): void {
    const { canvas } = this;
    canvas.ariaLabel = title || "A cellular automaton";
    if (controls) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    [canvas.hidden, this.#message.hidden, this.#controls.hidden, this.#open.hidden] = [false, true, !controls, !app];
  }

  /** Also frees the canvas's pixels. */
  hideWorld(): void {
    this.canvas.hidden = this.#controls.hidden = true;
    this.canvas.width = this.canvas.height = 0;
  }

  showMessage(text: string): void {
    Object.assign(this.#message, { hidden: false, textContent: text });
  }

  showPlaying(playing: boolean): void {
    label(this.#play, playing ? PAUSE : PLAY);
  }

  showFigures(generation: bigint, population: bigint): void {
    const textContent = ` \u00b7 Population ${figure(population)}`;
    this.#figures.replaceChildren(figure(generation), make("span", { textContent }));
  }

  showColors(theme: Theme, palette?: string): void {
    const scheme = schemeOf(theme, palette);
    for (const name of ["space", "live"] as const) this.#frame.style.setProperty(`--${name}`, cssColor(scheme[name]));
  }
}
