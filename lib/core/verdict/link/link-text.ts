import { domainOf } from "../../input/host";
import { findLinks } from "../../input/prose/find-links";
import { tryReadTarget } from "../../input/read-target";
import { InputError } from "../../input/target";
import { MISLEADING_LINK_TEXT, type Result } from "../result";

/**
 * Adds a reason where a link's text names another site than its target. The verdict stays: honest newsletters do the
 * same through their click trackers.
 */
export function withLinkTextChecked(result: Result, linkText: string): Result {
  const shown = findLinks(linkText)
    .map((url) => tryReadTarget({ url }))
    .flatMap((target) => (target instanceof InputError ? [] : (target.host ?? [])));
  // Every host counts, or `bank.example (via evil.example)` would pass.
  const about = shown.find((host) => (domainOf(host) ?? host) !== (result.domain ?? result.host));
  if (!about) return result;
  const message = `The link's text shows ${about}, but it leads to ${result.host ?? "no web site"}.`;
  return { ...result, reasons: [{ code: MISLEADING_LINK_TEXT, about, message }, ...result.reasons] };
}
