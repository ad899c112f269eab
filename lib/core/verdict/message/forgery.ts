import { valuesOf } from "../../input/mail/senders";
import { isMailboxProvider } from "../../sites/mail-hosts";
import type { Finding } from "../finding";
import { type MessageEvidence, readersDomains } from "./evidence";

export const EXPLAINED_FAILURE = "authentication-explained";

/** How the receiving server found that the domain of `From` did not send it. Undefined where it did not find so. */
function failureOf({ authentication: { spf, dkim, dmarc } }: MessageEvidence): string | undefined {
  if (dmarc === "fail") return "It fails DMARC";
  if (dmarc === "pass" || spf === "pass" || dkim === "pass") return undefined;
  return spf === "fail" ? "It fails SPF and has no valid signature of its sender" : undefined;
}

/** Forwarders and mailing lists break SPF and DKIM without any ill will. */
function explanationOf({ authentication, headers }: MessageEvidence): string | undefined {
  if (authentication.arc === "pass") return "it was forwarded, and ARC vouches for the way";
  const isFromList = ["list-id", "list-post", "mailing-list"].some((name) => valuesOf(headers, name).length > 0);
  return isFromList ? "it came through a mailing list" : undefined;
}

/** What the sender checks say against the address in `From`. */
export function forgeryFindings(evidence: MessageEvidence): Finding[] {
  const { author, authentication, brands, recipients } = evidence;
  if (!author) return [];
  const { domain: about } = author;
  const { spf, dkim, dmarc, policy } = authentication;
  const isBrands = brands.owned.has(about) && !isMailboxProvider(about);
  // Where no DMARC result says so, this does: both checks were made, and neither was for a domain that always signs.
  const isUnaligned =
    isBrands &&
    dmarc !== "pass" &&
    [spf, dkim].includes("unaligned") &&
    [spf, dkim].every((result) => result && result !== "pass");
  const failure = failureOf(evidence) ?? (isUnaligned ? "SPF and DKIM confirm only another domain" : undefined);
  if (!failure) return [];

  // Anyone can write the headers that explain a failure, so they excuse nothing where a forgery would pay.
  const isReaders =
    readersDomains(evidence).includes(about) ||
    recipients.some(({ address }) => address.toLowerCase() === author.address.toLowerCase());
  const stake =
    (isBrands && "a well-known brand's domain") ||
    (isReaders && "its reader's own domain") ||
    (dmarc === "fail" && policy && policy !== "none" && `whose policy is to ${policy} such mail`);
  if (stake) {
    return [{ code: "forged-sender", severity: "suspicious", about, message: `${failure} for ${about}, ${stake}.` }];
  }
  const explanation = explanationOf(evidence);
  return [
    explanation
      ? { code: EXPLAINED_FAILURE, severity: "unknown", about, message: `${failure}, but ${explanation}.` }
      : {
          code: "authentication-failed",
          severity: "unknown",
          about,
          message: `${failure}, so ${about} may not have sent it.`,
        },
  ];
}
