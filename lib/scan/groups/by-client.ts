import type { Batch } from "../batch";
import type { Finding } from "../../core/verdict/finding";
import { counted } from "../wording";
import { Activity, type ClientCounts, PATHS_PER_CLIENT, type ChunkActivity } from "./activity";
import { compareGroups } from "./counts";
import { copyOf } from "./period";
import { SortedRuns } from "./sorted-runs";

export interface ClientRow extends ClientCounts {
  /** What no single request shows. These leave the verdict as it is, since a monitor or an app repeats itself too. */
  patterns: Finding[];
}

/** A person who mistypes a password, or follows dead links, stays under this. */
const MANY = 20;
const LISTED_POSTS = 3;
/** A client's objects take over a kilobyte, so those of more clients than this are packed. */
const CLIENTS_AT_ONCE = 10_000;

/** One row for each client: the flagged first, then those with a pattern, then the busiest. */
export class ClientGroups {
  private readonly recent = new Map<string | null, Activity>();
  private readonly earlier = new SortedRuns<ChunkActivity>(compareNames, joined);
  private order = 0;

  constructor(private readonly clientsAtOnce = CLIENTS_AT_ONCE) {}

  add({ rows }: Pick<Batch, "rows">): void {
    for (const row of rows) {
      const client = row.source.client ?? null;
      if (!this.recent.has(client)) {
        if (this.recent.size === this.clientsAtOnce) {
          this.earlier.add(this.recentChunks());
          this.recent.clear();
        }
        const name = copyOf(client);
        this.recent.set(name, new Activity(name, this.order++));
      }
      this.recent.get(client)!.add(row);
    }
  }

  *each(): Generator<ClientRow> {
    const ranked = new SortedRuns<Ranked>(compareRanks);
    const rest: Ranked[] = [];
    for (const { order, posts, missing, refused, ...row } of this.earlier.with(this.recentChunks())) {
      if (rest.length === this.clientsAtOnce) ranked.add(rest.splice(0));
      rest.push([{ ...row, patterns: patternsOf({ posts, missing, refused }) }, order]);
    }
    for (const [row] of ranked.with(rest)) yield row;
  }

  list(): ClientRow[] {
    return [...this.each()];
  }

  private recentChunks(): ChunkActivity[] {
    return [...this.recent.values()].map((activity) => activity.summary());
  }
}

type Ranked = [row: ClientRow, order: number];

function compareRanks([a, orderOfA]: Ranked, [b, orderOfB]: Ranked): number {
  const flagged = ({ outcomes }: ClientRow): number => outcomes.malicious + outcomes.suspicious;
  const hasPattern = ({ patterns }: ClientRow): number => Number(patterns.length > 0);
  return (
    flagged(b) - flagged(a) ||
    hasPattern(b) - hasPattern(a) ||
    b.rows - a.rows ||
    compareGroups(b, a) ||
    orderOfA - orderOfB
  );
}

function compareNames({ client: a }: ChunkActivity, { client: b }: ChunkActivity): number {
  return a === b ? 0 : a === null || (b !== null && a < b) ? -1 : 1;
}

function joined(first: ChunkActivity, later: ChunkActivity): ChunkActivity {
  const activity = new Activity(first.client, first.order);
  activity.merge(first);
  activity.merge(later);
  return activity.summary();
}

function patternsOf({
  posts,
  missing: { length: missing },
  refused,
}: Pick<ChunkActivity, "posts" | "missing" | "refused">): Finding[] {
  const repeated = posts.filter(([, count]) => count >= MANY).sort(([, a], [, b]) => b - a);
  const paths = `${missing === PATHS_PER_CLIENT ? "At least " : ""}${counted(missing, "different path")}`;
  return [
    ...repeated
      .slice(0, LISTED_POSTS)
      .map(([path, count]) => ({ code: "repeated-posts", message: `${counted(count, "post")} to ${path}.` })),
    ...(missing >= MANY ? [{ code: "many-not-found", message: `${paths} were not found.` }] : []),
    ...(refused >= MANY ? [{ code: "many-refused", message: `${counted(refused, "request")} were refused.` }] : []),
  ];
}
