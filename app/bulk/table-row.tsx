import { memo, type ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import { scoreOf, styleOf } from "@/app/components/result/verdict-style";
import { hasMisleadingText, messagesOf, outcomeOf, type ScanRow, subjectOf } from "@/lib/scan/row";
import { OUTCOME_STYLES } from "./counts";

export const ROW_HEIGHT = 56;
/** More than a row can show. The dialog has the rest. */
const SHOWN_LENGTH = 300;

interface Props {
  row: ScanRow;
  index: number;
  onOpen: (row: ScanRow) => void;
}

export const TableRow = memo(function TableRow({ row, index, onOpen }: Props): ReactNode {
  const result = "error" in row ? undefined : row;
  const { label, Icon, text, tint } = result ? styleOf(result) : OUTCOME_STYLES[outcomeOf(row)];
  const { file, part, line, client, time, status } = row.source;
  return (
    <tr
      aria-rowindex={index + 2}
      style={{ height: ROW_HEIGHT }}
      onClick={() => onOpen(row)}
      className="cursor-pointer border-t *:py-0 *:pl-3 hover:bg-sunken/60"
    >
      <td>
        <span
          className={`inline-flex items-center gap-1.5 rounded-full p-1.5 text-xs font-medium whitespace-nowrap @2xl:py-0.5 @2xl:pr-2.5 @2xl:pl-2 ${text} ${tint}`}
        >
          <Icon className="size-3.5" />
          <span className="@max-2xl:sr-only">{label}</span>
        </span>
      </td>
      <td className="tabular-nums @max-md:hidden">{result && scoreOf(result)}</td>
      <td className="pr-3">
        {/* Its click reaches the row. */}
        <button
          type="button"
          aria-haspopup="dialog"
          className="block w-full rounded py-0.5 text-left *:block *:truncate"
        >
          <span className="font-mono text-[0.8125rem] leading-6">
            {result?.method && <span className="text-muted">{result.method} </span>}
            <UserText text={subjectOf(row).slice(0, SHOWN_LENGTH) || (part ?? file)} />
          </span>{" "}
          <span className={`text-xs ${hasMisleadingText(row) ? "font-medium text-suspicious" : "text-muted"}`}>
            <UserText text={messagesOf(row).join(" ").slice(0, SHOWN_LENGTH)} />
          </span>
        </button>
      </td>
      <td className="pr-3 text-xs leading-5 text-muted *:truncate @max-2xl:hidden">
        <p>
          <UserText text={[line && `Line ${line}`, part, client].filter(Boolean).join(" · ")} />
        </p>
        <p>
          <UserText text={[status, time].filter(Boolean).join(" · ") || file} />
        </p>
      </td>
    </tr>
  );
});
