import type { Submission } from "../../input/target";
import type { TokenizerConfig } from "../tokenizer";

// A test bed's own address, as in CSIC 2010, would use up a tenth of what the network reads and tell it nothing.
const SCHEME_AND_FILLER = /^(?:https?:\/\/)?(?:www\.|localhost(?::\d+)?(?=\/))?/i;

// Joined as `url?body`, these two read the same.
const USUAL_METHODS = /^(?:GET|POST)?$/i;

/** What a whole-string model reads: the URL less its scheme and `www.`, joined to any body as `url?body`. */
export function wholeText(
  { url, method = "", body }: Submission,
  config: Pick<TokenizerConfig, "wholeRequest"> = {},
): string {
  const prefix = config.wholeRequest && !USUAL_METHODS.test(method) ? `${method.toUpperCase()} ` : "";
  return prefix + (url.trim().replace(SCHEME_AND_FILLER, "") + (body ? `?${body}` : "")).trim();
}
