import { findLinks } from "../../core/input/prose/find-links";
import { type Context, type Entry, found, notRead } from "../entry";
import { contentsOf } from "./decoded";

/** What a page draws with markup, as SVG. */
export interface Drawing {
  /** Made when it is needed, since all of a page's may repeat its styles. */
  svg(): string;
  /** It is a grid of squares, so to find no code in it is to have failed. */
  looksLikeCode?: boolean;
}

/** The links in the QR codes of a picture. */
export async function* readPicture(content: Buffer, context: Context): AsyncGenerator<Entry> {
  yield* entriesOf(await contentsOf("picture", content, context));
}

export async function* readDrawing({ svg, looksLikeCode }: Drawing, context: Context): AsyncGenerator<Entry> {
  const contents = await contentsOf("svg", Buffer.from(svg()), context);
  yield* entriesOf(contents);
  if (looksLikeCode && contents.length === 0) {
    yield notRead(
      context.source,
      "unreadable-file",
      "It has a grid of squares that may be a QR code, and was not read.",
    );
  }
}

function* entriesOf(contents: Awaited<ReturnType<typeof contentsOf>>): Generator<Entry> {
  const seen = new Set<string>();
  for (const { source, ...content } of contents) {
    if ("error" in content) yield { source, error: content.error };
    for (const url of "code" in content ? findLinks(content.code) : []) {
      if (!seen.has(url)) yield found(source, { url });
      seen.add(url);
    }
  }
}
