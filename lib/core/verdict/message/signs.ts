import { toLogOdds } from "../../engine/card";
import type { SignWeights } from "../../engine/message-bundle";
import { isMailboxProvider } from "../../sites/mail-hosts";
import { type Finding, hasReason } from "../finding";
import { MISLEADING_LINK_TEXT } from "../result";
import { isFlagged } from "../verdict";
import { plainName } from "./attachments";
import { isEstablishedFirm, isSignedByFirm, type JudgedSender, type MessageEvidence, readersDomains } from "./evidence";
import { borrowedAddress, borrowedBrand } from "./impersonation";
import type { MailLink } from "./links";
import { type Wording, WORDING_SCORES } from "./wording";

/** Something that speaks against a message without proving anything, and how far it holds, from 0. */
export interface Sign extends Finding {
  strength: number;
}

interface Reading extends MessageEvidence {
  /** The links that were put there to be followed. */
  targets: MailLink[];
  /** Whether a link leads to the domain of its author, or of the author of a message that it forwards. */
  isOwn(link: MailLink): boolean;
  wording: Wording;
}

type Finder = (message: Reading) => (Omit<Finding, "code"> & { strength?: number }) | false | undefined | "";

/** How far a probability is above the lowest that is told apart, in log-odds, up to those of 0.98. */
const riskOf = (probability: number): number => Math.min(8, Math.max(0, 4 + toLogOdds(probability)));
const nameOf = ({ site }: MailLink): string => site?.name ?? "no web site";
export const isTracker = ({ site }: MailLink): boolean => site?.hides === "tracker" || site?.hides === "redirector";
const isFamiliar = (link: MailLink): boolean =>
  link.site?.kind === "established" || link.site?.kind === "private" || hasReason(link, "policy-allow");

const isNew = ({ site }: MailLink): boolean => site?.kind === "unfamiliar" && site.history?.known === false;

/** A firm writes from `example-mail.com` or `example.de` as well, but so would a stranger who poses as it. */
function isSiteOf(sender: JudgedSender, { domain, site }: MailLink): boolean {
  if (!domain || site?.kind === "tenant" || site?.hides === "form" || site?.hides === "file") {
    return site?.kind === "tenant" && site.name === sender.domain;
  }
  const [label] = domain.split(".");
  return domain === sender.domain || (label.length > 3 && isEstablishedFirm(sender) && sender.domain.startsWith(label));
}

function linkTo(isWanted: (link: MailLink) => boolean, say: (link: MailLink) => string): Finder {
  return ({ targets, isOwn }) => {
    const link = targets.find((each) => !isOwn(each) && !hasReason(each, "policy-allow") && isWanted(each));
    return link && { about: nameOf(link), message: say(link) };
  };
}

function attached(endings: RegExp, what: string): Finder {
  return ({ attachments }) => {
    const about = attachments.find(({ name }) => endings.test(plainName(name)))?.name;
    return about && { about, message: `The attachment ${about} is ${what}.` };
  };
}

