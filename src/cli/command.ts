// Turns a command's table of options into its arguments, flags and help.
import { type Command, Option as Flag } from "commander";
import { InputError } from "../base/errors.js";
import { mapOptions, type Option, type SettingsOf, spelled, type Table } from "../options/option.js";
import type { Settings } from "../options/settings.js";

/** What a command is given, as it was typed or as --config gave it. */
export type FlagsOf<Rows> = SettingsOf<Rows> & {
  readonly [Name in keyof Rows as Rows[Name] extends { required: true } ? Name : never]: string;
};

/** What a file in commands/ exports. */
export interface CommandModule {
  readonly DESCRIPTION: string;
  readonly OPTIONS: Table;
  /** Ends its help. */
  readonly EXAMPLES?: string;
  readonly READS_OWN_CONFIG?: boolean;
  /** Leaves out what a configuration means in another sense than this command does. */
  readonly fromConfig?: (file: Settings) => Settings;
  /** Takes `FlagsOf` its options. */
  readonly action: (flags: never) => Promise<void> | void;
}

function flagOf(name: string, { short, value, help, heading = "Options:", required, repeated, once }: Option): Flag {
  const words = [short && `-${short},`, `--${spelled(name)}`, value].filter(Boolean);
  const flag = new Flag(words.join(" "), help).helpGroup(heading).makeOptionMandatory(required === true);
  if (once) {
    return flag.argParser((text, earlier?: string) => {
      if (earlier === undefined) return text;
      throw new InputError(`${words.join(" ")} is given twice; join the two values in one, or use a second command`);
    });
  }
  // Rules have commas of their own, so the values of a repeated flag are kept apart.
  return repeated ? flag.argParser((text, earlier?: readonly string[]) => [...(earlier ?? []), text]) : flag;
}

/** Fills in from a configuration whichever of a command's options were not typed. */
async function withConfig(path: string, { OPTIONS, fromConfig }: CommandModule, typed: Settings): Promise<object> {
  const [{ readSettingsFile }, { overridden }] = await Promise.all([
    import("../node/config-files.js"),
    import("../options/config.js"),
  ]);
  const file = readSettingsFile(path);
  return mapOptions(OPTIONS, overridden(fromConfig?.(file) ?? file, typed));
}

export function declareCommand(command: Command, module: CommandModule): void {
  const { DESCRIPTION, OPTIONS, EXAMPLES, READS_OWN_CONFIG, action } = module;
  const positional = Object.keys(OPTIONS).filter((name) => OPTIONS[name].positional);
  for (const [name, option] of Object.entries(OPTIONS)) {
    if (option.positional) command.argument(option.value ?? name, option.help);
    else command.addOption(flagOf(name, option));
  }
  if (EXAMPLES) command.addHelpText("after", EXAMPLES);
  command.description(DESCRIPTION).action(async () => {
    const values = positional.map((name, index): [string, unknown] => [name, command.processedArgs[index]]);
    const typed: Settings = { ...command.opts(), ...Object.fromEntries(values) };
    const path = READS_OWN_CONFIG ? undefined : typed.config;
    await action((path === undefined ? typed : await withConfig(path, module, typed)) as never);
  });
}
