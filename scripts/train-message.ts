import { writeFileSync } from "node:fs";
import { program } from "commander";
import { loadClassifier } from "../lib/host/load-classifier";
import { readData, readMailFile } from "../lib/training/data/read-data";
import { groupBy } from "../lib/training/group-by";
import { percent } from "../lib/training/measure/metrics";
import { fitMessageModel, type MessageCase, withinFalseAlarms } from "../lib/training/message/fit-message";
import { factsOf, personalMails, withServerResults } from "../lib/training/message/message-facts";
import { seededRandom, shuffled } from "../lib/training/random";
import { logOddsOfSigns } from "../lib/core/verdict/message/judge-message";
import { signsIn } from "../lib/core/verdict/message/signs";

const MALICIOUS_SHARE = 0.3;
/** Flagged links add about one honest message in a hundred to these. */
const MAX_FALSE_ALARMS = 0.015;
/** Synthetic personal mails, and their share of the honest side's weight. */
const PERSONAL = { count: 2000, share: 0.25 };

const options = program
  .name("npm run train-message --")
  .description("Fits the few weights of the verdict for a whole message.")
  .requiredOption("--mail <file>", "JSON Lines of labelled messages")
  .requiredOption("--links <paths...>", "labelled links, whose honest ones go into synthetic personal mail")
  .requiredOption("--link-model <folder>", "a link bundle that has not learned from these messages")
  .option("--out <file>", "where to write the weights", "models/message/message.json")
  .parse()
  .opts<{ mail: string; links: string[]; linkModel: string; out: string }>();

try {
  const random = seededRandom(1, "message");
  const classifier = await loadClassifier({ linkModel: options.linkModel });
  const whole = readMailFile(options.mail).filter(({ source }) => !source?.endsWith("#unsubscribe-only"));
  const mails = withServerResults(whole, random);
  const honestRows = shuffled(
    readData(options.links).rows.filter(({ label }) => !label),
    random,
  ).slice(0, 10 * PERSONAL.count);
  const honestLinks = (await classifier.classify(honestRows.map(({ url }) => ({ url })))).flatMap((outcome) =>
    "error" in outcome || !outcome.host ? [] : outcome,
  );

  const casesOf = async (
    all: typeof mails,
    weightOf: (mail: (typeof mails)[number]) => number,
  ): Promise<MessageCase[]> =>
    (await factsOf(all, classifier)).flatMap((facts, index) =>
      facts.links.length > 0 ? { signs: signsIn(facts), label: all[index].label, weight: weightOf(all[index]) } : [],
    );
  // A sender's mails are alike, and count by the square root of their number.
  const bySender = groupBy(mails, ({ label, from_domain }) => `${label} ${from_domain}`);
  const real = await casesOf(
    mails,
    ({ label, from_domain }) => bySender.get(`${label} ${from_domain}`)!.length ** -0.5,
  );
  const [honest, phishing] = [0, 1].map((label) => real.filter((held) => held.label === label));
  const weight =
    (honest.reduce((sum, held) => sum + held.weight, 0) * PERSONAL.share) / (1 - PERSONAL.share) / PERSONAL.count;
  const personal = await casesOf(personalMails(PERSONAL.count, honestLinks, random), () => weight);
  await classifier.close();

  const model = withinFalseAlarms(fitMessageModel([...real, ...personal], MALICIOUS_SHARE), honest, MAX_FALSE_ALARMS);
  writeFileSync(
    options.out,
    `${JSON.stringify(model, (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value), 2)}\n`,
  );
  for (const [name, cases] of Object.entries({ phishing, honest, "synthetic personal": personal })) {
    const flagged = cases.filter(({ signs }) => logOddsOfSigns(model, signs) >= 0).length;
    console.log(`The signs alone flag ${percent(flagged / cases.length)} of ${cases.length} ${name} messages.`);
  }
} catch (error) {
  program.error((error as Error).message);
}
