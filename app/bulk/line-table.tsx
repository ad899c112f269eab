import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import type { Sort } from "./arrange-rows";
import type { Line } from "./lines";
import { type Place, useBulk } from "./store";
import { LINE_HEIGHT, TableLine } from "./table-line";

const COLUMNS: { first: Sort; classes: string }[] = [
  { first: { by: "verdict", descending: true }, classes: "w-22 @2xl:w-38" },
  { first: { by: "score", descending: true }, classes: "w-20 @max-md:hidden" },
  { first: { by: "url", descending: false }, classes: "" },
  { first: { by: "source", descending: false }, classes: "w-1/4 @max-2xl:hidden" },
];
const HEADING = "flex h-9 w-full items-center gap-1 pl-3 text-xs font-semibold";

interface Props<Item> {
  items: Item[];
  lineOf: (item: Item) => Line;
  /** Those of the last two columns. */
  headings: [string, string];
  isSortable?: boolean;
  onOpen: (item: Item, place: Place) => void;
}

/** Only the lines in view are in the document. Two empty rows stand in for the rest. */
export function LineTable<Item>({ items, lineOf, headings, isSortable, onOpen }: Props<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const sort = useBulk((bulk) => bulk.sort);
  const [start] = useState(() => ({ items, place: useBulk.getState().returnTo }));
  // eslint-disable-next-line react-hooks/incompatible-library -- The React Compiler is not in use.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    initialOffset: start.place?.offset,
    overscan: 10,
  });
  const inView = virtualizer.getVirtualItems();
  const isDrawn = inView.length > 0;

  // Other items start at the top. Those that the user comes back to are as they were left.
  useEffect(() => {
    const place = items === start.items ? start.place : null;
    scroller.current!.scrollTo(0, place?.offset ?? 0);
    if (!place || !isDrawn) return;
    scroller
      .current!.querySelector<HTMLElement>(`[aria-rowindex="${place.index + 2}"] button`)
      ?.focus({ preventScroll: true });
    window.scrollTo(0, place.pageOffset);
    useBulk.setState({ returnTo: null });
  }, [items, start, isDrawn]);

  function open(index: number): void {
    onOpen(items[index], { index, offset: scroller.current!.scrollTop, pageOffset: window.scrollY });
  }

  return (
    <div ref={scroller} className="relative max-h-[75dvh] scroll-pt-10 overflow-y-auto [overflow-anchor:none]">
      <table aria-rowcount={items.length + 1} className="w-full table-fixed text-sm">
        <thead className="sticky top-0 z-10 bg-sunken">
          <tr aria-rowindex={1}>
            {["Verdict", "Score", ...headings].map((label, index) => {
              const { first, classes } = COLUMNS[index];
              const isSorted = isSortable && sort.by === first.by;
              const direction = sort.descending ? "descending" : "ascending";
              const Icon = !isSorted ? ChevronsUpDown : sort.descending ? ArrowDown : ArrowUp;
              return (
                <th key={label} scope="col" aria-sort={isSorted ? direction : undefined} className={`p-0 ${classes}`}>
                  {isSortable ? (
                    <button
                      type="button"
                      onClick={() =>
                        useBulk.setState({ sort: isSorted ? { ...sort, descending: !sort.descending } : first })
                      }
                      className={`${HEADING} -outline-offset-2 hover:text-ink ${isSorted ? "" : "text-muted"}`}
                    >
                      {label}
                      <Icon className="size-3.5 shrink-0" />
                    </button>
                  ) : (
                    <span className={`${HEADING} text-muted`}>{label}</span>
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: inView[0]?.start ?? 0 }} />
          {inView.map(({ index }) => (
            <TableLine key={index} line={lineOf(items[index])} index={index} onOpen={() => open(index)} />
          ))}
          <tr aria-hidden style={{ height: virtualizer.getTotalSize() - (inView.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
      {items.length === 0 && <p className="p-8 text-center text-sm text-muted">No row matches.</p>}
    </div>
  );
}
