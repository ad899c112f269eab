import type { Batch } from "../batch";
import { toUnreadPart, type UnreadPart } from "../../core/verdict/reply";
import { isNotRead } from "../../core/verdict/row";
import { ClientGroups, type ClientRow } from "./by-client";
import { HostGroups, type HostRow } from "./by-host";
import { Counts, type MessageRow } from "./counts";

export type { ClientRow, HostRow, MessageRow };

export interface GroupRows {
  message: MessageRow;
  host: HostRow;
  client: ClientRow;
}
export type GroupBy = keyof GroupRows;

/** Gathers the batches of a scan. Each row of the scan is counted in exactly one group. It runs in a browser too. */
export interface Groups<Row> {
  add(batch: Pick<Batch, "rows" | "messages">): void;
  list(): Row[];
  /** The same rows one at a time, where there may be too many to hold as objects. */
  each?(): Iterable<Row>;
}

const LISTED_UNREAD = 20;

/** One row for each message, in their order, and then one for each file that holds something else. */
class MessageGroups {
  private readonly messages: MessageRow[] = [];
  private readonly others = new Map<string, { counts: Counts; unread: UnreadPart[] }>();

  add({ rows, messages }: Pick<Batch, "rows" | "messages">): void {
    for (const message of messages) this.messages.push(message);
    for (const row of rows.filter(({ source }) => source.message === undefined)) {
      const { file } = row.source;
      if (!this.others.has(file)) this.others.set(file, { counts: new Counts(), unread: [] });
      const { counts, unread } = this.others.get(file)!;
      counts.add(row);
      if (isNotRead(row) && unread.length < LISTED_UNREAD) unread.push(toUnreadPart(row));
    }
  }

  list(): MessageRow[] {
    const others = [...this.others].map(([file, { counts, unread }]): MessageRow => {
      const summary = counts.summary();
      const verdict = summary.verdict === "skipped" ? "benign" : summary.verdict;
      return { ...summary, verdict, reasons: summary.worst?.reasons ?? [], unread, source: { file } };
    });
    return [...this.messages, ...others];
  }
}

const GROUPS: { [By in GroupBy]: new () => Groups<GroupRows[By]> } = {
  message: MessageGroups,
  host: HostGroups,
  client: ClientGroups,
};

export const GROUP_BY = Object.keys(GROUPS) as GroupBy[];

export function groupsBy<By extends GroupBy>(by: By): Groups<GroupRows[By]> {
  return new GROUPS[by]();
}