/** Most look for one link of a kind, which no other link can take away. */
const FINDERS: Record<string, Finder> = {
  "risky-link"({ links: all }) {
    // A provider's click links score by which of them the link model has met, and not by where they lead.
    const links = all.filter((link) => !isTracker(link) || isFlagged(link.verdict));
    if (links.length === 0) return false;
    const worst = links.reduce((a, b) => (b.probability > a.probability ? b : a));
    const message = `Its link to ${nameOf(worst)} is ${isFlagged(worst.verdict) ? worst.verdict : "somewhat like known threats"}.`;
    return { strength: riskOf(worst.probability), about: nameOf(worst), message };
  },
  "unfamiliar-link": linkTo(
    ({ site }) => site?.kind === "unfamiliar",
    (link) => `It links to ${nameOf(link)}, an unfamiliar site that is not the sender's.`,
  ),
  "tenant-link": linkTo(
    ({ site }) => site?.kind === "tenant" && !site.name.includes("/"),
    (link) => `It links to a tenant of ${link.site!.platform}, where anyone can publish.`,
  ),
  "shortened-link": linkTo(
    ({ site }) => site?.hides === "shortener",
    (link) => `It hides a link behind the shortener ${nameOf(link)}.`,
  ),
  "strangers-link": linkTo(
    (link) => !isFamiliar(link) && !isTracker(link) && !link.site?.name.includes("/"),
    (link) => `It links to ${nameOf(link)}, which is neither the sender's nor known to be anyone's honest page.`,
  ),
  [MISLEADING_LINK_TEXT]: linkTo(
    (link) => !isTracker(link) && hasReason(link, MISLEADING_LINK_TEXT),
    (link) => link.reasons.find(({ code }) => code === MISLEADING_LINK_TEXT)!.message,
  ),
  "readers-address-in-link": ({ targets, recipients, isOwn }) => {
    const spellings = recipients
      .slice(0, 3)
      .flatMap(({ address }) => [address, address.replace("@", "%40"), btoa(encodeURI(address)).slice(0, -4)]);
    const link = targets.find(
      (each) => !isOwn(each) && !isTracker(each) && spellings.some((spelling) => each.url.includes(spelling)),
    );
    return (
      link && {
        about: nameOf(link),
        message: `Its link to ${nameOf(link)} carries the reader's address, as a fake sign-in page needs.`,
      }
    );
  },
  "no-link-to-sender": ({ author, targets, isOwn }) =>
    author &&
    targets.length > 0 &&
    !targets.some(isOwn) && { message: `None of its links leads to the sender's domain, ${author.domain}.` },
  "no-established-link": ({ targets }) =>
    targets.length > 0 &&
    !targets.some((link) => isFamiliar(link) || isTracker(link)) && {
      message: "None of its links leads to an established site.",
    },
  "no-site-behind-it": ({ targets, isOwn }) =>
    !targets.some((link) => isOwn(link) || isTracker(link)) && { message: "It links to no site of the sender's own." },

  "no-sender": ({ author }) => !author && { message: "It names no address that it is from." },
  "risky-sender": ({ author }) =>
    author?.link && {
      strength: riskOf(author.link.probability),
      about: author.host,
      message: `The sender's domain, ${author.host}, is like those of known threats.`,
    },
  "unfamiliar-sender": ({ author }) =>
    author &&
    !(author.link && isFamiliar(author.link)) && {
      about: author.host,
      message: `The sender's domain, ${author.host}, is not an established one.`,
    },
  "new-sender": ({ author }) =>
    author?.link &&
    isNew(author.link) && {
      about: author.domain,
      message: `There is no record of the sender's domain, ${author.domain}, before ${author.link.site!.history!.before}.`,
    },
  "mailbox-sender": ({ author }) =>
    author &&
    isMailboxProvider(author.domain) && { about: author.domain, message: `Anyone can send from ${author.domain}.` },
  "replies-elsewhere": ({ author, senders }) => {
    const about = senders.find(
      (each) => each.role === "reply-to" && each.domain !== author?.domain && !isEstablishedFirm(each),
    )?.address;
    return about && { about, message: `Replies to it go to ${about}, on another domain than its sender's.` };
  },
  "replies-to-mailbox": ({ author, senders }) => {
    const isOther = (address: string): boolean => address.toLowerCase() !== author?.address.toLowerCase();
    const about = senders.find(
      ({ role, address, domain }) => role === "reply-to" && isOther(address) && isMailboxProvider(domain),
    )?.address;
    return about && { about, message: `Replies to it go to ${about}, a free mailbox that did not send it.` };
  },
  "brand-in-name": ({ author, brands }) => {
    const brand = author && borrowedBrand(author, brands)?.of.brand;
    return (
      brand && {
        about: author.name,
        brand,
        message: `The sender's name holds ${brand}, but its address is at ${author.host}.`,
      }
    );
  },
  "address-in-name": ({ author }) => {
    const shown = author && borrowedAddress(author);
    return (
      shown && {
        about: author.name,
        message: `The sender's name is an address at ${shown}, but the real one is at ${author.host}.`,
      }
    );
  },
  "names-readers-domain": (reading) => {
    const { author, subject } = reading;
    const heading = `${author?.name} ${subject}`.toLowerCase();
    const about = readersDomains(reading).find((domain) => domain !== author?.domain && heading.includes(domain));
    return (
      about && {
        about,
        message: `It comes from outside, with the reader's own domain, ${about}, in its name or subject.`,
      }
    );
  },

  // A missing DMARC policy is no sign: many honest domains have none, and only some servers report that.
  unauthenticated: ({ authentication: { spf, dkim } }) =>
    (spf === "fail" || spf === "none") &&
    dkim !== "pass" &&
    dkim !== "unaligned" && { message: "Neither SPF nor DKIM confirms who sent it." },
  unsigned: ({ authentication: { spf, dkim } }) =>
    spf && dkim !== "pass" && dkim !== "unaligned" && { message: "It has no valid DKIM signature." },
  "dmarc-failed": ({ authentication }) =>
    authentication.dmarc === "fail" && { message: "It fails DMARC, so the sender's address may be forged." },

  "attached-page": attached(/\.(?:[sx]?html?|svg)$/, "a web page, which opens past any filter of links"),
  "attached-archive": attached(
    /\.(?:rar|7z|z|cab|ace|arj|lzh|r\d\d|docm|xlsm|one)$/,
    "of a kind that hides programs from filters",
  ),
  "disguised-words": ({ wording: { disguised } }) =>
    disguised.length > 1 && {
      about: disguised[0],
      message: `Words such as "${disguised[0]}" are spelled with another alphabet's letters.`,
    },
};

