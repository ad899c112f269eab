import { inUnicode } from "../../input/host";
import { skeleton } from "../../sites/skeleton";

/** A piece of a host, and where it starts. */
export interface Piece {
  text: string;
  start: number;
  /** Its skeleton. */
  shape: string;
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
  const label = { text, start: shown.length - domain.length, shape: skeleton(text) };
  const chosen = shown.slice(0, label.start + text.length);
  const cutAt = (separator: RegExp): Piece[] => {
    let end = -1;
    return chosen.split(separator).map((piece) => {
      end += 1 + piece.length;
      return { text: piece, start: end - piece.length, shape: piece === text ? label.shape : skeleton(piece) };
    });
  };
  const hyphenated = chosen.includes("-") ? cutAt(/\./).filter((piece) => piece.text.includes("-")) : [];
  return {
    shown,
    label,
    ending: ending.join("."),
    pieces: [...hyphenated, ...cutAt(/[._-]/).filter((piece) => piece.text)],
  };
}
