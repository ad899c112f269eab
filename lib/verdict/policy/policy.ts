import { destinationsIn } from "../../features/link/destinations";
import { type RequestPart, requestParts } from "../../features/request/parts";
import { withoutWww } from "../../input/host";
import type { Address, Target } from "../../input/target";
import type { Brands } from "../../sites/brands";
import { isOpaque } from "../../sites/hidden-targets";
import type { Reason } from "../result";
import { type AddressList, canonicalResource, mayClimb } from "./address-list";

export interface Exemption {
  host?: string;
  path?: string;
  parameter?: string;
}

export interface Listing {
  list: AddressList["kind"];
  reason: Reason;
}

/** What the operator has decided for themselves. */
export class Policy {
  /** A request has many parts, and its path is compared once for all of them. */
  private readonly exemptionsByTarget = new WeakMap<Target, Exemption[]>();

  constructor(
    readonly brands: Brands,
    /** Of two equally specific entries, the one in the earlier list wins. */
    private readonly lists: AddressList[],
    private readonly exemptions: Exemption[],
  ) {}

  /** A blocked redirector blocks the link, but an allowed host vouches for no other that it may redirect to. */
  listing(target: Target): Listing | undefined {
    const redirectors = target.wrappers.map((wrapper) => this.listingOf(wrapper.target));
    const listing = redirectors.find((found) => found?.list === "block") ?? this.listingOf(target);
    if (listing?.list !== "allow") return listing;
    return destinationsIn(target.resource).every((link) => this.listingOf(link)?.list === "allow")
      ? listing
      : undefined;
  }

  /** Whether the request detector should skip this part of a request. */
  exempts(target: Target, part: Pick<RequestPart, "parameter">): boolean {
    return this.exemptionsFor(target).some(({ parameter }) => parameter === undefined || parameter === part.parameter);
  }

  exemptionReasons(target: Target): Reason[] {
    const requests = [target, ...target.wrappers.map((wrapper) => wrapper.target)];
    const covered = requests.filter((request) => this.exemptionsFor(request).length > 0);
    if (!covered.some((request) => requestParts(request).some((part) => this.exempts(request, part)))) return [];
    return [{ code: "policy-exempt", message: "Policy kept some or all of this request from the request detector." }];
  }

  private listingOf(target: Address): Listing | undefined {
    let best: { list: Listing["list"]; entry: string; length: number } | undefined;
    for (const list of this.lists) {
      const entry = list.match(target);
      // Strangers publish on a form or file host, so trust in the host alone does not reach their links.
      if (!entry || (list.kind === "allow" && !entry.includes("/") && isOpaque(target))) continue;
      const { length } = entry.replace(/^\*\./, "");
      if (!best || length > best.length) best = { list: list.kind, entry, length };
    }
    return best && { list: best.list, reason: listingReason(best.list, best.entry) };
  }

  private exemptionsFor(target: Target): Exemption[] {
    const found = this.exemptionsByTarget.get(target) ?? this.exemptions.filter((entry) => covers(entry, target));
    this.exemptionsByTarget.set(target, found);
    return found;
  }
}

function covers({ host, path }: Exemption, target: Target): boolean {
  if (host !== undefined && host !== withoutWww(target.host ?? "")) return false;
  if (path === undefined) return true;
  const [written] = /^[^?#]*/.exec(target.resource)!;
  if (mayClimb(written) || !/^(?:\/|$)/.test(written)) return false;
  return `${canonicalResource(written)}/`.startsWith(`${path}/`);
}

function listingReason(list: Listing["list"], entry: string): Reason {
  return list === "block"
    ? { code: "policy-block", message: `Policy blocks ${entry}, whatever the detectors say.` }
    : { code: "policy-allow", message: `Policy allows ${entry}, which overrides the link detector and the rules.` };
}
