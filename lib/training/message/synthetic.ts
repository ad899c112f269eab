import type { Header, Message } from "../../core/document";
import type { Result } from "../../core/verdict/result";
import { Grammar } from "../grammar";
import { pick } from "../random";
import type { LabelledMessage } from "./labelled-mail";

/** How a made-up mail is sent. `link` gives the address for each link in its text. */
interface Envelope {
  name: string;
  domain: string;
  link(): string;
  replyTo?: string;
}

const MAILBOXES = ["gmail.com", "gmail.com", "outlook.com", "yahoo.com", "icloud.com", "gmx.de"];
const LABELS: Record<string, 0 | 1> = { account: 0, receipt: 0, newsletter: 0, note: 0, lure: 1, scam: 1 };
const ON_BEHALF_SHARE = 0.12;
const TRACKER = "https://u4471.ct.sendgrid.net/ls/click?upn=u001.Zm9vYmFyYmF6cXV4";
const SHARED_FILES = [
  "https://docs.google.com/document/d/1aB2cD3eF4gH5/edit",
  "https://we.tl/t-Xk29aQ",
  "https://bit.ly/3xK9aQ",
];
/** Small firms often do not sign their mail, some have no SPF record, and some servers report nothing. */
const RESULTS = [
  ...Array(10).fill("spf=pass; dkim=pass"),
  ...Array(4).fill("spf=pass; dkim=none"),
  "spf=none; dkim=none",
  ...Array(5).fill(""),
];

/**
 * Writes mail of the kinds that public collections lack: honest notices, invoices and notes in many languages, and
 * fraud in the same languages, so that none tells the label. Both get honest sites' links and domains, and the same
 * servers' results, so that only the words, and who sends them, tell the two apart.
 */
export function syntheticMail(copies: number, honestLinks: Result[], random: () => number): LabelledMessage[] {
  const grammar = new Grammar(new URL("texts/", import.meta.url));
  // The link model has made nearly every honest link's site established, so the others are drawn as often.
  const pools = ["established", "unfamiliar"]
    .map((kind) => honestLinks.filter(({ site }) => site?.kind === kind))
    .filter(({ length }) => length > 0);
  const anyLink = (): Pick<Result, "url" | "domain"> =>
    pools.length > 0 ? pick(pick(pools, random), random) : { url: "https://example.org/", domain: "example.org" };
  const anyDomain = (): string => anyLink().domain ?? "example.org";
  const person = (): string => grammar.write("«person»", random);
  const firmAt = (domain: string): string => domain.split(".")[0];

  function envelopeOf(topic: string): Envelope {
    const [domain, chance] = [anyDomain(), random()];
    const strangers = (): string => (random() < 0.15 ? pick(SHARED_FILES, random) : anyLink().url);
    if (topic === "lure")
      return { name: firmAt(anyDomain()), domain: chance < 0.15 ? pick(MAILBOXES, random) : domain, link: strangers };
    // A contact form, a calendar or an invoicing service writes for a person, and has replies go to them.
    if (!LABELS[topic] && topic !== "newsletter" && random() < ON_BEHALF_SHARE) {
      const link = (): string => (chance < 0.3 ? pick(SHARED_FILES, random) : `https://${domain}/view/x7Kq`);
      return { name: `${person()} via ${firmAt(domain)}`, domain, link, replyTo: `other@${pick(MAILBOXES, random)}` };
    }
    if (topic === "note" || topic === "scam") {
      const isAnsweredElsewhere = random() < (topic === "scam" ? 0.5 : 0.02);
      const replyTo = isAnsweredElsewhere ? `other@${pick(MAILBOXES, random)}` : undefined;
      return { name: person(), domain: chance < 0.5 ? pick(MAILBOXES, random) : domain, link: strangers, replyTo };
    }
    const own = `https://${pick(["", "www.", "app.", "my."], random)}${domain}/${pick(["account", "users/confirm?token=x7Kq", "orders/1042", "news"], random)}`;
    const link = (): string => (chance < 0.2 ? TRACKER : chance < 0.26 ? anyLink().url : own);
    return { name: firmAt(domain), domain, link, replyTo: random() < 0.03 ? `help@${anyDomain()}` : undefined };
  }

  function write(template: string, topic: string): Message {
    const { name, domain, link, replyTo } = envelopeOf(topic);
    const source = { file: "synthetic", message: 1 };
    const items: Message["items"] = [];
    const [subject, text] = grammar
      .write(template, random)
      .replaceAll("{firm}", topic === "note" || topic === "scam" ? firmAt(anyDomain()) : name)
      .replaceAll("{link}", () => (items.push({ source, submission: { url: link() } }), " https://link.example "))
      .replaceAll("¶", "\n")
      .split("‖");
    const results = pick(RESULTS, random);
    const headers: Header[] = [
      ["from", `${name} <mail@${domain}>`],
      ["to", "reader@reader.example"],
    ];
    if (results) headers.push(["authentication-results", `mx.reader.example; ${results}`]);
    if (replyTo) headers.push(["reply-to", replyTo]);
    return { source, headers, subject, text, attachments: [], items };
  }

  return [...grammar.rules].flatMap(([rule, templates]) => {
    const topic = rule.slice(rule.lastIndexOf("-") + 1);
    if (!(topic in LABELS)) return [];
    const kind = `synthetic ${LABELS[topic] ? "fraud" : topic === "note" ? "notes" : "notices"}`;
    return templates.flatMap((template, line) =>
      Array.from({ length: copies }, () => ({
        message: write(template, topic),
        label: LABELS[topic],
        kind,
        group: `${rule} ${line}`,
      })),
    );
  });
}
