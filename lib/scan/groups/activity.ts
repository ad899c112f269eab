import type { ScanRow } from "../row";
import { type FlagKind, flagKindOf } from "../tally";
import { type Counted, Counts } from "./counts";
import { Period } from "./period";

export interface ClientCounts extends Counted {
  /** Null for the rows that name none. */
  client: string | null;
  firstSeen?: string;
  lastSeen?: string;
  /** How many of its rows are flagged, by kind. */
  kinds: Partial<Record<FlagKind, number>>;
}

/** What a client did in one chunk of the input. */
export interface ChunkActivity extends ClientCounts {
  /** Ties are listed in the order that they came in. */
  order: number;
  posts: [path: string, count: number][];
  missing: string[];
  refused: number;
}

/** Keeps memory flat when a scanner tries millions of paths. */
export const PATHS_PER_CLIENT = 1000;
const PATH_LENGTH = 100;

export class Activity {
  private readonly counts = new Counts();
  private readonly period = new Period();
  private readonly kinds: ClientCounts["kinds"] = {};
  private posts?: Map<string, number>;
  private missing?: Set<string>;
  private refused = 0;

  constructor(
    private readonly client: string | null,
    private readonly order: number,
  ) {}

  add(row: ScanRow): void {
    const { time, status } = row.source;
    this.counts.add(row);
    this.period.add(time);
    if ("error" in row) return;
    const kind = flagKindOf(row);
    if (kind) this.addKind(kind, 1);
    if (status === 401 || status === 403) this.refused++;
    if (row.method !== "POST" && status !== 404) return;

    // `//xmlrpc.php` is `/xmlrpc.php` to a server.
    const path = row.url
      .split(/[?#]/, 1)[0]
      .replace(/(?<!:)\/{2,}/g, "/")
      .slice(0, PATH_LENGTH);
    if (status === 404) this.addMissing(path);
    if (row.method === "POST") this.addPosts(path, 1);
  }

  merge(later: ChunkActivity): void {
    this.counts.merge(later);
    this.period.add(later.firstSeen);
    this.period.add(later.lastSeen);
    for (const [kind, count] of Object.entries(later.kinds)) this.addKind(kind as FlagKind, count);
    for (const path of later.missing) this.addMissing(path);
    for (const [path, count] of later.posts) this.addPosts(path, count);
    this.refused += later.refused;
  }

  summary(): ChunkActivity {
    const { client, counts, period, kinds, order, posts = [], missing = [], refused } = this;
    const times = { firstSeen: period.first, lastSeen: period.last };
    return {
      client,
      ...counts.summary(),
      ...times,
      kinds: { ...kinds },
      order,
      posts: [...posts],
      missing: [...missing],
      refused,
    };
  }

  private addKind(kind: FlagKind, count: number): void {
    this.kinds[kind] = (this.kinds[kind] ?? 0) + count;
  }

  private addMissing(path: string): void {
    if ((this.missing ??= new Set()).size < PATHS_PER_CLIENT) this.missing.add(path);
  }

  private addPosts(path: string, count: number): void {
    if (!(this.posts ??= new Map()).has(path) && this.posts.size >= PATHS_PER_CLIENT) return;
    this.posts.set(path, (this.posts.get(path) ?? 0) + count);
  }
}
