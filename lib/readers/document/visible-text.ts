import { MAX_TEXT_LENGTH } from "../../core/verdict/message/wording";
import type { Attributes } from "./markup";

const NEVER_SHOWN = new Set(["title", "template"]);
/** Any other tag, a made-up one too, may stand inside a word. */
const BLOCK =
  /^(?:p|div|br|hr|li|[uod]l|d[dt]|t[rdh]|table|h[1-6]|blockquote|pre|center|section|article|header|footer|button|img|body)$/;
/** What takes an element and all in it out of sight. */
const HIDING =
  /(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|opacity:0(?:\.0\d*)?(?![.\d])|(?:left|top|text-indent):-\d{4})|^(?=.*overflow:hidden)(?:.*;)?(?:max-)?(?:height|width):0(?![.\d])/;
const TINY = /^(?:0[\d.]*(?:px|pt)|0(?:\.[01]\d*)?(?:r?em|%)?|[12](?:px|pt))$/;
const NAMED_COLOURS: Record<string, string> = { white: "#fff", black: "#000", "rgb(255,255,255)": "#fff" };
const MAX_STYLE_LENGTH = 2000;
const MAX_KNOWN_STYLES = 500;
/** More than the core reads, so that it still sees that there was more. */
const MAX_LETTERS = 2 * MAX_TEXT_LENGTH;

interface Look {
  isHidden: boolean;
  /** An inner element can undo each of these. */
  isTiny: boolean;
  colour: string;
  background: string;
}

interface Style extends Partial<Pick<Look, "colour" | "background">> {
  isHiding: boolean;
  size?: string;
}

function readStyle(written: string): Style {
  const style = written.replace(/\s+|!important/g, "").toLowerCase();
  return {
    isHiding: HIDING.test(style),
    size: /(?:^|;)font(?:-size)?:([^;!]*)/.exec(style)?.[1],
    colour: colourOf(/(?:^|;)color:([^;!]*)/.exec(style)?.[1]),
    background: colourOf(/(?:^|;)background[\w-]*:([^;!]*)/.exec(style)?.[1]),
  };
}

function colourOf(written?: string): string | undefined {
  const colour = written?.toLowerCase();
  return colour && (NAMED_COLOURS[colour] ?? colour.replace(/^#?(.)\1(.)\2(.)\3$/, "#$1$2$3"));
}

/** Sorts a page's text into what a reader sees and what is kept from sight, by the styles that mail uses for that. */
export class VisibleText {
  shown = "";
  hidden = "";
  private readonly letters = { shown: 0, hidden: 0 };
  private readonly open: Look[] = [{ isHidden: false, isTiny: false, colour: "#000", background: "#fff" }];
  /** The declarations for `.name` and `#name`. */
  private readonly rules = new Map<string, string>();

  /** A page repeats a few styles on hundreds of elements. */
  private readonly styles = new Map<string, Style>();

  /** The colour behind the element that is open, as CSS. */
  get background(): string {
    return this.open.at(-1)!.background;
  }

  /** What depends on the screen's size is left out, since some reader sees it. */
  addStyleSheet(css: string): void {
    const everywhere = css.split("@media")[0].replace(/\s+/g, "").toLowerCase();
    for (const rule of everywhere.split("}")) {
      const [selectors, declarations = ""] = rule.split("{");
      for (const selector of selectors.split(","))
        this.rules.set(selector.replace(/^[a-z]+/, ""), declarations.slice(0, MAX_STYLE_LENGTH));
    }
  }

  enter(name: string, attributes: Attributes): void {
    const around = this.open.at(-1)!;
    const { isHiding, size, colour, background } = this.styleOf(attributes);
    const look = {
      isHidden: around.isHidden || isHiding || NEVER_SHOWN.has(name) || attributes.hidden !== undefined,
      isTiny: size ? TINY.test(size) : around.isTiny,
      colour: colour ?? colourOf(attributes.color) ?? (name === "a" ? "link" : around.colour),
      background: background ?? colourOf(attributes.bgcolor ?? attributes.background) ?? around.background,
    };
    this.open.push(look);
    if (BLOCK.test(name)) this.endLine(name);
    // A mail program that holds pictures back shows this in their place.
    if (name === "img" && attributes.alt) this.add(` ${attributes.alt} `);
  }

  leave(name: string): void {
    if (BLOCK.test(name)) this.endLine(name);
    if (this.open.length > 1) this.open.pop();
  }

  add(text: string): void {
    const { isHidden, isTiny, colour, background } = this.open.at(-1)!;
    const side = isHidden || isTiny || colour === background || colour === "transparent" ? "hidden" : "shown";
    if (this.letters[side] > MAX_LETTERS) return;
    const words = text.replace(/\s+/g, " ");
    this.letters[side] += words.trim().length;
    this[side] += words;
  }

  private styleOf({ style = "", id, class: classes }: Attributes): Style {
    // The first declaration of a property is read, and so the element's own come first.
    let written = style.slice(0, MAX_STYLE_LENGTH);
    if (this.rules.size > 0) {
      if (id !== undefined) written += `;${this.rules.get(`#${id.toLowerCase()}`) ?? ""}`;
      for (const each of classes?.toLowerCase().split(/\s+/, 10) ?? [])
        written += `;${this.rules.get(`.${each}`) ?? ""}`;
    }
    if (this.styles.size === MAX_KNOWN_STYLES) this.styles.clear();
    return this.styles.get(written) ?? this.styles.set(written, readStyle(written)).get(written)!;
  }

  private endLine(name: string): void {
    // A hidden element takes no room, and so parts no word.
    if (this.open.at(-1)!.isHidden) this.hidden += " ";
    else this.shown += name === "td" || name === "th" || name === "img" ? " " : "\n";
  }
}
