import type { ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import { type FlagKind, flagKindOf } from "@/lib/scan/tally";
import type { Filter } from "./arrange-rows";
import { isMessage, type Item } from "./items";
import { KIND_NAMES } from "./lines";
import { type FinishedScan, toggleFilter, useBulk } from "./store";

interface Line {
  name: string;
  count: number;
  detail: string;
  filter: Filter;
}

const LISTED_CLIENTS = 20;

const kindOf = (item: Item): FlagKind | null => (isMessage(item) ? null : flagKindOf(item));

export function LogSummary({ scan: { summary, withPattern } }: { scan: FinishedScan }): ReactNode {
  const { clients, flaggedClients, kinds } = summary;
  if (clients.length + withPattern.length === 0) return null;
  const byClient = clients.map(({ key, count, commonest }): Line => ({
    name: key,
    count,
    detail: commonest.map(([kind, times]) => `${KIND_NAMES[kind]} (${times})`).join(", "),
    filter: { name: `Flagged from ${key}`, accepts: (row) => row.source.client === key && kindOf(row) !== null },
  }));
  const byKind = kinds.map(({ key, count, commonest }): Line => ({
    name: KIND_NAMES[key],
    count,
    detail: commonest.map(([target, times]) => `${target} (${times})`).join(", "),
    filter: { name: KIND_NAMES[key], accepts: (row) => kindOf(row) === key },
  }));
  const byPattern = withPattern.slice(0, LISTED_CLIENTS).map(({ client, rows, patterns }): Line => ({
    name: client!,
    count: rows,
    detail: patterns.map(({ message }) => message).join(" "),
    filter: { name: `All from ${client}`, accepts: (row) => row.source.client === client },
  }));
  const share = ({ length }: Line[], all: number): string =>
    all > length ? `, ${length} of ${all.toLocaleString("en")}` : "";
  return (
    <div className="card grid overflow-hidden @max-2xl:divide-y @2xl:auto-cols-fr @2xl:grid-flow-col @2xl:divide-x">
      <Ranking title={`Flagged by client${share(byClient, flaggedClients)}`} lines={byClient} />
      <Ranking title="Flagged by kind of attack" lines={byKind} />
      <Ranking title={`Clients with a pattern${share(byPattern, withPattern.length)}`} lines={byPattern} />
    </div>
  );
}

function Ranking({ title, lines }: { title: string; lines: Line[] }): ReactNode {
  const chosen = useBulk((bulk) => bulk.filter?.name);
  if (lines.length === 0) return null;
  return (
    <section aria-label={title} className="min-w-0">
      <h3 className="section-title px-4 pt-4 pb-2">{title}</h3>
      <ol className="max-h-44 overflow-y-auto pb-2">
        {lines.map(({ name, count, detail, filter }) => (
          <li key={name}>
            <button
              type="button"
              aria-pressed={filter.name === chosen}
              onClick={() => toggleFilter(filter)}
              className="grid w-full grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 py-1.5 text-left text-sm font-medium -outline-offset-2 hover:bg-sunken aria-pressed:bg-accent-tint"
            >
              <UserText text={name} />
              <span className="tabular-nums">{count.toLocaleString("en")}</span>
              <span className="col-span-2 line-clamp-2 text-xs font-normal wrap-anywhere text-muted">
                <UserText text={detail} />
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
