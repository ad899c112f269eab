import type { BrandDomain, Brands } from "../../sites/brands";
import { entry, type SiteTable } from "../../sites/site-table";
import { skeleton, spellingsOf } from "../../sites/skeleton";
import type { Finding } from "../finding";
import { isOneEdit, oddRanges, type Range } from "./edits";
import type { HostName, Piece } from "./host-name";
import { isUnderOwnEnding } from "./scripts";

/** Words and names that are a brand's name too, look like one, or lie one edit from one. */
export const ORDINARY_WORDS = new Set(
  `amazon amazone amazons amazona apple discard discoed discoid discord dischord factbook goggle
  googly googol openal outcook outlook outlooks outtook palpal papal paypay retransfer robinhood santander sparkasse telegraf telegram telegrams
  telegrama telegramm tremor tresor trevor twinter twister twitted twitten twittery`.split(/\s+/),
);

export interface Imitation extends Pick<Finding, "severity"> {
  of: BrandDomain;
  how: string;
  marks: Range[];
}

/** Shorter names lie too close to other people's honest ones. */
const SHORTEST_FOR_SWAPS = 5;
const SHORTEST_FOR_TYPOS = 6;
const SHORTEST_FOR_ANY_TYPO = 8;
const ASCII = /^[\w.-]*$/;
/** The letters of European languages, in which an honest word may differ from a brand by an accent alone. */
const EVERYDAY_LATIN = /^[\w\u00df-\u017e-]*$/;
/** A digit that stands for a letter inside a word, or two letters that stand for one. */
const SWAPPED = /[a-z][01]+[a-z]|rn|vv/;
/** A country's ending, other than those that are sold to all comers. */
const COUNTRY_ENDING = /^(?!(?:tk|ml|ga|cf|gq|cc|pw|ws|su)$)(?:(?:com?|net|org|ne|or)\.)?[a-z]{2}$/;
/** Library proxies and content networks put the name of the site that they serve before their own. */
const RELAY = /\.(?:edu|(?:edu|ac)\.[a-z]{2}|idm\.oclc\.org|(?:edgekey|edgesuite|akadns|fastly|trafficmanager)\.net)$/;
const SIGN_ON_PORTAL = /(?<=[^-]-)(?:okta|onelogin)$|^(?:okta|onelogin)(?=-)/;
const LURE =
  /(sso|mfa|helpdesk|log[io]n|sign-?in|secure|security|verify|verification|accounts?|billing|recovery|unlock|support|^www)/;

/** `аррӏе.com`, `paypa1.com`, `rnicrosoft-login.example`. */
export function homoglyph({ pieces, label, ending }: HostName, { bySkeleton }: Brands): Imitation | null {
  // Under `.рф`, a Cyrillic name is what the reader expects.
  if (!ASCII.test(ending)) return null;
  for (const piece of pieces) {
    const of = bySkeleton.get(piece.shape)?.[0];
    if (!of || piece.text === of.label || ORDINARY_WORDS.has(piece.text)) continue;
    const isPlain = EVERYDAY_LATIN.test(piece.text);
    if (isPlain && of.label.length < SHORTEST_FOR_SWAPS) continue;
    const isLocalSpelling = isPlain && !ASCII.test(piece.text) && COUNTRY_ENDING.test(ending);
    if (isLocalSpelling && of.isWord) continue;
    const isStrong = !isPlain || (piece.text === label.text && !of.isWord && !isLocalSpelling);
    const how = "it swaps in characters that look alike";
    return { of, how, marks: marksIn(piece, of), severity: isStrong ? "malicious" : "suspicious" };
  }
  return null;
}

/** `сіѕсо.com` in Cyrillic, `c1sco.com`: the name of a site in the link model's table, which needs no list of brands. */
export function doubleOfKnownSite({ label, ending }: HostName, table: SiteTable): Imitation | null {
  const { text, shape } = label;
  // Outside Turkey, a dotless i is there to pass for an i.
  const isPlain = EVERYDAY_LATIN.test(text) && !text.includes("ı");
  // Honest names differ by an accent, or by an i for an l. And a country's own letters are what its readers expect.
  const mayBeHonest = isPlain
    ? !ASCII.test(text) || text.length < SHORTEST_FOR_SWAPS || !SWAPPED.test(text)
    : isUnderOwnEnding(text, ending);
  if (mayBeHonest) return null;
  if (!ASCII.test(shape) || (isPlain && !table.has(entry.popular(shape, ending)))) return null;
  const original = spellingsOf(shape).find((name) => name !== text && table.has(entry.domain(`${name}.${ending}`)));
  if (!original) return null;
  const domain = `${original}.${ending}`;
  const of = { brand: domain, domain, label: original, isWord: false };
  const how = "it swaps in characters that look alike";
  return { of, how, marks: marksIn(label, of), severity: isPlain ? "suspicious" : "malicious" };
}

