import type { Site } from "../../core/verdict/result";
import { type Batch, isFlagged } from "../row";
import { type Counted, Counts, severityOf } from "./counts";
import { copyOf, Period } from "./period";

export interface HostRow extends Counted {
  /** Null for the rows that have none: paths, and what was not read. */
  host: string | null;
  /** Who controls its worst link. */
  site: Site | null;
  firstSeen?: string;
  lastSeen?: string;
  /** Who went there: the first of them, each with when it first did. */
  clients: { client: string; rows: number; firstSeen?: string }[];
  clientCount: number;
}

const LISTED_CLIENTS = 20;

interface Visits {
  counts: Counts;
  site: Site | null;
  siteSeverity: number;
  period: Period;
  clients: Map<string, { rows: number; period: Period }>;
}

/** Whether a host needs no look: nothing is wrong with it, and it is a known site or the user's own. */
export function isFamiliar({ verdict, site }: HostRow): boolean {
  return verdict === "benign" && (site?.kind === "established" || site?.kind === "private");
}

/** One row for each host: the flagged first, then the unfamiliar, then the rest. */
export class HostGroups {
  private readonly hosts = new Map<string | null, Visits>();

  add({ rows }: Pick<Batch, "rows">): void {
    for (const row of rows) {
      const visits = this.visitsTo("error" in row ? null : row.host);
      const { client, time } = row.source;
      visits.counts.add(row);
      visits.period.add(time);
      if (!("error" in row) && severityOf(row) > visits.siteSeverity)
        [visits.site, visits.siteSeverity] = [row.site, severityOf(row)];
      if (client === undefined) continue;
      if (!visits.clients.has(client)) visits.clients.set(copyOf(client), { rows: 0, period: new Period() });
      visits.clients.get(client)!.rows++;
      visits.clients.get(client)!.period.add(time);
    }
  }

  list(): HostRow[] {
    const rank = (row: HostRow): number => severityOf(row) + (isFlagged(row.verdict) || !isFamiliar(row) ? 1 : 0);
    return [...this.hosts].map(([host, visits]) => toRow(host, visits)).sort((a, b) => rank(b) - rank(a));
  }

  private visitsTo(host: string | null): Visits {
    if (!this.hosts.has(host)) {
      this.hosts.set(host, {
        counts: new Counts(),
        site: null,
        siteSeverity: -1,
        period: new Period(),
        clients: new Map(),
      });
    }
    return this.hosts.get(host)!;
  }
}

function toRow(host: string | null, { counts, site, period, clients }: Visits): HostRow {
  const listed = [...clients]
    .slice(0, LISTED_CLIENTS)
    .map(([client, { rows, period }]) => ({ client, rows, firstSeen: period.first }));
  return {
    host,
    site,
    ...counts.summary(),
    firstSeen: period.first,
    lastSeen: period.last,
    clients: listed,
    clientCount: clients.size,
  };
}
