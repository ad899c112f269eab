import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "@/app/components/copy-button";
import { download } from "@/app/components/download";
import { cellsOf, COLUMNS, CSV_HEADER, toCsv } from "@/lib/scan/csv";
import { defang, printable } from "@/lib/scan/inert-text";
import type { ScanRow } from "@/lib/scan/row";
import { counted } from "@/lib/scan/wording";
import { toXlsx, XLSX_TYPE } from "./to-xlsx";

/** Each takes the rows as they are filtered and sorted. */
export function ExportButtons({ rows }: { rows: ScanRow[] }): ReactNode {
  const formats = {
    Excel: () => download("scan.xlsx", XLSX_TYPE, toXlsx([COLUMNS, ...rows.map(cellsOf)])),
    // Without the byte-order mark, Excel would not read the file as UTF-8.
    CSV: () => download("scan.csv", "text/csv", `\ufeff${CSV_HEADER}${toCsv(rows)}`),
    JSON: () => download("scan.json", "application/json", JSON.stringify({ results: rows }, null, 2)),
  };

  function defanged(): { text: string; name: string } {
    const urls = new Set(rows.flatMap((row) => ("error" in row ? [] : [printable(defang(row.url))])));
    return { text: [...urls].join("\n"), name: counted(urls.size, "URL") };
  }

  return (
    <fieldset disabled={rows.length === 0} aria-label="Export the rows shown" className="flex flex-wrap gap-2">
      {Object.entries(formats).map(([name, save]) => (
        <button key={name} type="button" onClick={save} className="button" aria-label={`Export ${name}`}>
          <Download className="size-4" />
          {name}
        </button>
      ))}
      <CopyButton copy={defanged}>Copy defanged</CopyButton>
    </fieldset>
  );
}