/** `acme-okta.com`, for `acme.okta.com`. */
export function signOnPortal({ label }: HostName, { bySkeleton }: Brands): Imitation | null {
  const found = SIGN_ON_PORTAL.exec(label.text);
  if (!found) return null;
  const start = label.start + found.index;
  const how = "it poses as a company's sign-on page there";
  return {
    of: bySkeleton.get(skeleton(found[0]))![0],
    how,
    marks: [[start, start + found[0].length]],
    severity: "suspicious",
  };
}

/** `paypal.com.evil.example`, `paypal-com.example`, `paypal.com-login.example`. */
export function embeddedDomain({ shown, pieces, label }: HostName, brands: Brands): Imitation | null {
  // Some registries sell names under `com.xx` without saying so in the public suffix list.
  if (/^com?\.[a-z]{2}$/.test(shown.slice(label.start))) return null;
  const chosen = `${shown.slice(0, label.start + label.text.length)}.`.replaceAll("-", ".");
  for (const { shape, start } of pieces) {
    for (const of of brands.bySkeleton.get(shape) ?? []) {
      const end = start + of.domain.length;
      if (!chosen.startsWith(`${of.domain.replaceAll("-", ".")}.`, start) || RELAY.test(shown.slice(end))) continue;
      // Neither `post-office.com.example` nor `office-com.example` names office.com.
      if (of.isWord && shown.slice(Math.max(start - 1, 0), end).includes("-")) continue;
      return { of, how: "it puts that domain inside another", marks: [[start, end]], severity: "suspicious" };
    }
  }
  return null;
}

/** `paypall.com`, `gogle.com`, `micorsoft.com`. */
export function typo({ label }: HostName, { known, bySkeleton }: Brands): Imitation | null {
  const { text } = label;
  if (ORDINARY_WORDS.has(text) || bySkeleton.has(label.shape)) return null;
  const of = known.find((each) => !each.isWord && isOneEdit(text, each.label) && isTelling(text, each.label));
  return of ? { of, how: "it is one keystroke away", marks: marksIn(label, of), severity: "suspicious" } : null;
}

/** `paypal-login.example`, `securepaypal.example`. */
export function nameWithLure({ label }: HostName, brands: Brands): Imitation | null {
  if (!LURE.test(label.text)) return null;
  for (const word of label.text.split(LURE).flatMap((rest) => rest.split("-"))) {
    const of = named(word, brands);
    const start = label.start + label.text.indexOf(word);
    const how = "it joins the name to a word that asks for trust";
    if (of) return { of, how, marks: [[start, start + word.length]], severity: "suspicious" };
  }
  return null;
}

/** `paypal-prizes.example`. Fan sites and resellers do this too, so it only explains a flag and never makes one. */
export function borrowedName({ pieces, label, ending }: HostName, brands: Brands): Imitation | null {
  for (const { text, start } of pieces) {
    const of = named(text, brands);
    const isHonest = ORDINARY_WORDS.has(text) || (text === label.text && COUNTRY_ENDING.test(ending));
    if (of && !isHonest) return { of, how: "it borrows the name", marks: [[start, start + text.length]] };
  }
  return null;
}

function named(word: string, { bySkeleton }: Brands): BrandDomain | undefined {
  return bySkeleton.get(skeleton(word))?.find((each) => each.label === word && !each.isWord);
}

/** The shorter a name, the more of its neighbours are other people's: `pcloud` is no slip for `icloud`. */
function isTelling(name: string, original: string): boolean {
  if (original.length >= SHORTEST_FOR_ANY_TYPO) return true;
  if (original.length >= SHORTEST_FOR_TYPOS) return name[0] === original[0];
  const undoubled = (text: string): string => text.replace(/(.)\1+/g, "$1");
  return original.length >= SHORTEST_FOR_SWAPS && undoubled(name) === undoubled(original);
}

function marksIn({ text, start }: Piece, of: BrandDomain): Range[] {
  return oddRanges(text, of.label).map(([from, to]) => [start + from, start + to]);
}
