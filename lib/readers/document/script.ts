import { isUtf8 } from "node:buffer";
import type { AnyNode } from "acorn";
import { MAX_NESTING, MAX_SCRIPT_LENGTH } from "../limits";
import { findLinks, hasRealHost } from "../../core/input/prose/find-links";
import { asText, fold, isDecoder, nameOf, UNKNOWN, type Value } from "./script-values";

/** What a page's scripts hold. They are parsed, and never run. */
export interface Scripted {
  links: Set<string>;
  /** The pages that they write. */
  pages: Set<string>;
  /** The files that they carry in base64. */
  files: Buffer[];
  /** Whether one goes to an address, or runs a text, that its own text does not show. */
  isOpaque: boolean;
}

const GOES_THERE = /(?:^|\.)(?:location|location\.href|action)$/;
const OPENS = /(?:^|\.)location\.(?:replace|assign)$|^(?:(?:window|top|self|parent)\.)?open$/;
const RUNS_TEXT = /^(?:\w+\.)?(?:eval|Function|execScript)$/;
const RUNS_LATER = /^(?:\w+\.)?set(?:Timeout|Interval)$/;
const WRITES_PAGE = /(?:^|\.)document\.write(?:ln)?$/;
/** `window[decode(1)]`, as obfuscators write. */
const HIDDEN_MEMBER = new RegExp(`^(?:window|document|top|self|globalThis|location)\\.${UNKNOWN}`);

const BASE64 = /^[\w+/\s-]{12,}={0,2}\s*$/;
/** A zip, a PDF, a Windows program, a RAR or 7-Zip archive, or a picture. */
const BASE64_FILE = /^(?:UEsDB|JVBER|TV[qp]|UmFyI|N3q8r|iVBOR)/;
const MARKUP = /<(?:a|form|input|script|iframe|meta|svg|body|html|object|embed|img|button)[\s>]/i;
const NAMESPACE = /^https?:\/\/(?:www\.w3\.org|schema\.org)(?:\/|$)/;
/** All the strings that are worked out may be this long, so that `a += a` ends. */
const MAX_FOLDED_LENGTH = 8 * MAX_SCRIPT_LENGTH;

/** `values` are texts that the scripts may take from their page. */
export async function readScripts(scripts: string[], values: string[]): Promise<Scripted> {
  const { parse } = await import("acorn");
  const reader = new ScriptReader((script, onComment) => {
    const options = {
      allowReturnOutsideFunction: true,
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
    };
    return parse(script, { ecmaVersion: "latest", ...options, onComment: (_, text) => onComment(text) });
  });
  for (const script of scripts) reader.read(script);
  for (const value of values) reader.takeString(value);
  return reader.found;
}

class ScriptReader {
  readonly found: Scripted = { links: new Set(), pages: new Set(), files: [], isOpaque: false };
  /** Scopes are not told apart: a name has the value that it was last given. */
  private readonly variables = new Map<string, Value>();
  private readonly values = new WeakMap<AnyNode, Value>();
  private readonly taken = new Set<string>();
  private foldedLength = 0;
  private depth = 0;

  constructor(private readonly parse: (script: string, onComment: (text: string) => void) => AnyNode) {}

  read(script: string): void {
    try {
      if (++this.depth > MAX_NESTING || script.length > MAX_SCRIPT_LENGTH)
        throw new RangeError("The script is too large.");
      this.visit(this.parse(script.replace(/<!\[CDATA\[|\]\]>\s*$/g, ""), (comment) => this.takeLinks(comment)));
    } catch {
      // It is malformed, in another language, or made to exhaust the stack. What is written out in it still counts.
      this.found.isOpaque = true;
      this.takeLinks(script);
    } finally {
      this.depth--;
    }
  }

