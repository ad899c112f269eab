import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { isLink } from "@/lib/core/verdict/row";
import { isFlagged } from "@/lib/core/verdict/verdict";
import { COLUMNS } from "@/lib/scan/csv";
import { compareGroups } from "@/lib/scan/groups/counts";
import { groupCells } from "@/lib/scan/groups/csv";
import { GROUP_BY, type GroupBy, type GroupRows, groupsBy } from "@/lib/scan/groups/groups";
import type { ScanRow } from "@/lib/scan/row";
import { arrangeRows, type Filter, wordsOf } from "./arrange-rows";
import { cellsOfItem, isMessage, type Item, messageKeyOf } from "./items";
import { LineTable } from "./line-table";
import { GROUP_LINES, type Line, lineOfRow, searchedTextOf, textsOf } from "./lines";
import { OpenedGroup } from "./opened-group";
import { RowDialog } from "./row-dialog";
import { type FinishedScan, goBack, openGroup, type Place, showView, useBulk } from "./store";
import { Toolbar } from "./toolbar";

const GROUP_HEADINGS: Record<GroupBy, [string, string]> = {
  message: ["Subject and reasons", "Sender and file"],
  host: ["Host", "Rows"],
  client: ["Client", "Rows"],
};

/** What "Copy defanged" takes from the groups that are shown. */
const COPIED: { [By in GroupBy]: { noun: string; of(groups: GroupRows[By][], rows: ScanRow[]): string[] } } = {
  message: {
    noun: "flagged link",
    of(groups, rows) {
      const keys = new Set(groups.map(({ source }) => messageKeyOf(source)));
      return rows
        .filter(isLink)
        .filter(({ verdict, source }) => isFlagged(verdict) && keys.has(messageKeyOf(source)))
        .map(({ url }) => url);
    },
  },
  host: { noun: "host", of: (groups) => groups.flatMap(({ host }) => host ?? []) },
  client: { noun: "client", of: (groups) => groups.flatMap(({ client }) => client ?? []) },
};

function filterOf<By extends GroupBy>(by: By, group: GroupRows[By]): Filter {
  const line = GROUP_LINES[by](group);
  const [title, ...rest] = textsOf(line);
  const any: GroupRows[GroupBy] = group;
  const message = "source" in any && any.source.message !== undefined ? any : undefined;
  return { name: `${by} ${title}`, about: [`${line.style.label}: ${title}`, ...rest], message, accepts: line.accepts };
}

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

  const isInGroup = useBulk((bulk) => bulk.origin !== null);
  useEffect(() => {
    const leave = (): void => void (history.state?.isInGroup || goBack());
    window.addEventListener("popstate", leave);
    return () => window.removeEventListener("popstate", leave);
  }, []);

  function open(filter: Filter, place: Place): void {
    openGroup(filter, place);
    // So that the browser's Back leaves the group, and not the page.
    if (!history.state?.isInGroup) history.pushState({ isInGroup: true }, "");
    // The line that held the focus goes with its table.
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
      {view === "rows" ? (
        <RowsView key={String(isInGroup)} scan={scan} onOpen={open} />
      ) : (
        <GroupsView key={view} by={view} scan={scan} onOpen={open} />
      )}
      <p className="px-3 py-2 text-xs leading-5 text-muted">
        The CSV puts a ' before any = + - or @ that a spreadsheet could run as a formula, which alters some attacks.
        Excel and JSON have the exact text.
      </p>
    </section>
  );
}

interface ViewProps {
  scan: FinishedScan;
  onOpen: (filter: Filter, place: Place) => void;
}

function RowsView({ scan: { rows, items, withPattern }, onOpen }: ViewProps): ReactNode {
  const { filter, search: typed, sort } = useBulk();
  const [opened, setOpened] = useState<ScanRow | null>(null);
  // Typing stays quick while a long table catches up.
  const search = useDeferredValue(typed);
  const shown = useMemo(() => arrangeRows(items, { filter, search, sort }), [items, filter, search, sort]);
  const doubts = useMemo(
    () => ({
      ofMessage: new Map(
        items
          .filter(isMessage)
          .map(({ source, verdict }) => [
            messageKeyOf(source),
            verdict === "unknown" ? "In a doubtful message." : `In a ${verdict} message.`,
          ]),
      ),
      ofClient: new Map(withPattern.map(({ client }) => [client, "Its client has a pattern."])),
    }),
    [items, withPattern],
  );

  function lineOf(item: Item): Line {
    if (isMessage(item)) return { ...GROUP_LINES.message(item), method: "E-mail" };
    return lineOfRow(
      item,
      doubts.ofMessage.get(messageKeyOf(item.source)) ?? doubts.ofClient.get(item.source.client ?? null),
    );
  }

  return (
    <>
      {filter && <OpenedGroup filter={filter} rows={rows} />}
      <Toolbar
        name="scan"
        shown={shown}
        cells={() => [COLUMNS, ...shown.map(cellsOfItem)]}
        addresses={() => shown.flatMap((item) => ("url" in item ? item.url : []))}
        noun="URL"
      />
      <LineTable
        isSortable
        items={shown}
        lineOf={lineOf}
        headings={["URL", "Source"]}
        onOpen={(item, place) => (isMessage(item) ? onOpen(filterOf("message", item), place) : setOpened(item))}
      />
      {opened && <RowDialog row={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

function GroupsView<By extends GroupBy>({ by, scan, onOpen }: ViewProps & { by: By }): ReactNode {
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
    const textOf = (group: GroupRows[By]): string => searchedTextOf(lineOf(group), group.verdict);
    return groups.filter((group) => words.every((word) => textOf(group).includes(word)));
  }, [groups, lineOf, search]);

  return (
    <>
      <Toolbar
        name={`scan-by-${by}`}
        shown={shown}
        cells={() => groupCells(by, shown)}
        addresses={() => COPIED[by].of(shown, scan.rows)}
        noun={COPIED[by].noun}
      />
      <LineTable
        items={shown}
        lineOf={lineOf}
        headings={GROUP_HEADINGS[by]}
        onOpen={(group, place) => onOpen(filterOf(by, group), place)}
      />
    </>
  );
}
