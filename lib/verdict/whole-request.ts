import type { RequestPart } from "../features/request-parts";
import type { TokenizerConfig } from "../features/tokenizer";
import { wholeText } from "../features/whole-text";
import type { Target } from "../input/target";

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
