import type { Batch } from "../batch";
import type { Finding } from "../../core/verdict/finding";
import type { ScanRow } from "../row";
import { type FlagKind, flagKindOf } from "../tally";
import { counted } from "../wording";
import { compareGroups, type Counted, Counts } from "./counts";
import { copyOf, Period } from "./period";

export interface ClientRow extends Counted {
  /** Null for the rows that name none. */
  client: string | null;
  firstSeen?: string;
  lastSeen?: string;
  /** How many of its rows are flagged, by kind. */
  kinds: Partial<Record<FlagKind, number>>;
  /** What no single request shows. These leave the verdict as it is, since a monitor or an app repeats itself too. */
  patterns: Finding[];
}

/** A person who mistypes a password, or follows dead links, stays under this. */
const MANY = 20;
const LISTED_POSTS = 3;
/** Keeps memory flat when a scanner tries millions of paths. */
const PATHS_PER_CLIENT = 1000;
const PATH_LENGTH = 100;

/** One row for each client: the flagged first, then those with a pattern, then the busiest. */
export class ClientGroups {
  private readonly clients = new Map<string | null, Activity>();

  add({ rows }: Pick<Batch, "rows">): void {
    for (const row of rows) {
      const client = row.source.client ?? null;
      if (!this.clients.has(client)) this.clients.set(copyOf(client), new Activity());
      this.clients.get(client)!.add(row);
    }
  }

  list(): ClientRow[] {
    const flagged = ({ outcomes }: ClientRow): number => outcomes.malicious + outcomes.suspicious;
    const hasPattern = ({ patterns }: ClientRow): number => Number(patterns.length > 0);
    return [...this.clients]
      .map(([client, activity]) => ({ client, ...activity.summary() }))
      .sort(
        (a, b) => flagged(b) - flagged(a) || hasPattern(b) - hasPattern(a) || b.rows - a.rows || compareGroups(b, a),
      );
  }
}

class Activity {
  private readonly counts = new Counts();
  private readonly period = new Period();
  private readonly kinds: ClientRow["kinds"] = {};
  private posts?: Map<string, number>;
  private missing?: Set<string>;
  private refused = 0;

  add(row: ScanRow): void {
    const { time, status } = row.source;
    this.counts.add(row);
    this.period.add(time);
    if ("error" in row) return;
    const kind = flagKindOf(row);
    if (kind) this.kinds[kind] = (this.kinds[kind] ?? 0) + 1;
    if (status === 401 || status === 403) this.refused++;
    if (row.method !== "POST" && status !== 404) return;

    // `//xmlrpc.php` is `/xmlrpc.php` to a server.
    const path = row.url
      .split(/[?#]/, 1)[0]
      .replace(/(?<!:)\/{2,}/g, "/")
      .slice(0, PATH_LENGTH);
    if (status === 404 && (this.missing ??= new Set()).size < PATHS_PER_CLIENT) this.missing.add(path);
    if (row.method === "POST" && ((this.posts ??= new Map()).has(path) || this.posts.size < PATHS_PER_CLIENT)) {
      this.posts.set(path, (this.posts.get(path) ?? 0) + 1);
    }
  }

  summary(): Omit<ClientRow, "client"> {
    const { first, last } = this.period;
    return {
      ...this.counts.summary(),
      firstSeen: first,
      lastSeen: last,
      kinds: { ...this.kinds },
      patterns: this.patterns(),
    };
  }

  private patterns(): Finding[] {
    const posts = [...(this.posts ?? [])].filter(([, count]) => count >= MANY).sort(([, a], [, b]) => b - a);
    const missing = this.missing?.size ?? 0;
    const paths = `${missing === PATHS_PER_CLIENT ? "At least " : ""}${counted(missing, "different path")}`;
    return [
      ...posts
        .slice(0, LISTED_POSTS)
        .map(([path, count]) => ({ code: "repeated-posts", message: `${counted(count, "post")} to ${path}.` })),
      ...(missing >= MANY ? [{ code: "many-not-found", message: `${paths} were not found.` }] : []),
      ...(this.refused >= MANY
        ? [{ code: "many-refused", message: `${counted(this.refused, "request")} were refused.` }]
        : []),
    ];
  }
}
