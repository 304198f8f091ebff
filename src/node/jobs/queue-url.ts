import { InputError } from "../../base/errors.js";

export interface QueueAddress {
  /** The URL without user and password. It is the only form that may be shown. */
  readonly shown: string;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly secure: boolean;
  readonly username?: string;
  readonly password?: string;
}

const DEFAULT_PORT = 6379;

function parse(text: string): QueueAddress | undefined {
  const url = new URL(text);
  const plain = /^(redis|valkey)s?:$/.test(url.protocol) && /^(\/\d{0,5})?$/.test(url.pathname);
  // Parts of a password with a bare / ? or # would pass for a host and a path.
  if (!plain || url.hostname === "" || url.search !== "" || url.hash !== "") return undefined;
  return {
    shown: `${url.protocol}//${url.host}${url.pathname}`,
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || DEFAULT_PORT),
    db: Number(url.pathname.slice(1)),
    secure: url.protocol === "rediss:" || url.protocol === "valkeys:",
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || process.env.POLYLIFE_QUEUE_PASSWORD || undefined,
  };
}

/** Reads a queue's URL. No error quotes it, because it may hold a password. */
export function parseQueueUrl(text: string): QueueAddress {
  try {
    const address = parse(text);
    if (address) return address;
  } catch {
    // It is no URL at all, which gets the same advice.
  }
  throw new InputError(
    "the queue must be a URL such as redis://HOST:6379, or rediss://USER:PASSWORD@HOST:6379/0 for TLS; " +
      "percent-encode any of / ? # % in a password, or put the password in POLYLIFE_QUEUE_PASSWORD",
  );
}
