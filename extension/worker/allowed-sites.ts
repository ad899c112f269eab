import type { Result } from "@/lib/core";
import { withoutWww } from "@/lib/core/input/host";
import { hasReason } from "@/lib/core/verdict/finding";
import { type Area, prefixOf, type Tab, tabMemory } from "./tab-memory";

/** A user's choice to go on, as it is stored. Each has a key of its own, and one of another version is left alone. */
export interface Allowance {
  version: 1;
  /** A domain, a tenant or an IP address. On a shortener, a form or a file host, one link. */
  site: string;
  /** The host that only led there. */
  through?: string;
}

/** Names who was warned of, and nobody else: not a tenant's platform, nor every link of a redirector. */
export function allowanceFor(url: string, result: Result): Allowance {
  const host = withoutWww(new URL(url).hostname);
  const decisive = result.hop ?? result;
  if (!decisive.site || hasReason(result, "wrapper-decides")) return { version: 1, site: host };
  const link = decisive.url.replace(/^\w+:\/\/|#.*/gs, "");
  const site = decisive.site.kind === "hidden" ? link : decisive.site.name;
  return { version: 1, site, ...((result.hop || hasReason(result, "wrapped")) && { through: host }) };
}

/** What is allowed in a private tab stays in memory, and ends with that tab. */
function placeFor(tab?: Tab): { area: Area; prefix: string } {
  return tab?.incognito
    ? { area: tabMemory, prefix: `${prefixOf(tab.id)}allowed:` }
    : { area: chrome.storage.local, prefix: "allowed:" };
}

const nameOf = ({ site, through }: Allowance): string => (through ? `${site} ${through}` : site);

export async function listAllowed(tab?: Tab): Promise<Allowance[]> {
  const { area, prefix } = placeFor(tab);
  return Object.entries((await area.get()) as Record<string, Allowance>)
    .filter(([key, record]) => key.startsWith(prefix) && record?.version === 1)
    .map(([, record]) => record);
}

export function allow(allowance: Allowance, tab: Tab): Promise<void> {
  const { area, prefix } = placeFor(tab);
  return area.set({ [prefix + nameOf(allowance)]: allowance });
}

/** A link that only leads to an allowed site is not covered: its own host may be as bad. */
const covers = (given: Allowance, { site, through }: Allowance): boolean =>
  given.site === site && (!through || given.through === through);

export async function isAllowed(wanted: Allowance, tab: Tab): Promise<boolean> {
  const given = [...(await listAllowed()), ...(tab.incognito ? await listAllowed(tab) : [])];
  return given.some((each) => covers(each, wanted));
}

/** Undoes each way to that site. */
export async function disallow(site: string, tab?: Tab): Promise<void> {
  for (const where of tab?.incognito ? [undefined, tab] : [undefined]) {
    const { area, prefix } = placeFor(where);
    const given = (await listAllowed(where)).filter((each) => each.site === site);
    await area.remove(given.map((each) => prefix + nameOf(each)));
  }
}
