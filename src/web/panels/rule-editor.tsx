import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { quote } from "../../base/errors.js";
import { counted } from "../../base/numbers.js";
import { formatRule } from "../../rule/format.js";
import { NEIGHBORHOODS, type Neighborhood, nativeDimensions, neighborCount } from "../../rule/neighborhood.js";
import { parseRule, parseRuleText } from "../../rule/parse.js";
import { type CountingRule, countedRule, isPlain, type Rule, withoutMarks } from "../../rule/rule.js";
import type { Setting } from "../../session/edits.js";
import { useApp } from "../components/context.js";
import { Choice, Field, Menu, Section, Slider, Switch } from "../components/controls.js";
import { StateButtons } from "../components/states.js";
import { dimensionsOf, PRESETS, type Preset, usualShape } from "../presets.js";
import type { App } from "../state/app.js";
import { definitionOf } from "../state/opening.js";
import { changeRule, configureLive, play } from "../state/worlds.js";
import { CountsEditor } from "./counts-editor.js";
import { NeighborhoodDiagram } from "./neighborhood-diagram.js";

const DIMENSIONS = [2, 3, 4, 5].map((count) => [count, `${count}-D`] as const);
/** The sliders' reach, by dimensions. A rule's text can go further. */
const MOST_RADIUS: Readonly<Record<number, number>> = { 2: 20, 3: 6, 4: 3 };
const MOST_STATES = 32;

/** Reading the name of a rule table would compile it. */
const spellingOf = ({ rule, shape, history }: Preset): string =>
  shape && !history ? formatRule(parseRule(rule, shape.length), shape.length) : rule;
const SPELLINGS = new Map(PRESETS.map((preset) => [preset, spellingOf(preset)]));

const apply = (app: App, setting: Setting, continued?: boolean): Promise<void> =>
  configureLive(app, setting, continued).then(app.viewer.sync, app.notices.report);
const soupSpeed = (count: number): number => (count === 2 ? 30 : 5);

/** Neither cells nor counts mean much in another number of dimensions, so a preset takes their place. */
function chooseDimensions(app: App, count: number): void {
  const preset = PRESETS.find((each) => dimensionsOf(each) === count);
  if (preset && count !== app.status.dimensions.value) app.act(play(app, preset, soupSpeed(count)));
}

function choosePreset(app: App, preset: Preset): void {
  const count = dimensionsOf(preset);
  app.act(
    app.page.freshSoup.value
      ? play(app, preset, soupSpeed(count))
      : changeRule(app, { rule: preset.rule, history: preset.history }),
  );
}

/** A rule that is written for another number of dimensions starts on a soup there. */
async function commitText(app: App, text: string): Promise<unknown> {
  const dropped = app.page.tables.find(({ name }) => name === text.trim());
  if (dropped) return changeRule(app, { rule: await definitionOf(app, dropped) });
  const dimensions = app.status.dimensions.value;
  const count = parseRuleText(text, dimensions).dimensions ?? dimensions;
  if (count === dimensions) return changeRule(app, { rule: text, history: true });
  const shape = usualShape(count);
  return play(app, { rule: text, shape, soup: { shape, density: app.tools.density.value } }, soupSpeed(count));
}

/** Every rule has one spelling, and someone who typed another is told that it is the same rule. */
function RuleField(): VNode {
  const app = useApp();
  const last = useSignal({ typed: "", spelled: "" });
  const commit = async (text: string): Promise<void> => {
    last.value = { typed: "", spelled: "" };
    await commitText(app, text);
    await app.viewer.sync();
    last.value = { typed: text.trim(), spelled: app.ruleText.value };
  };
  const { typed, spelled } = last.value;
  return (
    <>
      <Field label="Rule, in any notation or by name" value={app.ruleText.value} onCommit={commit} />
      {spelled === app.ruleText.value && typed !== spelled && (
        <p class="hint respelled" role="status">
          {quote(typed)} is applied. Its rule is written {spelled} here.
        </p>
      )}
    </>
  );
}

