import type { MessageCard, MessageModel, SignWeights } from "../../core/engine/message-bundle";
import { featuresOf, wordsOf } from "../../core/features/message/words";
import { isMailboxProvider } from "../../core/sites/mail-hosts";
import { type Detectors, examine } from "../../core/verdict/judge-document";
import type { MessageEvidence } from "../../core/verdict/message/evidence";
import { findingsOf, judgeMessage, signsOf } from "../../core/verdict/message/judge-message";
import type { MailLink } from "../../core/verdict/message/links";
import { FRAUDS, tablesOf, textsOf, weighWording } from "../../core/verdict/message/wording";
import { isFlagged } from "../../core/verdict/verdict";
import { groupBy } from "../group-by";
import { pick, shuffled } from "../random";
import type { LabelledMessage } from "./labelled-mail";
import { learnSigns, type SignCase, withinFalseAlarms } from "./learn-signs";
import { learnWords, type WordCase } from "./learn-words";

export interface MessageTraining {
  mails: LabelledMessage[];
  synthetic: LabelledMessage[];
  detectors: Omit<Detectors, "messageModel">;
  /** The model to teach. Then the synthetic mail only reminds it of its words. */
  from?: MessageModel;
  random: () => number;
}

export type Trained = Pick<MessageModel, "signs" | "words"> & Pick<MessageCard, "folds">;

interface Case extends Omit<LabelledMessage, "message">, WordCase {
  evidence: MessageEvidence;
  isSynthetic: boolean;
  fold: number;
}

const WORD_BUCKETS = 2 ** 19;
const FOLDS = 5;
/** The share of fraud for which the probabilities hold, before they are held to the false alarms. */
const MALICIOUS_SHARE = 0.3;
/** Of each kind of honest mail, before the rules. Real kinds are so small that alone they would set an unsteady bar. */
const MAX_FALSE_ALARMS = { real: 0.015, synthetic: 0.005 };
/** A kind of synthetic mail, against a kind of real mail. */
const SYNTHETIC_WEIGHT = 0.7;
/** In mails. A model that is taught gives way only to many. */
const PULL = { anew: 3, taught: 10 };
/** A kind with fewer mails weighs less. */
const FULL_KIND = 200;
/** Of the weight of each fraud, what goes to a padded copy. */
const PADDED_SHARE = 0.25;
const UNFAMILIAR_SHARE = 0.3;
const UNTRAINED: SignWeights = { bias: -5, weights: {} };
/** What the link detector gives an ordinary site that it does not know. */
const UNFAMILIAR_SCORE = 0.05;

/** Learns the words, and then what they and the signs add up to, from the scores of words on mail that was held out. */
export async function trainMessageModel({
  mails,
  synthetic,
  detectors,
  from,
  random,
}: MessageTraining): Promise<Trained> {
  const start = from && from.words.length > FRAUDS.length ? from.words : new Int8Array(FRAUDS.length * WORD_BUCKETS);
  const all = [...mails, ...synthetic];
  const { evidence } = await examine(
    all.map(({ message }) => message),
    detectors,
  );
  const foldOf = foldsOf(all, random);
  const cases = all.map(({ message, ...about }, index): Case => {
    const known = evidence.get(message)!;
    const [heading, text] = Object.values(textsOf(known)).map((each) =>
      featuresOf(wordsOf(each).tokens, start.length / FRAUDS.length),
    );
    return {
      ...about,
      evidence: known,
      heading,
      text,
      weight: 1,
      isSynthetic: index >= mails.length,
      fold: foldOf.get(about.group)!,
    };
  });
  const byFold = Array.from({ length: FOLDS }, (_, fold) =>
    learnTables(
      cases.filter((held) => held.fold !== fold),
      start,
      random,
    ),
  );
  const words = learnTables(cases, start, random);

  const fitted = cases.filter(({ isSynthetic }) => !from || !isSynthetic);
  if (from) for (const held of fitted) held.weight = 1;
  else weigh(fitted, MALICIOUS_SHARE);
  const fillers = cases
    .filter(({ label, evidence }) => !label && evidence.text.length > 200)
    .map(({ evidence }) => evidence);
  const signCaseOf = (held: Case, evidence: MessageEvidence, share: number): SignCase & Case => ({
    ...held,
    weight: held.weight * share,
    signs: signsOf(evidence, findingsOf(evidence), weighWording(evidence, byFold[held.fold])),
  });
  const signCases = fitted.map((held) => {
    const isDisguised = !from && !held.label && !held.isSynthetic && random() < UNFAMILIAR_SHARE;
    return signCaseOf(
      held,
      isDisguised ? asIfUnfamiliar(held.evidence) : held.evidence,
      held.label ? 1 - PADDED_SHARE : 1,
    );
  });
  const padded = fitted
    .filter(({ label }) => label)
    .map((held) =>
      signCaseOf(held, withPadding(held.evidence, pick(fillers, random), pick(fillers, random)), PADDED_SHARE),
    );
  const honestKinds = [...groupBy(signCases, ({ kind }) => kind).values()]
    .filter(([{ label }]) => !label)
    .map((cases) => ({ cases, limit: MAX_FALSE_ALARMS[cases[0].isSynthetic ? "synthetic" : "real"] }));
  const unbounded = learnSigns([...signCases, ...padded], from?.signs ?? UNTRAINED, from ? PULL.taught : PULL.anew);
  const signs = from ? unbounded : withinFalseAlarms(unbounded, honestKinds);

  const folds = [...groupBy(fitted, ({ kind }) => kind)].map(([kind, members]) => {
    const verdicts = members.map(
      ({ evidence, fold }) => judgeMessage(evidence, { signs, words: byFold[fold] }).verdict,
    );
    return {
      kind,
      count: members.length,
      flagged: verdicts.filter(isFlagged).length,
      unknown: verdicts.filter((verdict) => verdict === "unknown").length,
    };
  });
  return { signs, words, folds };
}

