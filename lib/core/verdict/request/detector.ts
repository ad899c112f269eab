import { alongside } from "../../alongside";
import { calibrate } from "../../engine/card";
import type { Model } from "../../engine/model";
import { isInHeaders, type RequestPart, requestParts } from "../../features/request/parts";
import type { TokenizerConfig } from "../../features/tokenizer";
import { wholeText } from "../../features/whole/text";
import type { Target } from "../../input/target";
import type { Exempts } from "../../policy/policy";
import type { AttackKind } from "../result";

export interface PartScore {
  part: RequestPart;
  logOdds: number;
  kind: AttackKind;
  /** It asks for a secret or a backup by name. That is reported as `other`. */
  isProbe: boolean;
}

export interface RequestScore {
  /** One for each text that was read, highest first. A long part has several. */
  parts: PartScore[];
  /** The log-odds where no part counts. */
  floor: number;
  /** Policy kept some part from being read. */
  isExempted: boolean;
  /** There were headers, and the bundle cannot read any. */
  hasUnreadHeaders?: boolean;
}

export interface Sent {
  target: Target;
  exempts?: Exempts;
}

/** Scores every part of each request. Null for a target that sends nothing but its host. */
export type RequestDetector = (requests: Sent[]) => Promise<(RequestScore | null)[]>;

export function logOddsOf({ parts, floor }: RequestScore): number {
  return parts[0]?.logOdds ?? floor;
}

interface Window {
  part: RequestPart;
  text: string;
}

type Reading = Pick<RequestScore, "isExempted" | "hasUnreadHeaders"> & { windows: Window[] };

/** How a bundle reads a request. `kept` is what policy left of `all` its parts. */
interface Reader {
  partsOf(target: Target, all: RequestPart[], kept: RequestPart[]): RequestPart[];
  floor: number;
  readsHeaders: boolean;
}

/** A request whose every part is skipped scores as one for the site's front page. */
async function byParts({ card, score }: Model): Promise<Reader> {
  const [[frontPage]] = await score(["/"]);
  return { partsOf: (_target, _all, kept) => kept, floor: calibrate(card.calibration, frontPage), readsHeaders: true };
}

/** A whole-string model knows one site, where the front page may well be an oddity. */
function asOneString(config: TokenizerConfig): Reader {
  const partsOf: Reader["partsOf"] = ({ url, method, resource, body }, all, kept) => {
    if (kept.length === 0) return [];
    const [path, ...fields] = kept.map(({ parameter, decoded }) => (parameter ? `${parameter}=${decoded}` : decoded));
    const sent = kept.length === all.length ? { url: resource, body } : { url: path, body: fields.join("&") };
    const text = wholeText({ ...sent, method }, config);
    const span: RequestPart["span"] = body ? null : [url.length - resource.length, url.length];
    return [{ location: kept.at(-1)!.location, parameter: null, decoded: text, texts: [text], span }];
  };
  return { partsOf, floor: -20, readsHeaders: false };
}

export async function requestDetector(model: Model): Promise<RequestDetector> {
  const { reads, calibration, kinds } = model.card;
  const { config } = model.tokenizer;
  const { partsOf, floor, readsHeaders } = reads === "whole" ? asOneString(config) : await byParts(model);

  function read({ target, exempts }: Sent): Reading | null {
    const sent = requestParts(target, config);
    if (sent.length === 0) return null;
    const all = readsHeaders ? sent : sent.filter((part) => !isInHeaders(part));
    const kept = exempts ? all.filter((part) => !exempts(part)) : all;
    const windows: Window[] = [];
    for (const part of partsOf(target, all, kept)) {
      for (const text of part.texts) if (!model.screen?.clears(text)) windows.push({ part, text });
    }
    return { windows, isExempted: kept.length < all.length, hasUnreadHeaders: all.length < sent.length };
  }

  function scoreOf(part: RequestPart, output: Float32Array): PartScore {
    let likeliest = 1;
    for (let at = 2; at < output.length; at++) if (output[at] > output[likeliest]) likeliest = at;
    const kind = kinds[likeliest - 1] ?? "other";
    const isProbe = kind === "probe";
    return {
      part,
      logOdds: calibrate(calibration, output[0]),
      kind: isProbe ? "other" : (kind as AttackKind),
      isProbe,
    };
  }

  async function scoreWindows(windows: Window[]): Promise<PartScore[]> {
    const outputs = await model.score(windows.map(({ text }) => text));
    return windows.map(({ part }, index) => scoreOf(part, outputs[index]));
  }

  return async (requests) => {
    const readings = requests.map(read);
    const scores = await alongside(readings, (reading) => reading?.windows ?? [], scoreWindows);
    return readings.map((reading, index) => {
      if (!reading) return null;
      const { exempts } = requests[index];
      const parts = scores[index]
        .filter(({ part, logOdds, kind }) => logOdds < 0 || !exempts?.(part, kind))
        .sort((a, b) => b.logOdds - a.logOdds);
      const isExempted = reading.isExempted || parts.length < scores[index].length;
      return { parts, floor, isExempted, hasUnreadHeaders: reading.hasUnreadHeaders };
    });
  };
}
