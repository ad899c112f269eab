import * as z from "zod";
import type { RequestHeaders } from "../core/input/target";
import type { Attack } from "../core/verdict/result";
import { MALICIOUS } from "../core/verdict/verdict";
import { type ClassifierOptions, loadClassifier } from "../host/load-classifier";
import { readBody, type UnreadBody } from "./body";

export interface GuardOptions<Sent> extends Omit<ClassifierOptions, "linkModel" | "messageModel"> {
  /** `watch` reports what `block`, the default, would refuse, and refuses nothing. */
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

export type Unread = UnreadBody | "url-too-long" | "headers-too-long" | "fault";

/** It holds no value from the request. */
export interface Report {
  decision: "pass" | "block" | "would-block";
  /** Null where nothing was judged. */
  probability: number | null;
  attacks: Omit<Attack, "decoded">[];
  unread: Unread[];
}

export interface Refusal {
  status: number;
  message: string;
}

/** A request, whichever server it came through. Its headers' names are in lower case. */
interface Incoming {
  url: string;
  method: string;
  headers: RequestHeaders;
  peek(limit: number): Promise<Buffer>;
}

interface Inspector<Sent> {
  inspect(sent: Sent, incoming: Incoming): Promise<Refusal | undefined>;
  close(): Promise<void>;
}

const settingsSchema = z.object({
  mode: z.enum(["block", "watch"]).default("block"),
  blockFrom: z.number().gt(0).max(1).default(MALICIOUS),
  passUnread: z.boolean().default(false),
  maxUploadBytes: z
    .int()
    .positive()
    .default(32 * 1024 * 1024),
});

const ATTACKED: Refusal = { status: 403, message: "This request looks like an attack, and was refused." };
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
  const { mode, blockFrom, passUnread, maxUploadBytes } = settings;
  const { onReport = logReport, warn = console.warn } = options;
  const classifier = await loadClassifier(options);

  async function examine({ url, method, headers, peek }: Incoming): Promise<Omit<Report, "decision">> {
    const { text: body, unread } = await readBody(peek, headers, maxUploadBytes);
    const [result] = await classifier.classify([{ url: url.replace(ORIGIN, "/"), method, headers, body }], {
      explain: true,
    });
    // A path with a method is refused for its size alone.
    if ("error" in result) return { probability: null, attacks: [], unread: [result.error.code as Unread, ...unread] };
    const attacks = result.explanation!.attacks.map(({ location, parameter, kind, probability }) => ({
      location,
      parameter,
      kind,
      probability,
    }));
    return { probability: result.probability, attacks, unread };
  }

  function refusalOf({ probability, unread }: Omit<Report, "decision">): Refusal | undefined {
    if (probability !== null && probability >= blockFrom) return ATTACKED;
    return passUnread ? undefined : unread.map((cause) => REFUSALS[cause]).find(Boolean);
  }

  return {
    async inspect(sent, incoming) {
      const found = await examine(incoming).catch((fault: Error): Omit<Report, "decision"> => {
        warn(`Threat Sentinel could not check a request: ${fault.stack}`);
        return { probability: null, attacks: [], unread: ["fault"] };
      });
      const refusal = refusalOf(found);
      if (refusal || found.attacks.length > 0 || found.unread.length > 0) {
        const decision = !refusal ? "pass" : mode === "watch" ? "would-block" : "block";
        // A slow or failing listener must not change the answer.
        (async () => onReport({ decision, ...found }, sent))().catch((fault) => warn(`onReport failed: ${fault}`));
      }
      return mode === "watch" ? undefined : refusal;
    },
    close: classifier.close,
  };
}

/** Without names, since a token that ends in `=` reads as one. */
function logReport({ attacks, ...report }: Report): void {
  const places = attacks.map(({ location, kind }) => ({ location, kind }));
  console.warn(JSON.stringify({ name: "threat-sentinel", ...report, attacks: places }));
}
