import { program } from "commander";
import { classifyIn, launch } from "../e2e/extension/browser";
import type { Failure, Result } from "../lib/core";
import { hashText } from "../lib/core/hash";
import { loadClassifier } from "../lib/host/load-classifier";
import { readData } from "../lib/training/data/read-data";
import { inGroups, say, whole } from "./bench/report";
import { EXTENSION } from "./build/extension-path";

const COMPARED = 2000;

program
  .name("npm run measure-extension --")
  .description("Hands labelled links to the built extension in Chromium, as text. None is visited.")
  .argument("<paths...>", "files or folders of links, such as data/links/test")
  .parse();

// In an order that mixes the files, so that the first rows are a fair sample.
const rows = readData(program.args).rows.toSorted((a, b) => hashText(a.url) - hashText(b.url));
const urls = rows.map(({ url }) => url);
const outcomes: (Result | Failure)[] = [];
const { inside, close } = await launch(EXTENSION);
try {
  for (const group of inGroups(urls, 500)) outcomes.push(...(await classifyIn(inside, group)));
} finally {
  await close();
}

const server = await loadClassifier();
const served = await server.classify(urls.slice(0, COMPARED).map((url) => ({ url })));
await server.close();
const scoreOf = (outcome: Result | Failure): number =>
  "error" in outcome ? -1 : (outcome.detectors.link?.probability ?? -1);
const gaps = served.map((outcome, index) => Math.abs(scoreOf(outcome) - scoreOf(outcomes[index])));
say(
  "The server's link score, to 3 places",
  `${whole(gaps.filter((gap) => gap < 0.0005).length)} of ${whole(gaps.length)}`,
);
say("The largest difference", Math.max(...gaps).toExponential(1));
say("Refused", `${whole(outcomes.filter((outcome) => "error" in outcome).length)} of ${whole(outcomes.length)}`);

for (const [label, name] of ["honest", "malicious"].entries()) {
  const results = outcomes.filter(
    (outcome, index): outcome is Result => rows[index].label === label && "url" in outcome,
  );
  const sitesOf = (some: Result[]): number => new Set(some.map(({ site, url }) => site?.name ?? url)).size;
  console.log(`\n${whole(results.length)} ${name} links, on ${whole(sitesOf(results))} sites`);
  for (const [verdict, effect] of Object.entries({ malicious: "A warning", suspicious: "A mark" })) {
    const flagged = results.filter((result) => result.verdict === verdict);
    const rate = (part: number, all: number): string => `${((1000 * part) / all).toFixed(1)} of 1,000`;
    say(
      effect,
      `${rate(sitesOf(flagged), sitesOf(results))} sites (${whole(sitesOf(flagged))}), ${rate(flagged.length, results.length)} links`,
    );
  }
}
