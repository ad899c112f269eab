import type { AppActions, Figures, Mailbox, Share, TestSet } from "../../measured";
import { percentText } from "../../percent";
import { groupBy } from "../group-by";
import type { ScoredRow } from "./evaluate";
import { percent } from "./metrics";

const count = (value: number): string => value.toLocaleString("en");

function describeFigures({ caught, flagged, caughtAt1Percent, caughtAt01Percent }: Figures): string {
  return [
    caught !== undefined && `caught ${caught.toFixed(1)}%`,
    flagged !== undefined && `false alarms ${percentText(flagged / 100, 2)}%`,
    caughtAt1Percent !== undefined &&
      `caught at 1% / 0.1% false alarms ${caughtAt1Percent.toFixed(1)}% / ${caughtAt01Percent?.toFixed(1)}%`,
  ]
    .filter(Boolean)
    .join(", ");
}

const describeRows = ({ malicious = 0, honest }: TestSet["rows"]): string =>
  `${count(malicious)} malicious and ${count(honest)} honest rows`;

export function describeSet({
  name,
  rows,
  refused,
  percent,
  parts = [],
  byAge = [],
  answeredByRegression,
}: TestSet): string {
  const lines = [
    `${name}: ${describeRows(rows)}, ${refused} refused`,
    `Threat Sentinel: ${describeFigures(percent)}`,
    ...parts.map((part) => `${part.name}: ${describeFigures(part.percent)}`),
    ...byAge.map((group) => `${group.name} (${describeRows(group.rows)}): ${describeFigures(group.percent)}`),
  ];
  if (answeredByRegression) {
    const { honest, malicious } = answeredByRegression;
    lines.push(`Answered without the network: ${honest}% of honest links, ${malicious}% of malicious ones`);
  }
  return lines.join("\n  ");
}

/** A line for each label of each file. */
export function describeFiles(scored: ScoredRow[]): string {
  const groups = groupBy(scored, ({ source, label }) => `${source.padEnd(26)} ${label ? "malicious" : "honest   "}`);
  return [...groups]
    .map(([name, rows]) => {
      const from = (threshold: number): string =>
        percent(rows.filter(({ probability }) => probability >= threshold).length / rows.length, 2).padStart(7);
      return `    ${name} ${count(rows.length).padStart(6)}  from 0.5 ${from(0.5)}  from 0.8 ${from(0.8)}`;
    })
    .join("\n");
}

export function describeMailboxes(mailboxes: Mailbox[]): string {
  const share = ({ count, percent }: Share): string => `${count} (${percentText(percent / 100)}%)`;
  const lines = mailboxes.map(
    (box) =>
      `${box.name}: ${count(box.count)} ${box.isHonest ? "honest" : "bad"} messages, flagged ${share(box.flagged)}, ` +
      `unknown ${share(box.unknown)}, ${box.refused} refused`,
  );
  return ["Whole e-mails", ...lines].join("\n  ");
}

export function describeApps(apps: AppActions[]): string {
  const lines = apps.map((app) => `${app.name}: ${app.broken} of ${app.actions}, ${app.brokenAtGate} at the gate`);
  return ["Actions that a guard would break", ...lines].join("\n  ");
}
