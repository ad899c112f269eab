import shipped from "../../../../models/message.json";
import { sigmoid } from "../../engine/card";
import { MALICIOUS, type Reason, type Result, SUSPICIOUS, type Verdict, verdictOf } from "../result";
import { type MessageFacts, type Sign, signsIn, worstOf } from "./signs";

export interface MessageVerdict {
  verdict: Verdict;
  probability: number;
  reasons: Reason[];
}

/** A logistic regression on a message's signs. No weight is below zero. */
export interface MessageModel {
  bias: number;
  weights: Record<string, number>;
}

/** In log-odds. A sign that adds less is not worth a reader's eye. */
const MIN_WEIGHT = 0.5;

export function logOddsOfSigns({ bias, weights }: MessageModel, signs: Sign[]): number {
  return signs.reduce((sum, { code, strength }) => sum + weights[code] * strength, bias);
}

/** Everything but a link's own text is the sender's to write, so none of it may clear a link that is sure to be bad. */
function isBeyondDoubt({ probability, detectors: { link, request } }: Result): boolean {
  const isRaisedByRule = probability > Math.max(link?.probability ?? 0, request?.probability ?? 0);
  return probability >= MALICIOUS || (probability >= SUSPICIOUS && isRaisedByRule);
}

export function judgeMessage(facts: MessageFacts, model: MessageModel = shipped): MessageVerdict {
  const { sender, links, hasUnread } = facts;
  const signs = links.length > 0 ? signsIn(facts) : [];
  const learned = links.length > 0 ? sigmoid(logOddsOfSigns(model, signs)) : 0;

  const floors: { probability: number; reasons: Reason[] }[] = [];
  const certain = links.filter(isBeyondDoubt);
  if (certain.length > 0) {
    const { probability, verdict, host, reasons } = worstOf(certain);
    const message = `Its link to ${host ?? "no web site"} is ${verdict}, whoever sent it.`;
    floors.push({ probability, reasons: [{ code: "flagged-link", message }, ...reasons] });
  }
  const impostor = sender && impostorIn(sender);
  if (impostor) floors.push({ probability: sender.probability, reasons: [impostor] });

  const probability = Math.max(learned, ...floors.map((floor) => floor.probability));
  const reasons = floors.flatMap((floor) => floor.reasons);
  if (learned >= SUSPICIOUS)
    reasons.push(...strongest(signs, model).filter(({ code }) => !(certain.length > 0 && code === "risky-link")));
  const doubts = probability < SUSPICIOUS ? doubtsAbout(facts) : [];
  return {
    verdict: verdictOf(probability, hasUnread || doubts.length > 0),
    probability,
    reasons: [...reasons, ...doubts],
  };
}

/** A sender whom a rule or the policy flags. The link detector's score alone is only one of the signs. */
function impostorIn({ host, probability, detectors, reasons }: Result): Reason | undefined {
  if (probability < SUSPICIOUS || probability <= (detectors.link?.probability ?? 0)) return undefined;
  return { ...reasons[0], code: "flagged-sender", message: `It claims to be from ${host}. ${reasons[0].message}` };
}

function strongest(signs: Sign[], { weights }: MessageModel): Reason[] {
  // A graded sign is above zero for nearly every link, and tells something only once it is well up its scale.
  return signs
    .map((sign) => ({ ...sign, weight: weights[sign.code] * sign.strength }))
    .filter(({ code, strength, weight }) => weight >= MIN_WEIGHT && (!code.startsWith("risky-") || strength >= 2.5))
    .sort((a, b) => b.weight - a.weight)
    .map(({ code, message }) => ({ code, message }));
}

/** What keeps a message that is not flagged from being benign. */
function doubtsAbout({ links }: MessageFacts): Reason[] {
  const doubts: Reason[] = [];
  const suspicious = links.find(({ verdict }) => verdict === "suspicious");
  if (suspicious) {
    const message = `Its link to ${suspicious.host} is suspicious, though the rest of the message looks ordinary.`;
    doubts.push({ code: "doubtful-link", message });
  }
  const hidden = links.filter(({ verdict }) => verdict === "unknown").length;
  if (hidden > 0)
    doubts.push({
      code: "opaque",
      message: `${hidden} of its links ${hidden === 1 ? "does not show where it leads" : "do not show where they lead"}.`,
    });
  return doubts;
}
