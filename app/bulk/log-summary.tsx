import type { ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import { flagKindOf, type Summary } from "@/lib/scan/tally";
import type { Filter } from "./arrange-rows";
import { KIND_NAMES } from "./lines";
import { toggleFilter, useBulk } from "./store";

interface Line {
  name: string;
  count: number;
  detail: string;
  filter: Filter;
}

export function LogSummary({ summary }: { summary: Summary }): ReactNode {
  const { clients, flaggedClients, kinds } = summary;
  const byClient = clients.map(({ key, count, commonest }): Line => ({
    name: key,
    count,
    detail: commonest.map(([kind, times]) => `${KIND_NAMES[kind]} (${times})`).join(", "),
    filter: { name: `Flagged from ${key}`, accepts: (row) => row.source.client === key && flagKindOf(row) !== null },
  }));
  const byKind = kinds.map(({ key, count, commonest }): Line => ({
    name: KIND_NAMES[key],
    count,
    detail: commonest.map(([target, times]) => `${target} (${times})`).join(", "),
    filter: { name: KIND_NAMES[key], accepts: (row) => flagKindOf(row) === key },
  }));
  const share = flaggedClients > clients.length ? `, ${clients.length} of ${flaggedClients.toLocaleString("en")}` : "";
  return (
    <div className="card grid overflow-hidden @max-2xl:divide-y @2xl:grid-cols-2 @2xl:divide-x">
      <Ranking title={`Flagged by client${share}`} lines={byClient} />
      <Ranking title="Flagged by kind of attack" lines={byKind} />
    </div>
  );
}

function Ranking({ title, lines }: { title: string; lines: Line[] }): ReactNode {
  const chosen = useBulk((bulk) => bulk.filter?.name);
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
