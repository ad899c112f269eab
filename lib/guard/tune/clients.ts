import type { Submission } from "../../core/input/target";
import type { Report } from "../report";
import { routeOf } from "../names";
import { isFileRoute } from "./patterns";

/** So many ordinary clients must have been served a thing, before a log that may hold attackers excuses it. */
export const MIN_CLIENTS = 5;
const MIN_OTHER_PAGES = 2;
const MAX_REFUSED_SHARE = 0.25;

interface Client {
  requests: number;
  refused: number;
  flagged: number;
  /** Served, with nothing flagged. A few are enough. */
  pages: Set<string>;
  hasProbed: boolean;
}

/** A redirect may be the answer to everything, as from HTTP to HTTPS. Only after a form does it mean that it was taken. */
export function isServed({ method }: Submission, status = 0): boolean {
  return (status >= 200 && status < 300) || status === 304 || (method === "POST" && (status === 302 || status === 303));
}

/** Tells the site's own users from those who came to attack it. */
export class Clients {
  private readonly all = new Map<string, Client>();
  private readonly referrers = new Map<string, number>();

  add(address: string, request: Submission, status: number | undefined, attacks: Report["attacks"]): void {
    const client = this.all.get(address) ?? { requests: 0, refused: 0, flagged: 0, pages: new Set(), hasProbed: false };
    this.all.set(address, client);
    // A browser repeats a page's address in each request that the page makes.
    const own = attacks.filter(({ location, parameter }) => location !== "header" || parameter !== "referer");
    client.requests++;
    if (status !== undefined && status >= 400) client.refused++;
    if (own.length > 0) client.flagged++;
    client.hasProbed ||= own.some(({ location }) => location === "path" && !isFileRoute(routeOf(request.url, true)));
    if (own.length > 0 || !isServed(request, status)) return;
    if (client.pages.size < MIN_OTHER_PAGES) client.pages.add(request.url.replace(/\?.*/s, ""));
    const referrer = referrerOf(request);
    if (referrer) this.referrers.set(referrer, (this.referrers.get(referrer) ?? 0) + 1);
  }

  isOrdinary(address: string): boolean {
    const client = this.all.get(address);
    if (!client || client.hasProbed || client.pages.size < MIN_OTHER_PAGES) return false;
    return client.refused <= MAX_REFUSED_SHARE * client.requests && client.flagged <= client.requests / 2;
  }

  /** The site's own name, as far as the log tells: most requests come from its own pages. */
  commonestReferrer(): string | undefined {
    return [...this.referrers].reduce<[string | undefined, number]>((a, b) => (b[1] > a[1] ? b : a), [undefined, 0])[0];
  }
}

export function referrerOf({ headers = {} }: Submission): string | undefined {
  const referer = Object.entries(headers).find(([name]) => name.toLowerCase() === "referer")?.[1];
  return /^https?:\/\/(?:www\.)?([^/?#]+)/.exec(referer ?? "")?.[1];
}
