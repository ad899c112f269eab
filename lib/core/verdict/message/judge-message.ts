import { sigmoid } from "../../engine/card";
import type { MessageModel } from "../../engine/message-bundle";
import type { Authentication } from "../../input/mail/authentication";
import { maskPasswords } from "../../input/passwords";
import { type Finding, verdictOf } from "../finding";
import { unreadFinding } from "../row";
import { compareVerdicts, isFlagged, type Rated, SUSPICIOUS, worstOf } from "../verdict";
import { attachmentFindings } from "./attachments";
import { isSignedByFirm, type MessageEvidence } from "./evidence";
import { EXPLAINED_FAILURE, forgeryFindings } from "./forgery";
import { impersonationFindings } from "./impersonation";
import type { MailLink } from "./links";
import { isTracker, logOddsOfSigns, type Sign, signsIn, strongestOf, WORDING } from "./signs";
import { weighWording, type Wording } from "./wording";

export interface MessageVerdict extends Rated {
  reasons: Finding[];
  /** Of a flagged one: the words that weighed, in lower case. */
  words?: string[];
  /** Of the message that decided, which in a forwarded report is the attached one. */
  from?: string;
  subject?: string;
  date?: string;
  /** What the receiving server's checks of its sender said. */
  authentication?: Authentication;
  /** Who sent the outer message, where an attached one decided. */
  forwardedBy?: string;
}

const MAX_REASONS = 3;
/** On training folds, half of the phishing that would be benign scores this much, and 1% of honest commercial mail. */
const DOUBTFUL = 0.3;
const DOUBT: Finding = {
  code: "doubtful-message",
  severity: "unknown",
  message: "It has some marks of fraud, though too few to flag it.",
};

/** What is certain, or keeps it from being benign. */
export function findingsOf(evidence: MessageEvidence): Finding[] {
  return [
    ...impersonationFindings(evidence),
    ...forgeryFindings(evidence),
    ...attachmentFindings(evidence),
    ...evidence.unread.map(unreadFinding),
    ...linkFindings(evidence),
  ];
}

/** What the model weighs. A failed check that forwarding explains is not held against it. */
export function signsOf(evidence: MessageEvidence, findings: Finding[], wording: Wording): Sign[] {
  const isExplained = findings.some(({ code }) => code === EXPLAINED_FAILURE);
  return signsIn(isExplained ? { ...evidence, authentication: {} } : evidence, wording);
}

const isCertain = ({ verdict, rule }: MailLink): boolean => rule !== undefined || verdict === "malicious";

/** Everything but a link's own text is the sender's to write, so none of it may lower the score of a certain one. */
export function floorOf({ links, senders }: MessageEvidence): number {
  const certain = [...links.filter(isCertain), ...senders.flatMap(({ link }) => (link?.rule ? link : []))];
  return certain.reduce((highest, { probability }) => Math.max(highest, probability), 0);
}

export function judgeMessage(evidence: MessageEvidence, model: Pick<MessageModel, "signs" | "words">): MessageVerdict {
  const findings = findingsOf(evidence);
  const wording = weighWording(evidence, model.words);
  const signs = signsOf(evidence, findings, wording);
  const learned = sigmoid(logOddsOfSigns(model.signs, signs));
  const isDoubtful = learned >= DOUBTFUL && !isSignedByFirm(evidence);
  const rated = verdictOf(Math.max(learned, floorOf(evidence)), isDoubtful ? [...findings, DOUBT] : findings);
  const { author, subject, authentication } = evidence;
  const about = { from: author?.address, subject: maskPasswords(subject) || undefined, authentication };
  const weighed = isDoubtful || learned >= SUSPICIOUS ? strongestOf(signs, model.signs) : [];
  if (!isFlagged(rated.verdict)) {
    const doubts = isDoubtful ? [DOUBT, ...weighed.slice(0, MAX_REASONS - 1)] : [];
    return { ...rated, reasons: distinct([...doubts, ...findings]), ...about };
  }

  const certain = findings.filter(({ severity }) => isFlagged(severity));
  certain.sort((a, b) => compareVerdicts(verdictOf(0, [b]), verdictOf(0, [a])));
  const words = weighed.some(({ code }) => code === WORDING) ? wording.heaviest() : [];
  return { ...rated, reasons: distinct([...certain, ...weighed]).slice(0, MAX_REASONS), words, ...about };
}

/** Each kind of finding once, and one for each thing. */
function distinct(findings: Finding[]): Finding[] {
  const told = new Set<string>();
  return findings.filter(({ code, about = code }) => !told.has(code) && !told.has(about) && told.add(code).add(about));
}

function linkFindings(evidence: MessageEvidence): Finding[] {
  const { links, author } = evidence;
  const certain = links.filter(isCertain);
  if (certain.length > 0) {
    const { verdict, host, site, rule, reasons } = worstOf(certain);
    const why = rule ?? reasons.findLast(({ code }) => code === "link-model");
    const message = `Its link to ${host ?? "no web site"} is ${verdict}, whoever sent it. ${why?.message ?? ""}`.trim();
    return [{ ...why, code: "flagged-link", severity: verdict as Finding["severity"], about: site?.name, message }];
  }
  const doubtful = links.find(({ verdict, isAttack }) => isFlagged(verdict) || isAttack);
  if (doubtful) {
    const fault = isFlagged(doubtful.verdict) ? "is suspicious" : "holds text like an attack on that site";
    const message = `Its link to ${doubtful.host ?? "no web site"} ${fault}, though the rest of the message looks ordinary.`;
    return [{ code: "doubtful-link", severity: "unknown", about: doubtful.site?.name, message }];
  }
  const hidden = links.filter(({ verdict }) => verdict === "unknown");
  if (hidden.length === 0) return [];
  if (author && isSignedByFirm(evidence) && hidden.every(isTracker)) {
    const message = `It is signed by ${author.domain}, an established sender, and only click trackers hide where its links lead.`;
    return [{ code: "signed-sender", about: author.domain, message }];
  }
  const message = `${hidden.length === 1 ? "One of its links does" : `${hidden.length} of its links do`} not show where ${hidden.length === 1 ? "it leads" : "they lead"}.`;
  return [{ code: "opaque", severity: "unknown", message }];
}

/**
 * A forwarded report is judged by the message attached to it. Anyone can attach a harmless one, though, so the outer
 * message decides where it is the worse.
 */
export function decideAmong(outer: MessageVerdict, attached: MessageVerdict[]): MessageVerdict {
  if (attached.length === 0) return outer;
  const inner = worstOf(attached);
  const isCover = outer.verdict === inner.verdict && !isFlagged(outer.verdict);
  return isCover || worstOf([inner, outer]) === inner ? { ...inner, forwardedBy: outer.from } : outer;
}
