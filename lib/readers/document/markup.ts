import { type Handler, Parser, type ParserOptions } from "htmlparser2";
import { InputError } from "../../core/input/target";
import { MAX_OPEN_TAGS } from "../limits";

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

/** A tag's name without its namespace prefix, which differs from one writer to the next. */
export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
