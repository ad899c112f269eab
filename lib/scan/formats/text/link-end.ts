/** Only finds where a link may start. What a defanged spelling means is for `refang` to say. */
export const SCHEME = String.raw`(?:\[?(?:h|f|meow)[txps*_\[\]]{0,8}(?:[\[\(\{]?:[\]\)\}]?[\/\\\[]|%3a%2f)|(?:javascript|vbscript):(?=\S)|data:[a-z]+\/)`;
const NEXT_LINK = new RegExp(`[,;|<]${SCHEME}`, "iuy");
const SPACE = /[\p{Z}\t-\r，、；！？（）「」『』【】《》“”«»]/u;
/** What ends a link that follows each sign. Slack writes `<link|text>`. */
const CLOSERS: Record<string, string> = {
  "(": ")",
  "[": "]",
  "{": "}",
  "<": ">|",
  "|": "|",
  '"': '"',
  "'": "'",
  "`": "`",
};
const CLOSING_PUNCTUATION = ".,;:!?'\"*|’…。";
/** `https://example.com,and`, unless the comma is part of a user name. */
const HOST_BEFORE_COMMA = /[^\s/\\]{1,12}[/\\]{2}[^\s/\\?#@,;]{1,255}(?=[,;](?![^\s/\\]{0,255}@))/y;

/** Before its query, a link ends at any quote or stray bracket. In the query these may be an attack, so they stay. */
export function findEnd(text: string, start: number): number {
  const closers = CLOSERS[text[start - 1]] ?? "";
  HOST_BEFORE_COMMA.lastIndex = start;
  const limit = HOST_BEFORE_COMMA.test(text) ? HOST_BEFORE_COMMA.lastIndex : text.length;
  const open: string[] = [];
  let inQuery = /^(?:javascript|vbscript|data):/i.test(text.slice(start, start + 11));
  let hasHost = false;
  let inMarkup = false;
  let lastKept = start;
  for (let at = start; at < limit; at++) {
    const character = text[at];
    NEXT_LINK.lastIndex = at;
    if (SPACE.test(character) || NEXT_LINK.test(text)) break;
    // To a browser, "。" in a host is a dot. After a real dot, or in a path, it ends the sentence.
    hasHost ||= character === "." || (character === "/" && /[\w\]]/.test(text[at - 1]));
    if (character === "。" && hasHost) break;
    // Markup that opens a value is a payload. After a finished value, it belongs to the text around the link.
    inMarkup ||= inQuery && character === "<" && /[="'>/,#]/.test(text[at - 1]);
    if (character === "<" && !inMarkup) break;
    const closes = character === open.at(-1);
    const isStray = !closes && ")]}>".includes(character);
    if (!closes && closers.includes(character)) break;
    if (!inQuery && (isStray || '"`'.includes(character))) break;
    if (closes) open.pop();
    else if ("([{<".includes(character)) open.push(CLOSERS[character][0]);
    inQuery ||= character === "?" || character === "#";
    if (!isStray && !CLOSING_PUNCTUATION.includes(character)) lastKept = at + 1;
  }
  return lastKept;
}
