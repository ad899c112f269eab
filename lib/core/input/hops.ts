import { carriedLinks } from "./carried-links";
import { isWholeHost } from "./host";
import { hasHost, MAX_WRAPPERS, type Target, tooManyWrappers } from "./target";
import { readCarried, unwrap } from "./wrappers/unwrap";

/** One address that following a URL may touch. */
export interface Hop {
  target: Target;
  /**
   * - `link`: what was submitted, once unwrapped.
   * - `wrapper`: a known service around a link, whose target was read.
   * - `relay`: the same, but known only by its shape, so its host may be anyone's.
   * - `carried`: written inside another, which may redirect there.
   * - `passed-along`: written inside another, which reports it or returns to it.
   */
  role: "link" | "wrapper" | "relay" | "carried" | "passed-along";
  /** Of a wrapper or a relay: the link inside it. */
  around?: Target;
  /** The field of the submitted link that holds this hop, at whatever depth. `span` is in that link's `url`. */
  field?: { of: Target; parameter: string | null; span: [number, number] };
}

/** The link first, then each wrapper around it, and each link that it carries with its own. Throws an InputError. */
export function hopsOf(link: Target): Hop[] {
  const hops: Hop[] = [];
  const seen = new Set<string>();

  function add(hop: Hop, depth: number): void {
    if (depth > MAX_WRAPPERS) throw tooManyWrappers();
    const { target, role, field } = hop;
    hops.push(hop);
    for (const wrapper of target.wrappers) {
      const onAnyHost = role === "passed-along" ? role : "relay";
      hops.push({
        target: wrapper.target,
        role: wrapper.isKnownByShape ? onAnyHost : "wrapper",
        around: target,
        field,
      });
    }
    // A request to the operator's own site is judged as an attack, and leads nobody anywhere.
    if (!hasHost(target)) return;
    const offset = target.url.length - target.resource.length;
    for (const { url, parameter, span, isPassedAlong } of carriedLinks(target.resource)) {
      const innerRole = isPassedAlong || role === "passed-along" ? "passed-along" : "carried";
      const inner = !seen.has(innerRole + url) && readCarried(url);
      seen.add(innerRole + url);
      if (!inner || !isWholeHost(inner.host ?? "")) continue;
      const innerField = field ?? { of: link, parameter, span: [offset + span[0], offset + span[1]] };
      add({ target: unwrap(inner), role: innerRole, field: innerField }, depth + 1);
    }
  }

  add({ target: link, role: "link" }, 0);
  return hops;
}
