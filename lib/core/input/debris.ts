const CLOSERS: Record<string, string> = {
  '"': '"',
  "'": "'",
  "`": "`",
  "<": ">",
  "(": ")",
  "[": "]",
  "{": "}",
  "*": "*",
  "“": "”",
  "”": "”",
  "„": "“”",
  "‘": "’",
  "«": "»",
  "»": "«",
  "‹": "›",
  "（": "）",
  "「": "」",
  "『": "』",
  "【": "】",
  "《": "》",
};
/** Brackets that belong to the address: `[2001:db8::1]`, `[http]://`. */
const OWN_BRACKET = /^\[(?:[\da-f]*:[\da-f:.]*|h[tx]{2}ps?)\]/i;
const MARKDOWN_LINK = /^\[[^\]]*\]\((\S+)\)[.,;]?$/;
const LABEL = /^(?:url|link):\s*/i;
const MAX_LAYERS = 8;
const SENTENCE_END = ".,;:!?。，";
const WIDE_CLOSERS = "”“»›）」』】》。，";
/** One stray closer after a word of a plain path. After a number or in a query, it may be a probe. */
const STRAY_CLOSER = /^([\w:/\\.~%+@-]*[a-z/])(?:[)\]>"`’][.,;]?|,)$/i;

/** Takes off what copying put around a URL. A quote or bracket that may be part of an attack stays. */
export function stripDebris(pasted: string): string {
  let text = trimBlank(pasted);
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const inner = peel(text);
    if (inner === text) break;
    text = trimBlank(inner);
  }
  if (!WIDE_CLOSERS.includes(text.at(-1) ?? " ")) return text;
  const unpaired = [...WIDE_CLOSERS].filter((closer) => text.includes(closer) && !isPaired(text, closer));
  return trimEnd(text, (character) => unpaired.includes(character));
}

export function stripStrayCloser(url: string): string {
  return url.replace(STRAY_CLOSER, "$1");
}

/** No host ends in punctuation, so with no path after it there is nothing to lose. */
export function trimAuthority(authority: string): string {
  const isIpv6 = authority.startsWith("[");
  return trimEnd(authority, (character) => `,;:!'"\`>)}*’`.includes(character) || (character === "]" && !isIpv6));
}

export function trimEnd(text: string, isDebris: (character: string) => boolean): string {
  let end = text.length;
  while (end > 0 && isDebris(text[end - 1])) end--;
  return text.slice(0, end);
}

/** Browsers ignore control characters at either end. A final NUL stays: it cuts a file name short on the server. */
function trimBlank(text: string): string {
  return trimEnd(text.replace(/^[\s\p{Cc}]+/u, ""), (character) => /(?!\0)[\s\p{Cc}]/u.test(character));
}

function peel(text: string): string {
  const closers = CLOSERS[text[0]];
  if (!closers) return text.replace(LABEL, "");
  if (OWN_BRACKET.test(text)) return text;
  const markdown = MARKDOWN_LINK.exec(text);
  if (markdown) return markdown[1];
  const sentence = trimEnd(text.slice(1), (character) => SENTENCE_END.includes(character));
  return closers.includes(sentence.slice(-1)) ? sentence.slice(0, -1) : text.slice(1);
}

function isPaired(text: string, closer: string): boolean {
  return Object.entries(CLOSERS).some(([open, close]) => close === closer && open !== close && text.includes(open));
}

// Joiners and variation selectors are spelling in Persian, in Indic scripts and in emoji, so there they stay.
const INVISIBLE =
  /(?<![\u0600-\u0dff\p{Extended_Pictographic}]\ufe0f?)\p{Default_Ignorable_Code_Point}|(?![\u200c-\u200d]|\ufe0f)\p{Default_Ignorable_Code_Point}/gu;
const NOT_ASCII = /[\u0080-\uffff]/;

export function invisibleIn(text: string): string[] {
  return NOT_ASCII.test(text) ? [...new Set(text.match(INVISIBLE))] : [];
}

export function withoutInvisible(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(INVISIBLE, "") : text;
}
