import type { RequestPart } from "../features/request/parts";
import type { Hop } from "../input/hops";
import { withoutWww } from "../input/host";
import type { Address, Target } from "../input/target";
import type { Brands } from "../sites/brands";
import type { Reputation } from "../sites/site";
import { AddressList, canonicalResource, mayClimb } from "./address-list";
import type { Memory } from "./packed-set";

export interface Exemption {
  host?: string;
  path?: string;
  parameter?: string;
  /** In lower case. */
  header?: string;
  cookie?: string;
}

type Named = Pick<RequestPart, "parameter"> & Partial<Pick<RequestPart, "location">>;

export interface Listing {
  list: AddressList["kind"];
  entry: string;
}

/** What the operator has decided for themselves. */
export class Policy {
  constructor(
    readonly brands: Brands,
    /** Of two equally specific entries, the one in the earlier list wins. */
    private readonly lists: AddressList[],
    private readonly exemptions: Exemption[],
    /** The servers whose `Authentication-Results` count. */
    readonly mailServers: string[],
  ) {}

  /** Restores one that was sent by another thread, and so has lost its methods. */
  static from({ brands, lists, exemptions, mailServers }: Policy): Policy {
    return new Policy(brands, lists.map(AddressList.from), exemptions, mailServers);
  }

  moveTo(memory: Memory): void {
    for (const list of this.lists) list.moveTo(memory);
  }

  /** The most specific entry that covers an address, as it is written or as a stored object is otherwise spelled. */
  listing(target: Address, reputation?: Reputation | null): Listing | undefined {
    const spellings = reputation && reputation.address.host !== target.host ? [target, reputation.address] : [target];
    let best: (Listing & { length: number }) | undefined;
    for (const list of this.lists) {
      for (const entry of spellings.map((address) => list.match(address))) {
        // Strangers publish on a form or file host, so trust in the host alone does not reach their links.
        if (!entry || (list.kind === "allow" && !entry.includes("/") && reputation?.isService)) continue;
        const { length } = entry.replace(/^\*\./, "");
        if (!best || length > best.length) best = { list: list.kind, entry, length };
      }
    }
    return best;
  }

  /** Gives whether the request detector should skip a part of a hop. An exempt field covers the links in it too. */
  exemptionsOf({ target, field }: Hop): (part: Named) => boolean {
    if (field && this.exemptionsOf({ target: field.of, role: "link" })(field)) return () => true;
    const found = this.exemptions.filter((entry) => covers(entry, target));
    return (part) => found.some((entry) => names(entry, part));
  }
}

/** A name exempts one kind of part: a visitor could otherwise hide an attack in a cookie named as a parameter is. */
function names({ parameter, header, cookie }: Exemption, part: Named): boolean {
  if ((parameter ?? header ?? cookie) === undefined) return true;
  if (part.location === "cookie") return header === "cookie" || cookie === part.parameter;
  return (part.location === "header" ? header : parameter) === part.parameter;
}

function covers({ host, path }: Exemption, target: Target): boolean {
  if (host !== undefined && host !== withoutWww(target.host ?? "")) return false;
  if (path === undefined) return true;
  const [written] = /^[^?#]*/.exec(target.resource)!;
  if (mayClimb(written) || !/^(?:\/|$)/.test(written)) return false;
  return `${canonicalResource(written)}/`.startsWith(`${path}/`);
}
