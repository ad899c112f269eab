import { linkTexts } from "../../../features/link/texts";
import { withoutWww } from "../../../input/host";
import type { Link } from "../../../input/target";
import { pick } from "../../random";
import type { LabelledLink } from "./labelled-links";

const SIGN_IN_WORD =
  /log[-_]?[io]n|sign[-_]?(?:in|up|on)|auth(?!or(?!i[sz]))|account|passw|\b(?:sso|saml\d?|idp|2fa|mfa|secure?|verify|register)\b/;
/** An article about passwords is no sign-in page. */
const HEADLINE = /(?:[a-z]+[-_]){4}/;

export function isSignIn({ texts }: LabelledLink): boolean {
  const text = texts.at(-1)!;
  return SIGN_IN_WORD.test(text) && !HEADLINE.test(text);
}

/**
 * Makes synthetic sign-in pages: an honest domain under the subdomain or path of another site's real one.
 * Without them nearly every URL with a sign-in word is phishing, and the word alone gets a site flagged.
 */
export function signInMaker(links: LabelledLink[]): (domain: string, random: () => number) => string {
  const pages = links.filter((link) => !link.label && isSignIn(link));
  const distinct = (pieces: string[]): string[] => ["", ...new Set(pieces.filter((piece) => SIGN_IN_WORD.test(piece)))];
  const subdomains = distinct(pages.map(({ host, domain }) => withoutWww(host).slice(0, -domain.length)));
  const paths = distinct(pages.map(({ resource }) => resource));
  return (domain, random) => {
    const style = random();
    const link: Link = {
      host: (style < 0.5 ? pick(subdomains, random) : "") + domain,
      port: "",
      resource: style > 0.2 ? pick(paths, random) : "",
    };
    return linkTexts(link).at(-1)!;
  };
}
