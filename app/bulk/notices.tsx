import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { VERBATIM } from "@/app/components/inputs";
import { UnreadList } from "@/app/components/result/unread-list";
import { UserText } from "@/app/components/result/user-text";
import { toUnreadPart } from "@/lib/core/verdict/reply";
import { isNotRead } from "@/lib/core/verdict/row";
import { isUnreadFile, placeOf } from "@/lib/scan/row";
import { counted } from "@/lib/scan/wording";
import { type FinishedScan, MAX_ROWS, start } from "./store";

/** Says why the counts below do not cover the whole input, and takes the meaning of an unknown log's fields. */
export function Notices({ scan }: { scan: FinishedScan }): ReactNode {
  const { ending, rows } = scan;
  const unread = rows.filter(isNotRead);
  if (ending === "complete" && unread.length === 0) return null;
  const parts = unread.filter(isUnreadFile);
  const unknownLog = unread.find(({ source, error }) => error.code === "unknown-log" || scan.fields.has(source.file));
  const missed = Object.entries({ part: parts.length, line: unread.length - parts.length })
    .flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
    .join(" and ");
  return (
    <div role="alert" className="notice">
      <TriangleAlert className="size-5 shrink-0 text-suspicious" />
      <div className="min-w-0 space-y-2 wrap-anywhere">
        {ending !== "complete" && (
          <p>
            <UserText text={howFar(scan)} />
          </p>
        )}
        {missed && (
          <p>
            <strong className="font-semibold">Not all of the input was read.</strong> {missed} could not be judged, and
            may hold a threat.
          </p>
        )}
        {parts.length > 0 && (
          <UnreadList unread={parts.map((part) => ({ ...toUnreadPart(part), part: placeOf(part.source) }))} />
        )}
        {unknownLog && <FieldsForm scan={scan} file={unknownLog.source.file} />}
      </div>
    </div>
  );
}

function FieldsForm({ scan: { files, fields }, file }: { scan: FinishedScan; file: string }): ReactNode {
  return (
    <form
      className="flex flex-wrap items-center gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        void start(files, new Map(fields).set(file, String(new FormData(event.currentTarget).get("fields"))));
      }}
    >
      <label htmlFor="fields">
        Fields of <UserText text={file} />
      </label>
      <input
        {...VERBATIM}
        id="fields"
        name="fields"
        required
        defaultValue={fields.get(file)}
        placeholder="url=7,client=1"
        className="field max-w-64 py-1.5 font-mono"
      />
      <button className="button">Scan again</button>
    </form>
  );
}

function howFar({ ending, rows, share, unopened }: FinishedScan): string {
  const last = rows.at(-1);
  // A workbook or a message is taken in whole before its first row, so then the bytes tell nothing.
  const part = share < 1 ? `, about ${Math.max(1, Math.floor(100 * share))}% of the input` : "";
  return [
    ending === "cancelled"
      ? "The scan was cancelled."
      : `The page holds ${counted(MAX_ROWS, "row")}. For more, use “sentinel scan”.`,
    last ? `It read ${counted(rows.length, "row")}${part}, up to ${placeOf(last.source)}.` : "It read nothing.",
    last && "The rest was not read.",
    unopened.length > 0 && `Never opened: ${unopened.map(({ name }) => name).join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
