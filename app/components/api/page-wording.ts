import { SKIPPED } from "@/lib/core/document";
import type { Unread } from "@/lib/core/verdict/row";
import type { ScanRow } from "@/lib/scan/row";

const PICTURE = /\.(?:png|jpe?g|gif|bmp|webp|tiff?|avif)$/i;
const NO_CODE = "No QR code with a link was found in this picture, and its words were not read.";

/** The readers word their errors for the command line. */
export function inPageWords(row: ScanRow, file: File): ScanRow {
  return "error" in row ? { ...row, error: { ...row.error, message: messageOf(row, file) } } : row;
}

function messageOf({ error: { code, message }, source }: Unread, file: File): string {
  if (code === "unknown-log") {
    return message.replace(
      /with --fields.*/,
      "in the Bulk page’s “Fields” box, as in url=7,client=1 or url=req.target.",
    );
  }
  if (code === "bad-fields") return message.replace(/^--fields /, "");
  const isPicture = PICTURE.test(
    source.part ?? (file.type.startsWith("image/") ? `.${file.type.slice(6)}` : file.name),
  );
  return isPicture && (code === "no-url-found" || code === SKIPPED) ? NO_CODE : message;
}
