import { findLinks, hasRealHost } from "../../core/input/prose/find-links";
import { isWebLink } from "../../core/input/prose/is-url";
import type { Content } from "../decode/job";
import { type Context, type Entry, found, type Part, withPart } from "../entry";
import { contentsOf } from "./decoded";
import { readScriptFile } from "./page";

/** Acrobat's own functions that format a field. */
const FORMATS_A_FIELD = /^\s*AF\w+\([^()]*\);?\s*$/;
/** A line that ends in a link, and the first word of the next. */
const AT_LINE_END = /(:\/\/\S{1,2048})\n(?![a-z]+:\/\/)(?=(\S{1,2048}))/gi;
const REST_OF_A_LINK = /\w[.?=&%]\w|\//;

/** The links of a PDF's annotations, text, QR codes, scripts and actions, and the files in it. */
export async function* readPdf(pdf: Buffer, context: Context): AsyncGenerator<Entry> {
  const [seen, scripts, parts] = [new Set<string>(), new Set<string>(), [] as Part[]];
  for (const { source, ...content } of await contentsOf("pdf", pdf, context)) {
    if ("error" in content) yield { source, error: content.error };
    if ("script" in content && !FORMATS_A_FIELD.test(content.script)) scripts.add(content.script);
    if ("file" in content) {
      const { name, content: bytes } = content.file;
      parts.push({ name: name || `embedded file ${parts.length + 1}`, content: () => bytes });
    }
    // Each link is listed once, where it first stands.
    for (const url of linksIn(content)) {
      const key = url.replace(/^https?:\/\/|\/$/gi, "");
      if (!seen.has(key)) yield found(source, { url });
      seen.add(key);
    }
  }
  const script = [...scripts].join("\n;");
  // A form's script is no page that hides where it leads.
  if (script)
    yield* readScriptFile(script, { ...context, isAttachment: false, source: withPart(context.source, "script") });
  for (const part of parts) yield* context.readPart(part, context);
}

function linksIn(content: Content): string[] {
  if ("target" in content) return isWebLink(content.target) ? [content.target] : findLinks(content.target);
  if ("code" in content) return findLinks(content.code);
  return "text" in content ? linksInLines(content.text) : [];
}

/** A link that a line cuts inside its host is joined. After its host it may as well have ended, so both are read. */
function linksInLines(text: string): string[] {
  const joinedWhere = (goesOn: (next: string) => boolean): string =>
    text.replace(AT_LINE_END, (whole, start: string, next: string) =>
      !hasRealHost(`http${start}`) || goesOn(next) ? start : whole,
    );
  return [joinedWhere(() => false), joinedWhere((next) => REST_OF_A_LINK.test(next))].flatMap(findLinks);
}
