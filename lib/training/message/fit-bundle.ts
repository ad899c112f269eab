import type { Classifier } from "../../core";
import type { MessageCard } from "../../core/engine/message-bundle";
import type { Result } from "../../core/verdict/result";
import { isFlagged } from "../../core/verdict/verdict";
import { assertReplaceable } from "../bundle/write-bundle";
import { readData } from "../data/read-data";
import { seededRandom, shuffled } from "../random";
import { readLabelledMail } from "./labelled-mail";
import { syntheticMail } from "./synthetic";
import { trainMessageModel } from "./train-message";
import { writeMessageBundle } from "./write-message-bundle";

export interface MessageRun {
  honest: string[];
  bad: string[];
  anew?: boolean;
  links: string[];
  seed: number;
  out: string;
}

/** Of each synthetic text, in different envelopes. */
const COPIES = { anew: 3, taught: 1 };
const HONEST_LINKS = 30_000;

/** `before` is how many of each kind the model that was taught had flagged. */
export async function fitMessageBundle(
  { honest, bad, anew, links, seed, out }: MessageRun,
  classifier: Classifier,
): Promise<{ card: MessageCard; before?: Map<string, number> }> {
  if (anew && [honest, bad, links].some(({ length }) => length === 0))
    throw new Error("--anew needs --honest, --bad and --links.");
  if (honest.length + bad.length === 0) throw new Error("Name some mail with --honest or --bad.");
  assertReplaceable(out);
  const random = seededRandom(seed, "message");
  const read = await Promise.all([
    ...honest.map((path) => readLabelledMail(path, 0)),
    ...bad.map((path) => readLabelledMail(path, 1)),
  ]);
  const mails = read.flatMap(({ mails }) => mails);
  const synthetic = syntheticMail(
    anew ? COPIES.anew : COPIES.taught,
    await honestLinksIn(links, classifier, random),
    random,
  );
  const from = anew ? undefined : classifier.messageModel;

  const before = from && new Map(mails.map(({ kind }) => [kind, 0]));
  for (const { message, kind } of before ? mails : []) {
    if (isFlagged((await classifier.classifyMessage(message)).verdict)) before!.set(kind, before!.get(kind)! + 1);
  }
  const trained = await trainMessageModel({ mails, synthetic, detectors: classifier, from, random });
  const about = {
    seed,
    data: read.map(({ file }) => file),
    linkModel: classifier.models.link.version,
    taughtFrom: from?.card.version,
  };
  return { card: writeMessageBundle(out, trained, about), before };
}

async function honestLinksIn(paths: string[], { classify }: Classifier, random: () => number): Promise<Result[]> {
  const rows = shuffled(
    readData(paths).rows.filter(({ label }) => !label),
    random,
  ).slice(0, HONEST_LINKS);
  const outcomes = await classify(rows.map(({ url }) => ({ url })));
  return outcomes.flatMap((outcome) => ("error" in outcome || !outcome.host ? [] : outcome));
}
