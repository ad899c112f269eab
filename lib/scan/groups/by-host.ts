import type { Batch } from "../batch";
import type { Site } from "../../core/verdict/result";
import type { LinkRow } from "../../core/verdict/row";
import { compareGroups, type Counted, Counts } from "./counts";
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
      const { worst } = visits.counts;
      visits.counts.add(row);
      if (visits.counts.worst !== worst) visits.site = (row as LinkRow).site;
      visits.period.add(time);
      if (client === undefined) continue;
      if (!visits.clients.has(client)) visits.clients.set(copyOf(client), { rows: 0, period: new Period() });
      visits.clients.get(client)!.rows++;
      visits.clients.get(client)!.period.add(time);
    }
  }

  list(): HostRow[] {
    return [...this.hosts]
      .map(([host, visits]) => toRow(host, visits))
      .sort((a, b) => Number(isFamiliar(a)) - Number(isFamiliar(b)) || compareGroups(b, a));
  }

  private visitsTo(host: string | null): Visits {
    if (!this.hosts.has(host)) {
      this.hosts.set(host, {
        counts: new Counts(),
        site: null,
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
