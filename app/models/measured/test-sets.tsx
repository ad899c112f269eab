import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Figures, Mailbox, Measured, Peer, TestSet } from "@/lib/measured";
import { percentText } from "@/lib/percent";
import { count } from "../figures";
import { Prose } from "../panel";
import { MailTable } from "./mail-table";
import { peersOf, type TestReport } from "./report";

const OURS = "Threat Sentinel";

const MEASURES: Record<keyof Figures, string> = {
  caught: "Caught",
  flagged: "False alarms, where fewer is better",
  caughtAt1Percent: "Caught at 1% false alarms",
  caughtAt01Percent: "Caught at 0.1% false alarms",
};

/** What a set's malicious and honest rows are called in the headline. */
const ROW_NAMES: Partial<Record<TestSet["kind"], [string, string]>> = {
  links: ["new malicious links", "honest links"],
  requests: ["attacks on a site", "harmless requests"],
};

export function TestSets({ measured, inUse }: { measured: TestReport; inUse: Measured["bundles"] }): ReactNode {
  const { bundles, sets, messages, peers } = measured;
  const others = (["link", "request", "message"] as const).filter((detector) => inUse[detector] !== bundles[detector]);
  return (
    <>
      {others.length > 0 && (
        <p className="notice">
          <TriangleAlert className="size-5 shrink-0 text-suspicious" />
          These figures are not this server’s. It runs {others.map((detector) => inUse[detector]).join(" and ")}, and
          they were measured on {others.map((detector) => bundles[detector]).join(" and ")}.
        </p>
      )}
      <Headline sets={sets} messages={messages} />
      <Prose>
        Measured by <code>npm run measure</code> on {bundles.link}, {bundles.request} and {bundles.message}, on rows
        that had no part in training or tuning them. A row is flagged from a probability of 0.5. Where bad input is
        rare, even a low rate makes most alarms false.
      </Prose>
      <div className="grid gap-4 @3xl:grid-cols-2">
        {sets.map((set) => (
          <SetCard key={set.name} set={set} peers={peersOf(set, peers)} />
        ))}
      </div>
      <MailTable mailboxes={messages} />
      <Prose>An e-mail is unknown where nothing in it is flagged, but some of it is hidden or could not be read.</Prose>
    </>
  );
}

function Headline({ sets, messages }: Pick<Measured, "sets" | "messages">): ReactNode {
  const mail = (isHonest: boolean): Rate | undefined => pooled(messages.filter((box) => box.isHonest === isHonest));
  const rate = (percent?: number): Rate | undefined => (percent === undefined ? undefined : { percent });
  const items = [
    ...sets.map(({ kind, percent }) => ({
      names: ROW_NAMES[kind],
      caught: rate(percent.caught),
      flagged: rate(percent.flagged),
    })),
    { names: ["phishing, scam and spam e-mails", "honest e-mails"], caught: mail(false), flagged: mail(true) },
  ];
  return (
    <ul aria-label="In short" className="card flex overflow-hidden @max-2xl:flex-col @max-2xl:divide-y @2xl:divide-x">
      {items.map(({ names, caught, flagged }) => {
        const [malicious, honest] = names ?? [];
        if (!malicious || caught === undefined) return null;
        return (
          <li key={malicious} className="flex-1 p-4 text-sm sm:p-5">
            <strong className="block text-4xl leading-12 font-semibold tracking-tight text-accent tabular-nums">
              {caught.percent}%
            </strong>{" "}
            <span className="block font-medium">
              of {malicious} are caught{caught.counts}.
            </span>{" "}
            {flagged !== undefined && (
              <span className="text-muted">
                {flagged.percent}% of {honest} are flagged{flagged.counts}.
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

interface Rate {
  percent: number;
  counts?: string;
}

function pooled(mailboxes: Mailbox[]): Rate | undefined {
  const all = mailboxes.reduce((sum, box) => sum + box.count, 0);
  const flagged = mailboxes.reduce((sum, box) => sum + box.flagged.count, 0);
  return all
    ? { percent: Number(percentText(flagged / all)), counts: `: ${count(flagged)} of ${count(all)}` }
    : undefined;
}

function SetCard({ set, peers }: { set: TestSet; peers: Peer[] }): ReactNode {
  const { name, about, rows, percent, parts = [], byAge = [], answeredByRegression } = set;
  const rivals = [{ name: OURS, percent }, ...parts, ...peers];
  return (
    <section aria-label={name} className="card min-w-0 space-y-4 p-4 sm:p-5">
      <div className="space-y-1">
        <h3 className="font-semibold">{name}</h3>
        <p className="text-xs leading-5 text-muted">
          {about} {rows.malicious ? `${count(rows.malicious)} malicious and ` : ""}
          {count(rows.honest)} honest rows.
        </p>
      </div>
      {(Object.keys(MEASURES) as (keyof Figures)[]).map((measure) => {
        const bars = rivals.flatMap(({ name, percent: { [measure]: value } }) =>
          value === undefined ? [] : { name, value },
        );
        const end = measure === "flagged" ? scaleEnd(bars.map(({ value }) => value)) : 100;
        return bars.length > 0 && <BarChart key={measure} title={MEASURES[measure]} bars={bars} end={end} />;
      })}
      {answeredByRegression && (
        <p className="text-xs leading-5 text-muted">
          The regression answers {answeredByRegression.honest}% of the honest links and {answeredByRegression.malicious}
          % of the malicious ones without the network. It and the link detector are measured without the rules.
        </p>
      )}
      {byAge.map((group) => (
        <p key={group.name} className="text-xs leading-5 text-muted">
          {group.name}: {group.percent.flagged}% of {count(group.rows.honest)} honest links are flagged, and{" "}
          {group.percent.caught ?? 0}% of {count(group.rows.malicious)} malicious ones.
        </p>
      ))}
      {peers.map((peer) => (
        <p key={peer.name} className="text-xs leading-5 text-muted">
          {peer.name} is on record, and not part of this measurement. {peer.method}
        </p>
      ))}
    </section>
  );
}

/** False alarms would not show on a scale to 100%. */
function scaleEnd(values: number[]): number {
  return [1, 2, 5, 10, 20, 50].find((end) => end >= Math.max(...values)) ?? 100;
}

interface BarChartProps {
  title: string;
  bars: { name: string; value: number }[];
  end: number;
}

function BarChart({ title, bars, end }: BarChartProps): ReactNode {
  return (
    <figure aria-label={title} className="space-y-1.5 text-xs">
      <figcaption className="flex justify-between gap-3 font-medium">
        {title} <span className="shrink-0 font-normal text-muted">0 to {end}%</span>
      </figcaption>
      {bars.map(({ name, value }) => (
        <p key={name} className="grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)_2.75rem] items-center gap-2">
          <span className={name === OURS ? "" : "text-muted"}>{name}</span>{" "}
          <svg aria-hidden className="h-3 w-full rounded-sm bg-sunken">
            <rect
              width={`${(100 * value) / end}%`}
              height="100%"
              className={name === OURS ? "fill-accent" : "fill-line-strong"}
            />
          </svg>
          <span className={`text-right tabular-nums ${name === OURS ? "font-semibold" : "text-muted"}`}>{value}%</span>
        </p>
      ))}
    </figure>
  );
}
