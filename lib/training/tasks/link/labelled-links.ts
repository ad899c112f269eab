import { linkTexts } from "../../../features/link/texts";
import { domainOf, withoutWww } from "../../../input/host";
import { hasHost, type Link } from "../../../input/target";
import { targetOf } from "../../data/row-target";
import type { Row, TaskOptions } from "../task";

export interface LabelledLink extends Link {
  /** The registrable domain, or the IP address. */
  domain: string;
  texts: string[];
  label: 0 | 1;
  source: string;
  /** With a fraction. Undefined for an undated row. */
  year?: number;
}

function yearOf(date = ""): number | undefined {
  const [, year, month] = /^(\d{4})[-/](\d\d?)/.exec(date) ?? [];
  return year ? Number(year) + Number(month) / 12 : undefined;
}

/** Reads rows as serving would. Of rows that give one text and label, it keeps the latest. */
export function labelledLinks(rows: Row[], onUnreadable?: TaskOptions["onUnreadable"]): LabelledLink[] {
  const distinct = new Map<string, LabelledLink>();
  for (const row of rows) {
    const { label, source, date } = row;
    const link = targetOf(row);
    if (!link || !hasHost(link)) {
      onUnreadable?.(row);
      continue;
    }
    const texts = linkTexts(link);
    const key = label + texts.at(-1)!;
    const year = yearOf(date);
    const known = distinct.get(key);
    if (known && (known.year ?? 0) >= (year ?? 0)) continue;
    const { host, port, resource } = link;
    distinct.set(key, { host, port, resource, domain: domainOf(withoutWww(host)) ?? host, texts, label, source, year });
  }
  return [...distinct.values()];
}