export const WORDING = "fraud-wording";
/** Words say what a mail asks for. They weigh more with each of these, which say that it may not. */
const SHARPENS = [
  "strangers-link",
  "no-site-behind-it",
  "unfamiliar-sender",
  "new-sender",
  "mailbox-sender",
  "replies-elsewhere",
];

const LEADS_AWAY = new Set([
  "strangers-link",
  "replies-elsewhere",
  "replies-to-mailbox",
  "brand-in-name",
  "names-readers-domain",
  "attached-page",
]);

/** The names of the weights. `a*b` is that of `a` where `b` holds too. */
export const SIGN_CODES = [
  ...Object.keys(FINDERS),
  ...WORDING_SCORES.flatMap((part) => [`${WORDING}:${part}`, ...SHARPENS.map((code) => `${WORDING}:${part}*${code}`)]),
];

export function signsIn(evidence: MessageEvidence, wording: Wording): Sign[] {
  const authors = evidence.senders.filter(
    (sender) => (sender === evidence.author || sender.role === "forwarded") && !isMailboxProvider(sender.domain),
  );
  const reading: Reading = {
    ...evidence,
    wording,
    targets: evidence.links.filter(({ isMention }) => !isMention),
    // A file host's own notice of a share leads to a file on it.
    isOwn: (link) =>
      authors.some((author) => isSiteOf(author, link)) ||
      (isSignedByFirm(evidence) && link.domain === evidence.author!.domain),
  };
  const signs = Object.entries(FINDERS).flatMap(([code, find]): Sign | [] => {
    const found = find(reading);
    return found ? { code, strength: 1, ...found } : [];
  });
  // A firm may ask its own customers for anything, so long as it sends them nowhere else.
  if (isSignedByFirm(evidence) && !signs.some(({ code }) => LEADS_AWAY.has(code))) return signs;
  const sharpening = signs.filter(({ code }) => SHARPENS.includes(code));
  const worded = WORDING_SCORES.flatMap((part, index) =>
    ["", ...sharpening.map(({ code }) => `*${code}`)].map((crossed) => ({
      code: `${WORDING}:${part}${crossed}`,
      strength: wording.strengths[index],
      message: "Its words are like those of phishing and scams.",
    })),
  );
  return [...signs, ...worded];
}

export function logOddsOfSigns({ bias, weights }: SignWeights, signs: Pick<Sign, "code" | "strength">[]): number {
  return signs.reduce((sum, { code, strength }) => sum + (weights[code] ?? 0) * strength, bias);
}

/** In log-odds. A sign that adds less is not worth a reader's eye. */
const MIN_WEIGHT = 0.3;
/** True of most notes between people too, so they tell a reader least. */
const COMMONPLACE = new Set(["no-site-behind-it", "mailbox-sender"]);

/** The signs as findings, by what each added. Words and the sign that sharpened them share what they add together. */
export function strongestOf(signs: Sign[], { weights }: SignWeights): Finding[] {
  const added = new Map<string, number>();
  for (const { code, strength } of signs) {
    // A graded sign is above zero for nearly every link, and tells something only once it is well up its scale.
    if (code.startsWith("risky-") && strength < 2.5) continue;
    // Words that say nothing either way have a strength of about 1.
    if (code.startsWith(WORDING) && strength < 1.7) continue;
    const parts = code.replace(/:[\w-]+/, "").split("*");
    for (const part of parts)
      added.set(part, (added.get(part) ?? 0) + ((weights[code] ?? 0) * strength) / parts.length);
  }
  return [...added]
    .filter(([, weight]) => weight >= MIN_WEIGHT)
    .sort(([a, first], [b, second]) => Number(COMMONPLACE.has(a)) - Number(COMMONPLACE.has(b)) || second - first)
    .map(([code]) => {
      const { about, message, brand } = signs.find((sign) => sign.code.replace(/:.*/, "") === code)!;
      return { code, about, message, brand };
    });
}