/** Fraud with a link to follow teaches the lures' table, and the rest the scams'. Honest mail teaches both. */
function learnTables(cases: Case[], start: Int8Array, random: () => number): Int8Array {
  const words = new Int8Array(start.length);
  FRAUDS.forEach((fraud, index) => {
    const isOfKind = ({ evidence }: Case): boolean =>
      evidence.links.some(({ isMention }) => !isMention) === (fraud === "lure");
    const own = cases.filter((held) => !held.label || isOfKind(held));
    weigh(own, 0.5);
    tablesOf(words)[index].set(learnWords(own, tablesOf(start)[index], random));
  });
  return words;
}

/** Deals the groups of each kind to the folds, the largest first, each to the one that has least of that kind. */
function foldsOf(mails: LabelledMessage[], random: () => number): Map<string, number> {
  const foldOf = new Map<string, number>();
  for (const members of groupBy(mails, ({ kind }) => kind).values()) {
    const sizes = Array<number>(FOLDS).fill(0);
    const groups = shuffled([...groupBy(members, ({ group }) => group)], random).sort(
      ([, a], [, b]) => b.length - a.length,
    );
    for (const [group, { length }] of groups) {
      if (!foldOf.has(group)) foldOf.set(group, sizes.indexOf(Math.min(...sizes)));
      sizes[foldOf.get(group)!] += length;
    }
  }
  return foldOf;
}

/** Gives each kind its share of its label's weight, and within it, a sender's mails the square root of their number. */
function weigh(cases: Case[], maliciousShare: number): void {
  const scale = (members: Case[], total: number): void => {
    const sum = members.reduce((all, { weight }) => all + weight, 0);
    for (const held of members) held.weight *= total / sum;
  };
  for (const alike of groupBy(
    cases,
    ({ kind, isSynthetic, group, evidence }) => `${kind} ${isSynthetic ? group : evidence.author?.address}`,
  ).values()) {
    for (const held of alike) held.weight = alike.length ** -0.5;
  }
  for (const members of groupBy(cases, ({ kind }) => kind).values()) {
    scale(members, Math.min(1, members.length / FULL_KIND) * (members[0].isSynthetic ? SYNTHETIC_WEIGHT : 1));
  }
  for (const members of groupBy(cases, ({ label }) => String(label)).values())
    scale(members, cases.length * (members[0].label ? maliciousShare : 1 - maliciousShare));
}

/** The link model has learned the senders of public honest mail, and will not know so many of anyone else's. */
function asIfUnfamiliar(evidence: MessageEvidence): MessageEvidence {
  const { author } = evidence;
  if (!author?.link?.site || isMailboxProvider(author.domain)) return evidence;
  const unfamiliar = (link: MailLink): MailLink =>
    link.site?.kind === "established" && link.domain === author.domain
      ? {
          ...link,
          site: { ...link.site, kind: "unfamiliar" },
          probability: Math.max(link.probability, UNFAMILIAR_SCORE),
        }
      : link;
  const stranger = { ...author, link: unfamiliar(author.link) };
  return {
    ...evidence,
    author: stranger,
    senders: evidence.senders.map((sender) => (sender === author ? stranger : sender)),
    links: evidence.links.map(unfamiliar),
  };
}

/** With honest words and a famous site around its own, as a sender may put them to thin it out. */
function withPadding(evidence: MessageEvidence, before: MessageEvidence, after: MessageEvidence): MessageEvidence {
  const text = [before.text.slice(0, 2000), evidence.text, after.text.slice(0, 2000)].join("\n");
  return { ...evidence, text, links: [...evidence.links, FAMOUS_LINK] };
}

const FAMOUS_LINK: MailLink = {
  verdict: "benign",
  probability: 0,
  url: "https://example.org/",
  host: "example.org",
  domain: "example.org",
  site: { kind: "established", name: "example.org" },
  reasons: [],
  isMention: false,
  isAttack: false,
};
