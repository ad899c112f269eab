import { hashText } from "../hash";
import { withoutWww } from "../input/host";

const GUESSES = 3;

/** 52 bits: with 32, a stranger could try names until one collides with an established domain. */
function fingerprint(name: string): number {
  return (hashText(name, 1) >>> 12) * 2 ** 32 + hashText(name, 2);
}

/** What a link bundle has learned of sites: a set of entries, stored as sorted fingerprints in `established.bin`. */
export class SiteTable {
  private constructor(private readonly fingerprints: Float64Array) {}

  static from(names: string[]): SiteTable {
    return new SiteTable(Float64Array.from(names, fingerprint).sort());
  }

  static fromBytes({ buffer, byteOffset, length }: Uint8Array): SiteTable {
    return new SiteTable(new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT));
  }

  changed({ add, remove }: { add: string[]; remove: string[] }): SiteTable {
    const removed = new Set(remove.map(fingerprint));
    const kept = this.fingerprints.filter((each) => !removed.has(each));
    return new SiteTable(new Float64Array([...kept, ...add.map(fingerprint)]).sort());
  }

  toBytes(): Uint8Array {
    return new Uint8Array(this.fingerprints.buffer);
  }

  has(name: string): boolean {
    const [wanted, { fingerprints }] = [fingerprint(name), this];
    const last = fingerprints.length - 1;
    // Fingerprints are spread evenly, so a value tells how far off a place is. Halving would touch far more memory.
    let at = 0;
    for (let guess = 0; guess < GUESSES && last > 0; guess++) {
      at = Math.max(0, Math.min(last, at + Math.round(((wanted - fingerprints[at]) / 2 ** 52) * last)));
    }
    while (at > 0 && fingerprints[at] > wanted) at--;
    while (at < last && fingerprints[at] < wanted) at++;
    return fingerprints[at] === wanted;
  }
}

/** How the table spells its kinds of entry. */
export const entry = {
  /** The domain and everything under it. */
  domain: (name: string): string => name,
  /** This host alone, on a domain that lets out subdomains. */
  host: (name: string): string => `=${name}`,
  /** A branch of an established or old domain where strangers publish, or that was abused. */
  exception: (branch: string): string => `!${branch}`,
  /** A domain that lets out its subdomains. */
  platform: (name: string): string => `*${name}`,
  /** A popular domain, by the skeleton of its name and by its ending. */
  popular: (shape: string, ending: string): string => `^${shape}.${ending}`,
  /** A host whose links are keys to other addresses. */
  shortener: (host: string): string => `>${host}`,
  tracker: (host: string): string => `~${host}`,
};

/** The domain with the one label before it: `a.sites.example.com` is on the branch `sites.example.com`. */
export function branchOf(host: string, domain: string): string {
  const site = withoutWww(host);
  return site.length > domain.length ? site.slice(site.lastIndexOf(".", site.length - domain.length - 2) + 1) : domain;
}
