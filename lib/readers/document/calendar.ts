import { type Bytes, type Context, type Entry, found } from "../entry";
import { checkDocumentSize } from "../limits";
import { decode } from "../streams";
import { findLinks } from "../../core/input/prose/find-links";
import { withEncodingChecked } from "../text/item";
import { badRow, type Line, LINE_TOO_LONG, splitLines } from "../text/lines";
import { readPage } from "./page";

type Property = [name: string, parameters: Record<string, unknown>, type: string, ...values: unknown[]];

const PROPERTY = /^[\w.-]+(?:;|:(?!\/\/))/;
/** These name a program, an event or a zone by a domain that nobody is sent to. */
const IDENTIFIERS = /^(?:prodid|uid|tzid|related-to|x-wr-relcalid)$/;

/** The links of an invitation or a contact card, each once, and the files attached to it. */
export async function* readCalendar(bytes: Bytes, context: Context): AsyncGenerator<Entry> {
  const { default: ICAL } = await import("ical.js");
  const seen = new Set<string>();

  /** Line by line, so that each link has its line, and a malformed one is still searched. */
  function parse(text: string): Property {
    try {
      if (PROPERTY.test(text)) return ICAL.parse.property(text) as Property;
    } catch {
      // Such as a parameter whose quote is never closed.
    }
    return ["", {}, "unknown", text];
  }

  async function* readProperty({ number, text }: Line): AsyncGenerator<Entry> {
    const [name, parameters, type, ...values] = parse(text);
    const at = { ...context, source: { ...context.source, line: number } };
    const written = values
      .flat()
      .map((each) => (typeof each === "string" ? each : JSON.stringify(each)))
      .join("\n");
    // The library unescapes only the properties that it knows.
    const value =
      type === "text" ? written : written.replace(/\\([n,;\\])/gi, (_, sign) => (/n/i.test(sign) ? "\n" : sign));
    if (/^b(?:ase64)?$/i.test(String(parameters.encoding))) {
      const filename = parameters["x-filename"] ?? parameters.filename ?? parameters["x-apple-filename"] ?? name;
      yield* context.readPart({ name: String(filename), content: () => Buffer.from(value, "base64") }, context);
    } else if (/html/i.test(String(parameters.fmttype)) && name !== "attach") yield* readPage(value, at);
    else if (!IDENTIFIERS.test(name) || value.includes("://")) {
      const prose = [value, ...Object.values(parameters).filter((each) => /^https?:/i.test(String(each)))].join("\n");
      yield* withEncodingChecked(
        findLinks(prose).map((url) => found(at.source, { url })),
        prose,
        at.source,
      );
    }
  }

  for await (const line of unfolded(splitLines(decode(bytes)))) {
    if (line.tooLong) yield badRow({ ...context.source, line: line.number }, LINE_TOO_LONG);
    for await (const entry of readProperty(line)) {
      if ("submission" in entry && seen.has(entry.submission.url)) continue;
      if ("submission" in entry) seen.add(entry.submission.url);
      yield entry;
    }
  }
}

/** A line that starts with a space or a tab goes on from the one before, even in the middle of a host. */
async function* unfolded(lines: AsyncIterable<Line>): AsyncGenerator<Line> {
  let held: Line | undefined;
  for await (const line of lines) {
    if (held && /^[ \t]/.test(line.text)) checkDocumentSize((held.text += line.text.slice(1)).length);
    else if (line.text || line.tooLong) {
      if (held) yield held;
      held = line;
    }
  }
  if (held) yield held;
}
