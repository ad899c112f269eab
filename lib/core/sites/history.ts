import { hashText } from "../hash";

/** What a link bundle knows of a domain's age. */
export interface History {
  /** Whether the domain was visited or crawled before that year. Old is not the same as honest. */
  known: boolean;
  before: number;
}

/** Together these mistake one unlisted domain in 200 for a listed one. */
const [BITS_A_DOMAIN, PROBES] = [11, 7];

/** The domains that were in use before a year, as the Bloom filter in `history.bin`. It never misses a listed one. */
export class DomainHistory {
  constructor(
    readonly bytes: Uint8Array,
    readonly before: number,
  ) {}

  static from(domains: string[], before: number): DomainHistory {
    const history = new DomainHistory(new Uint8Array(Math.ceil((domains.length * BITS_A_DOMAIN) / 8) + 8), before);
    for (const domain of domains) history.everyBit(domain, (at, mask) => (history.bytes[at] |= mask));
    return history;
  }

  of(domain: string): History {
    return { known: this.everyBit(domain, (at, mask) => this.bytes[at] & mask), before: this.before };
  }

  private everyBit(domain: string, visit: (at: number, mask: number) => number): boolean {
    const [size, stride] = [this.bytes.length >>> 0, hashText(domain, 4) | 1];
    for (let probe = 0, hash = hashText(domain, 3); probe < PROBES; probe++, hash = (hash + stride) >>> 0) {
      if (!visit((hash >>> 3) % size, 1 << (hash & 7))) return false;
    }
    return true;
  }
}
