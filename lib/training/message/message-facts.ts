import type { Classifier } from "../../core";
import { alongside } from "../../core/alongside";
import { domainOf } from "../../core/input/host";
import { withLinkTextChecked } from "../../core/verdict/link/link-text";
import type { MessageFacts } from "../../core/verdict/message/signs";
import type { Failure, Result } from "../../core/verdict/result";
import type { LabelledMail } from "../data/mail-rows";
import { pick } from "../random";

const isResult = (outcome: Result | Failure): outcome is Result => !("error" in outcome);

/** What serving would know of each mail. */
export async function factsOf(
  mails: LabelledMail[],
  { classify }: Pick<Classifier, "classify">,
): Promise<MessageFacts[]> {
  const senders = await alongside(mails, ({ from_domain }) => (from_domain ? [{ url: from_domain }] : []), classify);
  const outcomes = await alongside(mails, ({ links }) => links.map(({ url }) => ({ url })), classify);
  return mails.map(({ auth, links }, index) => {
    const results = Object.entries(auth ?? {}).flatMap(([check, result]) => (result ? `${check}=${result}` : []));
    return {
      sender: senders[index].find(isResult) ?? null,
      authentication: [["mx", ...results].join("; ")],
      links: outcomes[index].flatMap((outcome, at) =>
        isResult(outcome) ? withLinkTextChecked(outcome, links[at].text ?? "") : [],
      ),
    };
  });
}

const MAILBOXES = ["gmail.com", "outlook.com", "yahoo.com", "icloud.com"];
/** Unlike bulk senders, small firms often do not sign their mail, and some have no SPF record. */
const PERSONAL_AUTH = [
  ...Array(14).fill({ spf: "pass", dkim: "pass" }),
  ...Array(5).fill({ spf: "pass", dkim: "none" }),
  { spf: "none", dkim: "none" },
];

/**
 * Synthetic notes from a friend or a colleague, who passes on a link or two. Public collections of honest mail hold
 * only newsletters and receipts, beside which any such note would look like phishing.
 */
export function personalMails(count: number, links: Result[], random: () => number): LabelledMail[] {
  // Training has made nearly every honest link's site established, so the others are drawn as often.
  const pools = [true, false].map((isKnown) => links.filter(({ site }) => (site?.kind === "established") === isKnown));
  const nextLink = (): Result =>
    pick(
      pick(
        pools.filter((pool) => pool.length > 0),
        random,
      ),
      random,
    );
  return Array.from({ length: count }, () => ({
    label: 0,
    from_domain: random() < 0.5 ? pick(MAILBOXES, random) : domainOf(nextLink().host!),
    auth: pick(PERSONAL_AUTH, random),
    links: Array.from({ length: pick([1, 1, 2], random) }, () => ({ url: nextLink().url })),
  }));
}

/** Many collections strip the server's results, so lacking them would pass for a sign. Such a mail borrows another's. */
export function withServerResults(mails: LabelledMail[], random: () => number): LabelledMail[] {
  const whole = [0, 1].map((wanted) => mails.filter(({ label, auth }) => label === wanted && auth?.spf));
  return mails.map((mail) => (mail.auth?.spf ? mail : { ...mail, auth: pick(whole[mail.label], random)?.auth }));
}
