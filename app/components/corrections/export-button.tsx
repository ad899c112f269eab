import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { download } from "@/app/components/download";
import { counted } from "@/lib/scan/wording";
import { type Correction, toCsv } from "./correction";

export function ExportButton({ corrections }: { corrections: Correction[] }): ReactNode {
  return (
    <button
      type="button"
      className="button"
      onClick={() => download("corrections.csv", "text/csv", toCsv(corrections))}
    >
      <Download className="size-4" />
      Export {counted(corrections.length, "correction")}
    </button>
  );
}
