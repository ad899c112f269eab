import { strFromU8, strToU8, zipSync } from "fflate";
import type { Authentication } from "@/lib/core/input/mail/authentication";
import { mailboxesIn } from "@/lib/core/input/mail/senders";
import { isRawMail } from "@/lib/core/verdict/paste/read-paste";
import type { MessageVerdict } from "@/lib/core/verdict/message/judge-message";
import { maskSecrets, maskText } from "./mask-secrets";

/** By label. */
export const MESSAGE_KINDS = ["honest mail", "phishing or a scam"] as const;
const MAX_LINKS = 50;

/** What a message is known by without its body. */
export interface Outline {
  from: string;
  subject: string;
  authentication: Authentication;
  links: string[];
}

export interface MessageCorrection {
  outline: Outline;
  label: 0 | 1;
  date: string;
  /** The whole message, where its user asked for that. `bytes` has a character for each. */
  whole?: { ending: string; bytes: string };
}

export function outlineOf({ from = "", subject = "", authentication = {} }: MessageVerdict, urls: string[]): Outline {
  const masked = urls.map((url) => maskSecrets({ url, method: "", body: "" }, () => false).url);
  return { from, subject: maskText(subject), authentication, links: [...new Set(masked)].slice(0, MAX_LINKS) };
}

/** A paste of a mail as it is shown has no headers that a reader of files would know, so it gets the outline's. */
export async function wholeOf(original: File | string, outline: Outline): Promise<MessageCorrection["whole"]> {
  if (typeof original !== "string") {
    const [ending] = /\.\w+$/.exec(original.name) ?? [".eml"];
    return { ending, bytes: strFromU8(new Uint8Array(await original.arrayBuffer()), true) };
  }
  const text = original.trim();
  return { ending: ".eml", bytes: strFromU8(strToU8(isRawMail(text) ? text : toEml(outline, "plain", text)), true) };
}

export function isMessageCorrection(entry: unknown): entry is MessageCorrection {
  const { outline, label, date, whole } = (entry ?? {}) as MessageCorrection;
  if (!outline?.authentication || !Array.isArray(outline.links) || (label !== 0 && label !== 1)) return false;
  const texts = [date, outline.from, outline.subject, ...outline.links, ...(whole ? [whole.ending, whole.bytes] : [])];
  return texts.every((text) => typeof text === "string");
}

/** An archive of messages, which `npm run train-message` reads as it is. */
export function toArchive(corrections: MessageCorrection[]): Uint8Array<ArrayBuffer> {
  const files = corrections.map(({ outline, whole }, index) => {
    if (whole) return [`${index + 1}${whole.ending}`, strToU8(whole.bytes, true)];
    const anchors = outline.links.map(
      (url) => `<a href="${url.replace(/[&"]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"></a>`,
    );
    return [`${index + 1}.eml`, strToU8(toEml(outline, "html", anchors.join("\n")))];
  });
  return zipSync(Object.fromEntries(files));
}

function toEml(outline: Outline, type: "plain" | "html", body: string): string {
  const headers = Object.entries({
    "Authentication-Results": resultsOf(outline),
    From: outline.from,
    Subject: outline.subject,
    "MIME-Version": "1.0",
    "Content-Type": `text/${type}; charset=utf-8`,
  });
  const lines = headers.filter(([, value]) => value).map(([name, value]) => `${name}: ${value.replace(/\s+/g, " ")}`);
  return [...lines, "", body, ""].join("\n");
}

/** The sender checks, as a receiving server writes them. */
function resultsOf({ from, authentication: { policy, ...checks } }: Outline): string {
  const own = mailboxesIn(from).at(0)?.domain ?? "";
  const properties: Record<string, string> = { spf: "smtp.mailfrom", dkim: "header.d", dmarc: "header.from" };
  const results = Object.entries(checks).map(([check, result]) => {
    const [word, domain] = result === "unaligned" ? ["pass", "another.invalid"] : [result, own];
    const asked = check === "dmarc" && policy ? ` (p=${policy})` : "";
    return `${check}=${word}${asked}${check in properties ? ` ${properties[check]}=${domain}` : ""}`;
  });
  return results.length > 0 ? ["correction.invalid", ...results].join("; ") : "";
}
