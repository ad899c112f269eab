// MISP's exports. An attribute blocks only where its analyst has marked it for detection, with `to_ids`.
import { isIPv6 } from "node:net";
import { itemsOfJson } from "../../readers/log/json-document";
import { delimitedRows } from "../../readers/table/delimited";
import type { Line } from "../../readers/text/lines";
import { columnKey } from "../../table";
import { type FeedRecord, type Rule, ruleFor } from "./feed-line";

type Attribute = Partial<Record<"type" | "value" | "to_ids" | "deleted", unknown>>;

/** The types, and the halves of composite ones, that a link can lead to. A `link` is a report about the threat. */
const ADDRESS_TYPES = new Set(
  ["url", "uri", "domain", "hostname", "onion-address", "ip", "ip-dst", "ip-src"].map(columnKey),
);
const YES = /^(?:1(?:[.,]0+)?|true|yes)$/i;
const NO = /^(?:0(?:[.,]0+)?|false|no|)$/i;
/**
 * Where restSearch, an event's own export and a feed's files have attributes and objects. Proposals (`ShadowAttribute`),
 * related events and sightings have attributes too, which are not the event's.
 */
const ATTRIBUTE_OR_OBJECT = /^(?:response)?(?:\[\d+\])?\.?(?:Event\.)?(?:Object\.)?(?:Attribute|Object)(?:\[\d+\])?$/;
const CUT_SHORT = "The export is cut short, as a broken download leaves it.";

function rulesOf({ type, value, to_ids: toIds, deleted }: Attribute): Rule[] {
  const types = String(type).normalize("NFKC").split("|").map(columnKey);
  const flag = String(toIds ?? "").trim();
  if (NO.test(flag) || YES.test(String(deleted).trim()) || !ADDRESS_TYPES.has(types[0])) return [];
  if (!YES.test(flag) || typeof value !== "string") return [{ address: null }];
  const values = types.length > 1 ? value.split("|") : [value];
  return values
    .map((each) => each.trim())
    .filter((each, at) => ADDRESS_TYPES.has(types[at]) && !(types[at] === "uri" && each.startsWith("/")))
    .map((each) => ruleFor(isIPv6(each) ? `[${each}]` : each));
}

export function isMispHeader(cells: string[]): boolean {
  const names = cells.map(columnKey);
  return (
    names.includes("value") &&
    names.includes("type") &&
    ["toids", "eventid", "uuid", "category"].some((name) => names.includes(name))
  );
}

/** A comment may span lines, and hold what looks like a row. */
export async function* readMispCsv(lines: AsyncIterable<Line>, delimiter: string): AsyncGenerator<FeedRecord> {
  let names: string[] | undefined;
  let [isOpen, isWhole] = [false, true];
  async function* noted(): AsyncGenerator<Line> {
    for await (const line of lines) yield ((isOpen = Boolean(line.isOpen)), line);
  }
  for await (const { line, cells, width = 0, fault } of delimitedRows(noted(), delimiter)) {
    const texts: string[] = [];
    for (const { column, text } of cells) texts[column] = text;
    const cell = (name: string): string | undefined => texts[names!.indexOf(name)];
    isWhole = !fault && width >= (names?.length ?? 0);
    // Pages of an export that were joined repeat its header.
    if (cells.some(({ text }) => /^\W*value\W*$/i.test(text)) && isMispHeader(texts)) {
      names = Array.from(texts, (text = "") => columnKey(text));
      if (!names.includes("toids"))
        throw new Error("As an export of MISP, it needs the column to_ids, which tells threats from context.");
      yield { form: "misp", line, rules: [] };
    } else if (names) {
      const attribute = { type: cell("type"), value: cell("value"), to_ids: cell("toids"), deleted: cell("deleted") };
      yield { form: "misp", line, rules: fault ? [{ address: null }] : rulesOf(attribute) };
    }
  }
  if (isOpen && !isWhole) throw new Error(CUT_SHORT);
}

export async function* readMispJson(text: AsyncIterable<string>): AsyncGenerator<FeedRecord> {
  let isOfMisp = false;
  try {
    for await (const { value, path, line } of itemsOfJson(text, { alsoAt: ATTRIBUTE_OR_OBJECT })) {
      const item: Attribute & { Attribute?: unknown } = Object(value);
      const isPlaced = ATTRIBUTE_OR_OBJECT.test(path) || (/^(?:\[\d+\])?$/.test(path) && "to_ids" in item);
      if (!isPlaced && !isWithoutAttributes(item)) continue;
      isOfMisp = true;
      const inside = Array.isArray(item.Attribute) && !YES.test(String(item.deleted)) ? item.Attribute : [];
      yield { form: "misp", line, rules: isPlaced ? [item, ...inside].flatMap((each) => rulesOf(Object(each))) : [] };
    }
  } catch (cause) {
    throw new Error(`Its JSON is broken or cut short (${(cause as Error).message}).`, { cause });
  }
  if (!isOfMisp) throw new Error("This JSON holds no event or attribute of MISP, as a refused download leaves it.");
}

/** A search that found nothing, or an event that is still empty. */
function isWithoutAttributes({ response, Event }: Record<string, unknown>): boolean {
  return Array.isArray(response) || (typeof Event === "object" && Event !== null && "info" in Event);
}
