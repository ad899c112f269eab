import type { Regression } from "../../engine/regression";
import { type LinkParts, linkParts } from "../../features/link/regression-features";
import { isIpAddress } from "../../input/host";
import { BUILT_IN_BRANDS } from "../../sites/brands";
import type { Reputation } from "../../sites/site";
import type { Finding } from "../finding";

/** A fact about a link that a reader can check, and the link as it would be without it. */
type Sign = (link: LinkParts, reputation: Reputation) => { message: string; without: Partial<LinkParts> } | null;

/** In the regression's log-odds, which are half of the score. */
const MIN_WEIGHT = 1;
const MAX_SIGNS = 3;
/** Stands in for a name that is taken out. */
const ORDINARY = "meadow";

const BRAND_OF = new Map(
  BUILT_IN_BRANDS.known
    .filter(({ isWord, label }) => !isWord && label.length >= 5)
    .map(({ label, brand }) => [label, brand]),
);
const BRAND = new RegExp([...BRAND_OF.keys()].sort((a, b) => b.length - a.length).join("|"), "g");
const SIGN_IN =
  /log-?[io]n|sign-?in|verif(?:y|ication)|auth(?!or)|account|passw(?:or)?d|secure|confirm|webmail|billing/g;
const BAIT =
  /wallet|airdrop|claim|reward|bonus|prize|refund|recover|restore|unlock|support|update|deliver|parcel|appeal|payment|invoice/g;
const LURE = new RegExp(`${SIGN_IN.source}|${BAIT.source}`, "g");
/** Five consonants in a row, a long number, or letters and digits in turns. */
const RANDOM = /[b-df-hj-np-tv-xz]{5}|\d{4}|\d[a-z]+\d|[a-z]\d+[a-z]+\d|^[^aeiouy]{4,}$/;
const PROGRAM = /\.(exe|scr|msi|dll|bat|cmd|ps1|vbs|hta|lnk|jar|apk|sh|elf|bin|arm\d?|mips|mpsl|x86(?:_64)?)$/;
const SYSTEM_FOLDER = /\/(wp-(?:content|includes|admin)|\.well-known|cgi-bin)\//;

const first = (pattern: RegExp, text: string): string | undefined => text.match(pattern)?.[0];

function withoutInHost({ subdomain, name }: LinkParts, pattern: RegExp): Partial<LinkParts> {
  return { subdomain: subdomain.replace(pattern, ORDINARY), name: name.replace(pattern, ORDINARY) };
}

const SIGNS: Record<string, Sign> = {
  "bare-ip": ({ name }) =>
    isIpAddress(name)
      ? {
          message: "It leads to a bare IP address, where sites have a name.",
          without: { name: ORDINARY, ending: ".com", port: "" },
        }
      : null,
  "borrowed-brand"(link) {
    const label = first(BRAND, link.subdomain + link.name) ?? first(BRAND, link.path);
    if (!label) return null;
    const message = `It names ${BRAND_OF.get(label)} ("${label}"), on a site that is not known as theirs.`;
    return { message, without: { ...withoutInHost(link, BRAND), path: link.path.replace(BRAND, ORDINARY) } };
  },
  "free-host"({ subdomain, name }, { site }) {
    if (!site.platform || site.name.includes("/")) return null;
    const message = `It is a tenant of ${site.platform}, where anyone can publish, and which phishing often uses.`;
    return { message, without: { subdomain: "", name: site.name.split(".")[0] || subdomain + name, ending: ".com" } };
  },
  "abused-ending": ({ ending }, { site, landlord }) =>
    ending && ending !== ".com" && !site.platform && !landlord
      ? { message: `Its ending, ${ending}, is much abused by phishing and malware.`, without: { ending: ".com" } }
      : null,
  "random-name"({ subdomain, name, ending }) {
    const isRandom = (label: string): boolean =>
      !label.startsWith("xn--") && label.split("-").some((word) => RANDOM.test(word));
    const labels = `${subdomain}${name}`.split(".");
    const found = ending && labels.findLast(isRandom);
    if (!found) return null;
    const plain = labels.map((label) => (isRandom(label) ? ORDINARY : label));
    const without = { name: plain.pop(), subdomain: plain.map((label) => `${label}.`).join("") };
    return { message: `The name "${found}" looks made up at random, as throwaway sites' names do.`, without };
  },
  "lure-word"(link) {
    const word = first(LURE, link.subdomain + link.name);
    if (!word) return null;
    return {
      message: `Its host holds the word "${word}", a common lure in phishing.`,
      without: withoutInHost(link, LURE),
    };
  },
  "sign-in-path"({ path }) {
    const word = first(SIGN_IN, path);
    if (!word) return null;
    const message = `Its path asks for a sign-in ("${word}") on a site that is not established.`;
    return { message, without: { path: path.replace(SIGN_IN, ORDINARY) } };
  },
  "program-file"({ path }) {
    const ending = first(PROGRAM, path);
    if (!ending) return null;
    return { message: `It downloads a program or a script (${ending}).`, without: { path: path.replace(PROGRAM, "") } };
  },
  "system-folder"({ path }) {
    const folder = SYSTEM_FOLDER.exec(path)?.[1];
    if (!folder) return null;
    const message = `It lies in the site's ${folder} folder, where intruders plant pages on hacked sites.`;
    return { message, without: { path: path.replace(SYSTEM_FOLDER, `/${ORDINARY}/`) } };
  },
};

/**
 * The facts that raised a link's score, strongest first. Each is weighed by scoring the link again without it. That is
 * left to the regression, which costs far less than the network, and is most of the score.
 */
export function signsOf(reputation: Reputation, text: string, regression: Pick<Regression, "score">): Finding[] {
  const scoreOf = ({ subdomain, name, ending, port, path }: LinkParts): number => {
    const host = subdomain + name + ending + port;
    return Math.max(regression.score(host), path ? regression.score(host + path) : -Infinity);
  };
  if (reputation.isEstablished) return [];
  const link = linkParts(text);
  let score: number | undefined;
  return Object.entries(SIGNS)
    .flatMap(([code, find]) => {
      const sign = find(link, reputation);
      if (!sign) return [];
      score ??= scoreOf(link);
      return { code, message: sign.message, weight: score - scoreOf({ ...link, ...sign.without }) };
    })
    .filter(({ weight }) => weight >= MIN_WEIGHT)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_SIGNS)
    .map(({ code, message }) => ({ code, message }));
}
