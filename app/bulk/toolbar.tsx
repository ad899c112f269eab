import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "@/app/components/copy-button";
import { download } from "@/app/components/download";
import { VERBATIM } from "@/app/components/inputs";
import { type CsvCell, csvLines } from "@/lib/scan/csv";
import { defang, printable } from "@/lib/scan/inert-text";
import { counted } from "@/lib/scan/wording";
import { useBulk } from "./store";
import { toXlsx, XLSX_TYPE } from "./to-xlsx";

interface Props {
  /** The files' name, without an ending. */
  name: string;
  /** What the table shows, as it is filtered and sorted. */
  shown: unknown[];
  /** The same under a row of headings. */
  cells: () => CsvCell[][];
  /** What "Copy defanged" copies, and what one of them is called. */
  addresses: () => string[];
  noun: string;
}

/** Narrows the table by text, and exports what it shows. */
export function Toolbar({ name, shown, cells, addresses, noun }: Props): ReactNode {
  const search = useBulk((bulk) => bulk.search);
  const formats = {
    Excel: () => download(`${name}.xlsx`, XLSX_TYPE, toXlsx(cells())),
    // Without the byte-order mark, Excel would not read the file as UTF-8.
    CSV: () => download(`${name}.csv`, "text/csv", `\ufeff${csvLines(cells())}`),
    JSON: () => download(`${name}.json`, "application/json", JSON.stringify({ results: shown }, null, 2)),
  };

  function defanged(): { text: string; name: string } {
    const lines = [...new Set(addresses())].map((url) => printable(defang(url)));
    return { text: lines.join("\n"), name: counted(lines.length, noun) };
  }

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 p-3">
      <input
        {...VERBATIM}
        type="search"
        aria-label="Filter the rows"
        placeholder="Filter by text"
        value={search}
        onChange={(event) => useBulk.setState({ search: event.target.value })}
        className="field min-w-44 flex-1 py-1.5"
      />
      <p aria-live="polite" className="text-sm text-muted tabular-nums">
        {shown.length.toLocaleString("en")} shown
      </p>
      <fieldset disabled={shown.length === 0} aria-label="Export the rows shown" className="flex flex-wrap gap-2">
        {Object.entries(formats).map(([format, save]) => (
          <button key={format} type="button" onClick={save} className="button" aria-label={`Export ${format}`}>
            <Download className="size-4" />
            {format}
          </button>
        ))}
        <CopyButton copy={defanged}>Copy defanged</CopyButton>
      </fieldset>
    </div>
  );
}
