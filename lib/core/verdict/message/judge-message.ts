import type { Message } from "../../document";
import { sigmoid } from "../../engine/card";
import type { MessageModel } from "../../engine/message-bundle";
import { maskPasswords } from "../../input/passwords";
import { Policy } from "../../policy/policy";
import { type Finding, verdictOf } from "../finding";
import type { Result } from "../result";
import { isLink, isNotRead, type Row, unreadFinding } from "../row";
import { isFlagged, type Rated, SUSPICIOUS, worstOf } from "../verdict";
import { domainsToJudge, fromOf, valuesOf } from "./senders";
import { type MessageFacts, type Sign, signsIn } from "./signs";

export interface MessageVerdict extends Rated {
  reasons: Finding[];
  /** Of the message that decided, which in a forwarded report is the attached one. */
  from?: string;
  subject?: string;
  date?: string;
  /** Who sent the outer message, where an attached one decided. */
  forwardedBy?: string;
}

export interface MessageContext {
  messageModel: MessageModel;
  policy?: Policy;
}

export interface MessageEvidence {
  message: Message;
  /** Its own, without those of attached messages. */
  rows: Row[];
  resultOfDomain(domain: string): Result | undefined;
}

/** In log-odds. A sign that adds less is not worth a reader's eye. */
const MIN_WEIGHT = 0.5;

export function logOddsOfSigns({ bias, weights }: MessageModel, signs: Sign[]): number {
  return signs.reduce((sum, { code, strength }) => sum + weights[code] * strength, bias);
}

const flaggingRuleOf = ({ reasons }: Result): Finding | undefined =>
  reasons.find(({ severity }) => isFlagged(severity));

export function judgeMessage(
  { message, rows, resultOfDomain }: MessageEvidence,
  context: MessageContext,
): MessageVerdict {
  const links = rows.filter(isLink);
  const sender = resultOfDomain(domainsToJudge(message)[0]) ?? null;
  const facts = { sender, links, authentication: valuesOf(message, "authentication-results") };
  const signs = links.length > 0 ? signsIn(facts) : [];
  const learned = links.length > 0 ? sigmoid(logOddsOfSigns(context.messageModel, signs)) : 0;

  const [scores, reasons]: [number[], Finding[]] = [[learned], []];
  // Everything but a link's own text is the sender's to write, so none of it may clear a link that is sure to be bad.
  const certain = links.filter((link) => link.verdict === "malicious" || flaggingRuleOf(link));
  if (certain.length > 0) {
    const link = worstOf(certain);
    const message = `Its link to ${link.host ?? "no web site"} is ${link.verdict}, whoever sent it.`;
    scores.push(link.probability);
    reasons.push({ code: "flagged-link", message }, ...link.reasons);
  }
  const rule = sender && flaggingRuleOf(sender);
  if (rule) {
    scores.push(sender.probability);
    reasons.push({ ...rule, code: "flagged-sender", message: `It claims to be from ${sender.host}. ${rule.message}` });
  }
  if (learned >= SUSPICIOUS) reasons.push(...strongest(signs, context.messageModel));
  const unread = rows.filter(isNotRead).map(unreadFinding);
  const doubts = doubtsAbout(facts);
  const rated = verdictOf(Math.max(...scores), [...unread, ...doubts]);
  return {
    ...rated,
    reasons: isFlagged(rated.verdict) ? [...unread.filter(({ severity }) => isFlagged(severity)), ...reasons] : doubts,
    from: fromOf(message),
    subject: message.subject && maskPasswords(message.subject),
    date: message.date,
  };
}

/**
 * A forwarded report is judged by the message attached to it. Anyone can attach a harmless one, though, so the outer
 * message decides where it is the worse.
 */
export function decideAmong(outer: MessageVerdict, rows: Row[], attached: MessageVerdict[]): MessageVerdict {
  if (attached.length === 0) return outer;
  const inner = worstOf(attached);
  const isCover = outer.verdict === inner.verdict || !rows.some((row) => isLink(row) || isNotRead(row));
  const worst = isCover && !isFlagged(outer.verdict) ? inner : worstOf([inner, outer]);
  return worst === outer ? outer : { ...inner, forwardedBy: outer.from };
}

function strongest(signs: Sign[], { weights }: MessageModel): Finding[] {
  // A graded sign is above zero for nearly every link, and tells something only once it is well up its scale.
  return signs
    .map((sign) => ({ ...sign, weight: weights[sign.code] * sign.strength }))
    .filter(({ code, strength, weight }) => weight >= MIN_WEIGHT && (!code.startsWith("risky-") || strength >= 2.5))
    .sort((a, b) => b.weight - a.weight)
    .map(({ code, message }) => ({ code, message }));
}

/** What keeps a message that is not flagged from being benign. */
function doubtsAbout({ links }: MessageFacts): Finding[] {
  const doubts: Finding[] = [];
  const suspicious = links.find(({ verdict }) => verdict === "suspicious");
  if (suspicious) {
    const message = `Its link to ${suspicious.host} is suspicious, though the rest of the message looks ordinary.`;
    doubts.push({ code: "doubtful-link", severity: "unknown", message });
  }
  const hidden = links.filter(({ verdict }) => verdict === "unknown").length;
  if (hidden > 0)
    doubts.push({
      code: "opaque",
      severity: "unknown",
      message: `${hidden} of its links ${hidden === 1 ? "does not show where it leads" : "do not show where they lead"}.`,
    });
  return doubts;
}
