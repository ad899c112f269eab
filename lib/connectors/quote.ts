import type { Finding } from "../core/verdict/finding";
import { defang, defangText, printable } from "../scan/inert-text";

/** In characters, before defanging adds its brackets. */
export const QUOTED = { name: 60, url: 120, sentence: 240 };

/** What opens a tag, a code span or a link in HTML or Markdown, and a harmless likeness of each. */
const MARKUP: Record<string, string> = { "<": "‹", ">": "›", "`": "'", "](": "] (", "]:": "] :" };
/** These lead somewhere, or run something, without a dotted host. */
const OTHER_LINKS = /:(?=\/\/)|(?<=\b(?:javascript|vbscript|data|file)):(?=\S)/gi;

function shortened(text: string, length: number): string {
  // A character is two units at most, so a long text need not be split whole.
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

function inert(text: string, length: number, defanged: (text: string) => string): string {
  // Variation selectors print as nothing, and can spell a message for a language model.
  const visible = printable(shortened(text, length)).replace(/\p{DI}/gu, "");
  return defanged(shortened(visible, length))
    .replace(OTHER_LINKS, (colon, at: number, all: string) =>
      /(?:hxx|fx)ps?$/.test(all.slice(0, at)) ? colon : `[${colon}]`,
    )
    .replace(/[<>`]|\][(:]/g, (mark) => MARKUP[mark]);
}

/** A stranger's words on one short line, with no live link, no markup and nothing unseen. */
export function quote(text: string, length = QUOTED.name): string {
  return inert(text, length, defangText);
}

export function quoteUrl(url: string): string {
  return inert(url, QUOTED.url, defang);
}

/** What a reason is about is cut first, so that a long name does not push out the rest of its sentence. */
export function quoteReason({ message, about = "" }: Pick<Finding, "message" | "about">): string {
  // The end of a host says whose it is, and that of a file's name what it is.
  const cut = about.length > QUOTED.name ? `…${about.slice(1 - QUOTED.name)}` : about;
  const sentence = cut === about ? message : message.split(about).join(cut);
  return quote(sentence, QUOTED.sentence);
}
