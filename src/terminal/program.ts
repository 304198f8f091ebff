import { type Command, CommanderError, Option } from "commander";
import { HostError, InputError } from "../base/errors.js";
import { parseInteger } from "../base/parse.js";
import { drawSeed } from "../base/random.js";
import { beforeEachDraft, errorCode, hostCause } from "../files/files.js";
import { printable } from "../text/escape.js";
import { hearSignals, holdSignals, INTERRUPTED } from "./signals.js";

export { breakable, interruptibly } from "./signals.js";

export const EXIT = { failed: 1, badInput: 2, interrupted: INTERRUPTED } as const;

/** Writes a line of results to standard output. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Writes a line for the person watching to standard error. */
export function inform(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  inform(`warning: ${text}`);
}

/** Where a command's summary goes: to standard error if one of its files, named "-", has standard output. */
export function printerBeside(...files: readonly (string | undefined)[]): (text: string) => void {
  return files.includes("-") ? inform : print;
}

function report(name: string, error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (errorCode(error) === "EPIPE") return 0;
  const expected = error instanceof InputError || error instanceof HostError;
  inform(`${name}: ${expected ? error.message : error instanceof Error ? error.stack : String(error)}`);
  return error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

/** A misspelled option is quoted with its value, which may be a URL. */
function withoutPasswords(text: string): string {
  return text.replace(/:\/\/.*@/g, "://***@");
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().configureOutput({ outputError: (text, write) => write(printable(withoutPasswords(text))) });
  command.commands.forEach(throwInsteadOfExiting);
}

/** Runs a command line program, and turns whatever goes wrong into a message and an exit code. */
export async function runProgram(program: Command): Promise<void> {
  process.stdout.on("error", (error: Error) => {
    // A reader such as `head` may leave early, which is no failure.
    if (errorCode(error) === "EPIPE") process.exit();
    process.exit(report(program.name(), new HostError(`cannot write to standard output: ${hostCause(error)}`)));
  });
  // A message that nobody can read must not end the work, nor change its exit code.
  process.stderr.on("error", () => {});
  beforeEachDraft(holdSignals);
  throwInsteadOfExiting(program);
  try {
    await program.parseAsync();
    await hearSignals();
  } catch (error) {
    process.exitCode = report(program.name(), error);
  }
}

/** The user's seed, or a new one that is announced so that the run can be repeated. */
export function chooseSeed(given: number | undefined): number {
  const seed = given ?? drawSeed();
  if (given === undefined) inform(`seed ${seed}`);
  return seed;
}

/** A --seed flag that gives a number. `subject` is what comes from the seed. */
export function seedOption(subject: string): Option {
  const option = new Option("--seed <s>", `the seed of ${subject} (default: drawn and reported)`);
  return option.argParser((text) => parseInteger(text, "--seed", 0));
}
