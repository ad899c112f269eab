import * as z from "zod";
import type { RequestHeaders } from "../core/input/target";
import { readHost } from "../core/input/host";
import { hasReason } from "../core/verdict/finding";
import type { Failure, Result } from "../core/verdict/result";
import { ATTACKED, forTheLog, refusalText, type Report as AnyReport, reportOn } from "../guard/report";
import { MALICIOUS } from "../core/verdict/verdict";
import { type ClassifierOptions, loadClassifier } from "../host/load-classifier";
import { readBody, type UnreadBody } from "./body";

export interface GuardOptions<Sent> extends Omit<ClassifierOptions, "linkModel" | "messageModel"> {
  /** This site's name, by which the policy's modes and exemptions know it. A visitor's `Host` is never read for that. */
  host?: string;
  /** `watch` reports what `block`, the default, would refuse, and refuses nothing. The policy's mode for `host` wins. */
  mode?: "block" | "watch";
  /** The probability from which a request is refused. 0.8 where absent. */
  blockFrom?: number;
  /** Lets through a request that could not be read in full, if what was read is clean. It is still reported. */
  passUnread?: boolean;
  /** The most that a multipart body may weigh with its files, since it is held in memory. 32 MiB where absent. */
  maxUploadBytes?: number;
  /** Hears of each request with an attack or an unread part. Where absent, standard error does. */
  onReport?: (report: Report, request: Sent) => unknown;
}

export type Unread = UnreadBody | "url-too-long" | "headers-too-long" | "headers" | "fault";
export type Report = AnyReport<Unread>;

export interface Refusal {
  status: number;
  message: string;
}

/** A request, whichever server it came through. Its headers' names are in lower case. */
interface Incoming {
  url: string;
  method: string;
  headers: RequestHeaders;
  client?: string;
  peek(limit: number): Promise<Buffer>;
}

interface Inspector<Sent> {
  inspect(sent: Sent, incoming: Incoming): Promise<Refusal | undefined>;
  close(): Promise<void>;
}

const settingsSchema = z.object({
  host: z.string().transform(readHost).pipe(z.string("Expected a host name alone")).optional(),
  mode: z.enum(["block", "watch"]).default("block"),
  blockFrom: z.number().gt(0).max(1).default(MALICIOUS),
  passUnread: z.boolean().default(false),
  maxUploadBytes: z
    .int()
    .positive()
    .default(32 * 1024 * 1024),
});

/** An uploaded file is data to an app, and no parameter. It is reported, and never a cause to refuse. */
const REFUSALS: Partial<Record<Unread, Refusal>> = {
  "url-too-long": { status: 414, message: "The URL is too long to be checked." },
  "headers-too-long": { status: 431, message: "The headers are too long to be checked." },
  "body-too-long": { status: 413, message: "The body is too long to be checked." },
  "body-encoding": { status: 415, message: "The body is in an encoding that cannot be checked. Send it as UTF-8." },
  "body-unreadable": { status: 400, message: "The body broke off, or was read before it could be checked." },
  fault: { status: 500, message: "The request could not be checked." },
};
/** The host is the guarded site's own, and is not judged. */
const ORIGIN = /^(?:[a-z]+:\/\/[^/?#]*)?\/?/i;

/** Decides about requests, and reports on them. */
export async function createInspector<Sent>(options: GuardOptions<Sent>): Promise<Inspector<Sent>> {
  const { data: settings, error } = settingsSchema.safeParse(options);
  if (error) throw new Error(`The guard's options cannot be used: ${z.prettifyError(error)}`);
  const { host, blockFrom, passUnread, maxUploadBytes } = settings;
  const { onReport = reportLogger(), warn = console.warn } = options;
  const classifier = await loadClassifier(options);

  async function examine({ url, method, headers, peek }: Incoming): Promise<[Result | Failure, Unread[]]> {
    const { text: body, unread } = await readBody(peek, headers, maxUploadBytes);
    const [outcome] = await classifier.classify([{ url, method, headers, body, guardedHost: host }], { explain: true });
    // A path with a method is refused for its size alone.
    if ("error" in outcome) return [outcome, [outcome.error.code as Unread, ...unread]];
    return [outcome, hasReason(outcome, "headers-unread") ? [...unread, "headers"] : unread];
  }

  function refusalOf(outcome: Result | Failure, unread: Unread[]): Refusal | undefined {
    if ("probability" in outcome && outcome.probability >= blockFrom) return { status: 403, message: ATTACKED };
    return passUnread ? undefined : unread.map((cause) => REFUSALS[cause]).find(Boolean);
  }

  return {
    async inspect(sent, incoming) {
      const url = incoming.url.replace(ORIGIN, "/");
      const [outcome, unread] = await examine({ ...incoming, url }).catch((fault: Error): [Failure, Unread[]] => {
        warn(`Threat Sentinel could not check a request: ${fault.stack}`);
        return [{ error: { code: "fault", message: "" } }, ["fault"]];
      });
      const refusal = refusalOf(outcome, unread);
      if (!refusal && unread.length === 0 && !(outcome as Result).explanation!.attack) return undefined;
      const mode = classifier.current.policy?.modeOf(host) ?? settings.mode;
      const decision = !refusal ? "pass" : mode === "watch" ? "would-block" : "block";
      const report = { ...reportOn(outcome, { decision, client: incoming.client, host, url }), unread };
      // A slow or failing listener must not change the answer.
      (async () => onReport(report, sent))().catch((fault) => warn(`onReport failed: ${fault}`));
      return decision === "block" ? { ...refusal!, message: refusalText(refusal!.message, report) } : undefined;
    },
    close: classifier.close,
  };
}

/** A request that passes is not named, so each way to pass is said once. */
function reportLogger(): (report: Report) => void {
  const said = new Set<string>();
  return (report) => {
    const { decision, attacks, unread } = report;
    const places = attacks.slice(0, 1).map(({ location, kind }) => `${kind} in ${location}`);
    const shown = decision === "pass" ? { decision, doubts: places, unread } : forTheLog(report);
    const line = JSON.stringify({ name: "threat-sentinel", ...shown });
    if (decision !== "pass" || !said.has(line)) console.warn(line);
    if (decision === "pass") said.add(line);
  };
}
