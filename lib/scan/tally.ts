import type { Batch } from "./batch";
import type { AttackKind } from "../core/verdict/result";
import { isFlagged } from "../core/verdict/verdict";
import type { Passed } from "../readers/entry";
import type { Outcome, ScanRow } from "./row";
import { hasMisleadingText, isUnreadFile, noOutcomes, outcomeOf } from "./row";

/** A flagged request is of a kind of attack. A link in a proxy's log may be flagged without one. */
export type FlagKind = AttackKind | "link";

/** Null unless the row is a log's, and flagged. */
export function flagKindOf(row: ScanRow): FlagKind | null {
  if ("error" in row || row.source.client === undefined || !isFlagged(row.verdict)) return null;
  return row.detectors.request?.kind ?? (row.host ? "link" : "other");
}

/** How many flagged requests of a log share a key, and the commonest of what they have in the other one. */
export interface Group<Key, Other> {
  key: Key;
  count: number;
  commonest: [Other, number][];
}

export interface Summary {
  outcomes: Record<Outcome, number>;
  /** Lines that held nothing to judge. */
  passed: Record<Passed["passed"], number>;
  /** Files, sheets and attachments that could not be read to their end. Each is also a row. */
  unreadFiles: number;
  /** Those of them that lie inside a file, whose other parts were read. */
  unreadParts: number;
  messages: number;
  /** The messages that are flagged as a whole. */
  flaggedMessages: number;
  misleadingLinks: number;
  /** The clients with most flagged requests, and their kinds of attack. */
  clients: Group<string, FlagKind>[];
  flaggedClients: number;
  /** Each kind of attack, and its commonest targets. */
  kinds: Group<FlagKind, string>[];
}

const LISTED_CLIENTS = 20;
const LISTED_TARGETS = 10;
const TARGET_LENGTH = 100;
/** Keeps memory flat when a scanner sends millions of different payloads. */
const TARGETS_PER_KIND = 50_000;

/** Accounts for every line of a scan. */
export class Tally {
  private readonly outcomes = noOutcomes();
  private readonly passed = { blank: 0, heading: 0, comment: 0, text: 0 };
  private readonly counts = { unreadParts: 0, messages: 0, flaggedMessages: 0, misleadingLinks: 0 };
  /** One file may have several errors. */
  private readonly unreadFiles = new Set<string>();
  private readonly kindsByClient = new Groups<string, FlagKind>();
  private readonly targetsByKind = new Groups<FlagKind, string>();

  /** Past `mostClients`, the less active half of the flagged clients is forgotten. */
  constructor(private readonly mostClients = Infinity) {}

  add({ rows, passed, messages }: Batch): void {
    this.counts.messages += messages.length;
    this.counts.flaggedMessages += messages.filter(({ verdict }) => isFlagged(verdict)).length;
    for (const why of passed) this.passed[why]++;
    for (const row of rows) this.addRow(row);
  }

  private addRow(row: ScanRow): void {
    this.outcomes[outcomeOf(row)]++;
    if ("error" in row) {
      const { file, part, message } = row.source;
      if (!isUnreadFile(row)) return;
      if (part ?? message) this.counts.unreadParts++;
      else this.unreadFiles.add(file);
      return;
    }
    if (hasMisleadingText(row)) this.counts.misleadingLinks++;
    const kind = flagKindOf(row);
    if (!kind) return;
    this.kindsByClient.add(row.source.client!, kind);
    if (this.kindsByClient.size > this.mostClients) this.kindsByClient.keepLargest(this.mostClients / 2);
    this.targetsByKind.add(kind, row.url.slice(0, TARGET_LENGTH));
  }

  summary(): Summary {
    const { outcomes, passed, counts, kindsByClient, targetsByKind } = this;
    const clients = kindsByClient.largest(LISTED_CLIENTS);
    const kinds = targetsByKind.largest(Infinity);
    return {
      outcomes: { ...outcomes },
      passed: { ...passed },
      unreadFiles: this.unreadFiles.size + counts.unreadParts,
      ...counts,
      clients,
      flaggedClients: kindsByClient.size,
      kinds,
    };
  }
}

/** Most clients attack in one way, and a map for each would be most of their memory. */
interface Counter<Other> {
  count: number;
  others: Other | Map<Other, number>;
}

class Groups<Key, Other extends string> {
  private readonly groups = new Map<Key, Counter<Other>>();

  get size(): number {
    return this.groups.size;
  }

  add(key: Key, other: Other): void {
    // The key is copied, since a slice of a line would keep its whole chunk of the file alive.
    if (!this.groups.has(key)) this.groups.set(structuredClone(key), { count: 0, others: other });
    const group = this.groups.get(key)!;
    if (group.others !== other) {
      const others = (group.others = othersOf(group));
      const seen = others.get(other) ?? 0;
      if (seen > 0 || others.size < TARGETS_PER_KIND) others.set(other, seen + 1);
    }
    group.count++;
  }

  keepLargest(limit: number): void {
    for (const key of this.largestFirst().slice(limit)) this.groups.delete(key);
  }

  private largestFirst(): Key[] {
    return [...this.groups.keys()].sort((a, b) => this.groups.get(b)!.count - this.groups.get(a)!.count);
  }

  largest(limit: number): Group<Key, Other>[] {
    return this.largestFirst()
      .slice(0, limit)
      .map((key) => {
        const group = this.groups.get(key)!;
        const commonest = [...othersOf(group)].sort(([, a], [, b]) => b - a).slice(0, LISTED_TARGETS);
        return { key, count: group.count, commonest };
      });
  }
}

function othersOf<Other>({ count, others }: Counter<Other>): Map<Other, number> {
  return others instanceof Map ? others : new Map([[others, count]]);
}
