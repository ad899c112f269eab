import { type Handler, Parser, type ParserOptions } from "htmlparser2";
import { InputError } from "../../core/input/target";
import type { Bytes } from "../entry";
import { MAX_OPEN_TAGS } from "../limits";
import { decode } from "../streams";

export type Attributes = Record<string, string>;
type Events = Pick<Handler, "onopentag" | "ontext" | "onclosetag"> & Partial<Pick<Handler, "oncomment">>;

/** A parser of HTML or XML that refuses deep nesting, since each tag costs it as much as the tags open around it. */
export function markupParser(events: Events, options?: ParserOptions): Parser {
  let depth = 0;
  const guarded: Events = {
    ...events,
    onopentag(...tag) {
      if (++depth > MAX_OPEN_TAGS)
        throw new InputError("nested-too-deep", `Tags are nested over ${MAX_OPEN_TAGS} deep.`);
      events.onopentag(...tag);
    },
    onclosetag(...tag) {
      depth--;
      events.onclosetag(...tag);
    },
  };
  return new Parser(guarded, options);
}

/** Names come without their namespace prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(piece: string): void;
  /** `text` is the text since the last tag, so all of it for an element without children. */
  close?(name: string, text: string): void;
}

export async function visitXml(bytes: Bytes, visitor: XmlVisitor): Promise<void> {
  let text = "";
  const parser = markupParser(
    {
      onopentag: (name, attributes) => ((text = ""), visitor.open?.(localName(name), attributes)),
      ontext: (piece) => ((text += piece), visitor.text?.(piece)),
      onclosetag: (name) => visitor.close?.(localName(name), text),
    },
    { xmlMode: true },
  );
  for await (const chunk of decode(bytes)) parser.write(chunk);
  parser.end();
}

/** A tag's name without its namespace prefix, which differs from one writer to the next. */
export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
