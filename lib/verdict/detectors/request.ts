import { alongside } from "../../alongside";
import { calibrate } from "../../engine/card";
import type { Model } from "../../engine/model";
import { type RequestPart, requestParts } from "../../features/request/parts";
import type { TokenizerConfig } from "../../features/tokenizer";
import { wholeText } from "../../features/whole/text";
import type { Target } from "../../input/target";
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
}

export interface Sent {
  target: Target;
  exempts?: (part: RequestPart) => boolean;
}

/** Scores every part of each request. Null for a target that sends nothing but its host. */
export type RequestDetector = (requests: Sent[]) => Promise<(RequestScore | null)[]>;

export function logOddsOf({ parts, floor }: RequestScore): number {
  return parts[0]?.logOdds ?? floor;
}

/** How a bundle reads a request. `kept` is what policy left of `all` its parts. */
interface Reader {
  partsOf(target: Target, all: RequestPart[], kept: RequestPart[]): RequestPart[];
  floor: number;
}

/** A request whose every part is skipped scores as one for the site's front page. */
async function byParts({ card, score }: Model): Promise<Reader> {
  const [[frontPage]] = await score(["/"]);
  return { partsOf: (_target, _all, kept) => kept, floor: calibrate(card.calibration, frontPage) };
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
  return { partsOf, floor: -20 };
}

export async function requestDetector(model: Model): Promise<RequestDetector> {
  const { reads, calibration, kinds } = model.card;
  const { partsOf, floor } = reads === "whole" ? asOneString(model.tokenizer.config) : await byParts(model);

  function read({ target, exempts }: Sent): { texts: [RequestPart, string][]; isExempted: boolean } | null {
    const all = requestParts(target);
    if (all.length === 0) return null;
    const kept = exempts ? all.filter((part) => !exempts(part)) : all;
    const texts = partsOf(target, all, kept).flatMap((part) =>
      part.texts.map((text): [RequestPart, string] => [part, text]),
    );
    return { texts, isExempted: kept.length < all.length };
  }

  function scoreOf(part: RequestPart, [logit, ...kindLogits]: Float32Array): PartScore {
    const kind = kinds[kindLogits.indexOf(Math.max(...kindLogits))] ?? "other";
    const isProbe = kind === "probe";
    return { part, logOdds: calibrate(calibration, logit), kind: isProbe ? "other" : (kind as AttackKind), isProbe };
  }

  return async (requests) => {
    const readings = requests.map(read);
    const outputs = await alongside(readings, (reading) => reading?.texts.map(([, text]) => text) ?? [], model.score);
    return readings.map((reading, index) => {
      if (!reading) return null;
      const parts = reading.texts.map(([part], at) => scoreOf(part, outputs[index][at]));
      return { parts: parts.sort((a, b) => b.logOdds - a.logOdds), floor, isExempted: reading.isExempted };
    });
  };
}
