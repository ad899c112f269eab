import iconv from "iconv-lite";
import { type Bytes, type Context, type Entry, found } from "../entry";
import { checkDocumentSize } from "../limits";
import { decode } from "../streams";
import { findLinks } from "../../core/input/prose/find-links";
import { withEncodingChecked } from "../text/item";
import { badRow, type Line, LINE_TOO_LONG, splitLines } from "../text/lines";
import { readPage } from "./page";

type Property = [name: string, parameters: Record<string, unknown>, type: string, ...values: unknown[]];

const PROPERTY = /^[\w.-]+(?:;|:(?!\/\/))/;
/** vCard 2.1 and vCalendar 1.0, as telephones and Outlook write them. */
const QUOTED_PRINTABLE = /^[^:]{0,200}QUOTED-PRINTABLE[^:]{0,200}:/i;
/** Those versions also write a parameter without its name: `URL;WORK:`, `PHOTO;JPEG;BASE64:`. */
const BARE_PARAMETER = /;([\w-]+)(?=[;:])/g;
/** These name a program, an event or a zone by a domain that nobody is sent to. */
const IDENTIFIERS = /^(?:prodid|uid|tzid|related-to|x-wr-relcalid)$/;

/** The links of an invitation or a contact card, each once, and the files attached to it. */
export async function* readCalendar(bytes: Bytes, context: Context): AsyncGenerator<Entry> {
  const { default: ICAL } = await import("ical.js");
  const seen = new Set<string>();

  /** Line by line, so that each link has its line, and a malformed one is still searched. */
  function parse(text: string): Property {
    try {
      const encoded = QUOTED_PRINTABLE.exec(text)?.[0];
      if (encoded) return ["", {}, "text", fromQuotedPrintable(text.slice(encoded.length), encoded)];
      if (PROPERTY.test(text)) return ICAL.parse.property(text.replace(/^[^:"]*:/, withNamedParameters)) as Property;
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

function withNamedParameters(start: string): string {
  return start.replace(
    BARE_PARAMETER,
    (_, value: string) => `;${/^base64$/i.test(value) ? "ENCODING" : "TYPE"}=${value}`,
  );
}

function fromQuotedPrintable(value: string, parameters: string): string {
  const charset = /CHARSET="?([\w-]+)/i.exec(parameters)?.[1] ?? "";
  return value.replace(/(?:=[\dA-F]{2})+/gi, (bytes) =>
    iconv.decode(Buffer.from(bytes.replaceAll("=", ""), "hex"), iconv.encodingExists(charset) ? charset : "utf-8"),
  );
}

/**
 * A line that starts with a space or a tab goes on from the one before, even in the middle of a host. So does any line
 * after one of quoted-printable that ends in `=`.
 */
async function* unfolded(lines: AsyncIterable<Line>): AsyncGenerator<Line> {
  let held: Line | undefined;
  let [isEncoded, goesOn] = [false, false];
  for await (const line of lines) {
    const continues: boolean = held !== undefined && !line.tooLong && (goesOn || /^[ \t]/.test(line.text));
    if (!continues && !line.text && !line.tooLong) continue;
    if (!continues) isEncoded = QUOTED_PRINTABLE.test(line.text);
    const piece: string = continues && !goesOn ? line.text.slice(1) : line.text;
    goesOn = isEncoded && piece.trimEnd().endsWith("=");
    const text = goesOn ? piece.trimEnd().slice(0, -1) : piece;
    if (continues) checkDocumentSize((held!.text += text).length);
    else {
      if (held) yield held;
      held = { ...line, text };
    }
  }
  if (held) yield held;
}