function neighborhoodOptions(current: Neighborhood, dimensions: number): (readonly [Neighborhood, string])[] {
  const named = NEIGHBORHOODS.filter((name) => (nativeDimensions(name) ?? dimensions) === dimensions);
  const title = (name: string): string =>
    name === "von-neumann" ? "von Neumann" : name[0].toUpperCase() + name.slice(1).replace("-", " ");
  return [
    ...named.map((name) => [name, title(name)] as const),
    ...(current.startsWith("@") ? [[current, "Custom"] as const] : []),
  ];
}

function CountingControls({ rule }: { readonly rule: CountingRule }): VNode {
  const app = useApp();
  const dimensions = app.status.dimensions.value;
  const neighbors = neighborCount(rule, dimensions);
  const mostRadius = Math.max(rule.radius, MOST_RADIUS[dimensions] ?? 2);
  return (
    <>
      <Section title="Birth and survival">
        <CountsEditor
          label="Birth"
          counts={rule.birth}
          most={neighbors}
          onChange={(birth, continued) => apply(app, { birth }, continued)}
        />
        <CountsEditor
          label="Survival"
          counts={rule.survive}
          most={neighbors}
          onChange={(survive, continued) => apply(app, { survive }, continued)}
        />
      </Section>
      <Section title={`Neighborhood: ${counted(neighbors, "cell")}`}>
        <div class="neighborhood">
          <NeighborhoodDiagram reach={rule} dimensions={dimensions} />
          <div class="section">
            <Menu
              label="Shape"
              value={rule.neighborhood}
              options={neighborhoodOptions(rule.neighborhood, dimensions)}
              onChange={(neighborhood) => void apply(app, { neighborhood })}
            />
            <Slider
              label="Radius"
              least={1}
              most={mostRadius}
              value={rule.radius}
              onChange={(radius, continued) => apply(app, { radius }, continued)}
            />
          </div>
        </div>
      </Section>
    </>
  );
}

function Presets(): VNode | null {
  const app = useApp();
  const [{ freshSoup }, dimensions] = [app.page, app.status.dimensions.value];
  const fitting = PRESETS.filter((preset) => dimensionsOf(preset) === dimensions);
  if (fitting.length === 0) return null;
  return (
    <Section title="Presets">
      <div class="chips">
        {fitting.map((preset) => (
          <button
            type="button"
            key={preset.rule}
            title={SPELLINGS.get(preset)}
            aria-pressed={SPELLINGS.get(preset) === app.ruleText.value}
            onClick={() => choosePreset(app, preset)}
          >
            {preset.comments[0]}
          </button>
        ))}
      </div>
      <Switch label="Start on a fresh soup" on={freshSoup.value} onChange={(on) => (freshSoup.value = on)} />
    </Section>
  );
}

function States({ rule }: { readonly rule: Rule }): VNode {
  const app = useApp();
  if (!isPlain(rule)) {
    return (
      <Section title={counted(rule.states, "state")}>
        <StateButtons named />
      </Section>
    );
  }
  return (
    <Slider
      label="States"
      least={2}
      most={Math.max(rule.states, MOST_STATES)}
      value={rule.states}
      describe={(states) => (states === 2 ? "dead and alive" : `${states}, of which ${states - 2} dying`)}
      onChange={(states, continued) => apply(app, { states }, continued)}
    />
  );
}

export function RuleEditor(): VNode {
  const app = useApp();
  const dimensions = app.status.dimensions.value;
  const current = app.status.rule.value;
  const counting = countedRule(withoutMarks(current));
  return (
    <>
      <div class="section">
        <RuleField />
        <Choice
          label="Dimensions"
          value={dimensions}
          options={DIMENSIONS}
          onChange={(count) => chooseDimensions(app, count)}
        />
      </div>
      <Presets />
      {counting ? (
        <CountingControls rule={counting} />
      ) : (
        <p class="hint">This rule is more than a count of live squares, so it is edited as text.</p>
      )}
      <States rule={current} />
    </>
  );
}
