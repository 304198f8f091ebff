import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { describeTopology } from "../../space/topology.js";
import { Gallery } from "../panels/gallery.js";
import type { PanelName } from "../state/app.js";
import { type Command, FILES, IDENTIFY } from "../state/commands.js";
import { useApp } from "./context.js";
import { CommandButton } from "./controls.js";
import { Dialogs } from "./dialogs.js";
import { Dock } from "./dock.js";
import { Icon } from "./icon.js";
import { lazy } from "./lazy.js";
import { Stage } from "./stage.js";

const PANELS: readonly { name: PanelName; label: string; Content: () => VNode | null }[] = [
  { name: "patterns", label: "Patterns", Content: Gallery },
  { name: "rule", label: "Rule", Content: lazy(async () => (await import("../panels/rule-editor.js")).RuleEditor) },
  { name: "world", label: "World", Content: lazy(async () => (await import("../panels/world-panel.js")).WorldPanel) },
  { name: "study", label: "Study", Content: lazy(async () => (await import("../panels/study.js")).Study) },
  { name: "learn", label: "Learn", Content: lazy(async () => (await import("../panels/guide.js")).Guide) },
];

function themeCommand(dark: boolean): Command {
  const run: Command["run"] = ({ viewer }) => void (viewer.chosenTheme.value = dark ? "light" : "dark");
  return { label: dark ? "Light theme" : "Dark theme", icon: dark ? "sun" : "moon", keys: [], run };
}

function Header(): VNode {
  const { documents, ruleText, status, viewer } = useApp();
  const onGpu = useComputed(() => status.latest.value.engine === "gpu");
  return (
    <header class="header">
      <h1 class="brand">polylife</h1>
      <div class="heading">
        <span class="heading-title">{documents.title}</span>
        <span class="heading-facts">
          {onGpu.value && <span class="gpu-badge">GPU</span>}
          {ruleText} · {describeTopology(status.topology.value)}
        </span>
      </div>
      <div class="header-actions">
        <span class="wide-only">
          <CommandButton command={IDENTIFY} labeled />
        </span>
        <CommandButton command={FILES.worlds} labeled />
        <span class="wide-only">
          <CommandButton command={FILES.open} labeled />
        </span>
        <CommandButton command={FILES.save} labeled />
        <CommandButton command={FILES.share} labeled />
        <CommandButton command={themeCommand(viewer.theme.value === "dark")} />
        <span class="wide-only">
          <CommandButton command={FILES.keys} />
        </span>
      </div>
    </header>
  );
}

function Tabs(): VNode {
  const { panel } = useApp().page;
  return (
    <nav class="tabs" aria-label="Panels">
      {PANELS.map(({ name, label }) => (
        <button
          type="button"
          key={name}
          aria-expanded={panel.value === name}
          onClick={() => (panel.value = panel.value === name ? null : name)}
        >
          <Icon name={name} />
          {label}
        </button>
      ))}
    </nav>
  );
}

function Panel(): VNode | null {
  const { panel } = useApp().page;
  const open = PANELS.find(({ name }) => name === panel.value);
  if (!open) return null;
  return (
    <aside class="panel" key={open.name} aria-label={`${open.label} panel`}>
      <open.Content />
    </aside>
  );
}

export function Shell(): VNode {
  return (
    <div class="app">
      <Header />
      <Stage />
      <Dock />
      <Tabs />
      <Panel />
      <Dialogs />
    </div>
  );
}
