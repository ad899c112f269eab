import { tryReadTarget } from "../../core/input/read-target";
import { InputError, type Target } from "../../core/input/target";
import type { Row } from "../tasks/task";

/** Such a link is bad for where it leads. It is no attack on that site, and no sure sign of harmless traffic. */
const LINK_THREATS = new Set(["phishing", "malware"]);

/** Whether a row is a link as someone would paste it, and not a request as a server records it. */
export function isLink({ url, method, body, headers }: Row): boolean {
  return !method && !body && !headers && !/^(?:[/?]|$)/.test(url);
}

/** Whether a row is the link detector's to find. The kind `other` is an attack only in a request. */
export function isLinkThreat(row: Row): boolean {
  return row.label === 1 && (LINK_THREATS.has(row.kind ?? "") || (row.kind === "other" && isLink(row)));
}

/** Reads a row as serving would, or gives null where serving would refuse it. */
export function targetOf(row: Row): Target | null {
  const { url, method, body, headers } = row;
  // Files of requests often leave out the path, or the method.
  const isRequest = (method || body || headers || !url) && body !== undefined && !/^https?:\/\//i.test(url);
  const sent = isRequest ? { url: url.replace(/^\/?/, "/"), method: method || "GET" } : { url, method };
  const target = tryReadTarget({ ...sent, body, headers });
  return target instanceof InputError ? null : target;
}
