/** Only finds where a link may start. What a defanged spelling means is for `refang` to say. */
const WEB_SCHEME = String.raw`\[?(?:h|f|meow)[txps*_\[\]]{0,8}(?:[\[\(\{]?:[\]\)\}]?[\/\\\[]|%3a%2f)`;
const SCHEME_WITH_CONTENT = String.raw`(?:javascript|vbscript):(?=\S)|data:[a-z]+\/`;
export const SCHEME = `(?:${WEB_SCHEME}|${SCHEME_WITH_CONTENT})`;

/** `http://a.example/x,http://b.example/y`. */
const NEXT_LINK = new RegExp(`[,;|<]${SCHEME}`, "iuy");
/** `https://example.com,and`, unless the comma is part of a user name. */
const HOST_BEFORE_COMMA = /[^\s/\\]{1,12}[/\\]{2}[^\s/\\?#@,;]{1,255}(?=[,;](?![^\s/\\]{0,255}@))/y;
const STARTS_WITH_CONTENT = /(?:javascript|vbscript|data):/iy;

const SPACE = /[\p{Z}\t-\r，、；！？（）「」『』【】《》“”«»]/u;
const BRACKETS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const CLOSING_BRACKETS = ")]}>";
/** What ends a link that follows each sign. Slack writes `<link|text>`. */
const ENDED_BY: Record<string, string> = { ...BRACKETS, "<": ">|", "|": "|", '"': '"', "'": "'", "`": "`" };
/** Inside a link these may belong to it. At its end they belong to the sentence. */
const PUNCTUATION = ".,;:!?'\"*|’…。";

/** Where the link that starts at `start` ends, without the punctuation that closes its sentence. */
export function findEnd(text: string, start: number): number {
  const limit = matchesAt(HOST_BEFORE_COMMA, text, start) ? HOST_BEFORE_COMMA.lastIndex : text.length;
  const link = new LinkSoFar(ENDED_BY[text[start - 1]] ?? "", matchesAt(STARTS_WITH_CONTENT, text, start));
  let end = start;
  for (let at = start; at < limit; at++) {
    const character = text[at];
    if (
      SPACE.test(character) ||
      (",;|<".includes(character) && matchesAt(NEXT_LINK, text, at)) ||
      link.endsAt(character)
    )
      break;
    if (!link.isStray(character) && !PUNCTUATION.includes(character)) end = at + 1;
    link.add(character);
  }
  return end;
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** What has been seen of a link, which decides whether the next character is still part of it. */
class LinkSoFar {
  private readonly awaitedBrackets: string[] = [];
  private previous = "";
  private isPastFirstLabel = false;
  private holdsMarkup = false;

  constructor(
    private readonly closers: string,
    private isInQuery: boolean,
  ) {}

  endsAt(character: string): boolean {
    // To a browser, "。" in a host is a dot. After a real dot, or in a path, it ends the sentence.
    if (character === "。") return this.isPastFirstLabel;
    if (character === "<") return !this.holdsMarkup && !this.startsValue();
    if (this.closesOwnBracket(character)) return false;
    if (this.closers.includes(character)) return true;
    // In a query, a quote or a stray bracket may be an attack: `?id=1')or('1'='1`.
    return !this.isInQuery && (this.isStray(character) || '"`'.includes(character));
  }

  /** The `)` of `(see example.com/a)`, but not that of `example.com/B_(c)`. */
  isStray(character: string): boolean {
    return CLOSING_BRACKETS.includes(character) && !this.closesOwnBracket(character);
  }

  add(character: string): void {
    if (this.closesOwnBracket(character)) this.awaitedBrackets.pop();
    else if (BRACKETS[character]) this.awaitedBrackets.push(BRACKETS[character]);
    this.isPastFirstLabel ||= character === "." || (character === "/" && /[\w\]]/.test(this.previous));
    this.isInQuery ||= character === "?" || character === "#";
    this.holdsMarkup ||= character === "<";
    this.previous = character;
  }

  private closesOwnBracket(character: string): boolean {
    return character === this.awaitedBrackets.at(-1);
  }

  /** Markup that opens a value is a payload: `?q=<script>`. After a finished value, it is the text around the link. */
  private startsValue(): boolean {
    return this.isInQuery && /[="'>/,#]/.test(this.previous);
  }
}
