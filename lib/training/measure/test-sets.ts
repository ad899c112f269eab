import { existsSync } from "node:fs";
import { join } from "node:path";
import { createClassifier } from "../../index";
import type { Mailbox, Measured, TestSet } from "../../measured";
import { SHIPPED_MODELS } from "../../package-root";
import { readData } from "../data/read-data";
import { measureAppActions, readAppRows } from "./app-actions";
import { figuresByAge } from "./by-age";
import { classifyRows } from "./classify-rows";
import type { ScoredRow } from "./evaluate";
import { figuresOf } from "./figures";
import { measureLinkParts } from "./link-parts";
import { measureMailbox, readMailboxes } from "./mailboxes";

const SETS: (Pick<TestSet, "kind" | "name" | "about"> & { path: string })[] = [
  {
    kind: "links",
    path: "links/test",
    name: "Links from lists",
    about: "Threats from 2026, on domains that training never saw, among honest links from ordinary sources.",
  },
  {
    kind: "requests",
    path: "requests/test",
    name: "Requests",
    about: "Attacks and harmless requests, from sites or endpoints that training never saw.",
  },
  {
    kind: "traffic",
    path: "traffic/urls-test.csv.gz",
    name: "What browsers load",
    about: "Every URL of page loads, on sites that training never saw.",
  },
  {
    kind: "request-traffic",
    path: "traffic/requests-test.csv.gz",
    name: "Browsers’ requests",
    about: "Page loads with their headers and cookies, on sites that training never saw.",
  },
];
const MESSAGES = "messages/test";

function checkLayout(folder: string): void {
  const help =
    "The data is not in this repository: docs/data.md gives its sources and layout. Name its folder with --data.";
  if (!existsSync(folder)) throw new Error(`There is no data folder "${folder}". ${help}`);
  const missing = [...SETS.map(({ path }) => path), MESSAGES].filter((path) => !existsSync(join(folder, path)));
  if (missing.length > 0) throw new Error(`The data folder "${folder}" lacks ${missing.join(", ")}. ${help}`);
}

/** Measures the shipped models on the test sets of a data folder. `onSet` gets each set as it is done. */
export async function measureTestSets(
  folder: string,
  onSet: (set: TestSet, scored: ScoredRow[]) => void,
): Promise<Measured> {
  checkLayout(folder);
  // All is read first, so that a damaged file stops the run before the slow part.
  const labelled = SETS.map(({ path, ...about }) => {
    const { rows } = readData([join(folder, path)]);
    // A rate of false alarms over no rows would read as a perfect one.
    if (!rows.some(({ label }) => label === 0)) throw new Error(`${join(folder, path)} holds no honest row.`);
    return { about, rows };
  });
  const mailboxes = readMailboxes(join(folder, MESSAGES));
  const appRows = readAppRows(join(folder, "apps"));

  const classifier = await createClassifier();
  try {
    const sets: TestSet[] = [];
    for (const { about, rows } of labelled) {
      const scored = await classifyRows(classifier, rows);
      const malicious = rows.filter(({ label }) => label === 1).length;
      const set: TestSet = {
        ...about,
        rows: { malicious: malicious || undefined, honest: rows.length - malicious },
        refused: scored.filter(({ refused }) => refused).length,
        percent: figuresOf(scored),
        byAge: about.kind === "links" ? figuresByAge(scored) : undefined,
        ...(about.kind === "links" && (await measureLinkParts(join(SHIPPED_MODELS, "link"), rows))),
      };
      sets.push(set);
      onSet(set, scored);
    }
    const messages: Mailbox[] = [];
    for (const mailbox of mailboxes) messages.push(await measureMailbox(classifier, mailbox));
    const apps = await measureAppActions(classifier, appRows);
    const { link, request, message } = classifier.models;
    return {
      bundles: { link: link.version, request: request.version, message: message.version },
      sets,
      messages,
      apps,
    };
  } finally {
    await classifier.close();
  }
}
