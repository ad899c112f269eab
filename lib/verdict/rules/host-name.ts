import { inUnicode } from "../../input/host";

/** A stretch of a host, and where it starts. */
export interface Piece {
  text: string;
  start: number;
}

/** A host in Unicode, taken apart as a reader would see it. */
export interface HostName {
  shown: string;
  /** The label that its owner registered. */
  label: Piece;
  /** The public suffix after that label: `com`, `co.uk`, `github.io`. */
  ending: string;
  /** Each label before the ending, and each word of a hyphenated one. */
  pieces: Piece[];
}

export function readHostName(host: string, registered: string): HostName {
  const [shown, domain] = [host, registered].map(inUnicode);
  const [text, ...ending] = domain.split(".");
  const label = { text, start: shown.length - domain.length };
  const chosen = shown.slice(0, label.start + text.length);
  const hyphenated = [...chosen.matchAll(/[^.]+/g)].filter(([written]) => written.includes("-"));
  const pieces = [...hyphenated, ...chosen.matchAll(/[^._-]+/g)].map((match) => ({
    text: match[0],
    start: match.index,
  }));
  return { shown, label, ending: ending.join("."), pieces };
}
