import { X } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from "react";
import { UserText } from "@/app/components/result/user-text";
import { cellsOf, COLUMNS } from "@/lib/scan/csv";
import { compareGroups } from "@/lib/scan/groups/counts";
import { groupCells } from "@/lib/scan/groups/csv";
import { GROUP_BY, type GroupBy, type GroupRows, groupsBy } from "@/lib/scan/groups/groups";
import type { ScanRow } from "@/lib/scan/row";
import { arrangeRows, type Filter, wordsOf } from "./arrange-rows";
import { LineTable } from "./line-table";
import { GROUP_LINES, lineOfRow, textsOf } from "./lines";
import { RowDialog } from "./row-dialog";
import { type FinishedScan, showView, toggleFilter, useBulk } from "./store";
import { Toolbar } from "./toolbar";

const GROUP_HEADINGS: Record<GroupBy, [string, string]> = {
  message: ["Subject and worst link", "Sender"],
  host: ["Host", "Rows"],
  client: ["Client", "Rows"],
};

/** A scan row by row, or summed up in any way that its input allows. */
export function Views({ scan }: { scan: FinishedScan }): ReactNode {
  const { rows, messages } = scan;
  const view = useBulk((bulk) => bulk.view);
  const firstButton = useRef<HTMLButtonElement>(null);
  const offered = useMemo(() => {
    const has = {
      message: messages.length > 0,
      host: rows.some((row) => "host" in row && row.host),
      client: rows.some(({ source }) => source.client),
    };
    return GROUP_BY.filter((by) => has[by]);
  }, [rows, messages]);

  // The line that held the focus goes with its table.
  function openGroup(filter: Filter): void {
    toggleFilter(filter);
    firstButton.current!.focus();
  }

  return (
    <section aria-label="Rows" className="card divide-y overflow-hidden">
      {offered.length > 0 && (
        <div role="group" aria-label="View" className="flex px-1">
          {(["rows", ...offered] as const).map((each, index) => (
            <button
              key={each}
              ref={index === 0 ? firstButton : undefined}
              type="button"
              aria-current={each === view}
              onClick={() => showView(each)}
              className="border-y-2 border-transparent px-2 py-2.5 text-sm font-medium text-muted -outline-offset-2 hover:text-ink aria-[current=true]:border-b-accent aria-[current=true]:text-ink sm:px-3"
            >
              {each === "rows" ? "Rows" : `By ${each}`}
            </button>
          ))}
        </div>
      )}
      {view === "rows" ? <RowsView rows={rows} /> : <GroupsView by={view} scan={scan} onOpen={openGroup} />}
      <p className="px-3 py-2 text-xs leading-5 text-muted">
        The CSV puts a ' before any = + - or @ that a spreadsheet could run as a formula, which alters some attacks.
        Excel and JSON have the exact text.
      </p>
    </section>
  );
}

function RowsView({ rows }: { rows: ScanRow[] }): ReactNode {
  const { filter, search: typed, sort } = useBulk();
  const [opened, setOpened] = useState<ScanRow | null>(null);
  // Typing stays quick while a long table catches up.
  const search = useDeferredValue(typed);
  const shown = useMemo(() => arrangeRows(rows, { filter, search, sort }), [rows, filter, search, sort]);
  return (
    <>
      {filter && (
        <div className="flex items-start gap-3 bg-accent-tint px-3 py-2 text-sm">
          <div className="max-h-40 min-w-0 flex-1 overflow-hidden py-1.5 wrap-anywhere *:line-clamp-3">
            {(filter.about ?? [filter.name]).map((text, index) => (
              <p key={index} className="first:font-semibold">
                <UserText text={text} />
              </p>
            ))}
          </div>
          <button type="button" onClick={() => toggleFilter(filter)} className="button shrink-0">
            <X className="size-4" />
            Show all
          </button>
        </div>
      )}
      <Toolbar
        name="scan"
        shown={shown}
        cells={() => [COLUMNS, ...shown.map(cellsOf)]}
        urls={() => shown.flatMap((row) => ("error" in row ? [] : row.url))}
      />
      <LineTable isSortable items={shown} lineOf={lineOfRow} headings={["URL", "Source"]} onOpen={setOpened} />
      {opened && <RowDialog row={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

interface GroupsViewProps<By> {
  by: By;
  scan: FinishedScan;
  onOpen: (filter: Filter) => void;
}

function GroupsView<By extends GroupBy>({ by, scan, onOpen }: GroupsViewProps<By>): ReactNode {
  const lineOf = GROUP_LINES[by];
  const search = useDeferredValue(useBulk((bulk) => bulk.search));
  const groups = useMemo(() => {
    const gathered = groupsBy(by);
    gathered.add(scan);
    // Hosts and clients come worst first already.
    return by === "message" ? gathered.list().sort((a, b) => compareGroups(b, a)) : gathered.list();
  }, [by, scan]);
  const shown = useMemo(() => {
    const words = wordsOf(search);
    const textOf = (group: GroupRows[By]): string => textsOf(lineOf(group)).join(" ").toLowerCase();
    return groups.filter((group) => words.every((word) => textOf(group).includes(word)));
  }, [groups, lineOf, search]);

  function open(group: GroupRows[By]): void {
    const line = lineOf(group);
    const [title, ...rest] = textsOf(line);
    onOpen({ name: `${by} ${title}`, about: [`${line.style.label}: ${title}`, ...rest], accepts: line.accepts });
  }

  return (
    <>
      <Toolbar
        name={`scan-by-${by}`}
        shown={shown}
        cells={() => groupCells(by, shown)}
        urls={() => shown.flatMap((group) => ("host" in group ? group.host : group.worst?.url) ?? [])}
      />
      <LineTable items={shown} lineOf={lineOf} headings={GROUP_HEADINGS[by]} onOpen={open} />
    </>
  );
}
