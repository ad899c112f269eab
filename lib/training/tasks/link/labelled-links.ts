import { linkTexts } from "../../../core/features/link/texts";
import { domainOf, withoutWww } from "../../../core/input/host";
import { hasHost, type Link } from "../../../core/input/target";
import { type Site, reputationOf } from "../../../core/sites/site";
import { SiteTable } from "../../../core/sites/site-table";
import { targetOf } from "../../data/row-target";
import type { Row, TaskOptions } from "../task";

export interface LabelledLink extends Link, Pick<Row, "label" | "source" | "kind"> {
  /** What stays on one side of a split: the registrable domain, the bucket, or the IP address. */
  domain: string;
  /** What can be told of its site before any table is learned. */
  site: Site;
  /** Likewise, so with no tenant marked. */
  texts: string[];
  /** With a fraction. Undefined for an undated row. */
  year?: number;
}

const NO_SITES = SiteTable.from([]);

function yearOf(date = ""): number | undefined {
  const [, year, month] = /^(\d{4})[-/](\d\d?)/.exec(date) ?? [];
  return year ? Number(year) + Number(month) / 12 : undefined;
}

/** Reads rows as serving would. Of rows that give one text and label, it keeps the latest. */
export function labelledLinks(rows: Row[], onUnreadable?: TaskOptions["onUnreadable"]): LabelledLink[] {
  const distinct = new Map<string, LabelledLink>();
  for (const row of rows) {
    const { label, source, kind, date } = row;
    const link = targetOf(row);
    if (!link || !hasHost(link)) {
      onUnreadable?.(row);
      continue;
    }
    const reputation = reputationOf(link, NO_SITES);
    const { site, address } = reputation;
    const texts = linkTexts(reputation);
    const key = label + texts.at(-1)!;
    const year = yearOf(date);
    const known = distinct.get(key);
    if (known && (known.year ?? 0) >= (year ?? 0)) continue;
    const { host, port, resource } = link;
    const domain = site.name === address.host ? site.name : (domainOf(withoutWww(host)) ?? host);
    distinct.set(key, { host, port, resource, domain, site, texts, label, source, kind, year });
  }
  return [...distinct.values()];
}

const TEACHES_NOTHING: Partial<Record<Site["kind"], string>> = {
  established: "malicious rows on established sites, as likely mistakes. A policy can block them",
  hidden: "malicious rows on shorteners, trackers, forms and file hosts, whose text shows nothing",
  private: "malicious rows on private addresses",
};

/** The links whose text can teach their label. */
export function telling<T extends Link & Pick<LabelledLink, "label" | "texts">>(
  links: T[],
  table: SiteTable,
  onLeftOut: TaskOptions["onLeftOut"],
): T[] {
  const whys = links.map((link) => (link.label && TEACHES_NOTHING[reputationOf(link, table).site.kind]) || "");
  for (const why of Object.values(TEACHES_NOTHING)) {
    onLeftOut?.(
      why,
      links.filter((_, index) => whys[index] === why).map(({ texts }) => texts.at(-1)!),
    );
  }
  return links.filter((_, index) => !whys[index]);
}
