import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Command } from "../state/commands.js";
import { sentenceOf } from "../state/notices.js";
import { useApp } from "./context.js";
import { Icon } from "./icon.js";

interface CommandButtonProps {
  readonly command: Command;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  /** Whether the label is written beside the icon, where there is room. */
  readonly labeled?: boolean;
}

export function CommandButton({ command, pressed, disabled, labeled }: CommandButtonProps): VNode {
  const app = useApp();
  const { label, icon, keys, run } = command;
  const tip = keys.length > 0 ? `${label} (${keys[0]})` : label;
  return (
    <button
      type="button"
      class="tool"
      aria-label={label}
      data-tip={tip}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => run(app)}
    >
      {icon && <Icon name={icon} />}
      {labeled && <span class="tool-label">{label}</span>}
    </button>
  );
}

export function Section({ title, children }: { readonly title: string; readonly children: ComponentChildren }): VNode {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface ChoiceProps<T> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly (readonly [value: T, text: string])[];
  readonly onChange: (value: T) => void;
}

/** One of a few, side by side. */
export function Choice<T>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button type="button" key={text} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** One of many, in a list. */
export function Menu<T>({ label, value, options, onChange }: ChoiceProps<T>): VNode {
  const id = useId();
  return (
    <div class="menu">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly least: number;
  readonly most: number;
  readonly describe?: (value: number) => string;
  /** The slider shows the value under the hand until the work that this starts is done. A drag is `continued`. */
  readonly onChange: (value: number, continued: boolean) => Promise<unknown> | undefined;
}

export function Slider({ label, value, least, most, describe = String, onChange }: SliderProps): VNode {
  const [id, held] = [useId(), useSignal<number | null>(null)];
  const [shown, dragging] = [held.value ?? value, useRef(false)];
  const change = async (next: number): Promise<void> => {
    const continued = dragging.current;
    [held.value, dragging.current] = [next, true];
    await onChange(next, continued);
    if (held.value === next) held.value = null;
  };
  return (
    <div class="slider" style={{ "--to": (shown - least) / Math.max(most - least, 1) }}>
      <label for={id}>{label}</label>
      <span class="slider-value">{describe(shown)}</span>
      <input
        id={id}
        type="range"
        min={least}
        max={most}
        value={shown}
        aria-valuetext={describe(shown)}
        onInput={({ currentTarget }) => void change(currentTarget.valueAsNumber)}
        onChange={() => (dragging.current = false)}
      />
    </div>
  );
}

interface SwitchProps {
  readonly label: string;
  readonly on: boolean;
  readonly onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange }: SwitchProps): VNode {
  return (
    <label class="switch">
      {label}
      <input
        type="checkbox"
        role="switch"
        checked={on}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </label>
  );
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** Called on Enter or on leaving. What it throws is shown under the field, and the text can be mended until it is left. */
  readonly onCommit: (text: string) => Promise<unknown>;
}

export function Field({ label, value, placeholder, onCommit }: FieldProps): VNode {
  const { viewer, jobs } = useApp();
  const id = useId();
  // Both go when the value changes by other means.
  const draft = useSignal<{ over: string; text: string; tried?: boolean } | null>(null);
  const refusal = useSignal<{ over: string; problem: string } | null>(null);
  const [typed, refused] = [draft.value?.over === value && draft.value, refusal.value?.over === value && refusal.value];
  const commit = async (input: HTMLInputElement): Promise<void> => {
    const sent = (draft.value = { over: value, text: input.value, tried: true });
    refusal.value = null;
    try {
      await jobs.waitFor(onCommit(sent.text));
      await viewer.sync();
    } catch (error) {
      refusal.value = { over: value, problem: sentenceOf(error) };
      if (document.activeElement === input) return;
    }
    if (draft.value === sent) draft.value = null;
  };
  const changed = (): boolean => draft.value?.over === value && draft.value.text !== value;
  const onKeyDown = ({ key, currentTarget }: { key: string; currentTarget: HTMLInputElement }): void => {
    if (key === "Enter" && changed()) void commit(currentTarget);
    else if (key === "Escape") draft.value = refusal.value = null;
  };
  const onBlur = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    if (changed() && !draft.value?.tried) void commit(currentTarget);
    else draft.value = null;
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        placeholder={placeholder}
        value={typed ? typed.text : value}
        aria-invalid={Boolean(typed && refused)}
        onInput={({ currentTarget }) => (draft.value = { over: value, text: currentTarget.value })}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      {refused && (
        <p class="problem" role="alert">
          {refused.problem}
        </p>
      )}
    </div>
  );
}
