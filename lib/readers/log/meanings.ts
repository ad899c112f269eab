/** What a field of a log can mean. These are also the names that `--fields` takes. */
export const MEANINGS = [
  // A URL, a path, or a whole request line.
  "url",
  "query",
  // The host that the client went to or looked up. A server's own name is not needed.
  "host",
  "method",
  "client",
  "server",
  "date",
  "time",
  "status",
  "agent",
  "referer",
  "cookie",
  "forwarded",
  "body",
] as const;
export type Meaning = (typeof MEANINGS)[number];
