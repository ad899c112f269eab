/** Controls, direction marks and whatever else a terminal would obey or hide instead of showing. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const SCHEME = /\b(ht|f)tp(s?):/gi;
const HOST = /^((?:[a-z]+:)?\/\/|)([^/?#]*)/i;

/** Writes each unprintable character as JSON would, so JSON text keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/** Spells a URL so that no terminal, chat or ticket turns it, or a URL inside it, into a link. */
export function defang(url: string): string {
  return defangSchemes(url.replace(HOST, (_, start: string, host: string) => start + host.replaceAll(".", "[.]")));
}

export function defangSchemes(text: string): string {
  return text.replace(SCHEME, (_, start: string, secure: string) => `${/^f/i.test(start) ? "fxp" : "hxxp"}${secure}:`);
}
