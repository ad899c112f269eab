import { HostTable } from "./host-table";
import { OPAQUE_PLACES, type OpaqueKind } from "./opaque-places";
import { redirectorAt } from "./redirectors";
import { resolvedPath } from "./resolved-path";
import type { Address } from "./target";

const PLACES = new HostTable(OPAQUE_PLACES.map(([kind, hosts, path]) => [hosts, { kind, path }]));

/** The kind of service that hides what a link leads to, or null where the text speaks for itself. */
export function opaqueKind({ host, resource }: Address): OpaqueKind | null {
  if (!host) return null;
  if (redirectorAt(host, resource)) return "redirector";
  // The service's own front page hides nothing.
  if (/^\/*(?:$|#$|\?utm_)/.test(resource)) return null;
  return PLACES.at(host).find(({ path }) => path?.test(resolvedPath(resource)) ?? true)?.kind ?? null;
}

export function isOpaque(address: Address): boolean {
  return opaqueKind(address) !== null;
}
