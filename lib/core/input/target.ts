export const MAX_URL_BYTES = 32 * 1024;
export const MAX_BODY_BYTES = 256 * 1024;
/** Names and values together. Servers stop at 8 to 64 KiB. */
export const MAX_HEADERS_BYTES = 64 * 1024;
/** Mail that is forwarded through several gateways gathers three or four. */
export const MAX_WRAPPERS = 10;

/** What the detectors judge: a URL or a bare path, with the request's body where there is one. */
export interface Target {
  /** What was judged, with its own password masked. It ends with `resource`, in which none is: see maskPasswords. */
  url: string;
  /** Lower-case, without the colon. Empty where none was written. */
  scheme: string;
  /** What stands before `@`, with any password masked. Empty where there is none. */
  userinfo: string;
  /**
   * The host that a browser would contact: lower-case, in punycode, without a final dot.
   * Null for a bare path, and for a `javascript:` or `data:` URL, whose whole text is the `resource`.
   */
  host: string | null;
  /** Where the host's text stands in `url`, as [start, end). */
  hostSpan: [number, number];
  /** The host before a browser normalises it: `0xC0000201` for 192.0.2.1. */
  writtenHost: string;
  /** Empty for 80 and 443, so that it does not tell the scheme. */
  port: string;
  /** Path, query and fragment as written: `new URL()` would resolve `../` away. */
  resource: string;
  method?: string;
  body: string;
  headers?: RequestHeaders;
  guardedHost?: string;
  /** The distinct invisible characters that were taken out of the URL. */
  hidden: string[];
  /** What follows `@` in `a.example\@b.example`, which some programs take for the host. Browsers do not. */
  afterBackslash?: string;
  /** The redirectors that were peeled off, outermost first. */
  wrappers: Wrapper[];
}

export type Address = Pick<Target, "host" | "resource">;
export type Link = Pick<Target, "port" | "resource"> & { host: string };

export function hasHost(target: Target): target is Target & Link {
  return target.host !== null;
}

export interface Wrapper {
  /** For a sentence: "an Outlook Safe Links address". */
  name: string;
  /** Safe to show: it lacks the query, which can hold a password or the recipient's address. */
  address: string;
  /** The request to the redirector itself, less the URL that it carries. An attack on that host stands here. */
  target: Target;
  /** A mail provider's link on a host of the sender's choice. */
  isKnownByShape: boolean;
}

/** A request's headers, with names in any case. Cookies are in `Cookie`. */
export type RequestHeaders = Record<string, string>;

export interface Submission {
  url: string;
  method?: string;
  body?: string;
  headers?: RequestHeaders;
  /** Of a bare path: the site that it was sent to, by the guard's own configuration. Only exemptions read it. */
  guardedHost?: string;
  /** Leaves the request detector out. */
  isLinkOnly?: boolean;
}

/** Input that cannot be judged. The message is written for the person who sent it. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function tooManyWrappers(): InputError {
  return new InputError("too-many-wrappers", `This link is wrapped more than ${MAX_WRAPPERS} times. Distrust it.`);
}

/** Gives the InputError that `read` throws, in place of what it would return. */
export function orInputError<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
