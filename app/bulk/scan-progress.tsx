import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/scan/wording";

interface Props {
  /** How much of the input has been read, from 0 to 1. */
  share: number;
  rowCount: number;
  onCancel: () => void;
}

export function ScanProgress({ share, rowCount, onCancel }: Props): ReactNode {
  return (
    <div className="card space-y-4 p-4 sm:p-6">
      <div className="flex items-center gap-4">
        <LoaderCircle className="size-8 text-accent motion-safe:animate-spin" strokeWidth={1.75} />
        <div className="flex-1">
          <h2 className="text-xl font-semibold tracking-tight">Scanning…</h2>
          <p className="text-sm text-muted tabular-nums">{counted(rowCount, "row")} so far</p>
        </div>
        <button type="button" onClick={onCancel} className="button">
          Cancel
        </button>
      </div>
      {/* A workbook or a message is read whole before its first row, so then the bytes tell nothing. */}
      <progress
        aria-label="Share of the input that has been read"
        value={share > 0 && share < 1 ? share : undefined}
        className="block h-2 w-full overflow-hidden rounded-full bg-accent-tint motion-safe:indeterminate:animate-pulse [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-accent-tint [&::-webkit-progress-value]:bg-accent"
      />
    </div>
  );
}
