import type { Hop } from "../input/hops";
import { withoutWww } from "../input/host";
import type { Address } from "../input/target";
import { type Brands, BUILT_IN_BRANDS } from "../sites/brands";
import type { Reputation } from "../sites/site";
import { AddressList } from "./address-list";
import { type AttackKind, type Exemption, ExemptionMatcher, type Place } from "./exemption";
import { fieldNamesIn } from "./field-names";
import type { Memory } from "./packed-set";

export type GuardMode = "block" | "watch";

export interface Listing {
  list: AddressList["kind"];
  entry: string;
  /** As the policy names it. */
  feed?: string;
}

export interface FeedStatus {
  name: string;
  list: AddressList["kind"];
  entries: number;
  /** When the file that is in force was written, in ISO 8601. Absent where none has loaded. */
  modifiedAt?: string;
  /** Why its newest file is not in force. */
  error?: string;
}

/** Plain data, so that it can cross to another thread. */
export interface PolicyData {
  brands: Brands;
  /** Of two equally specific entries, the one in the earlier list wins. */
  lists: AddressList[];
  exemptions: Exemption[];
  /** The servers whose `Authentication-Results` count. */
  mailServers: string[];
  /** By guarded host. */
  modes: Map<string, GuardMode>;
  feeds: FeedStatus[];
  /** Why the policy's newest file is not in force. */
  fault?: string;
}

/** Without a kind, whether to skip a part unread. With one, whether to drop that finding. */
export type Exempts = (part: Place, kind?: AttackKind) => boolean;

/** What the operator has decided for themselves. */
export class Policy {
  readonly #matchers: ExemptionMatcher[];

  constructor(readonly data: PolicyData) {
    this.#matchers = data.exemptions.map((entry) => new ExemptionMatcher(entry));
  }

  /** Restores one that was sent by another thread, and so has lost its methods. */
  static from({ data }: Policy): Policy {
    return new Policy({ ...data, lists: data.lists.map(AddressList.from) });
  }

  moveTo(memory: Memory): void {
    for (const list of this.data.lists) list.moveTo(memory);
  }

  modeOf(host = ""): GuardMode | undefined {
    return this.data.modes.get(withoutWww(host));
  }

  /** The most specific entry that covers an address, as it is written or as a stored object is otherwise spelled. */
  listing(target: Address, reputation?: Reputation | null): Listing | undefined {
    const spellings = reputation && reputation.address.host !== target.host ? [target, reputation.address] : [target];
    let best: (Listing & { length: number }) | undefined;
    for (const list of this.data.lists) {
      for (const entry of spellings.map((address) => list.match(address))) {
        // Strangers publish on a form or file host, so trust in the host alone does not reach their links.
        if (!entry || (list.kind === "allow" && !entry.includes("/") && reputation?.isService)) continue;
        const { length } = entry.replace(/^\*\./, "");
        if (!best || length > best.length) best = { list: list.kind, entry, feed: list.manner.feed, length };
      }
    }
    return best;
  }

  /** An exempt field covers the links in it too. */
  exemptionsOf({ target, field }: Pick<Hop, "target" | "field">): Exempts {
    const host = withoutWww(target.host ?? target.guardedHost ?? "");
    const found = this.#matchers.filter((matcher) => matcher.coversRequest(host, target.resource));
    const namesOf = fieldNamesIn(target);
    const around = field && this.exemptionsOf({ target: field.of });
    const inField: Place | undefined = field && {
      location: field.parameter ? "query" : "path",
      parameter: field.parameter,
    };
    return (part, kind) =>
      around?.(inField!, kind) ||
      found.some((matcher) => {
        const kinds = matcher.entry.kind;
        return (kinds && kind ? kinds.includes(kind) : !kinds && !kind) && matcher.coversPart(part, namesOf);
      });
  }
}

export const NO_POLICY = new Policy({
  brands: BUILT_IN_BRANDS,
  lists: [],
  exemptions: [],
  mailServers: [],
  modes: new Map(),
  feeds: [],
});
