import type { Model } from "../../core/engine/model";
import { carriedLinks } from "../../core/input/carried-links";
import { withoutWww } from "../../core/input/host";
import type { Link } from "../../core/input/target";
import { BUILT_IN_BRANDS } from "../../core/sites/brands";
import { reputationOf } from "../../core/sites/site";
import { branchOf, entry, type SiteTable } from "../../core/sites/site-table";
import { groupBy } from "../group-by";
import type { TuningRow } from "./tuning-rows";

/** Feeds list famous sites by mistake, so this many malicious rows do not count against a well-known brand. */
const FORGIVEN_ON_BRAND = 20;

/** The table less each branch of an established or old site where the rows hold more malicious links than benign ones. */
export function withdrawTrust(
  { established: table, history }: Model,
  rows: TuningRow[],
): { table: SiteTable; sites: string[] } {
  const isTrusted = (link: Link): boolean => {
    const { isEstablished, hasCleanHistory } = reputationOf(link, table, history);
    return isEstablished || hasCleanHistory;
  };
  // An open redirect says nothing about the site that it passes through.
  const trusted = rows.flatMap(({ link, label }) =>
    link && isTrusted(link) && carriedLinks(link.resource).length === 0 ? { ...link, label } : [],
  );
  const abused = [...groupBy(trusted, ({ host, domain }) => branchOf(host, domain))].filter(([, links]) => {
    const malicious = links.filter((link) => link.label).length;
    const forgiven = BUILT_IN_BRANDS.owned.has(links[0].domain) ? FORGIVEN_ON_BRAND : 0;
    return malicious > forgiven + (links.length - malicious);
  });
  const sites = abused.map(([branch]) => branch);
  const hosts = abused.flatMap(([, links]) => links.map(({ host }) => entry.host(withoutWww(host))));
  return { table: table.changed({ add: sites.map(entry.exception), remove: hosts }), sites };
}