  takeString(text: string): void {
    if (text.length < 4 || this.taken.has(text)) return;
    this.taken.add(text);
    if (MARKUP.test(text)) this.found.pages.add(text.replaceAll(UNKNOWN, " "));
    else if (!BASE64.test(text)) this.takeLinks(text);
    else {
      // Decoded even where no `atob` is seen to take it, since that may be called through any name.
      const bytes = Buffer.from(text, "base64");
      if (BASE64_FILE.test(text) && bytes.length > 64) this.found.files.push(bytes);
      else if (isUtf8(bytes)) this.takeString(bytes.toString());
    }
  }

  private takeLinks(text: string): void {
    for (const link of linksIn(text)) this.found.links.add(link);
  }

  private readonly valueOf = (node: AnyNode): Value => this.values.get(node);

  private visit(node: AnyNode): void {
    const children = Object.values(node).flat().filter(isNode);
    for (const child of children) this.visit(child);
    const value = fold(node, this.valueOf, this.variables);
    if (typeof value !== "number" && node.type !== "Identifier") this.foldedLength += value?.length ?? 0;
    if (this.foldedLength > MAX_FOLDED_LENGTH) throw new RangeError("The script's strings are too long.");
    this.values.set(node, value);
    this.follow(node, value);
    // A piece is taken as part of the whole that it is joined into.
    if (typeof value !== "string" || node.type === "AssignmentExpression") {
      for (const text of children.map(this.valueOf)) if (typeof text === "string") this.takeString(text);
    }
  }

  /** Notes what a node gives a name to, and where it sends the reader. */
  private follow(node: AnyNode, value: Value): void {
    if (node.type === "VariableDeclarator" && node.init) {
      this.variables.set(nameOf(node.id, this.valueOf), this.valueOf(node.init));
    } else if (node.type === "AssignmentExpression") {
      const name = nameOf(node.left, this.valueOf);
      this.variables.set(name, value);
      if (GOES_THERE.test(name)) this.goesTo(asText(value));
    } else if (node.type === "MemberExpression") {
      this.found.isOpaque ||= node.computed && HIDDEN_MEMBER.test(nameOf(node, this.valueOf));
    } else if (node.type === "CallExpression" || node.type === "NewExpression") {
      const name = nameOf(node.callee, this.valueOf);
      const texts = node.arguments.map(this.valueOf).map(asText);
      if (OPENS.test(name) && texts.length > 0) this.goesTo(texts[0]);
      else if (RUNS_TEXT.test(name) && texts.length > 0) this.runs(texts.at(-1)!);
      else if (RUNS_LATER.test(name) && texts[0] && texts[0] !== UNKNOWN) this.runs(texts[0]);
      else if (WRITES_PAGE.test(name)) this.found.isOpaque ||= texts.join("").startsWith(UNKNOWN);
      else if (isDecoder(name)) this.found.isOpaque ||= value === undefined;
    }
  }

  /** `"https://a.example/#" + email` shows where it goes. `"https://" + host` and `"https://a.example" + rest` do not. */
  private goesTo(target: string): void {
    const [shown, hidden] = target.split(UNKNOWN);
    if (hidden !== undefined && /^(?:[\w:]*[/\\]{2}[^/?#]*|[\w:]*)$/.test(shown)) this.found.isOpaque = true;
  }

  private runs(script: string): void {
    if (script.includes(UNKNOWN)) this.found.isOpaque = true;
    else this.read(script);
  }
}

function isNode(value: unknown): value is AnyNode {
  return typeof (value as AnyNode | null)?.type === "string";
}

/** In a script, `window.top` and `user.name` are no hosts, so a link needs its slashes. */
function linksIn(text: string): string[] {
  if (!text.includes("/")) return [];
  const plain = text
    .replaceAll(UNKNOWN, " ")
    .replaceAll("\\/", "/")
    .replace(/^\/\/(?=[\w-]+\.)/, "https://");
  return findLinks(plain).filter((url) => url.includes("//") && hasRealHost(url) && !NAMESPACE.test(url));
}
