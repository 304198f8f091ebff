import { render } from "preact";
import { Shell } from "./components/app.js";
import { AppContext } from "./components/context.js";
import { type App, createApp } from "./state/app.js";
import { openFirst, startAutosave } from "./state/autosave.js";
import { listenForKeys } from "./state/keyboard.js";
import { listenForTools } from "./state/pointers.js";
import { zoomWithStage } from "./state/settings.js";
import { followLink } from "./state/sharing.js";
import { watchWorld } from "./state/worlds.js";

async function start(app: App): Promise<void> {
  await openFirst(app);
  addEventListener("hashchange", () => app.act(followLink(app)));
  startAutosave(app);
  zoomWithStage(app);
  // It fetches the rest of the app, so it comes last. Without it, as on a plain http host, only offline use is lost.
  void navigator.serviceWorker?.register("./offline.js").catch(() => undefined);
}

const app = await createApp(document.createElement("canvas"));
app.viewer.theme.subscribe((theme) => (document.documentElement.dataset.theme = theme));
document.body.replaceChildren();
render(
  <AppContext value={app}>
    <Shell />
  </AppContext>,
  document.body,
);
listenForKeys(app);
listenForTools(app);
watchWorld(app);
app.act(start(app));
