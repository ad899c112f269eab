import { requestParts } from "../../../core/features/request/parts";
import { hashText } from "../../../core/hash";
import { isLink, isLinkThreat, targetOf } from "../../data/row-target";
import type { Case, Row, TaskOptions } from "../task";

/** A row as the network would read it. */
export interface Sample extends Case {
  kind?: string;
}

/** The source of all harmless pasted links: one by one, their many files would crowd out the requests. */
export const LINKS = "links";
/** Those with a query stand apart, since they are few and far more like requests. */
export const LINKS_WITH_QUERY = "links with a query";
/** Most links are only words and slashes. They teach little, and would take most of the time. */
const PLAIN_LINK = /^[\w:/.-]*$/;
const PLAIN_LINKS_KEPT_ONE_IN = 4;

/** Reads rows as serving would, and keeps one of those that read the same. */
export function samplesOf(rows: Row[], onUnreadable?: TaskOptions["onUnreadable"]): Sample[] {
  const samples = new Map<string, Sample>();
  for (const row of rows) {
    if (isLinkThreat(row)) continue;
    const isHonestLink = !row.label && isLink(row);
    if (isHonestLink && PLAIN_LINK.test(row.url) && hashText(row.url) % PLAIN_LINKS_KEPT_ONE_IN) continue;
    const target = targetOf(row);
    if (!target) onUnreadable?.(row);
    const parts = target ? requestParts(target) : [];
    const texts = [...new Set(parts.flatMap((part) => part.texts))];
    const key = row.label + texts.join("\t");
    if (texts.length === 0 || samples.has(key)) continue;
    const source = isHonestLink ? linkSource(row) : row.source;
    samples.set(key, { texts, label: row.label, kind: row.kind, source });
  }
  return [...samples.values()];
}

function linkSource({ url }: Row): string {
  return url.includes("?") ? LINKS_WITH_QUERY : LINKS;
}

/** What the network tells apart. A probe is reported as `other`, and has a kind of its own so that a code host can be excused. */
export const KINDS = ["sqli", "xss", "traversal", "command", "other", "probe"];

/** Undefined for a name that is not ours: data sets file almost anything under such names as `cmdi` and `rce`. */
export function kindIndex(name: string | undefined): number | undefined {
  return name && KINDS.includes(name) ? KINDS.indexOf(name) : undefined;
}
