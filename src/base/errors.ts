/** A place in a user's file. */
export interface Place {
  /** Its name or path, as it was given. */
  readonly file?: string;
  /** From 1. */
  readonly line?: number;
  /** From 1. */
  readonly column?: number;
}

function describePlace({ file, line, column }: Place): string {
  if (line === undefined) return file === undefined ? "" : `${file}: `;
  if (file === undefined) return column === undefined ? `line ${line}: ` : `line ${line}, column ${column}: `;
  return column === undefined ? `${file}:${line}: ` : `${file}:${line}:${column}: `;
}

/** Something the user gave cannot be used. The message says where, what, and what to do. */
export class InputError extends Error {
  /** The name of its class. */
  override readonly name: string = "InputError";
  /** The message without the place. */
  readonly problem: string;
  /** Where in a file the problem lies, as far as that is known. */
  readonly place: Place;

  /** The message is `problem`, after `place` if one is given. */
  constructor(problem: string, place: Place = {}) {
    super(describePlace(place) + problem);
    this.problem = problem;
    this.place = place;
  }
}

/** The input is well formed, but past a documented limit. */
export class LimitError extends InputError {
  /** The name of its class. */
  override readonly name: string = "LimitError";
}

/** The machine failed us (a full disk, no memory, a lost worker). Shown without a stack trace. */
export class HostError extends Error {
  /** The name of its class. */
  override readonly name: string = "HostError";
}

/** Runs `work`, and fills in whatever an InputError from it does not know about its place. */
export function locate<T>(place: Place, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const Kind = error instanceof LimitError ? LimitError : InputError;
    throw new Kind(error.problem, { ...place, ...error.place });
  }
}

/** The message of anything that can be thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's text in quotes, cut short and with control characters spelled out, for use in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}

/** A caller's value for use in a message, so that "3", 3n and [3] do not all look like the number 3. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}
