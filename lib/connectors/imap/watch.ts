import type { ImapFlow } from "imapflow";
import type { Judges } from "../judges";
import type { Downloads } from "./download";
import { type Mark, type Marker, markIn } from "./marks";
import { markOf, type Report, reportOn } from "./report";

/** It also looks unasked: for a server without IDLE, and to find out that a connection has died in silence. */
const LOOK_AGAIN_MS = 60_000;
/** Keeps a command's line within what servers take. */
const UIDS_AT_ONCE = 500;

export interface Watch {
  judges: Judges;
  downloads: Downloads;
  stop: AbortSignal;
  onReports(reports: Report[]): Promise<void>;
  /** The server refused to mark or to move these. The next connection tries again. */
  onRefusal(what: string): void;
  /** Some messages are done with, or none is waiting. */
  onProgress(): void;
  /** Whether to end as soon as none is waiting. */
  isOnce?: boolean;
}

type Marked = [uid: number, mark: Mark];

/** Judges what the folder holds, and then what arrives. Rejects when the connection fails. */
export async function watchFolder(client: ImapFlow, marker: Marker, watch: Watch): Promise<void> {
  const { judges, downloads, stop } = watch;
  const { path: folder, uidValidity } = marker.mailbox;
  const place = { folder, uidValidity: Number(uidValidity) };

  async function apply(action: "mark" | "move", all: Marked[]): Promise<void> {
    for (const mark of new Set(all.map(([, mark]) => mark))) {
      const left = all.filter(([, own]) => own === mark).map(([uid]) => uid);
      for (let uids; (uids = left.splice(0, UIDS_AT_ONCE)).length > 0;) {
        if (await marker[action](uids, mark)) continue;
        assertConnected(client);
        watch.onRefusal(`The server refused to ${action} uid ${uids.join(", ")}.`);
      }
    }
  }

  // No number outlives its connection, so a new UIDVALIDITY needs no care: the keywords say what is done.
  for (let lastUid = 0; !stop.aborted;) {
    const { changed, forget } = nextChange(client, stop);
    try {
      const listed = await listAfter(client, lastUid);
      lastUid = listed.at(-1)?.[0] ?? lastUid;
      // A run may have ended between marking and moving.
      await apply(
        "move",
        listed.filter((each): each is Marked => each[1] !== undefined),
      );

      const waiting = listed.filter(([, mark]) => !mark).map(([uid]) => uid);
      while (waiting.length > 0 && !stop.aborted) {
        const reports: Report[] = [];
        for (const download of await downloads.take(client, uidValidity, waiting)) {
          if (!stop.aborted) reports.push(await reportOn(download, place, judges));
        }
        // Printing comes first: a fault between the two repeats a line, where the other order would lose one.
        await watch.onReports(reports);
        const judged = reports.map((report): Marked => [report.source.uid, markOf(report)]);
        await apply("mark", judged);
        await apply("move", judged);
        watch.onProgress();
      }
      watch.onProgress();
      if (watch.isOnce) return;
      await changed;
    } finally {
      forget();
    }
  }
}

/** Flags are fetched and not searched, since Microsoft's servers refuse a search for a keyword. */
async function listAfter(client: ImapFlow, lastUid: number): Promise<[uid: number, mark: Mark | undefined][]> {
  const listed = new Map<number, Mark | undefined>();
  // A server need not know of new mail before a command has made it look.
  await client.noop();
  assertConnected(client);
  // Some refuse any range in an empty folder.
  if (client.mailbox && client.mailbox.exists === 0) return [];
  for await (const { uid, flags } of client.fetch(`${lastUid + 1}:*`, { flags: true }, { uid: true })) {
    // The range always holds the last message, however low its number.
    if (uid > lastUid) listed.set(uid, markIn(flags));
  }
  assertConnected(client);
  return [...listed].sort(([a], [b]) => a - b);
}

/** On a closed connection, the client's commands give nothing rather than fail. */
function assertConnected(client: ImapFlow): void {
  if (!client.usable) throw new Error("The connection was lost.");
}

/** Listens from before the folder is listed, so that what arrives during the work is not missed. */
function nextChange(client: ImapFlow, stop: AbortSignal): { changed: Promise<void>; forget(): void } {
  let wake!: () => void;
  const changed = new Promise<void>((resolve) => (wake = resolve));
  const timer = setTimeout(wake, LOOK_AGAIN_MS);
  client.on("exists", wake).on("close", wake);
  stop.addEventListener("abort", wake);
  return {
    changed,
    forget() {
      clearTimeout(timer);
      client.off("exists", wake).off("close", wake);
      stop.removeEventListener("abort", wake);
    },
  };
}
