import { calibrate } from "../../engine/card";
import type { Model } from "../../engine/model";
import { type RequestPart, requestParts } from "../../features/request/parts";
import type { TokenizerConfig } from "../../features/tokenizer";
import { wholeText } from "../../features/whole/text";
import type { Target } from "../../input/target";
import { isCodeHost } from "../../sites/code-hosts";
import type { Policy } from "../policy/index";
import type { AttackKind } from "../result";

export interface PartScore {
  part: RequestPart;
  logOdds: number;
  kind: AttackKind;
}

export interface RequestScore {
  logOdds: number;
  /** Highest first. Empty where no part had anything to read. */
  parts: PartScore[];
}

/** A request whose every part is skipped scores as one for the site's front page. */
const FRONT_PAGE = "/";
const NOTHING_READ = -20;

interface Sent {
  part: RequestPart;
  to: Target;
}

/** What the model reads of the request itself, and of the requests to any redirectors. Null where nothing is sent. */
function partsSent(model: Model, target: Target, policy?: Policy): Sent[] | null {
  const requests = [target, ...target.wrappers.map((wrapper) => wrapper.target)].map((to) => ({
    to,
    all: requestParts(to),
  }));
  if (requests.every(({ all }) => all.length === 0)) return null;
  return requests.flatMap(({ to, all }) => {
    const kept = all.filter((part) => !policy?.exempts(to, part));
    const read = model.card.reads === "whole" ? wholePart(model.tokenizer.config, to, all, kept) : kept;
    return read.map((part) => ({ part: to === target ? part : { ...part, span: null }, to }));
  });
}

const frontPageScores = new WeakMap<Model, number>();

async function scoreOfSkipped(model: Model): Promise<number> {
  // A whole-string model knows one site, where the front page may well be an oddity.
  if (model.card.reads === "whole") return NOTHING_READ;
  if (!frontPageScores.has(model)) {
    const [[logit]] = await model.score([FRONT_PAGE]);
    frontPageScores.set(model, calibrate(model.card.calibration, logit));
  }
  return frontPageScores.get(model)!;
}

/** Scores every part of each request. Null for a target that sends nothing but its host. */
export async function scoreRequests(
  model: Model,
  targets: Target[],
  policy?: Policy,
): Promise<(RequestScore | null)[]> {
  const requests = targets.map((target) => partsSent(model, target, policy));
  const texts = requests.flatMap((request) => request?.flatMap(({ part }) => part.texts) ?? []);
  const outputs = await model.score(texts);
  const { calibration, kinds } = model.card;
  const skipped = await scoreOfSkipped(model);

  let next = 0;
  function scorePart({ part, to }: Sent): PartScore[] {
    const windows = part.texts.flatMap((): PartScore[] => {
      const [logit, ...kindLogits] = outputs[next++];
      const kind = kinds[kindLogits.indexOf(Math.max(...kindLogits))] ?? "other";
      if (kind === "probe" && part.location === "path" && isCodeHost(to.host)) return [];
      return [
        { part, logOdds: calibrate(calibration, logit), kind: kind === "probe" ? "other" : (kind as AttackKind) },
      ];
    });
    return windows.sort(highestFirst).slice(0, 1);
  }

  return requests.map((request, index) => {
    if (!request) return null;
    // A redirector's own URL counts only as an attack, so that wrapping a link does not change its score.
    const parts = request
      .flatMap((sent) => scorePart(sent).filter(({ logOdds }) => sent.to === targets[index] || logOdds >= 0))
      .sort(highestFirst);
    return { logOdds: parts[0]?.logOdds ?? skipped, parts };
  });
}

function highestFirst(a: PartScore, b: PartScore): number {
  return b.logOdds - a.logOdds;
}

/** Joins a request into the one part that a whole-string model reads. `kept` is what policy left of `all` its parts. */
export function wholePart(
  config: TokenizerConfig,
  target: Target,
  all: RequestPart[],
  kept: RequestPart[],
): RequestPart[] {
  if (kept.length === 0) return [];
  const { url, method, resource, body } = target;
  const [path, ...fields] = kept.map(({ parameter, decoded }) => (parameter ? `${parameter}=${decoded}` : decoded));
  const sent = kept.length === all.length ? { url: resource, body } : { url: path, body: fields.join("&") };
  const text = wholeText({ ...sent, method }, config);
  const span: RequestPart["span"] = body ? null : [url.length - resource.length, url.length];
  return [{ location: kept.at(-1)!.location, parameter: null, decoded: text, texts: [text], span }];
}
