import { toLogOdds } from "../../engine/card";
import { hasReason } from "../finding";
import { MISLEADING_LINK_TEXT, type Result } from "../result";
import { worstOf } from "../verdict";
import { type Authentication, readAuthentication } from "./authentication";

/** What a message shows, for its verdict. */
export interface MessageFacts {
  /** The result for the domain of its `From` address. Null where it has none. */
  sender: Result | null;
  /** The values of its `Authentication-Results` headers, from the top down. */
  authentication: string[];
  links: Result[];
}

/** How far a sign holds, from 0, and what it says of the message. */
export interface Sign {
  code: string;
  strength: number;
  message: string;
}

interface Reading {
  sender: Result | null;
  checks: Authentication;
  links: Result[];
  /** Those that do not lead to the sender's own domain. */
  elsewhere: Result[];
}

/** Anyone can have an address here, so the domain vouches for nothing. */
const MAILBOX_PROVIDER =
  /^(?:gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|aol|icloud|me|proton|protonmail|gmx|web|mail|yandex|zoho|qq|163)\./;

/** How far a probability is above the lowest that is told apart, in log-odds, up to those of 0.98. */
const riskOf = (probability: number): number => Math.min(8, Math.max(0, 4 + toLogOdds(probability)));

const nameOf = ({ hop, site }: Result): string => (hop?.site ?? site)?.name ?? "no web site";

type Finder = (message: Reading) => { strength?: number; message: string } | false | undefined | null;

function linkTo(isWanted: (link: Result) => boolean, say: (link: Result) => string): Finder {
  return ({ elsewhere }) => {
    const link = elsewhere.find(isWanted);
    return link && { message: say(link) };
  };
}

/** Each can only speak against a message. Most look for one link of a kind, which no other link can take away. */
const FINDERS: Record<string, Finder> = {
  "risky-link"({ links }) {
    const worst = worstOf(links);
    const message = `Its worst link, to ${nameOf(worst)}, is ${worst.probability >= 0.5 ? worst.verdict : "somewhat like known threats"}.`;
    return { strength: riskOf(worst.probability), message };
  },
  "unfamiliar-link": linkTo(
    ({ site }) => site?.kind === "unfamiliar",
    (link) => `It links to ${link.site!.name}, an unfamiliar site that is not the sender's.`,
  ),
  "tenant-link": linkTo(
    ({ site }) => site?.kind === "tenant" && !site.name.includes("/"),
    (link) => `It links to a tenant of ${link.site!.platform}, where anyone can publish.`,
  ),
  "shortened-link": linkTo(
    ({ site }) => site?.hides === "shortener",
    (link) => `It hides a link behind the shortener ${link.site!.name}.`,
  ),
  [MISLEADING_LINK_TEXT]: linkTo(
    (link) => link.site?.hides !== "tracker" && hasReason(link, MISLEADING_LINK_TEXT),
    (link) => link.reasons.find(({ code }) => code === MISLEADING_LINK_TEXT)!.message,
  ),
  "no-link-to-sender": ({ sender, links, elsewhere }) =>
    sender &&
    elsewhere.length === links.length && {
      message: `None of its links leads to the sender's domain, ${sender.domain}.`,
    },
  "no-established-link": ({ links }) =>
    links.every(({ site }) => site?.kind !== "established" && site?.hides !== "tracker") && {
      message: "None of its links leads to an established site.",
    },
  "risky-sender": ({ sender }) =>
    sender && {
      strength: riskOf(sender.probability),
      message: `The sender's domain, ${sender.host}, is like those of known threats.`,
    },
  "unfamiliar-sender": ({ sender }) =>
    sender &&
    sender.site?.kind !== "established" && {
      message: `The sender's domain, ${sender.host}, is not an established one.`,
    },
  "mailbox-sender": ({ sender }) =>
    sender?.domain != null &&
    MAILBOX_PROVIDER.test(sender.domain) && { message: `Anyone can send from ${sender.domain}.` },
  // A missing DMARC policy is no sign: many honest domains have none, and only some servers report that.
  unauthenticated: ({ checks: { spf, dkim } }) =>
    spf && spf !== "pass" && dkim !== "pass" && { message: "Neither SPF nor DKIM confirms who sent it." },
  unsigned: ({ checks: { spf, dkim } }) =>
    (spf ?? dkim) && dkim !== "pass" && { message: "It has no valid DKIM signature." },
  "dmarc-failed": ({ checks }) =>
    checks.dmarc === "fail" && { message: "It fails DMARC, so the sender's address may be forged." },
};

export const SIGN_CODES = Object.keys(FINDERS);

/** The signs that hold for a message with at least one link. */
export function signsIn({ sender, authentication, links }: MessageFacts): Sign[] {
  const elsewhere = links.filter(({ domain }) => !domain || domain !== sender?.domain);
  const reading = { sender, checks: readAuthentication(authentication), links, elsewhere };
  return Object.entries(FINDERS).flatMap(([code, find]) => {
    const found = find(reading);
    return found ? [{ code, strength: 1, ...found }] : [];
  });
}
