import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import type { ScanRow } from "@/lib/scan/row";
import type { Sort } from "./arrange-rows";
import { ROW_HEIGHT, TableRow } from "./table-row";

const COLUMNS: { label: string; first: Sort; classes: string }[] = [
  { label: "Verdict", first: { by: "verdict", descending: true }, classes: "w-22 @2xl:w-38" },
  { label: "Score", first: { by: "score", descending: true }, classes: "w-20 @max-md:hidden" },
  { label: "URL", first: { by: "url", descending: false }, classes: "" },
  { label: "Source", first: { by: "source", descending: false }, classes: "w-1/4 @max-2xl:hidden" },
];

interface Props {
  rows: ScanRow[];
  sort: Sort;
  onSort: (sort: Sort) => void;
  onOpen: (row: ScanRow) => void;
}

/** Only the rows in view are in the document. Two empty rows stand in for the rest. */
export function RowTable({ rows, sort, onSort, onOpen }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React Compiler is not in use.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  useEffect(() => void scroller.current?.scrollTo(0, 0), [rows]);
  const items = virtualizer.getVirtualItems();

  return (
    <div ref={scroller} className="relative max-h-[75dvh] scroll-pt-10 overflow-y-auto [overflow-anchor:none]">
      <table aria-rowcount={rows.length + 1} className="w-full table-fixed text-sm">
        <thead className="sticky top-0 z-10 bg-sunken">
          <tr aria-rowindex={1}>
            {COLUMNS.map(({ label, first, classes }) => {
              const isSorted = sort.by === first.by;
              const direction = sort.descending ? "descending" : "ascending";
              const Icon = !isSorted ? ChevronsUpDown : sort.descending ? ArrowDown : ArrowUp;
              return (
                <th key={label} scope="col" aria-sort={isSorted ? direction : undefined} className={`p-0 ${classes}`}>
                  <button
                    type="button"
                    onClick={() => onSort(isSorted ? { ...sort, descending: !sort.descending } : first)}
                    className={`flex h-9 w-full items-center gap-1 pl-3 text-xs font-semibold -outline-offset-2 hover:text-ink ${isSorted ? "" : "text-muted"}`}
                  >
                    {label}
                    <Icon className="size-3.5 shrink-0" />
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: items[0]?.start ?? 0 }} />
          {items.map(({ index }) => (
            <TableRow key={index} row={rows[index]} index={index} onOpen={onOpen} />
          ))}
          <tr aria-hidden style={{ height: virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
      {rows.length === 0 && <p className="p-8 text-center text-sm text-muted">No row matches.</p>}
    </div>
  );
}
