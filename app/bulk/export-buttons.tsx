import { Check, Copy, Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { download } from "@/app/components/download";
import { CSV_HEADER, toCsv } from "@/lib/scan/csv";
import { defang, printable } from "@/lib/scan/inert-text";
import type { ScanRow } from "@/lib/scan/row";
import { counted } from "@/lib/scan/wording";

/** Each takes the rows as they are filtered and sorted. */
export function ExportButtons({ rows }: { rows: ScanRow[] }): ReactNode {
  const [copy, setCopy] = useState<{ rows: ScanRow[]; count: number | null }>();
  const outcome = copy?.rows === rows ? copy.count : undefined;

  async function copyDefanged(): Promise<void> {
    const urls = new Set(rows.flatMap((row) => ("error" in row ? [] : [printable(defang(row.url))])));
    try {
      await navigator.clipboard.writeText([...urls].join("\n"));
      setCopy({ rows, count: urls.size });
    } catch {
      setCopy({ rows, count: null });
    }
  }

  // Without the byte-order mark, Excel would not read the file as UTF-8.
  const csv = (): void => download("scan.csv", "text/csv", `\ufeff${CSV_HEADER}${toCsv(rows)}`);
  const json = (): void => download("scan.json", "application/json", JSON.stringify({ results: rows }, null, 2));
  return (
    <fieldset
      disabled={rows.length === 0}
      aria-label="Export the rows shown"
      className="flex flex-wrap gap-2 @max-sm:*:gap-1.5 @max-sm:*:px-2"
    >
      <button type="button" onClick={csv} className="button" aria-label="Export CSV">
        <Download className="size-4" />
        CSV
      </button>
      <button type="button" onClick={json} className="button" aria-label="Export JSON">
        <Download className="size-4" />
        JSON
      </button>
      <button type="button" onClick={copyDefanged} className="button">
        {typeof outcome === "number" ? <Check className="size-4 text-benign" /> : <Copy className="size-4" />}
        Copy defanged
      </button>
      <p aria-live="polite" className={outcome === null ? "w-full text-sm" : "sr-only"}>
        {outcome === null && "The browser would not copy. It does so only over HTTPS or from this computer."}
        {typeof outcome === "number" && `Copied ${counted(outcome, "URL")}`}
      </p>
    </fieldset>
  );
}
