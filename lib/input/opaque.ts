import { hostPatterns } from "./domain";
import { OPAQUE_PLACES, type OpaqueKind } from "./opaque-places";
import { redirectorAt } from "./redirectors";
import { resolvedPath } from "./resolved-path";
import type { Target } from "./target";

type Address = Pick<Target, "host" | "resource">;

const BY_HOST = new Map(
  OPAQUE_PLACES.flatMap(([kind, hosts, path]) => hosts.split(/\s+/).map((host) => [host, { kind, path }] as const)),
);

/** The kind of service that hides what a link leads to, or null where the text speaks for itself. */
export function opaqueKind({ host, resource }: Address): OpaqueKind | null {
  if (!host) return null;
  if (redirectorAt(host, resource)) return "redirector";
  // The service's own front page hides nothing.
  if (/^\/*(?:$|#$|\?utm_)/.test(resource)) return null;
  const place = hostPatterns(host)
    .map((pattern) => BY_HOST.get(pattern))
    .find((found) => found && (found.path?.test(resolvedPath(resource)) ?? true));
  return place?.kind ?? null;
}

export function isOpaque(address: Address): boolean {
  return opaqueKind(address) !== null;
}
