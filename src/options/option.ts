// What a row of a table of options is, and how settings are read through a table.

import { InputError, quote } from "../base/errors.js";
import { parseInteger } from "../base/parse.js";
import { didYouMean, oneOf } from "../base/suggest.js";

/** Turns text into a value, or refuses it. `what` names the option in a message. */
export type Reader<Value> = (typed: string, what: string) => Value;

/** An option. Its name in the table is the library's; `spelled` makes the flag and the TOML key of that. */
export interface Option {
  /** What follows the flag, such as "<n>". A switch has none. */
  readonly value?: string;
  readonly help: string;
  /** The flag's one-letter form. */
  readonly short?: string;
  /** Where --help lists it. */
  readonly heading?: string;
  /** Given by its place on the command line, and not by a flag. */
  readonly positional?: true;
  readonly required?: true;
  /** May be given many times. */
  readonly repeated?: true;
  /** Refused when given twice, where the second would not be meant to replace the first. */
  readonly once?: true;
  /** Checks the text, and gives what the library takes. By default that is the text. */
  readonly read?: Reader<unknown>;
  /** The reverse of `read`; by default `String`. */
  readonly write?: (value: never) => string;
  /** Makes it a key of a configuration. A "number" is saved as one where that is exact. A "path" counts from the file. */
  readonly key?: "switch" | "number" | "text" | "list" | "path";
  /** Stands beside the key in a saved configuration. */
  readonly comment?: string;
  /** Checks a configuration's text in place of `read`. */
  readonly check?: Reader<unknown>;
}

export type Table = Readonly<Record<string, Option>>;

type TextOf<Row> = Row extends { repeated: true }
  ? readonly string[]
  : Row extends { value: string }
    ? string
    : boolean;

/** A table's options as they were typed, or as a configuration gave them. */
export type SettingsOf<Rows> = { readonly [Name in keyof Rows]?: TextOf<Rows[Name]> };

/** A table's options as the library takes them. */
export type ValuesOf<Rows> = {
  readonly [Name in keyof Rows]?: Rows[Name] extends { read: Reader<infer Value> } ? Value : TextOf<Rows[Name]>;
};

/** A name as a flag or a key: stopOnCycle is stop-on-cycle. */
export const spelled = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The name that a key of a TOML file spells. */
export function checkKey<Name extends string>(key: string, names: readonly Name[]): Name {
  const name = names.find((known) => spelled(known) === key);
  if (name) return name;
  const keys = ["version", ...names.map(spelled)];
  const advice = didYouMean(key, keys) || `; the keys, which need no [sections], are ${keys.join(", ")}`;
  throw new InputError(`unknown key ${quote(key)}${advice}`);
}

/** Some options that --help lists under one heading. */
export function group<const Rows extends Table>(heading: string, rows: Rows): Rows {
  return Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, { ...row, heading }])) as Table as Rows;
}

/** An option as one command explains it. */
export const withHelp = <Described extends Option>(option: Described, help: string): Described => ({ ...option, help });

export interface Row<Value> extends Option {
  readonly value: string;
  readonly read: Reader<Value>;
}

// Options that are keys too. `about` stands beside the key in a saved file, and --help adds `note` to it.
export function toggle(about: string, note?: string): Option {
  return { key: "switch", help: note === undefined ? about : `${about} (${note})`, comment: about };
}

export function text<Value>(value: string, read: Reader<Value>, about: string, note?: string): Row<Value> {
  return { ...toggle(about, note), key: "text", value, read };
}

export const number: typeof text = (...row) => ({ ...text(...row), key: "number" });
export function path(value: string, about: string, note?: string): Row<string> {
  return { ...text(value, String, about, note), key: "path" };
}

export function given<Text, Value>(typed: Text | undefined, parse: (typed: Text) => Value): Value | undefined {
  return typed === undefined ? undefined : parse(typed);
}

/** What `convert` makes of each of a table's options that is set. Whatever else `source` holds is left out. */
export function mapOptions(
  table: Table,
  source: object,
  convert: (value: never, row: Option, name: string) => unknown = (value) => value,
): object {
  const values = source as Readonly<Record<string, never>>;
  const set = Object.keys(table).filter((name) => values[name] !== undefined);
  return Object.fromEntries(set.map((name) => [name, convert(values[name], table[name], name)]));
}

/** Checks the settings that a table has rows for, and returns them as the library's options. */
export function readOptions<Rows extends Table>(table: Rows, settings: NoInfer<SettingsOf<Rows>>): ValuesOf<Rows> {
  return mapOptions(table, settings, (typed, { read }, name) => (read ? read(typed, `--${spelled(name)}`) : typed));
}

/** The reverse of `readOptions`. */
export function writeOptions<Rows extends Table>(table: Rows, values: object): SettingsOf<Rows> {
  return mapOptions(table, values, (value, row) => (row.value === undefined ? value : (row.write ?? String)(value)));
}

export const integer =
  (least: number, most?: number): Reader<number> =>
  (typed, what) =>
    parseInteger(typed, what, least, most);

export const among =
  <Choice extends string>(choices: readonly Choice[]): Reader<Choice> =>
  (typed, what) =>
    oneOf(typed, choices, what);

/** For an option that the library takes as text, so that bad text is refused before any work. */
export const checkedBy =
  (parse: Reader<unknown>): Reader<string> =>
  (typed, what) => {
    parse(typed, what);
    return typed;
  };
