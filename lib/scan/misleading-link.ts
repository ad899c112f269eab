import { domainOf } from "../input/host";
import { readTarget } from "../input/read-target";
import { InputError } from "../input/target";
import type { Result } from "../verdict/result";
import { findLinks } from "./formats/text/find-links";
import { MISLEADING_LINK_TEXT } from "./row";

/**
 * Adds a reason where a link's text names another site than its target. The verdict stays: honest newsletters do the
 * same through their click trackers.
 */
export function withLinkTextChecked(result: Result, linkText: string): Result {
  const shown = findLinks(linkText).flatMap(hostOf);
  const target = result.domain ?? result.host;
  // Every host counts, or `bank.example (via evil.example)` would pass.
  const other = shown.find((host) => (domainOf(host) ?? host) !== target);
  if (!other) return result;
  const message = `The link's text shows ${other}, but it leads to ${result.host ?? "no web site"}.`;
  return { ...result, reasons: [{ code: MISLEADING_LINK_TEXT, message }, ...result.reasons] };
}

function hostOf(url: string): string[] {
  try {
    const { host } = readTarget({ url });
    return host ? [host] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
