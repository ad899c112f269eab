import { setTimeout as sleep } from "node:timers/promises";
import { EXIT } from "../../cli/exit-status";
import { jsonLine } from "../../cli/formats";
import { stopOnSignal } from "../../cli/input/stop";
import { print } from "../../cli/print";
import { isFlagged } from "../../core/verdict/verdict";
import { printable } from "../../scan/inert-text";
import { readImapSecret } from "../../settings";
import { startJudges } from "../judges";
import { causeOf, connect } from "./connect";
import { Downloads } from "./download";
import { type Mark, openFolder } from "./marks";
import { checkOptions, type ImapOptions } from "./options";
import { markOf, reportLine } from "./report";
import { type Watch, watchFolder } from "./watch";

const RETRY_SECONDS = { first: 1, most: 60 };
/** With --once, failures in a row with no message judged. More than it takes to give up on one message. */
const MAX_FAILURES_ONCE = 5;
/** What a stop gives the work in hand. */
const GRACE_MS = 5000;

const say = (news: string): void => console.error(`sentinel: ${printable(news)}`);

/** Watches until it is stopped, or with --once until nothing is waiting. Gives the exit status. */
export async function imapCommand(options: ImapOptions): Promise<number> {
  checkOptions(options);
  const secret = readImapSecret();
  const judges = await startJudges({ willReadMail: true });
  // A stop lets what has been printed be marked, so that the next run does not print it again.
  const stop = stopOnSignal().signal;
  stop.addEventListener("abort", () => setTimeout(() => process.exit(EXIT.error), GRACE_MS));
  const seen = new Set<Mark>();
  let failures = 0;
  // At first, a failure is more likely a wrong setting than an outage, and ends the command.
  let mayRetry = false;

  const watch: Watch = {
    judges,
    downloads: new Downloads(),
    stop,
    async onReports(reports) {
      await print(reports.map(options.json ? jsonLine : reportLine).join("")).catch((error) => {
        mayRetry = false;
        throw error;
      });
      for (const report of reports) seen.add(markOf(report));
    },
    onRefusal: (what) => (seen.add("error"), say(what)),
    onProgress: () => (failures = 0),
    isOnce: options.once,
  };

  async function watchOneConnection(): Promise<void> {
    const client = await connect(options, secret, stop);
    try {
      const marker = await openFolder(client, options);
      mayRetry = true;
      if (!options.once) say(`Watching ${marker.mailbox.path} on ${options.host}.`);
      await watchFolder(client, marker, watch);
      await client.logout();
    } finally {
      client.close();
    }
  }

  while (!stop.aborted) {
    try {
      await watchOneConnection();
      break;
    } catch (error) {
      if (stop.aborted) break;
      if (!mayRetry || (options.once && failures + 1 >= MAX_FAILURES_ONCE)) throw new Error(causeOf(error));
      const seconds = Math.min(RETRY_SECONDS.first * 2 ** failures++, RETRY_SECONDS.most);
      say(`${causeOf(error)} Trying again in ${seconds} s.`);
      await sleep(seconds * 1000, undefined, { signal: stop }).catch(() => {});
    }
  }
  if (!options.once) return EXIT.clean;
  if ([...seen].some(isFlagged)) return EXIT.flagged;
  return seen.has("error") || stop.aborted ? EXIT.error : EXIT.clean;
}
