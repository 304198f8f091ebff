import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./components/app.js";
import { WELCOME } from "./presets.js";
import { startCamera } from "./state/camera.js";
import { act, startFrames } from "./state/frames.js";
import { keepWork, restoreWork } from "./state/keeping.js";
import { listen } from "./state/keyboard.js";
import { report } from "./state/notices.js";
import { followLink } from "./state/sharing.js";
import { greeting, theme } from "./state/store.js";
import { play, watchWorld } from "./state/worlds.js";

const WELCOME_SPEED = 20;

async function start(): Promise<void> {
  let problem: unknown;
  const restored = await restoreWork().catch((error) => void (problem = error));
  if (!restored) {
    await play(WELCOME, WELCOME_SPEED);
    greeting.value = location.hash === "";
  }
  if (problem) report(problem);
  // A link goes on top of the kept work, so that undo brings that back.
  await followLink();
  addEventListener("hashchange", () => act(followLink()));
  keepWork();
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
document.body.replaceChildren();
render(<App />, document.body);
listen();
startFrames();
startCamera();
watchWorld();
act(start());
