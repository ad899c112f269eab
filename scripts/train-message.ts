import { existsSync } from "node:fs";
import { program } from "commander";
import { using } from "../lib/host/live-models";
import { loadClassifier } from "../lib/host/load-classifier";
import { readClassifierSettings } from "../lib/settings";
import { fitMessageBundle, type MessageRun } from "../lib/training/message/fit-bundle";

const options = program
  .name("npm run train-message --")
  .description("Teaches the message model your own mail, or trains one anew.")
  .option("--honest <paths...>", "mailboxes, messages or folders of honest mail", [])
  .option("--bad <paths...>", "the same, of phishing and scams", [])
  .option("--anew", "start from nothing, and not from the message model in use")
  .option("--links <paths...>", "with --anew: labelled links, whose honest ones go into synthetic mail", [])
  .option("--seed <number>", "for all that is random", Number, 1)
  .requiredOption("--out <folder>", "where to write the bundle")
  .parse()
  .opts<MessageRun>();

try {
  const missing = [...options.honest, ...options.bad].find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} does not exist.`);
  const classifier = await loadClassifier(readClassifierSettings());
  const { card, before } = await using(classifier.acquire(), (opened) => fitMessageBundle(options, opened));
  await classifier.close();
  console.log("Each message is judged by words that were learned without its source or sender.");
  console.table(
    Object.fromEntries(
      card.folds.map(({ kind, count, flagged, unknown }) => [
        kind,
        { messages: count, ...(before && { "flagged before": before.get(kind) }), flagged, unknown },
      ]),
    ),
  );
  console.log(`Wrote ${card.version} to ${options.out}. To serve it, set SENTINEL_MESSAGE_MODEL=${options.out}.`);
} catch (error) {
  program.error((error as Error).message);
}
