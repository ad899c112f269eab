/** Controls, direction marks and whatever else a terminal would obey or hide instead of showing. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const SCHEME = /(ht|f)tp(s?):/gi;
const HOST = /^(?:(?:[a-z]+:)?\/\/)?[^/?#]*/i;
/** Anything that could be a host further on. Browsers take the full stops of East Asian scripts for dots too. */
const DOTTED_WORD = /(?<![\p{L}\p{M}\p{N}_-])[\p{L}\p{M}\p{N}_-]+(?:[.。．｡][\p{L}\p{M}\p{N}_-]+)+/gu;
/** A version or a decimal, and a file whose ending is no top-level domain. */
const NO_HOST =
  /^(?:\d+(?:\.\d+){1,2}|[\w-]+\.(?:php|html?|aspx?|jsp|js|css|json|xml|txt|png|jpe?g|gif|svg|pdf|exe))$/i;

/** Writes each unprintable character as JSON would, so JSON text keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/** Spells a URL so that no terminal, chat or ticket turns it, or a URL inside it, into a link. */
export function defang(url: string): string {
  const [origin] = HOST.exec(url)!;
  return defangText(bracketDots(origin) + url.slice(origin.length));
}

/** The same for words, in which a full stop stays one. */
export function defangText(text: string): string {
  return defangSchemes(text.replace(DOTTED_WORD, (word) => (NO_HOST.test(word) ? word : bracketDots(word))));
}

function bracketDots(text: string): string {
  return text.replace(/[.。．｡]/g, "[$&]");
}

export function defangSchemes(text: string): string {
  return text.replace(SCHEME, (_, start: string, secure: string) => `${/^f/i.test(start) ? "fxp" : "hxxp"}${secure}:`);
}
