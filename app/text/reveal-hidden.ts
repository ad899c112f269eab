export interface Piece {
  text: string;
  /** True where `text` is the code point of a character that would not show, such as "U+202E". */
  hidden: boolean;
}

/** Controls, formatting and direction marks, lone surrogates, blank letters, and every space but the plain one. */
const HIDDEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/** Splits text so that each character that would hide, or reorder its neighbours, is spelled out. */
export function revealHidden(text: string): Piece[] {
  return text
    .split(HIDDEN)
    .map((piece, index) => (index % 2 ? { text: codePoint(piece), hidden: true } : { text: piece, hidden: false }))
    .filter((piece) => piece.text);
}

export function codePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}
