import type { ReactNode } from "react";
import type { Result } from "@/lib/core/verdict/result";
import { UserText } from "../result/user-text";
import { scoreOf, VerdictBadge, type VerdictStyle } from "../result/verdict-style";

/** More than a row can show. */
const PREVIEW_LENGTH = 200;

interface Props {
  style: VerdictStyle;
  /** Set before the text, in grey: a method, or a count of links. */
  prefix?: string;
  text: string;
  result?: Pick<Result, "verdict" | "probability">;
  isCurrent: boolean;
  onOpen: () => void;
}

/** A line of the history, or of the links in one answer. */
export function ResultRow({ style, prefix, text, result, isCurrent, onOpen }: Props): ReactNode {
  return (
    <li>
      <button
        type="button"
        aria-current={isCurrent}
        onClick={onOpen}
        className="grid w-full grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-sunken aria-[current=true]:shadow-[inset_3px_0_var(--color-accent)] sm:grid-cols-[8.25rem_1fr_auto] sm:px-6"
      >
        <span className="flex">
          <VerdictBadge style={style} />
        </span>
        <span className="truncate font-mono text-[0.8125rem] max-sm:order-last max-sm:col-span-2">
          {prefix && <span className="text-muted">{prefix} </span>}
          <UserText text={text.slice(0, PREVIEW_LENGTH)} />
        </span>
        <span className="text-sm font-medium tabular-nums">{result && scoreOf(result)}</span>
      </button>
    </li>
  );
}
