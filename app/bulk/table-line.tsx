import type { ReactNode } from "react";
import { UserText } from "@/app/components/result/user-text";
import type { Line } from "./lines";

export const LINE_HEIGHT = 56;
/** More than a line can show. Opening it gives the rest. */
const SHOWN_LENGTH = 300;

interface Props {
  line: Line;
  index: number;
  onOpen: () => void;
}

export function TableLine({ line, index, onOpen }: Props): ReactNode {
  const { style, score, method, title, warning, detail, facts } = line;
  return (
    <tr
      aria-rowindex={index + 2}
      style={{ height: LINE_HEIGHT }}
      onClick={onOpen}
      className="cursor-pointer border-t *:py-0 *:pl-3 hover:bg-sunken/60"
    >
      <td>
        <span
          className={`inline-flex items-center font-medium @max-2xl:w-full @max-2xl:flex-col @max-2xl:rounded-lg @max-2xl:p-1 @max-2xl:text-center @max-2xl:text-[0.6875rem] @max-2xl:leading-3.25 @2xl:gap-1.5 @2xl:rounded-full @2xl:py-0.5 @2xl:pr-2.5 @2xl:pl-2 @2xl:text-xs @2xl:whitespace-nowrap ${style.text} ${style.tint}`}
        >
          <style.Icon className="size-3.5" />
          {style.label}
        </span>
      </td>
      <td className="tabular-nums @max-md:hidden">{score}</td>
      <td className="pr-3">
        {/* Its click reaches the row. */}
        <button type="button" className="block w-full rounded py-0.5 text-left *:block *:truncate">
          <span className="font-mono text-[0.8125rem] leading-6">
            {method && <span className="text-muted">{method} </span>}
            <UserText text={title.slice(0, SHOWN_LENGTH)} />
          </span>{" "}
          <span className="text-xs text-muted">
            <span className="font-medium text-suspicious">
              <UserText text={warning.slice(0, SHOWN_LENGTH)} />
            </span>{" "}
            <UserText text={detail.slice(0, SHOWN_LENGTH)} />
          </span>
        </button>
      </td>
      <td className="pr-3 text-xs leading-4.25 text-muted *:truncate @max-2xl:hidden">
        {facts.map((fact, place) => (
          <p key={place}>
            <UserText text={fact.slice(0, SHOWN_LENGTH)} />
          </p>
        ))}
      </td>
    </tr>
  );
}
