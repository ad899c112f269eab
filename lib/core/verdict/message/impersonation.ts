import { inUnicode } from "../../input/host";
import { addressesIn } from "../../input/mail/senders";
import type { BrandDomain, Brands } from "../../sites/brands";
import { isMailboxProvider } from "../../sites/mail-hosts";
import { skeleton } from "../../sites/skeleton";
import type { Finding } from "../finding";
import { isOneEdit } from "../link/edits";
import { ORDINARY_WORDS } from "../link/imitations";
import { isEstablishedFirm, type JudgedSender, type MessageEvidence, readersDomains } from "./evidence";

const CLAIMS: Record<JudgedSender["role"], string> = {
  from: "It claims to be from",
  sender: "It claims to be sent by",
  "reply-to": "Replies to it go to",
  forwarded: "The message quoted in it is from",
};
/** What a firm calls the desk that writes. */
const DESK =
  /^(?:accounts?|alerts?|billing|care|cent(?:er|re)|customers?|delivery|department|dept|desk|express|help|helpdesk|hr|id|inc|info|it|ltd|mail|no|noreply|notifications?|notices?|official|online|orders?|pay|payments?|payroll|prime|reply|rewards|secure|security|services?|shipping|support|team|the|updates?|verification|wallet|bank|card|com|co|jp|de|uk|kundenservice|kundendienst|sicherheit|konto|client|clients|soporte|servicio|suporte|atendimento|assistenza|klantenservice)$/;
/** Services say so where they write for one of their users. */
const ON_BEHALF = /\b(?:via|on behalf of)\b/i;
const SHORTEST_FOR_TYPOS = 6;

const labelOf = (domain: string): string => inUnicode(domain).split(".")[0];

/** The brand that a display name holds, where the address is not that brand's. `isWhole` if it says nothing else. */
export function borrowedBrand(
  { name, domain, link }: JudgedSender,
  brands: Brands,
): { of: BrandDomain; isWhole: boolean } | undefined {
  const words =
    name
      .slice(0, 200)
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\d]+/gu) ?? [];
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(start + 3, words.length); end > start; end--) {
      const written = words.slice(start, end).join("");
      const of = brands.byName.get(skeleton(written));
      if (!of) continue;
      // No list has all of a brand's domains.
      const isOld = link?.site?.kind === "established" || link?.site?.history?.known;
      const isKnown = isOld && labelOf(domain).replaceAll("-", "").includes(written);
      if ((brands.owned.has(domain) || isKnown) && !isMailboxProvider(domain)) return undefined;
      const others = [...words.slice(0, start), ...words.slice(end)];
      // Chase and Apple are people's names too.
      const mayBePerson = others.length === 0 && (of.isWord || ORDINARY_WORDS.has(written));
      return { of, isWhole: !mayBePerson && others.every((word) => DESK.test(word) || /^\d+$/.test(word)) };
    }
  }
  return undefined;
}

/** The address in a display name, where it is at another domain than the real one. */
export function borrowedAddress({ name, domain }: JudgedSender): string | undefined {
  return addressesIn(name).find((shown) => shown.domain !== domain)?.domain;
}

/** `brightwater-1abs.com`, `brightwaterlabs.com` or `brightwater-labs-hr.com`, for `brightwater-labs.com`. */
function imitates(domain: string, original: string): boolean {
  const [label, own] = [domain, original].map(labelOf);
  if (label === own || own.length < SHORTEST_FOR_TYPOS)
    return label !== own && skeleton(label) === skeleton(own) && own.length > 3;
  const extra = label.split(own).join("-").split("-").filter(Boolean);
  return (
    skeleton(label.replaceAll("-", "")) === skeleton(own.replaceAll("-", "")) ||
    isOneEdit(label, own) ||
    (label.includes(own) && extra.every((word) => DESK.test(word)))
  );
}

function impersonationBy(sender: JudgedSender, evidence: MessageEvidence): Finding | [] {
  const { role, name, address: about, host, domain, link } = sender;
  const claim = `${CLAIMS[role]} ${host}.`;
  if (link?.rule) return { ...link.rule, code: "flagged-sender", about, message: `${claim} ${link.rule.message}` };
  if (link?.reasons.some(({ code }) => code === "policy-allow")) return [];

  const own = readersDomains(evidence);
  const imitated =
    !own.includes(domain) && link?.site?.kind !== "established" && own.find((each) => imitates(domain, each));
  if (imitated) {
    const message = `${claim} That looks like ${imitated}, its reader's own domain, and is not.`;
    return { code: "lookalike-of-reader", severity: "suspicious", about, message };
  }
  if (role === "sender" || own.includes(domain)) return [];

  const shown = borrowedAddress(sender);
  const isWorthPosingAs =
    shown && (own.includes(shown) || (evidence.brands.owned.has(shown) && !isMailboxProvider(shown)));
  if (role !== "reply-to" && isWorthPosingAs && !(isEstablishedFirm(sender) && ON_BEHALF.test(name))) {
    const message = `The sender's name is an address at ${shown}, but the real one is at ${host}.`;
    return { code: "name-is-address", severity: "suspicious", about: name, message };
  }
  // Brands do hire other firms to write for them, though not strangers or free mailboxes.
  const brand = !isEstablishedFirm(sender) && borrowedBrand(sender, evidence.brands);
  if (!brand || !brand.isWhole) return [];
  const message = `The sender calls itself "${name}", but ${host} is not known as ${brand.of.brand}'s own mail domain.`;
  return { code: "name-is-brand", severity: "suspicious", about: name, message, brand: brand.of.brand };
}

/** Where a sender poses as a brand, or as the reader's own organisation. */
export function impersonationFindings(evidence: MessageEvidence): Finding[] {
  return evidence.senders.flatMap((sender) => impersonationBy(sender, evidence));
}
