import { withoutWww } from "../../../core/input/host";
import { groupBy } from "../../group-by";
import { lotsByRoot, pick } from "../../random";
import type { LabelledLink } from "./labelled-links";

const SIGN_IN_WORD =
  /log[-_]?[io]n|sign[-_]?(?:in|up|on)|auth(?!or(?!i[sz]))|account|passw|\b(?:sso|saml\d?|idp|2fa|mfa|secure?|verify|register)\b/;
/** An article about passwords is no sign-in page. */
const HEADLINE = /(?:[a-z]+[-_]){4}/;

export function isSignIn({ texts }: LabelledLink): boolean {
  const text = texts.at(-1)!;
  return SIGN_IN_WORD.test(text) && !HEADLINE.test(text);
}

/** Gives an honest domain the subdomain or the path of another site's real link. */
export type PageMaker = (domain: string, random: () => number) => string;

function pageMaker(
  nextSubdomain: (random: () => number) => string,
  nextPath: (random: () => number) => string,
): PageMaker {
  return (domain, random) => {
    const style = random();
    const host = (style < 0.5 ? nextSubdomain(random) : "") + domain;
    return host + (style > 0.2 ? nextPath(random) : "");
  };
}

const subdomainOf = ({ host, domain }: LabelledLink): string => withoutWww(host).slice(0, -domain.length);
const pathOf = ({ texts }: LabelledLink): string => texts.at(-1)!.slice(texts[0].length);

/** Without these nearly every URL with a sign-in word is phishing, and the word alone gets a site flagged. */
export function signInMaker(links: LabelledLink[]): PageMaker {
  const pages = links.filter(
    (link) => !link.label && link.kind !== "traffic" && link.site.kind !== "tenant" && isSignIn(link),
  );
  const [subdomains, paths] = [subdomainOf, pathOf].map((pieceOf) => [
    "",
    ...new Set(pages.map(pieceOf).filter((piece) => SIGN_IN_WORD.test(piece))),
  ]);
  return pageMaker(
    (random) => pick(subdomains, random),
    (random) => pick(paths, random),
  );
}

/**
 * Lists hold a site's pages, and feeds its hacked folders. Without these, a small site's own scripts, pictures and mail
 * links look like the latter. Null where the data has no traffic or mail.
 */
export function everydayMaker(links: LabelledLink[]): PageMaker | null {
  const met = links.filter(({ label, kind }) => !label && (kind === "traffic" || kind === "mail"));
  const sites = [...groupBy(met, (link) => link.domain).values()];
  if (sites.length === 0) return null;
  const lots = lotsByRoot(sites);
  return pageMaker(
    (random) => subdomainOf(pick(pick(sites, random), random)),
    (random) => pathOf(pick(pick(lots, random), random)),
  );
}
