import type { Result } from "@/lib/core";
import { withoutWww } from "@/lib/core/input/host";
import { hasReason } from "@/lib/core/verdict/finding";
import { type Area, prefixOf, type Tab, tabMemory } from "./tab-memory";

/** A user's choice to go on, as it is stored. Each has a key of its own, and one of another version is left alone. */
export interface Allowance {
  version: 1;
  /** A domain, a tenant or an IP address. On a shortener, a form or a file host, one link. */
  site: string;
  /** The host whose link only carried that site's address. To search for a site is not to trust it. */
  carriedBy?: string;
}

/** Names who was warned of, and nobody else: not a tenant's platform, nor every link of a redirector. */
export function allowanceFor(url: string, result: Result): Allowance {
  const host = withoutWww(new URL(url).hostname);
  const decisive = result.hop ?? result;
  if (!decisive.site || hasReason(result, "wrapper-decides")) return { version: 1, site: host };
  const link = decisive.url.replace(/^\w+:\/\/|#.*/gs, "");
  const site = decisive.site.kind === "hidden" ? link : decisive.site.name;
  return { version: 1, site, ...(result.hop && { carriedBy: host }) };
}

interface Place {
  area: Area;
  prefix: string;
}

const LASTING: Place = { area: chrome.storage.local, prefix: "allowed:" };

/** The first is where a choice is kept. One that is made in a private tab stays in memory, and ends with that tab. */
function placesFor(tab?: Tab): Place[] {
  return tab?.incognito ? [{ area: tabMemory, prefix: `${prefixOf(tab.id)}allowed:` }, LASTING] : [LASTING];
}

const nameOf = ({ site, carriedBy }: Allowance): string => (carriedBy ? `${site} ${carriedBy}` : site);

export async function listAllowed(tab?: Tab): Promise<Allowance[]> {
  const read = async ({ area, prefix }: Place): Promise<Allowance[]> =>
    Object.entries((await area.get()) as Record<string, Allowance>)
      .filter(([key, record]) => key.startsWith(prefix) && record?.version === 1)
      .map(([, record]) => record);
  return (await Promise.all(placesFor(tab).map(read))).flat();
}

export async function isAllowed(allowance: Allowance, tab: Tab): Promise<boolean> {
  return (await listAllowed(tab)).map(nameOf).includes(nameOf(allowance));
}

export function allow(allowance: Allowance, tab: Tab): Promise<void> {
  const [{ area, prefix }] = placesFor(tab);
  return area.set({ [prefix + nameOf(allowance)]: allowance });
}

export async function disallow(allowance: Allowance, tab?: Tab): Promise<void> {
  for (const { area, prefix } of placesFor(tab)) await area.remove([prefix + nameOf(allowance)]);
}
