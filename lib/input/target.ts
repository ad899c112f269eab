/** What the detectors judge: a URL or a bare path, with the request's body where there is one. */
export interface Target {
  /** What was judged, as shown to the user. It ends with `resource`. */
  url: string;
  /** The host that a browser would contact, lower-case and in punycode. Null for a bare path. */
  host: string | null;
  /** Where the host's text stands in `url`, as [start, end). */
  hostSpan: [number, number];
  /** Empty for the scheme's default port. */
  port: string;
  /** Path, query and fragment as written: `new URL()` would resolve `../` away. */
  resource: string;
  body: string;
}

export interface Submission {
  url: string;
  method?: string;
  body?: string;
}

/** Input that cannot be judged. The message is written for the person who sent it. */
export class InputError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
